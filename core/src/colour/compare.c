/* Where a photograph and the polygons disagree, cell by cell and as patches. */
#include "colour/mapped.h"
#include "colour/pixels.h"
#include "geom/vec.h"

enum { MOST_CELLS = 1 << 22, LEAST_PATCH_CELLS = 16 };

typedef struct survey {
    const hl_site *site;
    hl_colour_comparison *result;
    uint8_t *mapped; /* a disagreeing cell's class until a patch takes it, else HL_UNJUDGED */
    uint32_t *queue;
} survey;

/* The pixel that speaks for a cell: its middle one, if the photograph reaches that far. */
static uint32_t pixel_of(uint32_t cell, uint32_t stride, uint32_t side) {
    uint32_t pixel = cell * stride + stride / 2;
    return pixel < side ? pixel : side - 1;
}

static hl_vec2 point_of(const survey *work, uint32_t cell) {
    const hl_photo *photo = &work->site->photo;
    const hl_colour_comparison *result = work->result;
    return hl_pixel_centre(photo, pixel_of(cell % result->cols, result->stride, photo->cols),
                           pixel_of(cell / result->cols, result->stride, photo->rows));
}

/* A window across an edge sees both sides, and neither is a mistake. */
static bool is_mapped_near(const hl_site *site, hl_vec2 point, double reach_m, uint32_t profile) {
    for (int down = -1; down <= 1; down++) {
        for (int across = -1; across <= 1; across++) {
            hl_vec2 near = hl_advance(point, (hl_vec2){across, down}, reach_m);
            if (hl_profile_of_class(hl_surface_map_class_at(site->surfaces, near)) == profile ||
                hl_is_hidden_from_above(site, near)) {
                return true;
            }
        }
    }
    return false;
}

static void judge(survey *work, const hl_palette *palette, uint32_t cell) {
    const hl_site *site = work->site;
    hl_vec2 point = point_of(work, cell);
    hl_detection found;
    work->result->cells[cell] = work->mapped[cell] = HL_UNJUDGED;
    if (hl_is_hidden_from_above(site, point) ||
        !hl_colour_detect(&site->photo, palette, point, &found)) {
        return;
    }
    uint8_t seen = palette->entries[found.entry].profile;
    hl_class mapped = hl_surface_map_class_at(site->surfaces, point);
    work->result->judged++;
    if (seen == hl_profile_of_class(mapped) ||
        is_mapped_near(site, point, palette->window * site->photo.cell_m / 2, seen)) {
        work->result->cells[cell] = HL_AGREES;
        return;
    }
    work->result->disagreeing++;
    work->result->cells[cell] = seen;
    work->mapped[cell] = (uint8_t)mapped;
}

/* Leaves the patch's cells in the queue, and returns their number. */
static uint32_t flood(survey *work, uint32_t first) {
    const hl_colour_comparison *result = work->result;
    uint8_t mapped = work->mapped[first];
    uint32_t count = 0;
    work->queue[count++] = first;
    work->mapped[first] = HL_UNJUDGED;
    for (uint32_t at = 0; at < count; at++) {
        for (uint32_t side = 0; side < 9; side++) {
            uint32_t col = work->queue[at] % result->cols + side % 3 - 1;
            uint32_t row = work->queue[at] / result->cols + side / 3 - 1;
            uint32_t cell = row * result->cols + col;
            if (col < result->cols && row < result->rows && work->mapped[cell] == mapped &&
                result->cells[cell] == result->cells[first]) {
                work->mapped[cell] = HL_UNJUDGED;
                work->queue[count++] = cell;
            }
        }
    }
    return count;
}

static void keep_if_large(hl_colour_comparison *result, hl_colour_patch patch) {
    uint32_t at = result->patch_count;
    result->patch_count += at < HL_MAX_PATCHES;
    for (; at > 0 && result->patches[at - 1].area_m2 < patch.area_m2; at--) {
        if (at < HL_MAX_PATCHES) {
            result->patches[at] = result->patches[at - 1];
        }
    }
    if (at < HL_MAX_PATCHES) {
        result->patches[at] = patch;
    }
}

static void trace_patch(survey *work, uint32_t first) {
    hl_colour_patch patch = {.mapped = work->mapped[first], .seen = work->result->cells[first]};
    uint32_t count = flood(work, first);
    if (count < LEAST_PATCH_CELLS) {
        return;
    }
    patch.point = point_of(work, work->queue[count / 2]);
    hl_bounds box = {patch.point, patch.point};
    for (uint32_t i = 0; i < count; i++) {
        hl_vec2 point = point_of(work, work->queue[i]);
        box = hl_bounds_with(box, &point, 1);
    }
    double cell_m = work->result->stride * work->site->photo.cell_m;
    patch.bounds = hl_bounds_grown(box, cell_m / 2);
    patch.area_m2 = count * cell_m * cell_m;
    keep_if_large(work->result, patch);
}

hl_status hl_colour_compare(const hl_site *site, const hl_palette *palette,
                            hl_colour_comparison *comparison, hl_error *error) {
    const hl_photo *photo = &site->photo;
    *comparison = (hl_colour_comparison){0};
    if (!photo->rgba) {
        return hl_fail_without_photo(error);
    }
    uint32_t count;
    do {
        uint32_t stride = ++comparison->stride;
        comparison->cols = (photo->cols + stride - 1) / stride;
        comparison->rows = (photo->rows + stride - 1) / stride;
        count = comparison->cols * comparison->rows;
    } while (count > MOST_CELLS);
    comparison->cells = HL_NEW(uint8_t, count);
    survey work = {site, comparison, HL_NEW(uint8_t, count), HL_NEW(uint32_t, count)};
    if (comparison->cells && work.mapped && work.queue) {
        for (uint32_t cell = 0; cell < count; cell++) {
            judge(&work, palette, cell);
        }
        for (uint32_t cell = 0; cell < count; cell++) {
            if (work.mapped[cell] != HL_UNJUDGED) {
                trace_patch(&work, cell);
            }
        }
    } else {
        free(comparison->cells);
        comparison->cells = NULL;
        hl_fail_memory(error);
    }
    free(work.mapped);
    free(work.queue);
    return error->status;
}
