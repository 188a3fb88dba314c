/* A highway's centreline: a centripetal Catmull-Rom curve, resampled evenly. */
#ifndef HEADLAND_HIGHWAY_H
#define HEADLAND_HIGHWAY_H

#include "headland/geom.h"

typedef struct hl_highway hl_highway;

typedef struct hl_highway_point {
    hl_vec2 point, tangent;
} hl_highway_point;

typedef struct hl_highway_place {
    double distance_m;
    double offset_m; /* positive to the right of travel from the first point to the last */
} hl_highway_place;

/* The points, which must be finite, are only read. Fewer than two distinct ones give length 0. NULL
 * when memory runs out. */
hl_highway *hl_highway_create(const hl_vec2 *points, uint32_t count);
void hl_highway_destroy(hl_highway *highway);

double hl_highway_length_m(const hl_highway *highway);
/* The even samples, at least one, owned by the highway. */
const hl_vec2 *hl_highway_samples(const hl_highway *highway, uint32_t *count);

/* The distance is clamped to the curve; the tangent has length 1. */
hl_highway_point hl_highway_sample(const hl_highway *highway, double distance_m);
/* The curve's nearest point to this one. */
hl_highway_place hl_highway_project(const hl_highway *highway, hl_vec2 point);

#endif
