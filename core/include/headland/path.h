/* Paths that a steered vehicle can drive: chains of circular arcs, forward or in reverse. */
#ifndef HEADLAND_PATH_H
#define HEADLAND_PATH_H

#include "headland/geom.h"

/* The middle of the rear axle, which never slips sideways, and the unit vector to the nose. */
typedef struct hl_pose {
    hl_vec2 point, heading;
} hl_pose;

typedef struct hl_arc {
    hl_pose start;
    double curvature; /* 1 / radius; positive with the wheels turned right, in either gear */
    double length_m;  /* negative in reverse */
    bool is_working;  /* the implement is down */
} hl_arc;

/* Each arc starts where the one before ends. All zeros is an empty path; free its `items`. */
typedef struct hl_path {
    hl_arc *items;
    uint32_t count, capacity;
} hl_path;

/* The pose after driving `distance_m`, which has the sign of the arc's length. */
hl_pose hl_arc_pose(const hl_arc *arc, double distance_m);
hl_pose hl_arc_end(const hl_arc *arc);

#endif
