/* The edited ground, kept only where an edit reaches. */
#include "earthworks/earthworks.h"

enum { SIDE = HL_PIECE_CELLS + 1, MAX_PIECES = 4000000 };

typedef struct piece {
    hl_terrain terrain;
    float heights_m[SIDE * SIDE];
} piece;

static hl_window window_round(const hl_earthworks *works) {
    hl_bounds bounds = hl_bounds_empty();
    for (uint32_t i = 0; i < works->count; i++) {
        hl_window own = works->items[i].footprint.window;
        bounds = hl_bounds_union(
            bounds, (hl_bounds){{own.col, own.row}, {own.col + own.cols, own.row + own.rows}});
    }
    hl_vec2 size = hl_bounds_size(bounds);
    return (hl_window){(int32_t)bounds.min.x, (int32_t)bounds.min.y, (int32_t)size.x,
                       (int32_t)size.y};
}

static hl_terrain *build_piece(hl_earthworks *works, int32_t col, int32_t row, hl_work **room) {
    piece *made = HL_NEW(piece, 1);
    if (!made) {
        return NULL;
    }
    double cell_m = works->grid.cell_m;
    made->terrain =
        (hl_terrain){made->heights_m, SIDE, SIDE, cell_m, hl_cell_point(works, col, row)};
    hl_work_list list = hl_works_meeting((hl_work_list){works->order, works->count},
                                         (hl_window){col, row, SIDE, SIDE}, room);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        bool is_own = i % SIDE < HL_PIECE_CELLS && i / SIDE < HL_PIECE_CELLS;
        hl_edited_cell cell = hl_edit_cell(works, list, col + i % SIDE, row + i / SIDE, is_own);
        made->heights_m[i] = (float)cell.height_m;
        if (is_own) {
            double area_m2 = cell_m * cell_m;
            hl_volumes_add(&works->total.volumes, (cell.height_m - cell.survey_m) * area_m2);
            works->total.stripped_m2 += cell.is_stripped ? area_m2 : 0;
        }
    }
    return &made->terrain;
}

static bool build_under(hl_earthworks *works, hl_window own, hl_work **room) {
    hl_window all = works->window;
    int32_t west = own.col - all.col;
    int32_t north = own.row - all.row;
    for (int32_t y = north / HL_PIECE_CELLS; y * HL_PIECE_CELLS < north + own.rows; y++) {
        for (int32_t x = west / HL_PIECE_CELLS; x * HL_PIECE_CELLS < west + own.cols; x++) {
            hl_terrain **slot = &works->pieces[(size_t)y * works->piece_cols + (size_t)x];
            if (!*slot) {
                *slot = build_piece(works, all.col + x * HL_PIECE_CELLS,
                                    all.row + y * HL_PIECE_CELLS, room);
            }
            if (!*slot) {
                return false;
            }
        }
    }
    return true;
}

static hl_status build(hl_earthworks *works, hl_error *error) {
    works->window = window_round(works);
    works->piece_cols = (uint32_t)works->window.cols / HL_PIECE_CELLS + 1;
    works->piece_rows = (uint32_t)works->window.rows / HL_PIECE_CELLS + 1;
    if ((double)works->piece_cols * works->piece_rows > MAX_PIECES) {
        return hl_fail(error, HL_LIMIT, "edits",
                       "lie too far apart for cells of %.10g m; check their coordinates",
                       works->grid.cell_m);
    }
    works->pieces = HL_NEW(hl_terrain *, (size_t)works->piece_cols * works->piece_rows);
    hl_work **room = HL_NEW(hl_work *, works->count);
    bool has_memory = works->pieces && room;
    for (uint32_t i = 0; has_memory && i < works->count; i++) {
        has_memory = build_under(works, works->order[i]->footprint.window, room);
    }
    free((void *)room);
    return has_memory ? HL_OK : hl_fail_memory(error);
}

hl_status hl_earthworks_create(const hl_site *site, const hl_edits *edits, hl_earthworks **works,
                               hl_error *error) {
    if (hl_earthworks_plan(site, edits, works, error) ||
        (edits->count > 0 && build(*works, error))) {
        hl_earthworks_destroy(*works);
        *works = NULL;
    }
    return error->status;
}

void hl_earthworks_destroy(hl_earthworks *works) {
    if (!works) {
        return;
    }
    for (size_t i = 0; works->pieces && i < (size_t)works->piece_cols * works->piece_rows; i++) {
        free(works->pieces[i]);
    }
    for (uint32_t i = 0; i < works->count; i++) {
        free(works->items[i].footprint.squares);
    }
    free((void *)works->pieces);
    free((void *)works->order);
    free(works->items);
    free(works);
}

hl_earthworks_report hl_earthworks_total(const hl_earthworks *works) { return works->total; }

hl_edit_report hl_earthworks_edit(const hl_earthworks *works, uint32_t edit) {
    return works->items[edit].report;
}

hl_window hl_earthworks_window(const hl_earthworks *works, int32_t edit) {
    return edit < 0 ? works->window : works->items[edit].footprint.window;
}

const hl_terrain *hl_earthworks_terrain_at(const hl_earthworks *works, hl_vec2 point) {
    if (!works->pieces) {
        return &works->grid;
    }
    hl_vec2 from = hl_sub(point, hl_cell_point(works, works->window.col, works->window.row));
    double side_m = HL_PIECE_CELLS * works->grid.cell_m;
    hl_vec2 at = {from.x / side_m, from.y / side_m};
    if (!(at.x >= 0 && at.x < works->piece_cols && at.y >= 0 && at.y < works->piece_rows)) {
        return &works->grid;
    }
    const hl_terrain *found = works->pieces[(size_t)at.y * works->piece_cols + (size_t)at.x];
    return found ? found : &works->grid;
}

bool hl_earthworks_chunk(const hl_earthworks *works, hl_window chunk, float *heights_m,
                         float *moves_m, uint8_t *stripped) {
    hl_work **room = HL_NEW(hl_work *, works->count);
    if (!room) {
        return false;
    }
    for (int32_t row = chunk.row; chunk.cols > 0 && row < chunk.row + chunk.rows; row++) {
        hl_work_list list = hl_works_meeting((hl_work_list){works->order, works->count},
                                             (hl_window){chunk.col, row, chunk.cols, 1}, room);
        for (int32_t col = chunk.col; col < chunk.col + chunk.cols; col++) {
            hl_edited_cell cell = hl_edit_cell(works, list, col, row, false);
            *heights_m++ = (float)cell.height_m;
            *moves_m++ = (float)(cell.height_m - cell.survey_m);
            *stripped++ = cell.is_stripped;
        }
    }
    free((void *)room);
    return true;
}

double hl_earthworks_distance(const hl_earthworks *works, uint32_t edit, int32_t col, int32_t row) {
    const hl_footprint *footprint = &works->items[edit].footprint;
    uint32_t square = hl_footprint_square(footprint, col, row);
    if (square <= HL_MAX_BLEND_CELLS * HL_MAX_BLEND_CELLS) {
        return sqrt(square);
    }
    hl_window window = footprint->window;
    double least = INFINITY;
    for (int32_t y = window.row; y < window.row + window.rows; y++) {
        for (int32_t x = window.col; x < window.col + window.cols; x++) {
            if (hl_footprint_square(footprint, x, y) == 0) {
                least = hl_min(least, hl_distance((hl_vec2){x, y}, (hl_vec2){col, row}));
            }
        }
    }
    return least;
}
