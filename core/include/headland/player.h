/* The player's tractor, and the ground that it feels. A call that changes a run takes effect at the
 * present tick, just as if the scenario had asked for it then. */
#ifndef HEADLAND_PLAYER_H
#define HEADLAND_PLAYER_H

#include "headland/sim.h"

/* All doubles, like an agent. */
typedef struct hl_ground_sample {
    double x_m, y_m;
    double surface; /* the map's class, whatever lies on it */
    double object;  /* the surface object that decides, or -1 */
    double profile; /* for hl_sim_profile_name */
    hl_profile multipliers;
} hl_ground_sample;

typedef struct hl_player_detail {
    double id;
    double throttle, steer, brake; /* the command in force */
    double sideways_mps;           /* to the right */
    double is_blocked, is_at_risk;
    hl_ground_sample wheels[4]; /* front left, front right, rear left, rear right */
} hl_player_detail;

/* False until the tractor has appeared. It is then the last agent. */
bool hl_sim_player(const hl_sim *sim, hl_player_detail *detail);

/* Whether it is there, or due and waiting for room. */
bool hl_sim_has_called_player(const hl_sim *sim);

/* Holds the controls so from now on, in place of any later commands. They are read as by
 * hl_commands_add. Fails only when memory runs out. */
hl_status hl_sim_drive(hl_sim *sim, double throttle, double steer, double brake, hl_error *error);
/* Owned by the run, and good until its commands next change. */
const hl_command *hl_sim_commands(const hl_sim *sim, uint32_t *count);

hl_ground_sample hl_sim_ground_at(const hl_sim *sim, hl_vec2 point);
/* Owned by the run. */
const char *hl_sim_profile_name(const hl_sim *sim, uint32_t profile);
/* False when there is no such object, or it has already gone. */
bool hl_sim_end_object(hl_sim *sim, uint32_t index);

/* The log's events in order, owned by the run. `lost` came after it was full. */
const hl_event *hl_sim_events(const hl_sim *sim, uint32_t *count, uint32_t *lost);

#endif
