// Guesses from the column names that farm software, registers and OpenStreetMap use.

/** @typedef {Record<string, unknown>} Attributes */

const FOOT_M = 0.3048;

/** Best first. Column names are compared in lower case, without spaces or punctuation. */
export const COLUMNS = {
  fieldId: [
    /^field(?:name|id|no|num|number)?$/,
    /^(?:name|nom|nombre|naam)$/,
    /^(?:fld|paddock|plot|parcel|block|clu|schlag|mark)(?:name|id|no|nr|num|number)?$/,
    /^(?:label|title|ref|flik|farmno)$/,
    /^(?:id|fid|objectid|osmid)$/,
  ],
  crop: [/^\d*crop(?:name|type)?\d*$/, /^(?:commodity|gewas|kultur|culture|cultivo|afgroede)$/],
  name: [/^(?:road|street|full)?name$/, /^(?:road|ref|label|title)$/],
  surfaceId: [/^id$/, /^name$/],
  priority: [/^priority$/],
};

/**
 * The first non-empty value under a matching column. Of several (Crop_2021, Crop_2022) the last
 * in alphabetical order is used.
 * @param {Attributes} attributes
 * @param {RegExp[]} patterns
 * @returns {string | undefined}
 */
export function guess(attributes, patterns) {
  const columns = Object.keys(attributes).map((key) => ({
    key,
    name: key.toLowerCase().replace(/[^a-z\d]/g, ""),
  }));
  for (const pattern of patterns) {
    const matches = columns.filter(({ name }) => pattern.test(name));
    const value = attributes[matches.sort((a, b) => (a.name < b.name ? 1 : -1))[0]?.key];
    const text = matches.length > 0 && typeof value !== "object" ? String(value).trim() : "";
    if (text) return text;
  }
  return undefined;
}

/**
 * @param {Attributes} attributes
 * @param {string} name
 */
export const tag = (attributes, name) =>
  guess(attributes, [new RegExp(`^${name}$`)])?.toLowerCase();

/**
 * A width such as 6, "6,5 m" or "20 ft", in metres.
 * @param {Attributes} attributes
 */
export function statedWidth(attributes) {
  const feet = tag(attributes, "widthft");
  const text = feet ? `${feet} ft` : guess(attributes, [/^widthm$/, /^(?:road|est)?width$/]);
  const [, number, isFeet] = /^(\d+(?:[.,]\d+)?)\s*(?:m|(ft|feet|'))?$/i.exec(text ?? "") ?? [];
  const width_m = Number(number?.replace(",", ".")) * (isFeet ? FOOT_M : 1);
  return width_m > 0 ? Number(width_m.toFixed(4)) : undefined;
}
