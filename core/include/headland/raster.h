/* Rasters on their way into a site: filling gaps, and resampling onto another grid. */
#ifndef HEADLAND_RASTER_H
#define HEADLAND_RASTER_H

#include <stdbool.h>

#include "headland/geom.h"

typedef struct hl_raster_size {
    uint32_t cols, rows;
} hl_raster_size;

/* Replaces every NaN with a smooth surface through the heights around it, which stay as they are.
 * At least one height must be known. False when memory runs out. */
bool hl_fill_gaps(float *heights_m, hl_raster_size size);

/* Where a target grid lies in a source raster. `nodes` holds the source position (column and row,
 * whole at a sample) of every `step`th target sample: (cols - 1) / step + 2 of them a row, and
 * likewise down. Positions between nodes are interpolated. */
typedef struct hl_warp {
    hl_raster_size source, target;
    uint32_t step;
    const hl_vec2 *nodes;
} hl_warp;

/* Adds one source's bilinear share to `sums` and `weights`, which start as zeros. NaNs have no
 * share. Sources that abut make up each other's missing samples; where they overlap, the first
 * with all four samples decides. */
void hl_warp_add_heights(const hl_warp *warp, const float *source_m, float *sums, float *weights);
/* Turns the sums into heights, NaN where the sources say too little. */
void hl_warp_finish_heights(float *sums, const float *weights, hl_raster_size size);

/* Four bytes a pixel, bilinear and weighted by alpha; transparent outside the source. */
void hl_warp_rgba(const hl_warp *warp, const uint8_t *source, uint8_t *target);

#endif
