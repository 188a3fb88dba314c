/* Getting a steered vehicle from one pose to another in a confined space. */
#ifndef HL_GEOM_MANOEUVRE_H
#define HL_GEOM_MANOEUVRE_H

#include "headland/path.h"

/* No two poses that are checked along a manoeuvre lie further apart than this. */
#define HL_FIT_STEP_M 0.5

typedef bool hl_pose_fits(const void *context, hl_pose pose);

typedef struct hl_room {
    double radius_m; /* of the tightest turn */
    hl_pose_fits *fits;
    const void *context;
    uint32_t effort; /* poses that a search may expand; 0 tries only the direct curves */
} hl_room;

typedef enum hl_outcome { HL_FOUND, HL_NO_WAY, HL_OUT_OF_MEMORY } hl_outcome;

/* Whether every pose of the arc fits, its start aside. */
bool hl_arc_fits(const hl_arc *arc, const hl_room *room);

/* Appends arcs that lead from `from` to `to`, within a micrometre, or leaves the path as it was.
 * It prefers short ways with little reversing and few changes of gear. */
hl_outcome hl_manoeuvre(hl_path *path, hl_pose from, hl_pose to, const hl_room *room);

#endif
