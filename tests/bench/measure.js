// What the benchmarks share: a timer and a table.

const WARM_UP_MS = 200;
const RUNS = 7;

/** Warms `work` up, then gives its fastest timed run: other programs can only add time. */
export async function measure(work) {
  const warm = performance.now() + WARM_UP_MS;
  do await work();
  while (performance.now() < warm);

  const times_ms = [];
  let result;
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    result = await work();
    times_ms.push(performance.now() - start);
  }
  return { time_ms: Math.min(...times_ms), result };
}

/** Three significant digits, with thousands separators. */
export const figure = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

/** Prints objects with the same keys as a Markdown table, ready for the docs. */
export function printTable(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))];
  const widths = lines[0].map((_, i) => Math.max(...lines.map((cells) => cells[i].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  const text = lines.map((cells) => `| ${cells.map((c, i) => c.padEnd(widths[i])).join(" | ")} |`);
  console.log(`\n${text.join("\n")}`);
}

/** Each goal is a `ratio` with a `least` or a `most`. A miss is shown, and is no failure. */
export function printGoals(goals) {
  if (goals.length === 0) return;
  printTable(
    goals.map(({ name, ratio, least = 0, most = Infinity, unit = "×" }) => ({
      Goal: name,
      Measured: figure(ratio) + unit,
      Wanted: (least ? `at least ${figure(least)}` : `at most ${figure(most)}`) + unit,
      Met: ratio >= least && ratio <= most ? "yes" : "no",
    })),
  );
}
