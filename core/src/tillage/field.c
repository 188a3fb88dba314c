/* A field with what stands in it. */
#include "geom/outline.h"
#include "headland/tillage.h"

/* A wood that reaches past the field on all sides has it as a clearing. */
static bool may_obstruct(hl_bounds obstacle, hl_bounds field) {
    hl_bounds both = hl_bounds_union(obstacle, field);
    return hl_bounds_meet(obstacle, field) &&
           !(hl_same(both.min, obstacle.min) && hl_same(both.max, obstacle.max));
}

bool hl_tillage_ground(const hl_site *site, uint32_t field, hl_shapes *ground) {
    const hl_shapes *fields = hl_site_layer(site, HL_LAYER_FIELDS);
    uint32_t outer = fields->first_ring[field];
    hl_bounds bounds = hl_rings_bounds(fields, outer, outer + 1);
    bool ok = true;
    for (uint32_t ring = outer; ok && ring < fields->first_ring[field + 1]; ring++) {
        ok = hl_copy_ring(ground, fields, ring, ring > outer);
    }
    for (hl_layer layer = HL_LAYER_BUILDINGS; layer <= HL_LAYER_WOODS; layer++) {
        const hl_shapes *shapes = hl_site_layer(site, layer);
        for (uint32_t i = 0; ok && i < shapes->count; i++) {
            uint32_t ring = shapes->first_ring[i];
            ok = !may_obstruct(hl_rings_bounds(shapes, ring, ring + 1), bounds) ||
                 hl_copy_ring(ground, shapes, ring, true);
        }
    }
    return ok;
}
