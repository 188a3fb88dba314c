/* A run: a pure function of a site and a scenario, with the same hash on every platform. */
#ifndef HEADLAND_SIM_H
#define HEADLAND_SIM_H

#include "headland/earthworks.h"
#include "headland/scenario.h"
#include "headland/site.h"

typedef struct hl_sim hl_sim;

typedef enum hl_kind {
    HL_CAR,
    HL_TRUCK,
    HL_TRACTOR,
    HL_PICKUP,
    HL_STAFF_CAR,
    HL_WORKER,
    HL_PLAYER,
} hl_kind;

typedef enum hl_activity {
    HL_CRUISING,
    HL_FOLLOWING,
    HL_BRAKING,
    HL_STOPPED,
    HL_CHANGING_LANE,
    HL_PARKED,
    HL_DRIVING,
    HL_REVERSING,
    HL_WAITING,
    HL_TILLING,
    HL_TURNING,
    HL_SERVICING,
    HL_WALKING,
    HL_IDLE,
    HL_INSPECTING,
    HL_STRUCK,
    HL_SLIDING,
    HL_AWAY, /* a trip's tractor before and after its trip: nobody meets it */
} hl_activity;

/* One agent at one tick. Every member is a double so that a list of them is a plain table. */
typedef struct hl_agent {
    double id, kind;
    double model;         /* among the site's car models, or -1 */
    double paint;         /* 0 to 65535, by seed */
    double x_m, y_m, z_m; /* the centre of the box, on the ground */
    double yaw_deg;       /* clockwise from east, 0 to 360 */
    double speed_mps, accel_mps2;
    double length_m, width_m;
    double surface, activity;
    double pitch_deg;  /* nose up */
    double roll_deg;   /* right side down */
    double steer_deg;  /* front wheels to the right */
    double odometer_m; /* falls in reverse */
    double jumps;      /* times it has re-entered the highway at the other end */
    double layer;      /* of the road that it is on; agents on different layers pass each other */
    double since_s;    /* when a worker's present activity began */
} hl_agent;

typedef enum hl_event_kind { HL_WORKER_STRUCK, HL_ROLLOVER_RISK, HL_COLLISION } hl_event_kind;

/* All doubles, like an agent. */
typedef struct hl_event {
    double tick, kind;
    double x_m, y_m, z_m, speed_mps;
    double agent, other; /* ids; `other` is -1 where there is none */
    double roll_deg;
    double closing_mps; /* of a collision, else 0 */
} hl_event;

typedef struct hl_car_detail {
    double direction, lane, distance_m, desired_speed_mps, gap_m;
    double leader; /* an id, or -1 when alone in the lane */
} hl_car_detail;

/* Takes over the scenario's lists, even when it fails, and trusts its values to be within the
 * ranges that hl_sim_load allows. Destroy the run (NULL after a failure) before the site. */
hl_status hl_sim_create(const hl_site *site, hl_scenario *scenario, hl_sim **sim, hl_error *error);
void hl_sim_destroy(hl_sim *sim);

/* Allocates nothing. Refuses, without stepping, to go past HL_MAX_RUN_S. */
hl_status hl_sim_step(hl_sim *sim, uint32_t ticks, hl_error *error);

/* All that stepping changes, owned by the run. A copy of it is a snapshot. */
const void *hl_sim_state(const hl_sim *sim, size_t *size);
/* Takes back such a copy, from any run of this build, site and settings. Only its size is checked,
 * so never pass bytes that a stranger could have written. The player's start, the commands and the
 * objects stay as they are; see hl_sim_set_recording. */
hl_status hl_sim_restore(hl_sim *sim, const void *state, size_t size, hl_error *error);

/* The ground that its agents ride on, owned by the run. */
const hl_earthworks *hl_sim_earthworks(const hl_sim *sim);

uint32_t hl_sim_tick(const hl_sim *sim);
uint64_t hl_sim_hash(const hl_sim *sim);
/* One sentence a line, owned by the run. */
const char *hl_sim_warnings(const hl_sim *sim);

/* Ids run from 0 to one less than this, highway cars first. A call that takes an id needs one of
 * these, unless it says what it gives for others. */
uint32_t hl_sim_agent_count(const hl_sim *sim);
hl_agent hl_sim_agent(const hl_sim *sim, uint32_t id);
/* False when the agent is not a highway car. */
bool hl_sim_car_detail(const hl_sim *sim, uint32_t id, hl_car_detail *detail);

#endif
