/* Joining tiles of heights or colours into one grid. */
#ifndef HEADLAND_MOSAIC_H
#define HEADLAND_MOSAIC_H

#include <stdbool.h>
#include <stdint.h>

#include "headland/status.h"

/* A sample of either kind, so that turning and joining serve both. */
typedef union hl_sample {
    float height_m;
    uint8_t rgba[4];
} hl_sample;

/* A view of across * down tiles, rows north to south and columns west to east. Each has cols * rows
 * samples, north row first, and at least 2 each way. Heights must be within 1e6 of zero. */
typedef struct hl_mosaic {
    hl_sample **tiles;
    uint32_t across, down;
    uint32_t cols, rows;
    bool shared; /* neighbours both hold the samples of their seam; otherwise they abut */
    bool colours;
} hl_mosaic;

/* Done to each tile in its place: clockwise quarter turns, then a swap of east and west. */
typedef struct hl_orientation {
    uint32_t quarter_turns;
    bool mirrored;
} hl_orientation;

/* Root mean squares along all seams. The last two leave out each seam's offset and tilt. */
typedef struct hl_mosaic_fit {
    double difference; /* between facing edges */
    double misfit;     /* the same */
    double grain;      /* between an edge and the next line of its own tile */
} hl_mosaic_fit;

typedef struct hl_seam {
    double largest_step_m, rms_step_m;
    double crease_m; /* the change of rise a cell, beyond the ground's own; root mean square */
    double agrees;   /* 1 or 0. Abutting tiles agree when the seam is as smooth as their insides. */
} hl_seam;

/* How well the tiles would meet in an orientation; colours are judged by their brightness. */
hl_mosaic_fit hl_mosaic_fit_of(const hl_mosaic *mosaic, hl_orientation orientation);
/* Rewrites the tiles, and swaps `cols` and `rows` on an odd turn. */
hl_status hl_mosaic_orient(hl_mosaic *mosaic, hl_orientation orientation);

/* Two for each tile, east then south. Those on the mosaic's border are marked as agreeing. */
hl_status hl_mosaic_measure(const hl_mosaic *mosaic, hl_seam *seams);

/* Half a tile: the widest band that stays clear of the opposite one. */
uint32_t hl_mosaic_widest_band(const hl_mosaic *mosaic);
/* Removes steps and creases from the tiles' heights. Only samples less than `band` cells from a
 * seam change, and none in a tile that agrees with all its neighbours. HL_INVALID unless the band
 * is from 1 to the widest. A failure changes nothing. */
hl_status hl_mosaic_mend(const hl_mosaic *mosaic, uint32_t band);

uint32_t hl_mosaic_cols(const hl_mosaic *mosaic);
uint32_t hl_mosaic_rows(const hl_mosaic *mosaic);
/* Writes `count` whole rows of the joined grid. */
void hl_mosaic_join(const hl_mosaic *mosaic, uint32_t first_row, uint32_t count, hl_sample *out);

#endif
