/* Halves the rectangle until few edges are left, then cuts it into level bands in which no edges
 * end or cross. Widths change linearly down such a band, so its middle line gives exact areas. */
#include "geom/visible_area.h"

#include "geom/shape_grid.h"

enum { FEW_EDGES = 8, MOST_EDGES = 32 };
#define SMALL_PATCH_M 16.0
#define SMALLEST_PATCH_M 0.05

typedef struct survey {
    const hl_vec2 *points;
    hl_words stack;
    double smallest_m;
    double *areas_m2;
    uint32_t edges[MOST_EDGES];
    uint32_t edge_count;
} survey;

typedef struct cuts {
    double at[2 + MOST_EDGES * (MOST_EDGES + 7) / 2];
    uint32_t count;
} cuts;

static void start_cuts(cuts *list, double low, double high) {
    list->at[0] = low;
    list->at[1] = high;
    list->count = 2;
}

/* A needless cut is harmless, so lines are cut wherever they meet; parallels give NaN or infinity,
 * which falls outside. */
static void add_cut(cuts *list, double at) {
    if (at > list->at[0] && at < list->at[1]) {
        list->at[list->count++] = at;
    }
}

static void sort_cuts(cuts *list) {
    qsort(list->at, list->count, sizeof *list->at, hl_compare_doubles);
}

static void measure_band(survey *work, const uint32_t *recipe, hl_bounds band) {
    double y = (band.min.y + band.max.y) / 2;
    cuts xs;
    start_cuts(&xs, band.min.x, band.max.x);
    for (uint32_t i = 0; i < work->edge_count; i++) {
        hl_vec2 a = work->points[work->edges[i]];
        hl_vec2 b = work->points[work->edges[i] + 1];
        if ((a.y <= y) != (b.y <= y)) {
            add_cut(&xs, a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
        }
    }
    sort_cuts(&xs);
    for (uint32_t i = 1; i < xs.count; i++) {
        hl_vec2 middle = {(xs.at[i - 1] + xs.at[i]) / 2, y};
        work->areas_m2[hl_recipe_answer(recipe, work->points, middle)] +=
            (xs.at[i] - xs.at[i - 1]) * (band.max.y - band.min.y);
    }
}

static void measure_patch(survey *work, const uint32_t *recipe, hl_bounds patch) {
    cuts ys;
    start_cuts(&ys, patch.min.y, patch.max.y);
    for (uint32_t i = 0; i < work->edge_count; i++) {
        const hl_vec2 *ends = work->points + work->edges[i];
        hl_vec2 along = hl_sub(ends[1], ends[0]);
        add_cut(&ys, ends[0].y);
        add_cut(&ys, ends[1].y);
        add_cut(&ys, ends[0].y + along.y * (patch.min.x - ends[0].x) / along.x);
        add_cut(&ys, ends[0].y + along.y * (patch.max.x - ends[0].x) / along.x);
        for (uint32_t j = 0; j < i; j++) {
            const hl_vec2 *other = work->points + work->edges[j];
            hl_vec2 across = hl_sub(other[1], other[0]);
            double t = hl_cross(hl_sub(other[0], ends[0]), across) / hl_cross(along, across);
            add_cut(&ys, ends[0].y + along.y * t);
        }
    }
    sort_cuts(&ys);
    for (uint32_t i = 1; i < ys.count; i++) {
        if (ys.at[i] > ys.at[i - 1]) {
            measure_band(work, recipe,
                         (hl_bounds){{patch.min.x, ys.at[i - 1]}, {patch.max.x, ys.at[i]}});
        }
    }
}

static bool measure(survey *work, hl_bounds patch, uint32_t parent) {
    uint32_t own = work->stack.count;
    if (!hl_recipe_narrow(&work->stack, parent, work->points, patch)) {
        return false;
    }
    const uint32_t *recipe = work->stack.items + own;
    hl_vec2 size = hl_bounds_size(patch);
    hl_vec2 centre = hl_bounds_centre(patch);
    double side_m = hl_max(size.x, size.y);
    uint32_t most = side_m > SMALL_PATCH_M ? FEW_EDGES : MOST_EDGES;
    bool ok = true;
    work->edge_count = hl_recipe_edges(recipe, work->edges, most);
    if (work->edge_count <= most) {
        measure_patch(work, recipe, patch);
    } else if (side_m <= work->smallest_m) {
        work->areas_m2[hl_recipe_answer(recipe, work->points, centre)] += size.x * size.y;
    } else {
        hl_bounds first = patch;
        hl_bounds second = patch;
        if (size.x > size.y) {
            first.max.x = second.min.x = centre.x;
        } else {
            first.max.y = second.min.y = centre.y;
        }
        ok = measure(work, first, own) && measure(work, second, own);
    }
    work->stack.count = own;
    return ok;
}

bool hl_visible_areas(const hl_shapes *shapes, const hl_stacked_shape *stack, hl_bounds within,
                      double *areas_m2) {
    survey work = {
        .points = shapes->points,
        .smallest_m = hl_max(SMALLEST_PATCH_M, hl_shape_grid_finest_cell_m(shapes) / 4),
        .areas_m2 = areas_m2,
    };
    bool ok = hl_recipe_start(&work.stack, shapes, stack) && measure(&work, within, 0);
    free(work.stack.items);
    return ok;
}
