/** A small seeded generator (a 32-bit Weyl sequence through an integer hash). */
export function seeded(seed) {
  let state = Math.imul(seed, 0x85ebca6b);
  const next = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + next() * (high - low);
  const integer = (low, high) => Math.floor(between(low, high + 1));
  return { between, integer };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
