// Photographs. The decoders load on first use.

/** An invented farm with a painted photograph, in which one lane is mapped wrongly. */
export const paintedSample = async () => (await import("./sample.js")).paintedSample();
