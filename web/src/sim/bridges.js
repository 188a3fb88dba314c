/**
 * What a new tractor's settings gain on a site with bridges. Other sites keep their shorter links.
 * @param {import("headland").Site} site
 */
export const bridgesOf = (site) => (site.roads.some(({ layer }) => layer) ? { bridges: true } : {});
