// geotiff's decoders believe a block. One wrong LZW code makes them loop until memory runs out, and
// a JPEG is given all the room that it claims, so each block is looked over first.
import { viewOf } from "./bytes.js";

const [LZW, JPEG, ZSTD] = [5, 7, 50_000];
const [CLEAR, END, FIRST_FREE] = [256, 257, 258];
/** The library's table ends here, as libtiff's use of it does. */
const LAST_CODE = 4092;
/** Writers pad a block, round a JPEG's sides up, and fill a strip past the image's end. */
const SPARE = { bytes: 4096, pixels: 32, rows: 512 };

/**
 * Follows the codes, keeping only the length of what each stands for.
 * @param {Uint8Array} bytes
 * @param {number} most bytes that they may unpack to
 */
function checkLzw(bytes, most) {
  const lengths = new Uint16Array(4096).fill(1);
  let [free, width, last, total] = [FIRST_FREE, 9, -1, 0];
  for (let bit = 0; bit < 8 * bytes.length;) {
    const at = Math.floor(bit / 8);
    const window = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
    const code = (window >> (24 - (bit % 8) - width)) & ((1 << width) - 1);
    bit += width;
    if (code === END) return;
    if (code === CLEAR) {
      [free, width, last] = [FIRST_FREE, 9, -1];
      continue;
    }
    if (last >= 0) lengths[free++] = lengths[last] + 1;
    if (code >= free || code > LAST_CODE) throw new Error("unknown code");
    if ((total += lengths[code]) > most) throw new Error("more pixels than declared");
    last = code;
    if (free + 1 < 1 << width) continue;
    if (width < 12) width++;
    else last = -1;
  }
}

/**
 * A frame's header is the marker C0, C1 or C2, a length below 256, the depth and then its size.
 * @param {Uint8Array} bytes
 * @param {number} cols
 * @param {number} rows
 */
function checkJpeg(bytes, cols, rows) {
  const view = viewOf(bytes);
  for (let at = bytes.indexOf(0xff); at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    if (!(bytes[at + 1] >= 0xc0 && bytes[at + 1] <= 0xc2 && bytes[at + 2] === 0)) continue;
    if (
      view.getUint16(at + 5) > rows + SPARE.pixels ||
      view.getUint16(at + 7) > cols + SPARE.pixels
    ) {
      throw new Error("more pixels than declared");
    }
  }
}

/** The library's own call, which has no bound, never returns from a damaged stream. */
async function boundedZstd() {
  const { ZSTDDecoder } = await import("zstddec/stream");
  const zstd = new ZSTDDecoder();
  await zstd.init();
  return (/** @type {Uint8Array} */ bytes, /** @type {number} */ most) => {
    const block = zstd.decode(bytes, most);
    if (block.length === 0) throw new Error("damaged, or more pixels than declared");
    return block.buffer;
  };
}

/** @param {import("geotiff").GeoTIFFImage} image */
export async function checkEachBlock(image) {
  const compression = image.fileDirectory.getValue("Compression") ?? 1;
  if (![LZW, JPEG, ZSTD].includes(compression)) return;
  const unzstd = compression === ZSTD && (await boundedZstd());
  const cols = image.getTileWidth();
  const stated = image.fileDirectory.getValue("RowsPerStrip") ?? 0;
  const rows = Math.max(image.getTileHeight(), Math.min(stated, SPARE.rows));
  const read = image.getTileOrStrip.bind(image);
  image.getTileOrStrip = (x, y, sample, decoder, signal) => {
    /** @param {ArrayBufferLike} packed */
    const decodeBlock = (packed) => {
      const bytes = new Uint8Array(packed);
      const most = cols * rows * image.getBytesPerPixel() + SPARE.bytes;
      if (unzstd) return unzstd(bytes, most);
      if (compression === JPEG) checkJpeg(bytes, cols, rows);
      else checkLzw(bytes, 2 * most);
      return /** @type {import("geotiff").BaseDecoder} */ (decoder).decodeBlock(packed);
    };
    return read(x, y, sample, Object.assign(Object.create(decoder), { decodeBlock }), signal);
  };
}
