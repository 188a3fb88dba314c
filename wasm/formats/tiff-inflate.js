// geotiff inflates whatever a block holds, which may be a thousand times its pixels.
import { Unzlib } from "fflate";
import { pushInSlices } from "./bytes.js";

const DEFLATE = [8, 32_946];

/**
 * Holds each Deflate block of an image to the size of its pixels.
 * @param {import("geotiff").GeoTIFFImage} image
 */
export function boundInflation(image) {
  if (!DEFLATE.includes(image.fileDirectory.getValue("Compression") ?? 1)) return;
  /** @param {ArrayBufferLike} packed */
  const decodeBlock = (packed) => {
    const isPlanar = image.planarConfiguration === 2;
    const pixelBytes = isPlanar ? image.getSampleByteSize(0) : image.getBytesPerPixel();
    const block = new Uint8Array(image.getTileWidth() * image.getTileHeight() * pixelBytes);
    let filled = 0;
    const stream = new Unzlib((part) => {
      // This throws once the block is full.
      block.set(part, filled);
      filled += part.length;
    });
    pushInSlices(stream, new Uint8Array(packed));
    return filled < block.length ? block.buffer.slice(0, filled) : block.buffer;
  };
  const read = image.getTileOrStrip.bind(image);
  image.getTileOrStrip = (x, y, sample, decoder, signal) =>
    read(x, y, sample, Object.assign(decoder, { decodeBlock }), signal);
}
