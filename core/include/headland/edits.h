/* Changes to the ground's height, and what a pad's blend does to one cell. */
#ifndef HEADLAND_EDITS_H
#define HEADLAND_EDITS_H

#include "headland/geom.h"

enum { HL_MAX_EDITS = 1000, HL_MAX_BLEND_CELLS = 1000, HL_SMALLEST_BLEND = -1 };
#define HL_DEFAULT_BLEND_SLOPE (1.0 / 3)

typedef enum hl_edit_kind { HL_PAD, HL_RAISE, HL_LOWER, HL_LEVEL, HL_EDIT_KINDS } hl_edit_kind;

typedef struct hl_edit {
    hl_edit_kind kind;
    double amount_m;      /* the height to reach, or how far to raise or lower */
    int32_t blend_cells;  /* or HL_SMALLEST_BLEND */
    double slope;         /* rise over run, above 0 */
    double water_level_m; /* -INFINITY leaves it to the site's water */
} hl_edit;

/* Edit i has polygon i as its footprint. All zeros is an empty list. */
typedef struct hl_edits {
    hl_edit *items;
    uint32_t count, capacity;
    hl_shapes shapes;
} hl_edits;

void hl_edits_free(hl_edits *edits);

typedef struct hl_blend {
    double floor_m;
    double step_m; /* slope times cell size */
    int32_t cells;
    double water_level_m; /* -INFINITY for none */
} hl_blend;

/* The ground moved towards the floor, for 0 < distance <= blend; anywhere else, the ground. */
double hl_blend_level(const hl_blend *blend, double ground_m, double distance_cells);
/* That level, but never cut below the water's. False, with `top_m` left alone, for a cell that is
 * unchanged, as every submerged one is. */
bool hl_blend_top(const hl_blend *blend, double ground_m, double distance_cells, double *top_m);
/* The narrowest blend that moves a cell beside the footprint by all of `rise_m`. */
double hl_blend_cells_needed(double rise_m, double step_m);

#endif
