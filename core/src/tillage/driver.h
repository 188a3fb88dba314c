/* Joining the lines to be worked into one path that the tractor can drive. */
#ifndef HL_TILLAGE_DRIVER_H
#define HL_TILLAGE_DRIVER_H

#include "tillage/runs.h"
#include "tillage/transit.h"

typedef struct hl_driver {
    hl_transit transit;
    hl_path *path;
    hl_pose gate; /* where the path starts, facing into the field */
} hl_driver;

/* False where the tractor cannot stand anywhere near the entrance. */
bool hl_driver_enter(hl_driver *driver, hl_vec2 entrance);
hl_pose hl_driver_pose(const hl_driver *driver);

/* Drives to the run and works as much of it as the tractor fits on, or leaves the path as it was.
 * A round is followed through gentle bends with the implement down. */
hl_outcome hl_driver_work(hl_driver *driver, hl_run run, bool is_round);

/* Drives back to the gate. False when memory runs out. */
bool hl_driver_leave(hl_driver *driver);

#endif
