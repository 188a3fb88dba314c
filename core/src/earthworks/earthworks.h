/* What planning edits, applying them to a cell and keeping the result share. */
#ifndef HL_EARTHWORKS_EARTHWORKS_H
#define HL_EARTHWORKS_EARTHWORKS_H

#include "earthworks/footprint.h"
#include "site/site.h"

enum { HL_PIECE_CELLS = 64 };

/* An edit with its blend and its water settled. */
typedef struct hl_work {
    hl_edit_kind kind;
    hl_blend blend;      /* for raising and lowering, the floor counts from the ground */
    double flooded_to_m; /* the edit's own water level: all ground below it is submerged */
    hl_footprint footprint;
    hl_edit_report report;
} hl_work;

struct hl_earthworks {
    const hl_site *site;
    hl_terrain grid;
    hl_work *items;  /* as given */
    hl_work **order; /* as applied */
    uint32_t count;
    hl_window window;
    hl_earthworks_report total;
    /* Squares of edited ground that share their edge samples, from the window's corner on. Only
     * those that an edit reaches exist. */
    hl_terrain **pieces;
    uint32_t piece_cols, piece_rows;
};

/* Some of the works, in the order in which they apply. */
typedef struct hl_work_list {
    hl_work **items;
    uint32_t count;
} hl_work_list;

typedef struct hl_edited_cell {
    double survey_m, height_m;
    bool is_stripped;
} hl_edited_cell;

/* Settles each work, but builds no pieces. Destroy `works` even after a failure. */
hl_status hl_earthworks_plan(const hl_site *site, const hl_edits *edits, hl_earthworks **works,
                             hl_error *error);

/* Those of `all` that meet the window, listed in `room`. */
hl_work_list hl_works_meeting(hl_work_list all, hl_window window, hl_work **room);
hl_vec2 hl_cell_point(const hl_earthworks *works, int32_t col, int32_t row);
/* The level of the site's water over a cell: -INFINITY if it is dry, INFINITY if none is given. */
double hl_water_over(const hl_earthworks *works, int32_t col, int32_t row);

/* Depends on nothing but the cell's place, so chunks agree however they are cut. With `is_counted`
 * it adds the cell to the reports of the listed works. */
hl_edited_cell hl_edit_cell(const hl_earthworks *works, hl_work_list list, int32_t col, int32_t row,
                            bool is_counted);

static inline void hl_volumes_add(hl_volumes *volumes, double fill_m3) {
    volumes->cut_m3 += hl_max(0, -fill_m3);
    volumes->fill_m3 += hl_max(0, fill_m3);
}

#endif
