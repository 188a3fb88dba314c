import { decode } from "fast-png";
export async function decodeImage(n,b){const i=decode(b);return {cols:i.width,rows:i.height,rgba:i.data}}
