/* The floor at which a pad's cut equals its fill. */
#include "earthworks/earthworks.h"

#define TOLERANCE_M 1e-6
enum { MAX_STEPS = 60 };

/* Fill less cut, which never falls as the floor rises. */
static double surplus_at(const hl_earthworks *works, hl_work_list list, hl_work *pad,
                         double floor_m) {
    hl_window window = pad->footprint.window;
    pad->blend.floor_m = floor_m;
    pad->report.volumes = (hl_volumes){0};
    for (int32_t row = window.row; row < window.row + window.rows; row++) {
        for (int32_t col = window.col; col < window.col + window.cols; col++) {
            hl_edit_cell(works, list, col, row, true);
        }
    }
    return pad->report.volumes.fill_m3 - pad->report.volumes.cut_m3;
}

/* Strides from the mean ground until the surplus changes sign, then closes in by false position,
 * in the Illinois form. */
static double solve(const hl_earthworks *works, hl_work_list list, hl_work *pad) {
    double near_m3 = pad->report.footprint_m2 * TOLERANCE_M;
    double a = pad->report.mean_ground_m;
    double at_a = surplus_at(works, list, pad, a);
    double b = a;
    double at_b = at_a;
    for (double stride_m = at_a > 0 ? -1 : 1; at_a * at_b > 0 && fabs(stride_m) < 1e5;) {
        b = a + stride_m;
        at_b = surplus_at(works, list, pad, b);
        stride_m *= 4;
    }
    if (at_a * at_b > 0) {
        return a;
    }
    for (int step = 0; step < MAX_STEPS && fabs(at_b) > near_m3; step++) {
        double next = b - at_b * (b - a) / (at_b - at_a);
        double at_next = surplus_at(works, list, pad, next);
        bool has_crossed = at_next * at_b < 0;
        a = has_crossed ? b : a;
        at_a = has_crossed ? at_b : at_a / 2;
        b = next;
        at_b = at_next;
    }
    return b;
}

/* Balances the last edit with the blend that it has, and gives the blend that its old floor needs.
 */
static double balance_once(const hl_site *site, hl_edits *edits, hl_error *error) {
    hl_earthworks *works;
    hl_work **room = HL_NEW(hl_work *, edits->count);
    double needed = 0;
    if (hl_earthworks_plan(site, edits, &works, error) == HL_OK && room) {
        hl_work *pad = &works->items[edits->count - 1];
        hl_work_list all = {works->order, works->count};
        needed = pad->report.smallest_blend_cells;
        edits->items[edits->count - 1].amount_m =
            solve(works, hl_works_meeting(all, pad->footprint.window, room), pad);
    } else {
        hl_fail_memory(error);
    }
    free((void *)room);
    hl_earthworks_destroy(works);
    return needed;
}

hl_status hl_edits_balance(const hl_site *site, hl_edits *edits, hl_error *error) {
    hl_edit *pad = edits->count > 0 ? &edits->items[edits->count - 1] : NULL;
    if (!pad || pad->kind == HL_RAISE || pad->kind == HL_LOWER) {
        return hl_fail(error, HL_INVALID, "kind", "only a pad or a levelling can be balanced");
    }
    bool is_blend_free = pad->blend_cells < 0;
    pad->blend_cells = is_blend_free ? 0 : pad->blend_cells;
    balance_once(site, edits, error);
    /* Floor and blend depend on each other. The blend only widens, so this ends. */
    while (is_blend_free && error->status == HL_OK) {
        double needed = balance_once(site, edits, error);
        if (needed <= pad->blend_cells) {
            break;
        }
        pad->blend_cells = (int32_t)hl_min(needed, INT32_MAX);
        balance_once(site, edits, error);
    }
    return error->status;
}
