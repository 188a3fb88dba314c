/* The calls that take grids and plain numbers. Each member of the text is one call's arguments;
 * they are kept only within what the headers or the library demand of a caller. */
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "exercise.h"
#include "headland/earthworks.h"
#include "headland/mosaic.h"
#include "headland/raster.h"
#include "headland/relief.h"
#include "headland/sight.h"
#include "headland/tillage.h"

enum { LONGEST_SIDE = 24, MOST_TILES_A_SIDE = 3, MOST_TILES = 9 };

typedef struct bench {
    const hl_site *site;
    const cJSON *heights, *arguments;
    hl_error *error;
    void *blocks[MOST_TILES + 3]; /* a call's arrays, each exactly sized for ASan's sake */
    int block_count;
} bench;

static double within(double value, double low, double high) {
    return value >= low ? fmin(value, high) : low;
}

static double number(const bench *at, int index, double low, double high) {
    return within(number_at(at->arguments, index), low, high);
}

static uint32_t whole(const bench *at, int index, uint32_t low, uint32_t high) {
    return (uint32_t)number(at, index, low, high);
}

static void *zeros(bench *at, size_t count, size_t size) {
    void *block = calloc(count, size);
    if (!block) {
        give_up(at->error, HL_NO_MEMORY);
    }
    return at->blocks[at->block_count++] = block;
}

static float *heights(bench *at, size_t count) {
    float *heights_m = zeros(at, count, sizeof *heights_m);
    size_t kinds = (size_t)cJSON_GetArraySize(at->heights);
    for (size_t i = 0; heights_m && kinds && i < count; i++) {
        double height_m = number_at(at->heights, (int)((i + (size_t)at->block_count) % kinds));
        heights_m[i] = (float)within(height_m, -1e6, 1e6);
    }
    return heights_m;
}

static void require_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        REQUIRE(isfinite(values[i]));
    }
}

static void stitch(bench *at) {
    hl_sample *tiles[MOST_TILES];
    hl_mosaic mosaic = {.tiles = tiles,
                        .across = whole(at, 0, 1, MOST_TILES_A_SIDE),
                        .down = whole(at, 1, 1, MOST_TILES_A_SIDE),
                        .cols = whole(at, 2, 2, LONGEST_SIDE),
                        .rows = whole(at, 3, 2, LONGEST_SIDE),
                        .shared = whole(at, 4, 0, 1)};
    for (uint32_t i = 0; i < mosaic.across * mosaic.down; i++) {
        tiles[i] = (hl_sample *)heights(at, (size_t)mosaic.cols * mosaic.rows);
    }
    if (at->error->status != HL_OK) {
        return;
    }
    hl_orientation turn = {whole(at, 5, 0, 3), whole(at, 6, 0, 1)};
    hl_seam seams[2 * MOST_TILES];
    hl_mosaic_fit_of(&mosaic, turn);
    hl_status status = hl_mosaic_orient(&mosaic, turn);
    status = status == HL_OK ? hl_mosaic_measure(&mosaic, seams) : status;
    status = status == HL_OK ? hl_mosaic_mend(&mosaic, whole(at, 7, 0, UINT32_MAX)) : status;
    if (status != HL_OK) {
        give_up(at->error, status);
        return;
    }
    size_t count = (size_t)hl_mosaic_cols(&mosaic) * hl_mosaic_rows(&mosaic);
    hl_sample *joined = zeros(at, count, sizeof *joined);
    if (joined) {
        hl_mosaic_join(&mosaic, 0, hl_mosaic_rows(&mosaic), joined);
        require_finite(&joined->height_m, count);
    }
}

static void draw_relief(bench *at) {
    hl_terrain terrain = {.cols = whole(at, 0, 2, LONGEST_SIDE),
                          .rows = whole(at, 1, 2, LONGEST_SIDE),
                          .cell_m = number(at, 2, 0.001, HL_MAX_SIDE_M)};
    size_t count = (size_t)terrain.cols * terrain.rows;
    hl_excerpt excerpt = {whole(at, 4, 0, terrain.cols - 1), 0, 3, 3, whole(at, 5, 1, 100)};
    terrain.heights_m = heights(at, count);
    uint8_t *shades = zeros(at, count, 1);
    if (!terrain.heights_m || !shades) {
        return;
    }
    float few[9];
    hl_terrain_hillshade(&terrain, 1, shades);
    hl_terrain_excerpt(&terrain, excerpt, few);
    hl_terrain_steepest(&terrain, excerpt, few);
    require_finite(few, 9);
    hl_contours contours;
    hl_terrain_contours(&terrain, number(at, 3, DBL_MIN, DBL_MAX), &contours, at->error);
    hl_contours_free(&contours);
}

static void fill_gaps(bench *at) {
    hl_raster_size size = {whole(at, 0, 1, LONGEST_SIDE), whole(at, 1, 1, LONGEST_SIDE)};
    size_t count = (size_t)size.cols * size.rows;
    float *heights_m = heights(at, count);
    if (!heights_m) {
        return;
    }
    for (size_t i = 0, known_every = whole(at, 2, 1, 1000); i < count; i++) {
        heights_m[i] = i % known_every ? NAN : heights_m[i];
    }
    if (hl_fill_gaps(heights_m, size)) {
        require_finite(heights_m, count);
    } else {
        give_up(at->error, HL_NO_MEMORY);
    }
}

static void resample(bench *at) {
    hl_warp warp = {.source = {whole(at, 0, 1, LONGEST_SIDE), whole(at, 1, 1, LONGEST_SIDE)},
                    .target = {whole(at, 2, 1, LONGEST_SIDE), whole(at, 3, 1, LONGEST_SIDE)},
                    .step = whole(at, 4, 1, 64)};
    uint32_t across = (warp.target.cols - 1) / warp.step + 2;
    uint32_t down = (warp.target.rows - 1) / warp.step + 2;
    size_t count = (size_t)warp.target.cols * warp.target.rows;
    hl_vec2 *nodes = zeros(at, (size_t)across * down, sizeof *nodes);
    float *source_m = heights(at, (size_t)warp.source.cols * warp.source.rows);
    float *sums = zeros(at, count, sizeof *sums);
    float *weights = zeros(at, count, sizeof *weights);
    if (!nodes || !source_m || !sums || !weights) {
        return;
    }
    /* Unbounded: a projection may give any position, or none. */
    hl_vec2 corner = {number_at(at->arguments, 5), number_at(at->arguments, 6)};
    hl_vec2 east = {number_at(at->arguments, 7), number_at(at->arguments, 8)};
    for (uint32_t i = 0; i < across * down; i++) {
        uint32_t col = i % across * warp.step;
        uint32_t row = i / across * warp.step;
        nodes[i].x = corner.x + col * east.x - row * east.y;
        nodes[i].y = corner.y + col * east.y + row * east.x;
    }
    warp.nodes = nodes;
    hl_warp_add_heights(&warp, source_m, sums, weights);
    hl_warp_finish_heights(sums, weights, warp.target);
    hl_warp_rgba(&warp, (const uint8_t *)source_m, (uint8_t *)sums);
}

static void learn_colours(bench *at) {
    hl_palette palette;
    hl_colour_comparison comparison = {0};
    if (hl_palette_learn(at->site, whole(at, 0, 0, UINT32_MAX), whole(at, 1, 0, UINT32_MAX),
                         &palette, &(hl_palette_fit){0}, at->error) == HL_OK) {
        hl_colour_compare(at->site, &palette, &comparison, at->error);
    }
    free(comparison.cells);
}

static void look_round(bench *at) {
    hl_viewpoint view = {{number(at, 0, -1e7, 1e7), number(at, 1, -1e7, 1e7)},
                         number(at, 2, 0.1, 100),
                         number(at, 3, 0.1, 100),
                         number(at, 4, 1, 2000),
                         number(at, 5, 0, 6)};
    static const char still[] = "{\"vehicles\":false,\"workers\":false}";
    hl_sim *sim = NULL;
    if (hl_sim_load(at->site, (hl_text){still, sizeof still - 1}, &sim, at->error) == HL_OK) {
        hl_vec2 edge = hl_sim_sight_edge(sim, &view, number(at, 6, 0, 360));
        REQUIRE(hypot(edge.x - view.point.x, edge.y - view.point.y) <= view.range_m + 1e-6);
        REQUIRE(hl_sim_sight_approach(sim, &view, 1).distance_m >= 0);
        REQUIRE(hl_sim_sight_approach(sim, &view, -1).distance_m >= 0);
    }
    hl_sim_destroy(sim);
}

static void till(bench *at) {
    hl_vec2 entrance = {number(at, 1, -1e5, 1e5), number(at, 2, -1e5, 1e5)};
    hl_tillage_settings settings = {.implement_width_m = number(at, 3, DBL_MIN, DBL_MAX),
                                    .passes = whole(at, 4, 0, UINT32_MAX),
                                    .turning_radius_m = number(at, 5, DBL_MIN, DBL_MAX),
                                    .length_m = 5.4,
                                    .width_m = 2.9,
                                    .wheelbase_m = 3,
                                    .working_mps = number(at, 6, DBL_MIN, DBL_MAX),
                                    .turning_mps = number(at, 7, DBL_MIN, DBL_MAX)};
    hl_shapes ground = {0};
    hl_path path = {0};
    hl_tillage_report report;
    if (!hl_tillage_ground(at->site, whole(at, 0, 0, 1), &ground)) {
        give_up(at->error, HL_NO_MEMORY);
    } else if (hl_tillage_plan(&ground, 0, entrance, &settings, &path, at->error) == HL_OK &&
               hl_tillage_measure(&ground, 0, &settings, &path, &report, at->error) == HL_OK) {
        REQUIRE(report.covered_m2 >= 0 && report.covered_m2 <= report.field_m2 * 1.01);
        REQUIRE(isfinite(report.time_s + report.efficiency));
    }
    hl_shapes_free(&ground);
    free(path.items);
}

static void balance(bench *at) {
    char buffer[LONGEST_INPUT];
    hl_edits edits = {0};
    if (hl_edits_load(print(at->arguments, buffer), &edits, at->error) == HL_OK &&
        hl_edits_balance(at->site, &edits, at->error) == HL_OK) {
        REQUIRE(isfinite(edits.items[edits.count - 1].amount_m));
    }
    hl_edits_free(&edits);
}

static const struct {
    const char *name;
    void (*use)(bench *at);
} TOOLS_BY_NAME[] = {
    {"mosaic", stitch},    {"mosaic_abutting", stitch}, {"relief", draw_relief},
    {"gaps", fill_gaps},   {"warp", resample},          {"learn", learn_colours},
    {"sight", look_round}, {"tillage", till},           {"balance", balance},
};

void use_tools(const hl_site *site, hl_text text, hl_error *error) {
    cJSON *calls = cJSON_ParseWithLength(text.bytes, text.length);
    if (!calls) {
        /* The seed is sound, so when it fails to parse, memory ran out. */
        give_up(error, HL_NO_MEMORY);
        return;
    }
    for (const cJSON *call = calls->child; call && call->string; call = call->next) {
        hl_error refusal = {0};
        bench at = {site, cJSON_GetObjectItem(calls, "heights"), call, &refusal, {0}, 0};
        for (size_t i = 0; i < sizeof TOOLS_BY_NAME / sizeof *TOOLS_BY_NAME; i++) {
            if (strcmp(call->string, TOOLS_BY_NAME[i].name) == 0) {
                TOOLS_BY_NAME[i].use(&at);
            }
        }
        while (at.block_count > 0) {
            free(at.blocks[--at.block_count]);
        }
        *error = error->status == HL_OK ? refusal : *error;
    }
    cJSON_Delete(calls);
}
