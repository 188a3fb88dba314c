/* Tractors, pickups and staff cars as they go about their errands. */
#ifndef HL_FARM_VEHICLES_H
#define HL_FARM_VEHICLES_H

#include "farm/farm.h"

void hl_vehicle_start(hl_farm *farm, uint32_t index);
/* From its `wake_tick` on. */
void hl_vehicle_step(hl_farm *farm, uint32_t index, uint32_t tick);
hl_agent hl_vehicle_agent(const hl_farm *farm, uint32_t index);

/* NULL while it is parked. */
const hl_track *hl_vehicle_track(const hl_farm *farm, uint32_t index);
/* What holds it up at this moment, and whom it waits for: a body, or -1. */
hl_wait hl_vehicle_wait(const hl_farm *farm, uint32_t index, int32_t *body);

/* Sets how far its track is clear of people and the player, and waves workers aside. */
void hl_look_ahead(hl_farm *farm, uint32_t index, double ahead_m, uint32_t tick);

#endif
