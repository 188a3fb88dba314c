/* Whether a polygon's rings are simple. */
#ifndef HL_GEOM_SELF_CROSSING_H
#define HL_GEOM_SELF_CROSSING_H

#include "geom/vec.h"

typedef struct hl_self_crossing {
    bool is_found;
    hl_vec2 point;
} hl_self_crossing;

/* Finds, exactly, a place where a ring crosses or touches itself, or where edges of two of the
 * polygon's rings cross. A point given twice in a row counts once. False when memory runs out. */
bool hl_find_self_crossing(const hl_shapes *shapes, uint32_t index, hl_self_crossing *crossing);

#endif
