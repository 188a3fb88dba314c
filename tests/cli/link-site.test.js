import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { encodeLink } from "headland";
import { serve } from "../../wasm/cli/serve.js";
import { ORIGIN } from "../support/tiny-sites.js";
import { MAIN } from "./headland.js";

test("the address that a link has fetched is named", async (t) => {
  const { url, close } = await serve({
    port: 0,
    site: { "site.json": { name: "Plot", origin: ORIGIN } },
  });
  t.after(close);
  const site = `${url}sites/local/`;
  for (const link of [encodeLink({ scenario: { site } }), `${url}#site=local`]) {
    const { stdout, stderr } = await promisify(execFile)(process.execPath, [MAIN, "run", link]);
    assert.equal(JSON.parse(stdout).site, "Plot");
    assert.equal(stderr.split("\n")[0], `Fetching the link's site from ${site}`);
  }
});
