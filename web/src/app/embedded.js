export const isEmbedded = new URLSearchParams(location.search).has("embed");
