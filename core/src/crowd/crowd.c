#include "crowd/crowd.h"

#include "base/hash.h"

#define CELL_M 32.0
/* Keeps every coordinate positive, so that a cast rounds down. */
#define FAR_M 1e8

static uint32_t cell_of(double coordinate_m) {
    return (uint32_t)(int32_t)((hl_clamp(coordinate_m, -FAR_M, FAR_M) + FAR_M) * (1 / CELL_M));
}

static uint32_t bucket_of(const hl_crowd *crowd, uint32_t col, uint32_t row) {
    return (col * 0x9e3779b1U + row * 0x85ebca77U) >> 8 & crowd->bucket_mask;
}

uint32_t hl_crowd_enrol(hl_crowd *crowd, uint32_t count) {
    crowd->count += count;
    while (crowd->bucket_mask < 4 * crowd->count) {
        crowd->bucket_mask = 2 * crowd->bucket_mask + 1;
    }
    return crowd->count - count;
}

void hl_crowd_make_room(hl_crowd *crowd, double reach_m) {
    crowd->longest_reach_m = hl_max(crowd->longest_reach_m, reach_m);
}

void hl_crowd_lay_out(hl_crowd *crowd, hl_block *state) {
    crowd->bodies = HL_CARVE(state, hl_body, crowd->count);
    crowd->heads = HL_CARVE(state, uint32_t, crowd->bucket_mask + 1);
    crowd->next = HL_CARVE(state, uint32_t, crowd->count);
    crowd->buckets = HL_CARVE(state, uint32_t, crowd->count);
}

void hl_crowd_place(hl_crowd *crowd, uint32_t body, const hl_box *box) {
    crowd->bodies[body].box = *box;
    uint32_t bucket = bucket_of(crowd, cell_of(box->centre.x), cell_of(box->centre.y));
    if (crowd->buckets[body] == bucket + 1) {
        return;
    }
    if (crowd->buckets[body]) {
        uint32_t *link = &crowd->heads[crowd->buckets[body] - 1];
        while (*link != body + 1) {
            link = &crowd->next[*link - 1];
        }
        *link = crowd->next[body];
    }
    crowd->next[body] = crowd->heads[bucket];
    crowd->heads[bucket] = body + 1;
    crowd->buckets[body] = bucket + 1;
}

static bool is_hit(const hl_crowd *crowd, uint32_t index, const hl_box *box, hl_filter filter) {
    const hl_body *body = &crowd->bodies[index];
    return body->is_solid && (int32_t)index != filter.self &&
           !(filter.skips_workers && body->kind == HL_WORKER) &&
           hl_layers_meet(body->layer, filter.layer) && hl_boxes_overlap(box, &body->box);
}

void hl_crowd_visit(const hl_crowd *crowd, const hl_box *box, hl_filter filter,
                    hl_body_visit *visit, void *context) {
    hl_bounds area = hl_bounds_grown(hl_box_bounds(box), hl_crowd_reach_m(crowd));
    uint32_t west = cell_of(area.min.x);
    uint32_t east = cell_of(area.max.x);
    uint32_t north = cell_of(area.min.y);
    uint32_t south = cell_of(area.max.y);
    if ((east - west + 1.0) * (south - north + 1.0) > crowd->count) {
        for (uint32_t body = 0; body < crowd->count; body++) {
            if (is_hit(crowd, body, box, filter)) {
                visit(context, body);
            }
        }
        return;
    }
    for (uint32_t row = north; row <= south; row++) {
        for (uint32_t col = west; col <= east; col++) {
            for (uint32_t link = crowd->heads[bucket_of(crowd, col, row)]; link;) {
                uint32_t body = link - 1;
                hl_vec2 centre = crowd->bodies[body].box.centre;
                link = crowd->next[body];
                /* Cells can share a bucket, and a body is visited only from its own. */
                if (is_hit(crowd, body, box, filter) && cell_of(centre.x) == col &&
                    cell_of(centre.y) == row) {
                    visit(context, body);
                }
            }
        }
    }
}

static void keep_lowest(void *context, uint32_t body) {
    int32_t *lowest = context;
    *lowest = *lowest >= 0 && *lowest < (int32_t)body ? *lowest : (int32_t)body;
}

int32_t hl_crowd_overlap(const hl_crowd *crowd, const hl_box *box, hl_filter filter) {
    int32_t lowest = -1;
    hl_crowd_visit(crowd, box, filter, keep_lowest, &lowest);
    return lowest;
}

void hl_crowd_hash(const hl_crowd *crowd, uint64_t *hash) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        if (!crowd->buckets[i]) {
            continue; /* reserved, and never placed */
        }
        const hl_body *body = &crowd->bodies[i];
        const double values[] = {body->box.centre.x,  body->box.centre.y, body->box.heading.x,
                                 body->box.heading.y, body->speed_mps,    body->is_solid};
        hl_hash_doubles(hash, values, sizeof values / sizeof *values);
    }
}
