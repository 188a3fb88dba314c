/* Puts edits in order, and settles each one's footprint, blend and water. */
#include <stdio.h>

#include "earthworks/earthworks.h"
#include "geom/outline.h"

typedef struct planner {
    hl_earthworks *works;
    const hl_edits *edits;
    hl_work **room;
    double cells_spent;
    hl_error *error;
} planner;

typedef struct ranked {
    const hl_edit *edit;
    const hl_vec2 *points;
    uint32_t index, point_count;
    double area_m2;
} ranked;

static ranked rank(const hl_edits *edits, uint32_t index) {
    const hl_shapes *shapes = &edits->shapes;
    const uint32_t *ring = &shapes->first_point[shapes->first_ring[index]];
    uint32_t end = shapes->first_point[shapes->first_ring[index + 1]];
    return (ranked){&edits->items[index], shapes->points + ring[0], index, end - ring[0],
                    fabs(hl_outline_area_m2(shapes, index))};
}

/* Pads come last and are sorted by all that they hold, so that even their sums round alike in any
 * order. Where footprints overlap the first wins: the smaller, then the higher. */
static int compare_ranked(const void *first, const void *second) {
    const ranked *a = first;
    const ranked *b = second;
    if (a->edit->kind != HL_PAD || b->edit->kind != HL_PAD) {
        int by_kind = HL_COMPARE(a->edit->kind == HL_PAD, b->edit->kind == HL_PAD);
        return by_kind ? by_kind : HL_COMPARE(a->index, b->index);
    }
    const double keys[][2] = {{a->area_m2, b->area_m2},
                              {b->edit->amount_m, a->edit->amount_m},
                              {a->edit->blend_cells, b->edit->blend_cells},
                              {a->edit->slope, b->edit->slope},
                              {a->edit->water_level_m, b->edit->water_level_m},
                              {a->point_count, b->point_count}};
    int order = 0;
    for (size_t i = 0; !order && i < sizeof keys / sizeof *keys; i++) {
        order = HL_COMPARE(keys[i][0], keys[i][1]);
    }
    for (uint32_t i = 0; !order && i < a->point_count; i++) {
        order = HL_COMPARE(a->points[i].x, b->points[i].x);
        order = order ? order : HL_COMPARE(a->points[i].y, b->points[i].y);
    }
    return order ? order : HL_COMPARE(a->index, b->index);
}

static bool refuse(const planner *plan, uint32_t index, const char *what, double found, int limit,
                   const char *advice) {
    char place[32];
    (void)snprintf(place, sizeof place, "edits[%u]", index);
    hl_fail(plan->error, HL_LIMIT, place, "%s %.0f cells of %.10g m, past the limit of %d; %s",
            what, found, plan->works->grid.cell_m, limit, advice);
    return false;
}

/* Traces the footprint with a margin, and returns what that costs in cells, or 0 on failure. */
static double trace(const planner *plan, uint32_t index, int32_t margin) {
    const hl_terrain *grid = &plan->works->grid;
    const hl_shapes *shapes = &plan->edits->shapes;
    hl_footprint *footprint = &plan->works->items[index].footprint;
    hl_window window = footprint->window = hl_footprint_window(grid, shapes, index, margin);
    double cells = (double)(window.cols + HL_PIECE_CELLS) * (window.rows + HL_PIECE_CELLS) +
                   hl_footprint_crossings(grid, shapes, index);
    if (plan->cells_spent + cells > HL_MAX_EDITED_CELLS) {
        return refuse(plan, index, "brings the edited ground to", plan->cells_spent + cells,
                      HL_MAX_EDITED_CELLS, "use smaller shapes or narrower blends");
    }
    if (!hl_footprint_trace(footprint, grid, shapes, index)) {
        hl_fail_memory(plan->error);
        return 0;
    }
    return cells;
}

/* Measures the ground that a work finds in its footprint and in the cells beside it. */
static void survey_footprint(const hl_earthworks *works, hl_work_list before, hl_work *work) {
    hl_window window = work->footprint.window;
    bool is_relative = work->kind == HL_RAISE || work->kind == HL_LOWER;
    double cells = 0;
    double sum_m = 0;
    double rise_m = 0;
    for (int32_t row = window.row; row < window.row + window.rows; row++) {
        for (int32_t col = window.col; col < window.col + window.cols; col++) {
            uint32_t square = hl_footprint_square(&work->footprint, col, row);
            if (square > 1) {
                continue;
            }
            double ground_m = hl_edit_cell(works, before, col, row, false).height_m;
            if (square == 0) {
                cells++;
                sum_m += ground_m;
            } else if (ground_m >= hl_max(hl_water_over(works, col, row), work->flooded_to_m)) {
                double floor_m = work->blend.floor_m + (is_relative ? ground_m : 0);
                rise_m = hl_max(rise_m, fabs(hl_max(floor_m, work->flooded_to_m) - ground_m));
            }
        }
    }
    work->report.footprint_m2 = cells * works->grid.cell_m * works->grid.cell_m;
    work->report.mean_ground_m = sum_m / cells;
    work->report.smallest_blend_cells = hl_blend_cells_needed(rise_m, work->blend.step_m);
}

/* The highest level of the site's water that the work reaches. A distant pond sets no limit. */
static double water_reached(const hl_earthworks *works, const hl_work *work) {
    hl_window window = work->footprint.window;
    uint32_t reach = (uint32_t)(work->blend.cells * work->blend.cells);
    double highest_m = -INFINITY;
    for (int32_t row = window.row; row < window.row + window.rows; row++) {
        for (int32_t col = window.col; col < window.col + window.cols; col++) {
            if (hl_footprint_square(&work->footprint, col, row) <= reach) {
                double level_m = hl_water_over(works, col, row);
                highest_m = level_m < INFINITY ? hl_max(highest_m, level_m) : highest_m;
            }
        }
    }
    return highest_m;
}

static bool settle(planner *plan, uint32_t index, hl_work_list before) {
    hl_earthworks *works = plan->works;
    const hl_edit *edit = &plan->edits->items[index];
    hl_work *work = &works->items[index];
    work->kind = edit->kind;
    work->flooded_to_m = edit->water_level_m;
    work->blend = (hl_blend){edit->kind == HL_LOWER ? -edit->amount_m : edit->amount_m,
                             edit->slope * works->grid.cell_m, 0, edit->water_level_m};
    if (trace(plan, index, 1) == 0) {
        return false;
    }
    survey_footprint(works, hl_works_meeting(before, work->footprint.window, plan->room), work);
    double blend_cells =
        edit->blend_cells < 0 ? work->report.smallest_blend_cells : edit->blend_cells;
    if (blend_cells > HL_MAX_BLEND_CELLS) {
        return refuse(plan, index, "needs a blend of", blend_cells, HL_MAX_BLEND_CELLS,
                      "check its height, or give a steeper slope");
    }
    work->blend.cells = (int32_t)blend_cells;
    /* The extra cell leaves the window's rim as surveyed, so pieces join the survey smoothly. */
    double cells = trace(plan, index, work->blend.cells + 1);
    if (cells == 0) {
        return false;
    }
    plan->cells_spent += cells;
    if (edit->water_level_m == -INFINITY) {
        work->blend.water_level_m = water_reached(works, work);
    }
    work->report.blend_cells = blend_cells;
    work->report.water_level_m = work->blend.water_level_m;
    return true;
}

static void settle_all(planner *plan, ranked *ranks) {
    hl_earthworks *works = plan->works;
    works->count = plan->edits->count;
    for (uint32_t i = 0; i < works->count; i++) {
        ranks[i] = rank(plan->edits, i);
    }
    qsort(ranks, works->count, sizeof *ranks, compare_ranked);
    hl_work_list before = {works->order, 0};
    for (uint32_t i = 0; i < works->count && settle(plan, ranks[i].index, before); i++) {
        works->order[i] = &works->items[ranks[i].index];
        before.count += works->order[i]->kind != HL_PAD;
    }
}

hl_status hl_earthworks_plan(const hl_site *site, const hl_edits *edits, hl_earthworks **works,
                             hl_error *error) {
    *works = HL_NEW(hl_earthworks, 1);
    if (!*works) {
        return hl_fail_memory(error);
    }
    **works = (hl_earthworks){
        .site = site,
        .grid = site->terrain.heights_m ? site->terrain : (hl_terrain){.cell_m = 1},
        .items = HL_NEW(hl_work, edits->count),
        .order = HL_NEW(hl_work *, edits->count),
    };
    planner plan = {*works, edits, HL_NEW(hl_work *, edits->count), 0, error};
    ranked *ranks = HL_NEW(ranked, edits->count);
    if ((*works)->items && (*works)->order && plan.room && ranks) {
        settle_all(&plan, ranks);
    } else {
        hl_fail_memory(error);
    }
    free(ranks);
    free((void *)plan.room);
    return error->status;
}
