import { LIMITS } from "../base/constants.js";
import { HeadlandError } from "../base/errors.js";
import { decodeStart } from "../base/text.js";
import { byteBudget, joinBytes } from "./bytes.js";

/** Object stores answer 403 for a missing file when listing is off. */
const ABSENT = [403, 404, 410];

/**
 * Hosts of single-page apps answer any unknown path with their HTML page and status 200.
 * @param {Uint8Array} bytes
 */
const isHtml = (bytes) =>
  /^\s*<(?:!doctype|html|head|body|meta|title|!--)/i.test(decodeStart(bytes, 256));

/**
 * @param {Response} response
 * @param {string} file
 */
async function readBody(response, file) {
  const spend = byteBudget(LIMITS.archive_bytes, "the download is", file);
  const reader = response.body?.getReader();
  const parts = [];
  while (reader) {
    const { done, value } = await reader.read();
    if (done) break;
    spend(value.length);
    parts.push(value);
  }
  return joinBytes(parts);
}

/**
 * A file's bytes, or null when the server does not have it.
 * @param {URL} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Uint8Array | null>}
 */
export async function download(url, signal) {
  const file = url.href;
  const request = new AbortController();
  try {
    const response = await fetch(url, {
      signal: signal ? AbortSignal.any([signal, request.signal]) : request.signal,
    });
    if (!response.ok && !ABSENT.includes(response.status)) {
      throw new HeadlandError("network", `the server answered ${response.status}`, { file });
    }
    const bytes = await readBody(response, file);
    return response.ok && !isHtml(bytes) ? bytes : null;
  } catch (cause) {
    request.abort();
    signal?.throwIfAborted();
    if (cause instanceof HeadlandError) throw cause;
    const reason =
      "could not be fetched; check the address, the connection and that the host allows cross-origin requests";
    throw new HeadlandError("network", reason, { file, cause });
  }
}
