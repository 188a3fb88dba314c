/* The cells that a polygon holds, and how far every cell round them is from the nearest. */
#ifndef HL_EARTHWORKS_FOOTPRINT_H
#define HL_EARTHWORKS_FOOTPRINT_H

#include <stddef.h>

#include "headland/earthworks.h"

typedef struct hl_footprint {
    hl_window window;
    uint32_t *squares; /* of the distance in cells; free it */
} hl_footprint;

/* The cells of `grid` within `margin` cells of the polygon's bounds. */
hl_window hl_footprint_window(const hl_terrain *grid, const hl_shapes *shapes, uint32_t index,
                              int32_t margin);
/* How many rows the polygon's edges cross in all, which is what tracing it costs. */
double hl_footprint_crossings(const hl_terrain *grid, const hl_shapes *shapes, uint32_t index);

/* Fills in `squares`, exactly, for the footprint's window. A polygon too small to hold a cell gets
 * the one nearest its middle. False when memory runs out. */
bool hl_footprint_trace(hl_footprint *footprint, const hl_terrain *grid, const hl_shapes *shapes,
                        uint32_t index);

static inline bool hl_windows_meet(hl_window a, hl_window b) {
    return a.col < b.col + b.cols && b.col < a.col + a.cols && a.row < b.row + b.rows &&
           b.row < a.row + a.rows;
}

/* UINT32_MAX outside the window. */
static inline uint32_t hl_footprint_square(const hl_footprint *footprint, int32_t col,
                                           int32_t row) {
    hl_window window = footprint->window;
    return hl_windows_meet(window, (hl_window){col, row, 1, 1})
               ? footprint->squares[(size_t)(row - window.row) * (size_t)window.cols +
                                    (size_t)(col - window.col)]
               : UINT32_MAX;
}

#endif
