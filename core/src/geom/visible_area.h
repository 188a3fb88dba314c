/* How much of each of many stacked polygons shows. */
#ifndef HL_GEOM_VISIBLE_AREA_H
#define HL_GEOM_VISIBLE_AREA_H

#include "geom/recipe.h"

typedef struct hl_overlay {
    const hl_shapes *shapes;
    const hl_stacked_shape *stack;
} hl_overlay;

enum { HL_OVERLAYS = 2 };

/* Adds each area inside `within` to areas_m2[the sum of the overlays' answers there]. Exact but for
 * patches a few centimetres wide in which dozens of edges meet. False when memory runs out. */
bool hl_visible_areas(const hl_overlay overlays[HL_OVERLAYS], hl_bounds within, double *areas_m2);

#endif
