/* The rings of a polygon, and above all its outer one. */
#ifndef HL_GEOM_OUTLINE_H
#define HL_GEOM_OUTLINE_H

#include "geom/segment.h"

/* Of the rings from `first` up to `end`. */
hl_bounds hl_rings_bounds(const hl_shapes *shapes, uint32_t first, uint32_t end);
/* With its holes, which may pass its edge. */
static inline hl_bounds hl_polygon_bounds(const hl_shapes *shapes, uint32_t index) {
    return hl_rings_bounds(shapes, shapes->first_ring[index], shapes->first_ring[index + 1]);
}

/* As hl_shapes_add_ring, from another list. */
bool hl_copy_ring(hl_shapes *to, const hl_shapes *from, uint32_t ring, bool is_hole);

/* The index, among all the points, of the one that ends the side nearest to `point`. */
static inline uint32_t hl_nearest_side(const hl_shapes *shapes, uint32_t index, hl_vec2 point) {
    const uint32_t *ring = &shapes->first_point[shapes->first_ring[index]];
    uint32_t nearest = ring[0] + 1;
    double least_m = INFINITY;
    for (uint32_t i = ring[0] + 1; i < ring[1]; i++) {
        hl_vec2 a = shapes->points[i - 1];
        hl_vec2 b = shapes->points[i];
        double apart_m = hl_distance(point, hl_segment_foot(a, b, point));
        if (apart_m < least_m && !hl_same(a, b)) {
            least_m = apart_m;
            nearest = i;
        }
    }
    return nearest;
}

/* Positive where the inside lies to the right of the sides. */
static inline double hl_outline_area_m2(const hl_shapes *shapes, uint32_t index) {
    const uint32_t *ring = &shapes->first_point[shapes->first_ring[index]];
    double twice_area = 0;
    for (uint32_t i = ring[0] + 1; i < ring[1]; i++) {
        twice_area += hl_cross(shapes->points[i - 1], shapes->points[i]);
    }
    return twice_area / 2;
}

/* 1 where the inside lies to the right of the sides, else -1. */
static inline double hl_inward_sign(const hl_shapes *shapes, uint32_t index) {
    return hl_outline_area_m2(shapes, index) < 0 ? -1 : 1;
}

#endif
