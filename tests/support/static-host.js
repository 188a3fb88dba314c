// A plain host of static files, with the faults that real ones have.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { PAGE_FOLDER } from "../../wasm/cli/page-files.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Answers on a free port of this machine until the test ends, and gives its address. */
async function listen(t, answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/**
 * Serves a folder, by default the built page. A test may change the host as it goes: `folder`,
 * `headers`, `isDown`, and `alter(path, reply)`, which may return another `{status, type, body}`.
 */
export async function staticHost(t, { folder = PAGE_FOLDER, headers = {}, alter } = {}) {
  const host = { folder, headers, alter, isDown: false, asked: [], posted: [] };
  host.url = await listen(t, async (request, response) => {
    if (host.isDown) return request.socket.destroy();
    if (request.method === "POST") {
      host.posted.push(String(Buffer.concat(await request.toArray().catch(() => []))));
      return response.end();
    }
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    host.asked.push(path);
    const file = await readFile(join(host.folder, path)).catch(() => null);
    const plain = { status: file ? 200 : 404, type: TYPES[extname(path)], body: file };
    const { status, type, body } = { ...plain, ...host.alter?.(path, plain) };
    response.writeHead(status, { "content-type": type ?? "text/plain", ...host.headers });
    response.end(body);
  });
  return host;
}
