/* One seam between two tiles of heights: its step, its crease, and averages along it. */
#ifndef HL_TERRAIN_MOSAIC_SEAM_H
#define HL_TERRAIN_MOSAIC_SEAM_H

#include <stddef.h>

#include "headland/mosaic.h"

/* Side 0 is the west or north tile. Its line k inward from the seam is edge[0] - k * over. */
typedef struct hl_seam_view {
    hl_sample *edge[2];
    ptrdiff_t along, over;
    ptrdiff_t length, depth;
    bool shared;
} hl_seam_view;

/* The seam east or south of a tile, which must have a neighbour there. */
hl_seam_view hl_seam_of(const hl_mosaic *mosaic, uint32_t tile, bool south);

/* At each place along it: how much higher side 1 is, and how much more steeply it goes on. */
void hl_seam_steps(const hl_seam_view *seam, double *steps_m);
void hl_seam_creases(const hl_seam_view *seam, double *creases_m);

/* Averages under a triangle of any radius up to `reach`, each in constant time. */
typedef struct hl_averager {
    double *sums; /* room for count + 2 * reach + 3 */
    ptrdiff_t reach;
} hl_averager;

/* Past their ends the values are mirrored, and with `keep_trend` inverted too, so that a straight
 * line averages to itself. */
void hl_averager_load(hl_averager *averager, const double *values, ptrdiff_t count,
                      bool keep_trend);

static inline double hl_average(const hl_averager *averager, ptrdiff_t at, ptrdiff_t radius) {
    const double *sums = averager->sums + averager->reach + 1 + at;
    ptrdiff_t half = radius + 1;
    return (sums[half] - 2 * sums[0] + sums[-half]) * (1 / (double)(half * half));
}

#endif
