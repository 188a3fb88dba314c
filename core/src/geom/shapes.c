#include <string.h>

#include "base/memory.h"
#include "geom/crossing.h"
#include "geom/outline.h"

bool hl_shapes_add_ring(hl_shapes *shapes, const hl_vec2 *ring, uint32_t count, bool is_hole) {
    if (!HL_RESERVE(shapes->points, shapes->point_capacity, shapes->point_count + count + 1) ||
        !HL_RESERVE(shapes->first_point, shapes->ring_capacity, shapes->ring_count + 2) ||
        !HL_RESERVE(shapes->first_ring, shapes->capacity, shapes->count + 2)) {
        return false;
    }
    if (!is_hole) {
        shapes->first_ring[shapes->count++] = shapes->ring_count;
    }
    shapes->first_point[shapes->ring_count++] = shapes->point_count;
    memcpy(shapes->points + shapes->point_count, ring, count * sizeof *ring);
    shapes->point_count += count;
    shapes->points[shapes->point_count++] = ring[0];
    shapes->first_point[shapes->ring_count] = shapes->point_count;
    shapes->first_ring[shapes->count] = shapes->ring_count;
    return true;
}

bool hl_copy_ring(hl_shapes *to, const hl_shapes *from, uint32_t ring, bool is_hole) {
    const uint32_t *first = &from->first_point[ring];
    return hl_shapes_add_ring(to, &from->points[first[0]], first[1] - first[0] - 1, is_hole);
}

hl_bounds hl_rings_bounds(const hl_shapes *shapes, uint32_t first, uint32_t end) {
    const uint32_t *starts = shapes->first_point;
    return hl_bounds_with(hl_bounds_empty(), shapes->points + starts[first],
                          starts[end] - starts[first]);
}

void hl_shapes_free(hl_shapes *shapes) {
    free(shapes->points);
    free(shapes->first_point);
    free(shapes->first_ring);
    *shapes = (hl_shapes){0};
}

static bool ring_contains(const hl_shapes *shapes, uint32_t ring, hl_vec2 point) {
    bool inside = false;
    for (uint32_t i = shapes->first_point[ring] + 1; i < shapes->first_point[ring + 1]; i++) {
        inside ^= hl_ray_crosses(shapes->points[i - 1], shapes->points[i], point);
    }
    return inside;
}

bool hl_shapes_contains(const hl_shapes *shapes, uint32_t index, hl_vec2 point) {
    if (index >= shapes->count) {
        return false;
    }
    uint32_t outer = shapes->first_ring[index];
    for (uint32_t ring = outer; ring < shapes->first_ring[index + 1]; ring++) {
        if (ring_contains(shapes, ring, point) != (ring == outer)) {
            return false;
        }
    }
    return true;
}
