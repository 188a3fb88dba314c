/* Marching squares, following each line from cell to cell so that it comes out in one piece. */
#include <math.h>

#include "base/memory.h"
#include "base/report.h"
#include "geom/vec.h"
#include "headland/relief.h"

/* Clockwise. A cell's side runs from the corner of the same number to the next. */
enum { NORTH, EAST, SOUTH, WEST, SIDES };
static const int corner_col[SIDES] = {0, 1, 1, 0};
static const int corner_row[SIDES] = {0, 0, 1, 1};
static const int beyond_col[SIDES] = {0, 1, 0, -1};
static const int beyond_row[SIDES] = {-1, 0, 1, 0};

/* The difference of two levels must fit an int32_t. */
static const double highest_level = 1e9;

typedef struct gate {
    int col, row, side;
} gate;

typedef struct tracer {
    const hl_terrain *terrain;
    double interval_m;
    int32_t *levels;      /* of each sample: the highest level that it reaches */
    uint32_t *first_mark; /* of each sample: where its eastward edge's crossings start */
    bool *marks;          /* the crossings already traced */
    HL_LIST(hl_contour) lines;
    HL_LIST(hl_vec2) points;
} tracer;

/* The sample at the corner `turns` clockwise from the start of the gate's side. */
static size_t corner(const tracer *t, gate at, int turns) {
    int which = (at.side + turns) % SIDES;
    return (size_t)(at.row + corner_row[which]) * t->terrain->cols +
           (size_t)(at.col + corner_col[which]);
}

static double above_m(const tracer *t, size_t sample, int32_t level) {
    return t->terrain->heights_m[sample] - level * t->interval_m;
}

/* Every loop crosses an east-west edge, so only those are marked. NULL for any other. */
static bool *mark_of(const tracer *t, gate at, int32_t level) {
    if (at.side == EAST || at.side == WEST) {
        return NULL;
    }
    size_t west = corner(t, at, at.side == SOUTH);
    return t->marks + t->first_mark[west] + (t->levels[corner(t, at, 0)] - level);
}

static hl_vec2 crossing(const tracer *t, gate at, int32_t level) {
    double high_m = above_m(t, corner(t, at, 0), level);
    double share = high_m / (high_m - above_m(t, corner(t, at, 1), level));
    int from = at.side;
    int to = (from + 1) % SIDES;
    double col = at.col + corner_col[from] + share * (corner_col[to] - corner_col[from]);
    double row = at.row + corner_row[from] + share * (corner_row[to] - corner_row[from]);
    return (hl_vec2){t->terrain->first_sample.x + col * t->terrain->cell_m,
                     t->terrain->first_sample.y + row * t->terrain->cell_m};
}

/* From the side by which a line enters a cell to the one by which it leaves. */
static int turns_to_exit(const tracer *t, gate at, int32_t level) {
    bool far_left_is_high = t->levels[corner(t, at, 2)] >= level;
    bool far_right_is_high = t->levels[corner(t, at, 3)] >= level;
    if (far_right_is_high) {
        return far_left_is_high ? 1 : 2;
    }
    if (!far_left_is_high) {
        return 3;
    }
    /* A saddle: its high corners are joined if the bilinear surface joins them. */
    double highs = above_m(t, corner(t, at, 0), level) * above_m(t, corner(t, at, 2), level);
    double lows = above_m(t, corner(t, at, 1), level) * above_m(t, corner(t, at, 3), level);
    return highs >= lows ? 1 : 3;
}

/* A line through a sample meets it from two edges, but lists it once. */
static bool extend(tracer *t, uint32_t first, hl_vec2 point) {
    return (t->points.count > first && hl_same(t->points.items[t->points.count - 1], point)) ||
           HL_PUSH(t->points, point);
}

static bool is_inside(const hl_terrain *terrain, gate at) {
    return at.col >= 0 && at.row >= 0 && at.col + 1 < (int)terrain->cols &&
           at.row + 1 < (int)terrain->rows;
}

static bool follow(tracer *t, gate at, int32_t level) {
    uint32_t first = t->points.count;
    for (;;) {
        if (!extend(t, first, crossing(t, at, level))) {
            return false;
        }
        bool *mark = mark_of(t, at, level);
        if (!is_inside(t->terrain, at) || (mark && *mark)) {
            break;
        }
        if (mark) {
            *mark = true;
        }
        int out = (at.side + turns_to_exit(t, at, level)) % SIDES;
        at = (gate){at.col + beyond_col[out], at.row + beyond_row[out], (out + 2) % SIDES};
    }
    if (t->points.count - first < 2) {
        t->points.count = first;
        return true;
    }
    return HL_PUSH(t->lines, (hl_contour){level, first, t->points.count - first});
}

/* Lines enter by a side that starts above them and ends below. */
static bool follow_entering(tracer *t, gate at) {
    int32_t top = t->levels[corner(t, at, 0)];
    for (int32_t level = t->levels[corner(t, at, 1)] + 1; level <= top; level++) {
        const bool *mark = mark_of(t, at, level);
        if (!(mark && *mark) && !follow(t, at, level)) {
            return false;
        }
    }
    return true;
}

/* Open lines go first, from the border; whatever is left is a loop. */
static bool follow_all(tracer *t) {
    int last_col = (int)t->terrain->cols - 2;
    int last_row = (int)t->terrain->rows - 2;
    bool ok = true;
    for (int col = 0; ok && col <= last_col; col++) {
        ok = follow_entering(t, (gate){col, 0, NORTH}) &&
             follow_entering(t, (gate){col, last_row, SOUTH});
    }
    for (int row = 0; ok && row <= last_row; row++) {
        ok = follow_entering(t, (gate){0, row, WEST}) &&
             follow_entering(t, (gate){last_col, row, EAST});
    }
    for (int row = 1; row <= last_row; row++) {
        for (int col = 0; ok && col <= last_col; col++) {
            ok = follow_entering(t, (gate){col, row, NORTH});
        }
    }
    return ok;
}

/* Fills `levels` and `first_mark`, and counts the marks. False if there would be too many points.
 */
static bool survey(tracer *t, uint32_t *mark_count) {
    size_t cols = t->terrain->cols;
    uint64_t crossings = 0;
    for (size_t row = 0; row < t->terrain->rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            size_t at = row * cols + col;
            double level = floor(t->terrain->heights_m[at] / t->interval_m);
            if (!(fabs(level) < highest_level)) {
                return false;
            }
            t->levels[at] = (int32_t)level;
            uint32_t across = col ? (uint32_t)abs(t->levels[at] - t->levels[at - 1]) : 0;
            uint32_t down = row ? (uint32_t)abs(t->levels[at] - t->levels[at - cols]) : 0;
            *mark_count += across;
            t->first_mark[at] = *mark_count;
            crossings += (uint64_t)across + down;
        }
    }
    return crossings <= HL_MAX_CONTOUR_POINTS;
}

static hl_status trace(tracer *t, hl_error *error) {
    size_t samples = (size_t)t->terrain->cols * t->terrain->rows;
    t->levels = HL_NEW(int32_t, samples);
    t->first_mark = HL_NEW(uint32_t, samples);
    if (!t->levels || !t->first_mark) {
        return hl_fail_memory(error);
    }
    uint32_t mark_count = 0;
    if (!survey(t, &mark_count)) {
        return hl_fail(error, HL_LIMIT, "interval_m",
                       "the contours would pass the limit of %d points; use a wider interval",
                       HL_MAX_CONTOUR_POINTS);
    }
    t->marks = HL_NEW(bool, mark_count);
    return t->marks && follow_all(t) ? HL_OK : hl_fail_memory(error);
}

hl_status hl_terrain_contours(const hl_terrain *terrain, double interval_m, hl_contours *contours,
                              hl_error *error) {
    tracer t = {.terrain = terrain, .interval_m = interval_m};
    hl_status status = terrain->cols < 2 || terrain->rows < 2 ? HL_OK : trace(&t, error);
    free(t.levels);
    free(t.first_mark);
    free(t.marks);
    *contours = (hl_contours){t.lines.items, t.points.items, t.lines.count, t.points.count};
    return status;
}

void hl_contours_free(hl_contours *contours) {
    free(contours->lines);
    free(contours->points);
    *contours = (hl_contours){0};
}
