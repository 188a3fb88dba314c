#include "exports.h"

EXPORT(const hl_terrain *, site_terrain, const hl_site *site) { return hl_site_terrain(site); }

EXPORT(double, terrain_height_at, const hl_terrain *terrain, double x, double y) {
    return hl_terrain_height_at(terrain, (hl_vec2){x, y});
}

EXPORT(void, terrain_heights_at, const hl_terrain *terrain, const hl_vec2 *points, size_t count,
       double *heights_m) {
    for (size_t i = 0; i < count; i++) {
        heights_m[i] = hl_terrain_height_at(terrain, points[i]);
    }
}

EXPORT(double, terrain_slope_at, const hl_terrain *terrain, double x, double y) {
    return hl_terrain_slope_deg_at(terrain, (hl_vec2){x, y});
}

EXPORT(void, terrain_hillshade, const hl_terrain *terrain, double exaggeration, uint8_t *shades) {
    hl_terrain_hillshade(terrain, exaggeration, shades);
}
