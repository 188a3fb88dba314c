/* Plane geometry, in metres, x east and y south. */
#ifndef HEADLAND_GEOM_H
#define HEADLAND_GEOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct hl_vec2 {
    double x, y;
} hl_vec2;

typedef struct hl_bounds {
    hl_vec2 min, max;
} hl_bounds;

typedef struct hl_box {
    hl_vec2 centre;
    hl_vec2 heading; /* a unit vector */
    hl_vec2 half;    /* half its length and half its width */
} hl_box;

/* Yaw is clockwise from east. */
hl_box hl_box_at(hl_vec2 centre, double yaw_deg, double length_m, double width_m);
/* By separating axes. Boxes that only touch do not overlap. */
bool hl_boxes_overlap(const hl_box *a, const hl_box *b);

/* A list of polygons; all zeros is an empty one. Polygon i owns the rings first_ring[i] up to
 * first_ring[i + 1], outer ring first. Ring r owns the points first_point[r] up to
 * first_point[r + 1] and is stored closed: its last point repeats its first. */
typedef struct hl_shapes {
    hl_vec2 *points;
    uint32_t *first_point;
    uint32_t *first_ring;
    uint32_t point_count, ring_count, count;
    uint32_t point_capacity, ring_capacity, capacity;
} hl_shapes;

/* Copies an open ring of three or more points in: as a new polygon, or as a hole in the last one,
 * which must exist. False, with the list as it was, when memory runs out. */
bool hl_shapes_add_ring(hl_shapes *shapes, const hl_vec2 *ring, uint32_t count, bool is_hole);
void hl_shapes_free(hl_shapes *shapes);

/* Exact even-odd test. A point on an edge belongs to the side of greater x, or of greater y where
 * the edge runs east-west. */
bool hl_shapes_contains(const hl_shapes *shapes, uint32_t index, hl_vec2 point);

#endif
