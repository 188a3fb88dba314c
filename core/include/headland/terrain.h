/* Ground heights on a square grid. */
#ifndef HEADLAND_TERRAIN_H
#define HEADLAND_TERRAIN_H

#include "headland/geom.h"

/* A view of cols * rows heights, north row first. Without heights the ground is flat, at 0 m. */
typedef struct hl_terrain {
    float *heights_m;
    uint32_t cols, rows;
    double cell_m;
    hl_vec2 first_sample; /* where the north-west sample lies */
} hl_terrain;

/* Bilinear, and clamped at the grid's edge. */
double hl_terrain_height_at(const hl_terrain *terrain, hl_vec2 point);
/* The steepest slope of that same surface. */
double hl_terrain_slope_deg_at(const hl_terrain *terrain, hl_vec2 point);

/* One byte a sample: 255 * the cosine to a sun 45 degrees up in the north-west (Horn's gradient).
 */
void hl_terrain_hillshade(const hl_terrain *terrain, double exaggeration, uint8_t *shades);

#endif
