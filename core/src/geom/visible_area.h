/* How much of each of many stacked polygons shows. */
#ifndef HL_GEOM_VISIBLE_AREA_H
#define HL_GEOM_VISIBLE_AREA_H

#include "geom/recipe.h"

/* Adds to areas_m2[answer] the area inside `within` that has that answer. Exact but for patches a
 * few centimetres wide in which dozens of edges meet. False when memory runs out. */
bool hl_visible_areas(const hl_shapes *shapes, const hl_stacked_shape *stack, hl_bounds within,
                      double *areas_m2);

#endif
