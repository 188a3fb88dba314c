/* People on foot. */
#ifndef HL_FARM_WORKERS_H
#define HL_FARM_WORKERS_H

#include "farm/farm.h"

/* False when there is no room for it near its beat. */
bool hl_worker_start(hl_farm *farm, uint32_t index);
void hl_worker_step(hl_farm *farm, uint32_t index, uint32_t tick);
hl_agent hl_worker_agent(const hl_farm *farm, uint32_t index);

/* Has it step out of the way of a vehicle that is about to be at `box`. */
void hl_worker_shoo(hl_farm *farm, uint32_t index, const hl_box *box, uint32_t tick);

#endif
