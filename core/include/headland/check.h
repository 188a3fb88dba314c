/* What is probably a mistake in a site that loads and runs all the same. */
#ifndef HEADLAND_CHECK_H
#define HEADLAND_CHECK_H

#include "headland/site.h"

typedef enum hl_finding_kind {
    HL_DISCONNECTED_ROAD, /* one for each part of the road graph but the largest */
    HL_UNREACHABLE_FIELD,
    HL_CROSSING_RING, /* crosses or touches itself, or crosses another ring of its polygon */
    HL_HIDDEN_POLYGON /* a surface or field of which under a square centimetre shows */
} hl_finding_kind;

/* The lists that are not an hl_layer. */
enum { HL_LIST_SURFACES = -1, HL_LIST_ROADS = -2 };

typedef struct hl_finding {
    hl_finding_kind kind;
    int32_t list; /* an hl_layer, or one of the above */
    uint32_t index;
    hl_vec2 point; /* where to look */
} hl_finding;

/* All zeros is an empty list; free its `items`. */
typedef struct hl_findings {
    hl_finding *items;
    uint32_t count, capacity;
} hl_findings;

/* Appends to `findings`, kind by kind. Fails only when memory runs out. */
hl_status hl_site_check(const hl_site *site, hl_findings *findings, hl_error *error);

#endif
