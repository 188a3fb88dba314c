/* Mending seams with cubic Hermite curves: one for the step, one for the crease.
 *
 * Each row of tiles is mended into a strip, and then the strips to each other along their whole
 * length. The second pass moves both sides of an earlier seam alike, so it cannot reopen it. Where
 * two bands cross, the moves add up to a Coons patch, which is a mitre without a fold on its
 * diagonal. The corner ends at the mean of its tiles, or at the height of one that is settled. */
#include "base/memory.h"
#include "base/numeric.h"
#include "terrain/mosaic_seam.h"

/* A crease is told from rough ground only by lasting at least this many cells along the seam. */
enum { CREASE_RADIUS = 4 };

/* Arrays run along the line being mended: one seam, or all those between two strips. */
typedef struct mender {
    const hl_mosaic *mosaic;
    ptrdiff_t band;
    hl_seam *seams;
    double *own_steps_m; /* of each line between strips: ground that was smooth to begin with */
    double *steps_m, *creases_m, *moves_m[2];
    double *share;    /* the part of a move that side 0 makes */
    double *liveness; /* 0 where the tiles agree, rising to 1 */
    hl_averager steps, creases;
} mender;

static void lay_out(mender *m, hl_block *block) {
    const hl_mosaic *mosaic = m->mosaic;
    size_t width = hl_mosaic_cols(mosaic);
    size_t longest = width > mosaic->rows ? width : mosaic->rows;
    ptrdiff_t reach = 2 * m->band + CREASE_RADIUS;
    m->seams = HL_CARVE(block, hl_seam, (size_t)2 * mosaic->across * mosaic->down);
    m->own_steps_m = HL_CARVE(block, double, mosaic->shared ? 0 : width * mosaic->down);
    m->steps_m = HL_CARVE(block, double, longest);
    m->creases_m = HL_CARVE(block, double, longest);
    m->moves_m[0] = HL_CARVE(block, double, longest);
    m->moves_m[1] = HL_CARVE(block, double, longest);
    m->share = HL_CARVE(block, double, longest);
    m->liveness = HL_CARVE(block, double, longest);
    m->steps = (hl_averager){HL_CARVE(block, double, longest + 2 * reach + 3), reach};
    m->creases = (hl_averager){HL_CARVE(block, double, longest + 2 * reach + 3), reach};
}

static double rise_from_0_to_1(double t) { return t < 1 ? hl_smoothstep(t) : 1; }

/* Turns marks of 0 and 1 into a curve that rises from each 0 to 1 over `width` cells. */
static void ramp(double *marks, ptrdiff_t count, double width) {
    double distance = width;
    for (ptrdiff_t i = 0; i < count; i++) {
        marks[i] = distance = marks[i] == 0 ? 0 : distance + 1;
    }
    distance = width;
    for (ptrdiff_t i = count - 1; i >= 0; i--) {
        distance = marks[i] < distance + 1 ? marks[i] : distance + 1;
        marks[i] = rise_from_0_to_1(distance / width);
    }
}

/* A stretch without a step stays as it is, unless it is so short that the sides merely cross. */
static void find_liveness(mender *m, ptrdiff_t count) {
    ptrdiff_t run = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        run = m->steps_m[i] == 0 ? run + 1 : 0;
        m->liveness[i] = run < m->band;
        for (ptrdiff_t back = 1; run == m->band && back < run; back++) {
            m->liveness[i - back] = 0;
        }
    }
    ramp(m->liveness, count, (double)m->band / 2);
}

/* Whether a tile agrees with all its neighbours. */
static bool is_settled(const mender *m, size_t tile) {
    size_t across = m->mosaic->across;
    return m->seams[2 * tile].agrees != 0 && m->seams[2 * tile + 1].agrees != 0 &&
           (tile == 0 || m->seams[2 * (tile - 1)].agrees != 0) &&
           (tile < across || m->seams[2 * (tile - across) + 1].agrees != 0);
}

/* The sides move equally, except that beside a settled tile the other side does it all. */
static void find_shares(mender *m, uint32_t first_tile, ptrdiff_t count) {
    const hl_mosaic *mosaic = m->mosaic;
    for (size_t side = 0; side < 2; side++) {
        double *freedom = m->moves_m[side];
        for (ptrdiff_t i = 0; i < count; i++) {
            freedom[i] = 1;
        }
        for (size_t across = 0; across < mosaic->across; across++) {
            bool settled = is_settled(m, first_tile + side * mosaic->across + across);
            for (size_t col = 0; settled && col < mosaic->cols; col++) {
                freedom[across * (mosaic->cols - mosaic->shared) + col] = 0;
            }
        }
        ramp(freedom, count, (double)m->band);
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        double both = m->moves_m[0][i] + m->moves_m[1][i];
        m->share[i] = both > 0 ? m->moves_m[0][i] / both : 0.5;
    }
}

typedef struct curves {
    double step, crease;
} curves;

static curves curves_at(const mender *m, ptrdiff_t line) {
    double distance = (double)line + (m->mosaic->shared ? 0 : 0.5);
    double t = distance / (double)m->band;
    return (curves){1 - rise_from_0_to_1(t), t < 1 ? distance * (1 - t) * (1 - t) : 0};
}

/* The moves of one line of samples on each side. The further it is from the seam, the more the step
 * is averaged along it: a ragged step would otherwise draw streaks across the band. */
static void find_moves(mender *m, ptrdiff_t line, ptrdiff_t count) {
    curves edge = curves_at(m, 0);
    curves next = curves_at(m, 1);
    curves here = curves_at(m, line);
    /* Scaled so that the samples, not just the curves, close the step and the crease. */
    double step_part = here.step / (m->mosaic->shared ? 1 : 1.5 * edge.step - 0.5 * next.step);
    double rise = next.crease - edge.crease;
    double crease_part = rise > 0.2 ? here.crease / rise : 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        double step = m->steps_m[i];
        double live = m->liveness[i];
        step = step_part * (step + live * (hl_average(&m->steps, i, line) - step));
        double crease = crease_part * live * hl_average(&m->creases, i, CREASE_RADIUS + 2 * line);
        m->moves_m[0][i] = m->share[i] * (step - crease);
        m->moves_m[1][i] = (m->share[i] - 1) * (step + crease);
    }
}

static void move_line(const mender *m, const hl_seam_view *seam, ptrdiff_t line, ptrdiff_t first) {
    hl_sample *a = seam->edge[0] - line * seam->over;
    hl_sample *b = seam->edge[1] + line * seam->over;
    bool is_common = seam->shared && line == 0;
    for (ptrdiff_t i = first; i < first + seam->length; i++) {
        ptrdiff_t at = (i - first) * seam->along;
        a[at].height_m = (float)(a[at].height_m + m->moves_m[0][i]);
        b[at].height_m = (float)(b[at].height_m + m->moves_m[1][i]);
        if (is_common) {
            /* Rounding must not part them, nor touch a side that has no share. */
            a[at] = b[at] = m->share[i] < 1 ? a[at] : b[at];
        }
    }
}

/* The seam east of a tile, or the line south of the row of tiles that it begins. */
static void mend_line(mender *m, uint32_t first_tile, bool south) {
    const hl_mosaic *mosaic = m->mosaic;
    uint32_t pieces = south ? mosaic->across : 1;
    ptrdiff_t apart = (ptrdiff_t)(mosaic->cols - mosaic->shared);
    ptrdiff_t count = (ptrdiff_t)(south ? hl_mosaic_cols(mosaic) : mosaic->rows);
    for (uint32_t piece = 0; piece < pieces; piece++) {
        hl_seam_view seam = hl_seam_of(mosaic, first_tile + piece, south);
        hl_seam_steps(&seam, m->steps_m + piece * apart);
        hl_seam_creases(&seam, m->creases_m + piece * apart);
    }
    for (ptrdiff_t i = 0; i < count; i++) {
        m->share[i] = 0.5;
        m->steps_m[i] -= south && !mosaic->shared ? m->own_steps_m[first_tile * apart + i] : 0;
    }
    if (south) {
        find_shares(m, first_tile, count);
    }
    find_liveness(m, count);
    hl_averager_load(&m->steps, m->steps_m, count, true);
    hl_averager_load(&m->creases, m->creases_m, count, false);
    for (ptrdiff_t line = 0; line < m->band; line++) {
        find_moves(m, line, count);
        for (uint32_t piece = 0; piece < pieces; piece++) {
            hl_seam_view seam = hl_seam_of(mosaic, first_tile + piece, south);
            move_line(m, &seam, line, piece * apart);
        }
    }
}

static void mend(mender *m) {
    const hl_mosaic *mosaic = m->mosaic;
    uint32_t tiles = mosaic->across * mosaic->down;
    for (uint32_t tile = 0; !mosaic->shared && tile + mosaic->across < tiles; tile++) {
        if (m->seams[2 * tile + 1].agrees != 0) {
            hl_seam_view seam = hl_seam_of(mosaic, tile, true);
            hl_seam_steps(&seam, m->own_steps_m + (size_t)tile * mosaic->cols);
        }
    }
    for (uint32_t tile = 0; tile < tiles; tile++) {
        if (m->seams[(size_t)2 * tile].agrees == 0) {
            mend_line(m, tile, false);
        }
    }
    for (uint32_t tile = 0; tile + mosaic->across < tiles; tile += mosaic->across) {
        mend_line(m, tile, true);
    }
}

uint32_t hl_mosaic_widest_band(const hl_mosaic *mosaic) {
    uint32_t cells = (mosaic->cols < mosaic->rows ? mosaic->cols : mosaic->rows) - mosaic->shared;
    return cells > 1 ? cells / 2 : 1;
}

hl_status hl_mosaic_mend(const hl_mosaic *mosaic, uint32_t band) {
    if (mosaic->colours || band < 1 || band > hl_mosaic_widest_band(mosaic)) {
        return HL_INVALID;
    }
    mender m = {.mosaic = mosaic, .band = (ptrdiff_t)band};
    hl_block block = {0};
    lay_out(&m, &block);
    block = (hl_block){HL_NEW(unsigned char, block.size), 0};
    if (!block.base) {
        return HL_NO_MEMORY;
    }
    lay_out(&m, &block);
    hl_status status = hl_mosaic_measure(mosaic, m.seams);
    if (status == HL_OK) {
        mend(&m);
    }
    free(block.base);
    return status;
}
