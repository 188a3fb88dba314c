#include "geom/vec.h"
#include "headland/tillage.h"

static bool copy_ring(hl_shapes *to, const hl_shapes *from, uint32_t ring, bool is_hole) {
    const uint32_t *first = &from->first_point[ring];
    return hl_shapes_add_ring(to, &from->points[first[0]], first[1] - first[0] - 1, is_hole);
}

static hl_bounds ring_bounds(const hl_shapes *shapes, uint32_t ring) {
    const uint32_t *first = &shapes->first_point[ring];
    return hl_bounds_with(hl_bounds_empty(), &shapes->points[first[0]], first[1] - first[0]);
}

/* A wood that reaches past the field on all sides has it as a clearing. */
static bool may_obstruct(hl_bounds obstacle, hl_bounds field) {
    hl_bounds both = hl_bounds_union(obstacle, field);
    return hl_bounds_meet(obstacle, field) &&
           !(hl_same(both.min, obstacle.min) && hl_same(both.max, obstacle.max));
}

bool hl_tillage_ground(const hl_site *site, uint32_t field, hl_shapes *ground) {
    const hl_shapes *fields = hl_site_layer(site, HL_LAYER_FIELDS);
    uint32_t outer = fields->first_ring[field];
    hl_bounds bounds = ring_bounds(fields, outer);
    bool ok = true;
    for (uint32_t ring = outer; ok && ring < fields->first_ring[field + 1]; ring++) {
        ok = copy_ring(ground, fields, ring, ring > outer);
    }
    for (hl_layer layer = HL_LAYER_BUILDINGS; layer <= HL_LAYER_WOODS; layer++) {
        const hl_shapes *shapes = hl_site_layer(site, layer);
        for (uint32_t i = 0; ok && i < shapes->count; i++) {
            uint32_t ring = shapes->first_ring[i];
            ok = !may_obstruct(ring_bounds(shapes, ring), bounds) ||
                 copy_ring(ground, shapes, ring, true);
        }
    }
    return ok;
}
