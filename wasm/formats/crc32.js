const REMAINDERS = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (0xedb88320 & -(crc & 1));
  return crc;
});

/**
 * The checksum of zip, gzip and PNG. fflate keeps its own private, and browsers have none.
 * @param {Uint8Array} bytes
 */
export function crc32(bytes) {
  let crc = ~0;
  for (let at = 0; at < bytes.length; at++) {
    crc = (crc >>> 8) ^ REMAINDERS[(crc ^ bytes[at]) & 0xff];
  }
  return ~crc >>> 0;
}
