/* From a route over the road graph to a path that a vehicle can drive. */
#ifndef HL_FARM_ROUTE_H
#define HL_FARM_ROUTE_H

#include "farm/drivable.h"
#include "geom/manoeuvre.h"

typedef struct hl_waypoint {
    hl_vec2 point;
    const hl_road *road; /* that leads to it, or from it for the first */
    double at_m, offset_m;
} hl_waypoint;

typedef HL_LIST(hl_waypoint) hl_route;

/* Shortest routes from one stop to everywhere, over the links that are open. */
typedef struct hl_router {
    const hl_drivable *drivable;
    const hl_stop *source;
    double *distances_m;
    int32_t *reached_by;
    double within_m;
} hl_router;

/* These are false when memory runs out. Free a router even then. */
bool hl_router_init(hl_router *router, const hl_drivable *drivable, const hl_stop *source);
/* A new router knows only the roads nearby; this has it learn them all. */
bool hl_router_widen(hl_router *router);
void hl_router_free(hl_router *router);
/* INFINITY where there is no way. */
double hl_router_distance_m(const hl_router *router, const hl_stop *stop);
/* Replaces `route` with the road between the source's foot and that of a stop within reach. */
bool hl_router_route(const hl_router *router, const hl_stop *stop, bool is_homeward,
                     hl_route *route);

/* Measures a route again after its points have changed. */
void hl_route_measure(hl_route *route);
/* The line to drive: to the side of roads wide enough to pass on, with few corners. */
bool hl_route_line(const hl_route *route, double half_width_m, bool keeps_left, hl_route *line);

/* Appends a way from `from`, along the route, to `to`. */
hl_outcome hl_route_drive(hl_path *path, hl_pose from, const hl_route *route, hl_pose to,
                          hl_permit permit);

/* Gives a track's pieces the layers of the route that it follows. */
void hl_route_mark_layers(const hl_route *route, hl_track *track);

#endif
