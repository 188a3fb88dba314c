#include "terrain/mosaic_seam.h"

#include <math.h>

#include "base/memory.h"

enum {
    SMOOTHING = 8,   /* cells along a seam, over which the ground's own roughness averages out */
    INNER_LINES = 8, /* on each side of an abutting seam, to compare it with */
};
/* An abutting seam disagrees when its mean square step is this many times any of those lines'. */
static const double ROUGHER = 3;

hl_seam_view hl_seam_of(const hl_mosaic *mosaic, uint32_t tile, bool south) {
    ptrdiff_t cols = (ptrdiff_t)mosaic->cols;
    ptrdiff_t rows = (ptrdiff_t)mosaic->rows;
    hl_sample **tiles = mosaic->tiles + tile;
    if (south) {
        return (hl_seam_view){{tiles[0] + (rows - 1) * cols, tiles[mosaic->across]},
                              1,
                              cols,
                              cols,
                              rows,
                              mosaic->shared};
    }
    return (hl_seam_view){{tiles[0] + cols - 1, tiles[1]}, cols, 1, rows, cols, mosaic->shared};
}

static inline double height(const hl_seam_view *seam, int side, ptrdiff_t at, ptrdiff_t inward) {
    return seam->edge[side][at * seam->along + (side ? inward : -inward) * seam->over].height_m;
}

void hl_seam_steps(const hl_seam_view *seam, double *steps_m) {
    for (ptrdiff_t i = 0; i < seam->length; i++) {
        double step = height(seam, 1, i, 0) - height(seam, 0, i, 0);
        /* Abutting tiles meet half a cell beyond their edges. */
        steps_m[i] = seam->shared
                         ? step
                         : 1.5 * step - 0.5 * (height(seam, 1, i, 1) - height(seam, 0, i, 1));
    }
}

void hl_seam_creases(const hl_seam_view *seam, double *creases_m) {
    for (ptrdiff_t i = 0; i < seam->length; i++) {
        creases_m[i] = 0;
        for (int side = 0; side < 2 && seam->depth > 2; side++) {
            double rise = height(seam, side, i, 1) - height(seam, side, i, 0);
            double bend = height(seam, side, i, 2) - height(seam, side, i, 1) - rise;
            creases_m[i] += rise - (seam->shared ? 0.5 : 1) * bend;
        }
    }
}

void hl_averager_load(hl_averager *averager, const double *values, ptrdiff_t count,
                      bool keep_trend) {
    double *sums = averager->sums;
    double sum = 0;
    *sums++ = 0;
    *sums = 0;
    for (ptrdiff_t i = -averager->reach; i <= count - 1 + averager->reach; i++, sums++) {
        ptrdiff_t end = i < 0 ? 0 : i < count ? i : count - 1;
        ptrdiff_t image = 2 * end - i;
        double value = values[image < 0 ? 0 : image < count ? image : count - 1];
        sum += keep_trend ? 2 * values[end] - value : value;
        sums[1] = sums[0] + sum;
    }
}

typedef struct spread {
    double largest, square, smoothed_square;
} spread;

static spread spread_of(const double *values, ptrdiff_t count, hl_averager *averager) {
    hl_averager_load(averager, values, count, false);
    spread s = {0};
    for (ptrdiff_t i = 0; i < count; i++) {
        double smoothed = hl_average(averager, i, SMOOTHING);
        s.largest = fabs(values[i]) > s.largest ? fabs(values[i]) : s.largest;
        s.square += values[i] * values[i];
        s.smoothed_square += smoothed * smoothed;
    }
    return (spread){s.largest, s.square / (double)count, s.smoothed_square / (double)count};
}

/* Abutting tiles have no sample in common, so the seam is held against cuts inside the tiles. */
static bool is_as_smooth_as_inside(const hl_seam_view *seam, spread own, double *values,
                                   hl_averager *averager) {
    bool rough = true;
    bool offset = true;
    for (ptrdiff_t line = 2; line < 2 + INNER_LINES && line + 2 <= seam->depth; line++) {
        for (int side = 0; side < 2 && (rough || offset); side++) {
            hl_seam_view cut = *seam;
            cut.edge[0] = seam->edge[side] + (side ? line - 1 : -line) * seam->over;
            cut.edge[1] = cut.edge[0] + seam->over;
            hl_seam_steps(&cut, values);
            spread inner = spread_of(values, cut.length, averager);
            rough = rough && own.square > ROUGHER * inner.square;
            offset = offset && own.smoothed_square > ROUGHER * inner.smoothed_square;
        }
    }
    return !rough && !offset;
}

static hl_seam measure(const hl_seam_view *seam, double *values, hl_averager *averager) {
    hl_seam_creases(seam, values);
    spread creases = spread_of(values, seam->length, averager);
    hl_seam_steps(seam, values);
    spread steps = spread_of(values, seam->length, averager);
    bool agrees = steps.largest == 0 ||
                  (!seam->shared && is_as_smooth_as_inside(seam, steps, values, averager));
    return (hl_seam){steps.largest, sqrt(steps.square), sqrt(creases.smoothed_square), agrees};
}

hl_status hl_mosaic_measure(const hl_mosaic *mosaic, hl_seam *seams) {
    size_t longest = mosaic->cols > mosaic->rows ? mosaic->cols : mosaic->rows;
    double *values = HL_NEW(double, 2 * (longest + SMOOTHING) + 3);
    if (!values) {
        return HL_NO_MEMORY;
    }
    hl_averager averager = {values + longest, SMOOTHING};
    uint32_t tiles = mosaic->across * mosaic->down;
    for (uint32_t i = 0; i < 2 * tiles; i++) {
        uint32_t tile = i / 2;
        seams[i] = (hl_seam){.agrees = 1};
        if (i % 2 ? tile + mosaic->across < tiles : (tile + 1) % mosaic->across != 0) {
            hl_seam_view seam = hl_seam_of(mosaic, tile, i % 2);
            seams[i] = measure(&seam, values, &averager);
        }
    }
    free(values);
    return HL_OK;
}
