// The page's main thread: drawing a crowd beside Leaflet's canvas markers, and panning.
import { fileURLToPath } from "node:url";
import { AGENT } from "headland";
import { chromium } from "playwright-core";
import { serve } from "../../wasm/cli/serve.js";
import { findChromium } from "../../wasm/scripts/chromium.js";
import { build } from "../../wasm/scripts/targets.js";
import { longRoad } from "./generated-sites.js";
import { figure, printGoals, printTable } from "./measure.js";

const CARS = 10_000;
const FRAMES = 20;
const RUNS = 3;
const SLOWDOWN = 4;
const VIEWPORT = { width: 1280, height: 720 };

await build(["web"]);
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });

/** Gives `use` the page, playing a site, with no tiles. */
async function withPage(site, use) {
  const { url, close } = await serve({ site, port: 0 });
  const page = await browser.newPage({ viewport: VIEWPORT });
  try {
    page.setDefaultTimeout(120_000);
    await page.route(
      ({ href }) => !href.startsWith(url),
      (route) => route.abort(),
    );
    await page.goto(url);
    await page.waitForFunction(() => globalThis.headland?.tick > 0);
    return await use(page, await page.context().newCDPSession(page));
  } finally {
    await page.close();
    await close();
  }
}

/** Runs in the page. The worker may skip frames, so only those that show a new picture count. */
function showPictures(frames) {
  const { prototype } = globalThis.ImageBitmapRenderingContext;
  const { transferFromImageBitmap } = prototype;
  return new Promise((resolve) => {
    prototype.transferFromImageBitmap = function (picture) {
      transferFromImageBitmap.call(this, picture);
      if (--frames > 0) return;
      Object.assign(prototype, { transferFromImageBitmap });
      resolve();
    };
  });
}

async function showFrames(frames) {
  for (let i = 0; i < frames; i++) await new Promise(globalThis.requestAnimationFrame);
}

/** The main thread's processor time for each frame that `play` waits for, in the fastest run. */
async function frameTime(page, session, play) {
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent_ms = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
  };
  const times_ms = [];
  for (let run = 0; run <= RUNS; run++) {
    const start_ms = await spent_ms();
    await page.evaluate(play, FRAMES);
    times_ms.push(((await spent_ms()) - start_ms) / FRAMES);
  }
  return Math.min(...times_ms.slice(1));
}

/** Runs in the page: fills the road, shows all of it, and gives the view and the cars in it. */
async function showCrowd({ traffic, AGENT }) {
  const { app, map, site } = globalThis.headland;
  const scenario = { ...app.store.state.scenario, traffic, vehicles: false, workers: false };
  await app.opener.open({ scenario, play: true });
  const { frame } = globalThis.headland;
  const cars = [];
  for (let row = 0; row < frame.length; row += AGENT.stride) {
    const { lat, lon } = site.frame.toLatLon(frame[row + AGENT.x_m], frame[row + AGENT.y_m]);
    cars.push([lat, lon]);
  }
  map.fitBounds(cars, { animate: false });
  return { cars: cars.filter((car) => map.getBounds().contains(car)), size: { ...map.getSize() } };
}

/** Runs in an empty page: the same cars as circle markers, each moved in every frame. */
function showMarkers({ cars, size }) {
  const { L, document, requestAnimationFrame } = globalThis;
  const container = document.body.appendChild(document.createElement("div"));
  Object.assign(container.style, { width: `${size.x}px`, height: `${size.y}px` });
  const map = L.map(container, { renderer: L.canvas({ padding: 0 }) }).fitBounds(cars);
  const style = { radius: 3, weight: 1, color: "#111", fillColor: "#d33", fillOpacity: 1 };
  const markers = cars.map((car) => L.circleMarker(car, style).addTo(map));
  let shift_deg = 0;
  (function move() {
    shift_deg += 5e-6;
    markers.forEach((marker, i) => marker.setLatLng([cars[i][0], cars[i][1] + shift_deg]));
    requestAnimationFrame(move);
  })();
}

async function leafletFrameTime(crowd) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const file = (name) => fileURLToPath(import.meta.resolve(`leaflet/dist/${name}`));
  await page.addStyleTag({ path: file("leaflet.css") });
  await page.addScriptTag({ path: file("leaflet.js") });
  await page.evaluate(showMarkers, crowd);
  const time_ms = await frameTime(page, await page.context().newCDPSession(page), showFrames);
  await page.close();
  return time_ms;
}

/** Drags the map away and back, and gives the main thread's tasks from a trace. */
async function tasksWhilePanning(page) {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  const corners = [
    [150, 150],
    [800, 550],
  ];
  for (const from of [0, 1, 1]) {
    await page.mouse.move(...corners[from]);
    await page.mouse.down();
    await page.mouse.move(...corners[1 - from], { steps: 8 });
    await page.mouse.up();
  }
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const main = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
  const tasks = traceEvents.filter(
    ({ name, dur, pid, tid }) =>
      name === "RunTask" && dur && main.some((thread) => thread.pid === pid && thread.tid === tid),
  );
  if (tasks.length === 0) throw new Error("The trace holds no task of the main thread");
  const longest_ms = (key) => Math.max(...tasks.map((task) => task[key] ?? 0)) / 1000;
  return { count: tasks.length, clock_ms: longest_ms("dur"), processor_ms: longest_ms("tdur") };
}

const panning = (rate) =>
  withPage(undefined, async (page, session) => {
    await session.send("Emulation.setCPUThrottlingRate", { rate });
    return tasksWhilePanning(page);
  });

try {
  const { crowd, own_ms } = await withPage(longRoad(CARS), async (page, session) => ({
    crowd: await page.evaluate(showCrowd, { traffic: CARS, AGENT }),
    own_ms: await frameTime(page, session, showPictures),
  }));
  if (crowd.cars.length !== CARS) throw new Error(`${crowd.cars.length} cars are in view`);
  const peer_ms = await leafletFrameTime(crowd);
  printTable(
    Object.entries({ Headland: own_ms, "Leaflet canvas markers": peer_ms }).map(([name, ms]) => ({
      [`${figure(CARS)} moving vehicles`]: name,
      "Main thread, ms a frame": figure(ms),
    })),
  );

  const [free, throttled] = [await panning(1), await panning(SLOWDOWN)];
  printTable(
    Object.entries({ "Full speed": free, [`Throttled ${SLOWDOWN}×`]: throttled }).map(
      ([name, { count, clock_ms, processor_ms }]) => ({
        "Panning ACRE": name,
        Tasks: figure(count),
        "Longest by the clock, ms": figure(clock_ms),
        "Longest in processor time, ms": figure(processor_ms),
      }),
    ),
  );
  const limit = { most: 50, unit: " ms" };
  printGoals([
    { name: "Drawing, beside Leaflet canvas markers", ratio: peer_ms / own_ms, least: 10 },
    { name: `Longest task, throttled ${SLOWDOWN}×`, ratio: throttled.clock_ms, ...limit },
    {
      name: `Longest task, processor time × ${SLOWDOWN}`,
      ratio: SLOWDOWN * free.processor_ms,
      ...limit,
    },
  ]);
} finally {
  await browser.close();
}
