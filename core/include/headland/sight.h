/* What can be seen from where, and the time that the highway's drivers lose. */
#ifndef HEADLAND_SIGHT_H
#define HEADLAND_SIGHT_H

#include "headland/sim.h"

/* Heights are above the ground. Time grows with the range, which must be finite. */
typedef struct hl_viewpoint {
    hl_vec2 point;
    double eye_m, target_m, range_m, corn_height_m;
} hl_viewpoint;

typedef enum hl_screen {
    HL_SCREEN_NONE, /* the range ended first */
    HL_SCREEN_TERRAIN,
    HL_SCREEN_BUILDING,
    HL_SCREEN_WOODS,
    HL_SCREEN_CORN,
    HL_SCREEN_ROAD_END,
} hl_screen;

/* All doubles, like an agent. */
typedef struct hl_approach {
    double distance_m; /* along the highway, from its nearest point */
    double screen;
    double x_m, y_m; /* where traffic comes into view for good */
} hl_approach;

/* The first place on a bearing at which a target is hidden, or the end of the range. */
hl_vec2 hl_sim_sight_edge(const hl_sim *sim, const hl_viewpoint *view, double yaw_deg);
/* How far off traffic going in `direction` (1 or -1) is in view in every lane. Needs a highway. */
hl_approach hl_sim_sight_approach(const hl_sim *sim, const hl_viewpoint *view, int32_t direction);
/* Whether one agent can see another, within the limits that the scenario sets on drivers. */
bool hl_sim_sees(const hl_sim *sim, uint32_t id, uint32_t other);
double hl_sim_corn_height_m(const hl_sim *sim);

/* The time that highway cars have lost against their desired speeds, summed. */
double hl_sim_delay_s(const hl_sim *sim);

#endif
