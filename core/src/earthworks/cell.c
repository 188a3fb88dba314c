/* What all the edits together do to one cell. */
#include "earthworks/earthworks.h"

/* Less than this is rounding, and strips nothing. */
#define LEAST_CUT_M 0.001

typedef struct cell {
    int32_t col, row;
    double ground_m, water_m;
    double counted_m2; /* 0 to leave the reports alone */
} cell;

hl_work_list hl_works_meeting(hl_work_list all, hl_window window, hl_work **room) {
    hl_work_list met = {room, 0};
    for (uint32_t i = 0; i < all.count; i++) {
        if (hl_windows_meet(all.items[i]->footprint.window, window)) {
            room[met.count++] = all.items[i];
        }
    }
    return met;
}

hl_vec2 hl_cell_point(const hl_earthworks *works, int32_t col, int32_t row) {
    return hl_advance(works->grid.first_sample, (hl_vec2){col, row}, works->grid.cell_m);
}

static double survey_at(const hl_terrain *grid, int32_t col, int32_t row) {
    if (!grid->heights_m) {
        return 0;
    }
    return grid->heights_m[(size_t)hl_clamp(row, 0, grid->rows - 1) * grid->cols +
                           (size_t)hl_clamp(col, 0, grid->cols - 1)];
}

double hl_water_over(const hl_earthworks *works, int32_t col, int32_t row) {
    int32_t water = hl_site_shape_at(works->site, HL_LAYER_WATER, hl_cell_point(works, col, row));
    return water < 0 ? -INFINITY : works->site->water_levels_m.items[water];
}

/* In cells, or -1 out of the work's reach. */
static double distance_to(const hl_work *work, const cell *at) {
    uint32_t square = hl_footprint_square(&work->footprint, at->col, at->row);
    return square <= (uint32_t)(work->blend.cells * work->blend.cells) ? sqrt(square) : -1;
}

static bool is_submerged(const hl_work *work, const cell *at) {
    return at->ground_m < hl_max(at->water_m, work->flooded_to_m);
}

static double move_of(const hl_work *work, const cell *at, double distance) {
    if (is_submerged(work, at)) {
        return 0;
    }
    hl_blend blend = work->blend;
    blend.floor_m += work->kind == HL_RAISE || work->kind == HL_LOWER ? at->ground_m : 0;
    double level_m = distance == 0 ? blend.floor_m : hl_blend_level(&blend, at->ground_m, distance);
    /* Dry ground below the water's level, as behind a dam, can be filled but not cut. */
    return hl_max(level_m, hl_min(at->ground_m, blend.water_level_m)) - at->ground_m;
}

static double take_share(hl_work *work, const cell *at, double distance, double share) {
    double move_m = share * move_of(work, at, distance);
    if (at->counted_m2 > 0) {
        hl_volumes_add(&work->report.volumes, move_m * at->counted_m2);
        work->report.submerged_m2 += is_submerged(work, at) ? at->counted_m2 : 0;
    }
    return move_m;
}

/* Inverse distance makes an even ramp between two floors, and this one ends at 0 just past the
 * blend's edge. */
static double weight_of(const hl_work *pad, double distance) {
    return distance > 0 ? 1 / distance - 1.0 / (pad->blend.cells + 1) : 0;
}

static double move_of_pads(hl_work_list pads, const cell *at) {
    double weights = 0;
    for (uint32_t i = 0; i < pads.count; i++) {
        double distance = distance_to(pads.items[i], at);
        if (distance == 0) {
            return take_share(pads.items[i], at, 0, 1);
        }
        weights += weight_of(pads.items[i], distance);
    }
    double move_m = 0;
    for (uint32_t i = 0; weights > 0 && i < pads.count; i++) {
        hl_work *pad = pads.items[i];
        double distance = distance_to(pad, at);
        if (distance > 0) {
            move_m += take_share(pad, at, distance, weight_of(pad, distance) / weights);
        }
    }
    return move_m;
}

static bool has_cover(const hl_earthworks *works, int32_t col, int32_t row) {
    hl_class surface =
        hl_surface_map_class_at(works->site->surfaces, hl_cell_point(works, col, row));
    return surface == HL_FIELD || surface == HL_GRASS || surface == HL_GRASS_LANE;
}

hl_edited_cell hl_edit_cell(const hl_earthworks *works, hl_work_list list, int32_t col, int32_t row,
                            bool is_counted) {
    double survey_m = survey_at(&works->grid, col, row);
    if (list.count == 0) {
        return (hl_edited_cell){survey_m, survey_m, false};
    }
    double area_m2 = works->grid.cell_m * works->grid.cell_m;
    cell at = {col, row, survey_m, hl_water_over(works, col, row), is_counted ? area_m2 : 0};
    double lowest_m = survey_m;
    for (; list.count > 0 && list.items[0]->kind != HL_PAD; list.items++, list.count--) {
        double distance = distance_to(list.items[0], &at);
        at.ground_m += distance < 0 ? 0 : take_share(list.items[0], &at, distance, 1);
        lowest_m = hl_min(lowest_m, at.ground_m);
    }
    double height_m = at.ground_m + move_of_pads(list, &at);
    bool is_cut = hl_min(lowest_m, height_m) < survey_m - LEAST_CUT_M;
    return (hl_edited_cell){survey_m, height_m, is_cut && has_cover(works, col, row)};
}
