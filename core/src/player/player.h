/* The player's tractor among everyone else. Its body is reserved in every run, so that it can join
 * one at any tick without changing what came before. */
#ifndef HL_PLAYER_PLAYER_H
#define HL_PLAYER_PLAYER_H

#include "crowd/crowd.h"
#include "crowd/events.h"
#include "player/motion.h"
#include "traffic/traffic.h"

typedef struct hl_player_state {
    hl_motion motion;
    double accel_mps2, odometer_m;
    uint32_t commands_begun;
    bool is_present, is_blocked, is_at_risk;
} hl_player_state;

/* Views into the run. */
typedef struct hl_player {
    const hl_scenario *scenario;
    const hl_ground *ground;
    const hl_traffic *traffic;
    hl_crowd *crowd;
    hl_event_log *events;
    uint32_t body;
    hl_player_state *state;
} hl_player;

/* Puts the tractor on the nearest free spot to its start, if it is due and there is one. */
void hl_player_admit(hl_player *player, uint32_t tick);
/* From `tick` to the next. Call it once everyone else has moved. */
void hl_player_step(hl_player *player, uint32_t tick);

void hl_player_hash(const hl_player *player, uint64_t *hash);
hl_agent hl_player_agent(const hl_player *player);
/* Front left, front right, rear left, rear right. */
hl_vec2 hl_player_wheel(const hl_player *player, int wheel);
/* The command in force at `tick`, which may not be earlier than the run's. */
hl_command hl_player_command(const hl_player *player, uint32_t tick);

#endif
