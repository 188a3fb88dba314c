/* Everyone but the highway's cars, as boxes that can be found by where they are. */
#ifndef HL_CROWD_CROWD_H
#define HL_CROWD_CROWD_H

#include "base/memory.h"
#include "geom/box.h"
#include "headland/sim.h"

/* On a ramp, or free to be anywhere: it meets bodies on every layer. */
enum { HL_ANY_LAYER = INT16_MIN };

typedef struct hl_body {
    hl_box box;       /* reaching no further from its centre than hl_crowd_reach_m */
    double speed_mps; /* along its heading */
    int16_t layer;
    uint8_t kind;  /* an hl_kind */
    bool is_solid; /* false for a struck worker or a trip that is away, and until the body is first
                      placed */
    bool passes_highway; /* over or under it, though its layer is any */
} hl_body;

/* Bodies are chained in a hashed grid by their centres. Body i is agent first_id + i. */
typedef struct hl_crowd {
    uint32_t first_id, count, bucket_mask;
    double longest_reach_m;
    hl_body *bodies;
    uint32_t *heads, *next, *buckets; /* each one more than an index, so that 0 is none */
} hl_crowd;

/* Whom a query passes over. */
typedef struct hl_filter {
    int32_t self; /* a body, or -1 */
    int16_t layer;
    bool skips_workers;
} hl_filter;

/* While a run is planned: makes room for more bodies, and returns the first of them. */
uint32_t hl_crowd_enrol(hl_crowd *crowd, uint32_t count);
/* The same, for a body that reaches further from its centre than the usual 4 m. */
void hl_crowd_make_room(hl_crowd *crowd, double reach_m);
void hl_crowd_lay_out(hl_crowd *crowd, hl_block *state);

static inline double hl_crowd_reach_m(const hl_crowd *crowd) {
    return crowd->longest_reach_m > 4 ? crowd->longest_reach_m : 4;
}

/* The only way to move a body. */
void hl_crowd_place(hl_crowd *crowd, uint32_t body, const hl_box *box);

/* Visits, in no set order, the solid bodies that overlap the box. */
typedef void hl_body_visit(void *context, uint32_t body);
void hl_crowd_visit(const hl_crowd *crowd, const hl_box *box, hl_filter filter,
                    hl_body_visit *visit, void *context);
/* The lowest of those, or -1. */
int32_t hl_crowd_overlap(const hl_crowd *crowd, const hl_box *box, hl_filter filter);

void hl_crowd_hash(const hl_crowd *crowd, uint64_t *hash);

static inline bool hl_layers_meet(int32_t a, int32_t b) {
    return a == b || a == HL_ANY_LAYER || b == HL_ANY_LAYER;
}

static inline bool hl_body_meets_highway(const hl_body *body, int32_t highway_layer) {
    return !body->passes_highway && hl_layers_meet(body->layer, highway_layer);
}

#endif
