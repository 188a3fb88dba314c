#include "load/scenario_parts.h"

#define MAX_HEIGHT_M 1e5

static void read_edit(hl_edits *edits, hl_geometry_reader *reader, const hl_json *item) {
    static const char *const kinds[HL_EDIT_KINDS] = {"pad", "raise", "lower", "level"};
    static const char *const amounts[HL_EDIT_KINDS] = {"floor_m", "by_m", "by_m", "height_m"};
    if (edits->count >= HL_MAX_EDITS) {
        hl_json_fail(item, HL_LIMIT, "passes the limit of 1,000 edits; merge or drop some");
    }
    hl_json kind = hl_json_member(item, "kind");
    hl_edit edit = {.kind = (hl_edit_kind)hl_json_as_choice(&kind, kinds, HL_EDIT_KINDS, HL_PAD)};
    bool is_relative = edit.kind == HL_RAISE || edit.kind == HL_LOWER;
    hl_json amount = hl_json_required(item, amounts[edit.kind], is_relative ? "0.5" : "212.5");
    edit.amount_m = hl_json_as_number(&amount, 0, is_relative ? 0 : -MAX_HEIGHT_M, MAX_HEIGHT_M);
    edit.blend_cells = hl_json_int(item, "blend_cells", HL_SMALLEST_BLEND, 0, HL_MAX_BLEND_CELLS);
    edit.slope = hl_json_number(item, "slope", HL_DEFAULT_BLEND_SLOPE, 0.001, 100);
    edit.water_level_m =
        hl_json_number(item, "water_level_m", -INFINITY, -MAX_HEIGHT_M, MAX_HEIGHT_M);
    hl_json_text(item, "name", "");
    hl_read_polygon(reader, item, &edits->shapes);
    if (hl_json_ok(item)) {
        hl_json_allocated(item, HL_PUSH(*edits, edit));
    }
}

void hl_read_edits(hl_edits *edits, const hl_json *root) {
    hl_geometry_reader reader = hl_geometry_reader_make();
    hl_json list = hl_json_member(root, "edits");
    HL_JSON_EACH(item, &list) { read_edit(edits, &reader, &item); }
    free(reader.points.items);
}

hl_status hl_edits_load(hl_text text, hl_edits *edits, hl_error *error) {
    hl_json_file file = {"", error, NULL};
    hl_json root = hl_json_open(&file, text);
    hl_read_edits(edits, &root);
    hl_json_close(&file);
    return error->status;
}
