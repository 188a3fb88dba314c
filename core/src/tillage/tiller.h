/* Joining the lines to be worked into one path that the tractor can drive. */
#ifndef HL_TILLAGE_TILLER_H
#define HL_TILLAGE_TILLER_H

#include "tillage/runs.h"
#include "tillage/transit.h"

typedef struct hl_tiller {
    hl_transit transit;
    hl_path *path;
    hl_pose gate; /* where the path starts, facing into the field */
} hl_tiller;

/* False where the tractor cannot stand anywhere near the entrance. */
bool hl_tiller_enter(hl_tiller *tiller, hl_vec2 entrance);
hl_pose hl_tiller_pose(const hl_tiller *tiller);

/* Drives to the run and works as much of it as the tractor fits on, or leaves the path as it was.
 * A round is followed through gentle bends with the implement down. */
hl_outcome hl_tiller_work(hl_tiller *tiller, hl_run run, bool is_round);

/* Drives back to the gate. False when memory runs out. */
bool hl_tiller_leave(hl_tiller *tiller);

#endif
