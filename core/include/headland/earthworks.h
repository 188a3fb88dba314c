/* A site's ground after a list of edits. The survey is only read.
 *
 * Raising, lowering and levelling apply in the order given. Then all pads apply at once, so their
 * order does not matter. A cell is a sample of the survey's grid, carried on past its edge; a site
 * with no survey has one at every whole metre. Once made, earthworks never change, and any number
 * of threads may read them. */
#ifndef HEADLAND_EARTHWORKS_H
#define HEADLAND_EARTHWORKS_H

#include "headland/edits.h"
#include "headland/site.h"

/* For the boxes round all the edits' blends, added up. */
enum { HL_MAX_EDITED_CELLS = 20000000 };

typedef struct hl_earthworks hl_earthworks;

/* Counted from the survey's north-west sample. */
typedef struct hl_window {
    int32_t col, row, cols, rows;
} hl_window;

typedef struct hl_volumes {
    double cut_m3, fill_m3;
} hl_volumes;

typedef struct hl_edit_report {
    hl_volumes volumes; /* where blends overlap, this edit's share */
    double footprint_m2;
    double submerged_m2;  /* skipped, in footprint and blend */
    double mean_ground_m; /* of the footprint, before this edit */
    double blend_cells, smallest_blend_cells;
    double water_level_m; /* -INFINITY for none */
} hl_edit_report;

typedef struct hl_earthworks_report {
    hl_volumes volumes; /* against the survey */
    double stripped_m2;
} hl_earthworks_report;

/* Borrows the site, but not the edits. Destroy the works, which are NULL after a failure. */
hl_status hl_earthworks_create(const hl_site *site, const hl_edits *edits, hl_earthworks **works,
                               hl_error *error);
void hl_earthworks_destroy(hl_earthworks *works);

hl_earthworks_report hl_earthworks_total(const hl_earthworks *works);
/* `edit`, here and below, must be an index into the edits given. */
hl_edit_report hl_earthworks_edit(const hl_earthworks *works, uint32_t edit);
/* Holds every cell that one edit may change; with -1, that any may. */
hl_window hl_earthworks_window(const hl_earthworks *works, int32_t edit);

/* A grid to sample at this point: a piece of the edited ground, or else the survey. */
const hl_terrain *hl_earthworks_terrain_at(const hl_earthworks *works, hl_vec2 point);

/* Works out any chunk, north row first: its heights, how far each lies above the survey, and 1
 * where a cut has stripped crop or grass. False when memory runs out. */
bool hl_earthworks_chunk(const hl_earthworks *works, hl_window chunk, float *heights_m,
                         float *moves_m, uint8_t *stripped);
/* In cells, from a cell to the nearest of an edit's footprint; 0 inside. */
double hl_earthworks_distance(const hl_earthworks *works, uint32_t edit, int32_t col, int32_t row);

/* Sets the last edit, a pad or a levelling, to the height at which its cut equals its fill. If it
 * asks for the smallest blend, that is set too. */
hl_status hl_edits_balance(const hl_site *site, hl_edits *edits, hl_error *error);

#endif
