import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { loadSite } from "headland";
import { serve } from "../../wasm/cli/serve.js";

const page = new URL("../../dist/web/", import.meta.url);
const PLOT = {
  "site.json": { name: "Plot", origin: { lat: 52, lon: 5 } },
  "surface_polygons.json": {
    polygons: [{ id: "A", class: "gravel", priority: 1, ring: [0, 0, 900, 0, 900, 900] }],
  },
};

async function started(t, options) {
  const server = await serve({ port: 0, ...options });
  t.after(() => server.close());
  return server;
}

/** Unlike fetch, this sends the path and headers as given and leaves the body encoded. */
async function ask(server, path, options) {
  const [response] = await once(request(server.url, { path, ...options }).end(), "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

test("the built page is served on loopback, each file with its type", async (t) => {
  const server = await started(t);
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const home = await ask(server, "/?from=a-friend");
  assert.deepEqual(home.body, readFileSync(new URL("index.html", page)));
  const earlier_sites = readdirSync(new URL("sites", page)).filter((name) => name.includes("@"));
  const config = JSON.parse((await ask(server, "/config.json")).body);
  assert.deepEqual(config, { site: "acre", earlier_sites });

  const files = readdirSync(page, { recursive: true });
  const types = {
    html: "text/html",
    js: "text/javascript",
    css: "text/css",
    wasm: "application/wasm",
  };
  for (const [ending, type] of Object.entries(types)) {
    const { headers } = await ask(server, `/${files.find((file) => file.endsWith(`.${ending}`))}`);
    assert.equal(headers["content-type"].split(";")[0], type, ending);
  }
});

test("gzip is used only when accepted, HEAD has no body, and unchanged files are 304", async (t) => {
  const server = await started(t);
  const plain = await ask(server, "/");
  const zipped = await ask(server, "/", { headers: { "accept-encoding": "br, gzip;q=0.5" } });
  assert.equal(zipped.headers["content-encoding"], "gzip");
  assert.deepEqual(gunzipSync(zipped.body), plain.body);
  const declined = await ask(server, "/", { headers: { "accept-encoding": "gzip;q=0, br" } });
  assert.deepEqual(declined.body, plain.body);

  const head = await ask(server, "/", { method: "HEAD" });
  assert.deepEqual([head.body.length, +head.headers["content-length"]], [0, plain.body.length]);
  const again = await ask(server, "/", { headers: { "if-none-match": plain.headers.etag } });
  assert.equal(again.status, 304);
});

test("nothing outside the page's folder is served", async (t) => {
  const server = await started(t);
  const statuses = {
    "/../headland.wasm": 400,
    "/%2e%2e/%2e%2e/package.json": 400,
    "/..%2f..%2fpackage.json": 400,
    "/..%5c..%5cpackage.json": 400,
    "/index.html%00": 400,
    "/%E0%A4%A": 400,
    "/package.json": 404,
    "/sites": 404,
    "/sites/local/site.json": 404,
  };
  for (const [path, status] of Object.entries(statuses)) {
    assert.equal((await ask(server, path)).status, status, path);
  }
  assert.equal((await ask(server, "/", { method: "POST" })).status, 405);
});

test("on loopback, only loopback names are answered", async (t) => {
  const server = await started(t);
  const statuses = {
    "localhost:9000": 200,
    "[::1]:9000": 200,
    "127.0.0.1": 200,
    "farm.example": 403,
    "127.0.0.1.example": 403,
    "localhost.example:80": 403,
  };
  for (const [host, status] of Object.entries(statuses)) {
    assert.equal((await ask(server, "/", { headers: { host } })).status, status, host);
  }
});

test("a given site is announced in config.json and loads from there", async (t) => {
  const server = await started(t, { site: PLOT });
  const config = JSON.parse((await ask(server, "/config.json")).body);
  assert.deepEqual(config, { site: "sites/local/" });
  const served = await loadSite(new URL(config.site, server.url));
  assert.equal(served.groundAt(8, 1).class, "gravel");
  assert.equal(served.digest, (await loadSite(PLOT)).digest);
});

test("a broken site, a busy port and a bad port each get a plain message", async (t) => {
  await assert.rejects(serve({ port: 0, site: { "site.json": "{" } }), {
    name: "HeadlandError",
    message: /^site\.json/,
  });
  const { port } = new URL((await started(t)).url);
  await assert.rejects(serve({ port }), { message: new RegExp(`${port}.*already in use.*--port`) });
  for (const bad of ["eighty", 65536, -1, 80.5]) {
    await assert.rejects(serve({ port: bad }), { code: "invalid", message: /whole number/ });
  }
});
