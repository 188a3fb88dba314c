import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { encodeLink, loadSite } from "headland";
import { runsCsv, runStudy } from "headland/study";
import { openPage, pause } from "../support/browser.js";
import { CALM, RISKY, ROAD } from "../support/study-scenarios.js";

test("the page's study can be cancelled, gives Node's rows, and links to a run", async (t) => {
  const site = await loadSite({ "site.json": ROAD });
  const present = { ...CALM, drivers: { sight_m: 60 } };
  const fragment = `#${encodeLink({ scenario: present, files: site.files })}`;
  const page = await openPage(t, { fragment });
  await pause(page);
  await page.getByRole("tab", { name: "Study" }).click();
  const form = page.locator(".study-form");
  await form.getByLabel("Reaction time (s)").fill("2.5");
  await form.getByLabel("Seeds").fill("40000");
  await form.getByRole("button", { name: "Run study" }).click();
  await form.getByText(/^[1-9]\d* of 80000 runs/).waitFor();
  await form.getByRole("button", { name: "Cancel" }).click();
  await form.getByText("Cancelled.").waitFor();

  await form.getByLabel("Seeds").fill("4");
  await form.getByLabel("Run length").fill("60");
  await form.getByRole("button", { name: "Run study" }).click();
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save runs.csv" }).click();
  const entries = [
    { name: "Present scenario", scenario: present, site },
    { name: "Reaction 2.5 s", scenario: RISKY, site },
  ];
  const expected = runsCsv(await runStudy(entries, { seeds: [1, 4], seconds: 60 }));
  assert.equal(await readFile(await (await saved).path(), "utf8"), expected);

  await page
    .getByRole("link", { name: /^Collision/ })
    .first()
    .click();
  await page.waitForFunction(() => globalThis.headland.app.store.state.scenario.drivers.reaction_s);
});
