/** Matches while the user's device asks for less motion. */
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
