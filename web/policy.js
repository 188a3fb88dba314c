/** The page's Content-Security-Policy. A host may send the same as a header on every file. */
export const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self'",
  // Tiles may come from any server. Leaflet's blank tile and the editor's icons are data: URLs.
  "img-src 'self' http: https: data:",
  // So may sites, map data and heights. The ZSTD decoder fetches itself from a data: URL.
  "connect-src 'self' http: https: data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
