import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { loadSite } from "headland";
import { serve } from "../../wasm/cli/serve.js";
import { scratchFolder } from "./headland.js";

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
    "/..\\..\\package.json": 400,
    "/sites/..%2F..%2F..%2Fpackage.json": 400,
    "/%252e%252e/headland.wasm": 404,
    "/./index.html": 404,
    [`/${fileURLToPath(import.meta.url)}`]: 404,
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
    "127.8.0.1": 200,
    "[::ffff:7f00:1]:80": 200,
    "[::ffff:7f0:1]:80": 403,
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

const withTerrain = (file) =>
  JSON.stringify({
    ...PLOT["site.json"],
    terrain: { file, cols: 2, rows: 2, cell_m: 9, x_m: 0, y_m: 0 },
  });

test("of a folder or a zip, only the files that the site uses are served", async (t) => {
  const files = { "site.json": withTerrain(".\\data\\a.raw"), "data/a.raw": "12345678" };
  const others = { ".env": "private", "accounts.csv": "private", "data/b.raw": "private" };
  const entries = Object.entries({ ...files, ...others });
  const zip = zipSync(Object.fromEntries(entries.map(([name, text]) => [name, Buffer.from(text)])));
  for (const site of [scratchFolder(t, { ...files, ...others }), zip]) {
    const server = await started(t, { site });
    for (const [name] of entries) {
      const { status } = await ask(server, `/sites/local/${name}`);
      assert.equal(status, name in files ? 200 : 404, name);
    }
  }
});

test("a symbolic link out of the site's folder is served with a warning", async (t) => {
  const folder = scratchFolder(t, {
    "private/a.raw": "12345678",
    "by-file/site.json": withTerrain("A.RAW"),
    "by-folder/site.json": withTerrain("data/a.raw"),
    "within/site.json": withTerrain("a.raw"),
    "within/survey/b.raw": "87654321",
  });
  const link = (target, path) => symlinkSync(target, join(folder, path));
  link("../private/a.raw", "by-file/a.raw");
  link("../private", "by-folder/data");
  link("survey/b.raw", "within/a.raw");
  link("within", "alias");
  const stderr = t.mock.method(process.stderr, "write", () => true);
  let asked;
  for (const site of ["by-file", "by-file/site.json", "by-folder"]) {
    stderr.mock.resetCalls();
    asked = await started(t, { site: join(folder, site) });
    assert.match(stderr.mock.calls[0].arguments[0], /private.a\.raw, outside the site/);
  }
  stderr.mock.resetCalls();
  assert.equal(`${(await ask(asked, "/sites/local/data/a.raw")).body}`, "12345678");
  const own = await started(t, { site: join(folder, "alias") });
  assert.equal(`${(await ask(own, "/sites/local/a.raw")).body}`, "87654321");
  assert.equal(stderr.mock.callCount(), 0);
});

test("malformed requests are refused, and the server carries on", async (t) => {
  const server = await started(t);
  const { port, host } = new URL(server.url);
  const asking = (line, headers = "") => `${line} HTTP/1.1\r\nHost: ${host}\r\n${headers}\r\n`;
  const answers = [
    ["\x16\x03\x01\x02\x00", 400],
    ["GET / HTTP/1.1\r\n\r\n", 400],
    ["GET / HTTP/1.0\r\n\r\n", 403],
    [asking("GET /\0"), 400],
    [asking("GET *"), 400],
    [asking(`GET ${server.url}index.html`), 400],
    [asking(`GET /${"a".repeat(9000)}`), 404],
    [asking("GET /", `Cookie: ${"a".repeat(40_000)}\r\n`), 431],
    [asking("GET /", "Content-Length: -1\r\n"), 400],
    [asking("DELETE /index.html"), 405],
  ];
  for (const [text, status] of answers) {
    const socket = connect(port, "127.0.0.1");
    socket.write(text);
    const [reply] = await once(socket, "data");
    socket.resetAndDestroy();
    assert.equal(Number(`${reply}`.split(" ")[1]), status, text.slice(0, 40));
  }
  const hasty = connect(port, "127.0.0.1");
  hasty.write(asking("GET /", "Accept-Encoding: gzip\r\n").repeat(20), () =>
    hasty.resetAndDestroy(),
  );
  await once(hasty, "close");
  assert.equal((await ask(server, "/")).status, 200);
});
