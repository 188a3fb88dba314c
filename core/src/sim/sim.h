/* What a run holds. */
#ifndef HL_SIM_SIM_H
#define HL_SIM_SIM_H

#include "conflicts/conflicts.h"
#include "farm/farm.h"
#include "player/player.h"
#include "traffic/traffic.h"
#include "trips/trips.h"

/* All that changes as a run goes on is in `state`, one block with no pointers in it. The other
 * members are settings and views into that block. */
struct hl_sim {
    hl_scenario scenario;
    hl_warnings warnings;
    hl_earthworks *earthworks;
    hl_ground ground;
    hl_block state, scratch;
    uint32_t *tick;
    hl_traffic traffic;
    hl_crowd crowd;
    hl_event_log events;
    hl_conflicts conflicts;
    hl_farm farm;
    hl_trips trips;
    hl_player player;
};

#endif
