/* Ways to see a terrain: excerpts, slopes and contours. Each terrain given must have heights. */
#ifndef HEADLAND_RELIEF_H
#define HEADLAND_RELIEF_H

#include "headland/status.h"
#include "headland/terrain.h"

/* cols * rows samples of a terrain, `stride` apart, from (col, row). A sample past the grid's last
 * row or column is read from that row or column. */
typedef struct hl_excerpt {
    uint32_t col, row, cols, rows, stride;
} hl_excerpt;

/* Copies those samples to `heights_m`, and returns the terrain that they make. */
hl_terrain hl_terrain_excerpt(const hl_terrain *terrain, hl_excerpt excerpt, float *heights_m);

/* For each square between those samples, (cols - 1) * (rows - 1) in all, the steepest slope
 * anywhere in it. Every cell is looked at, so a wide stride hides no bank. */
void hl_terrain_steepest(const hl_terrain *terrain, hl_excerpt excerpt, float *slopes_deg);

#define HL_MAX_CONTOUR_POINTS (1 << 24)

/* Higher ground is on a line's right, as seen on a map. A closed line ends with its first point. */
typedef struct hl_contour {
    int32_t level; /* its height over the interval */
    uint32_t first_point, point_count;
} hl_contour;

typedef struct hl_contours {
    hl_contour *lines;
    hl_vec2 *points;
    uint32_t line_count, point_count;
} hl_contours;

/* The lines at each multiple of `interval_m`, which is above 0. Free them, also after a failure. */
hl_status hl_terrain_contours(const hl_terrain *terrain, double interval_m, hl_contours *contours,
                              hl_error *error);
void hl_contours_free(hl_contours *contours);

#endif
