/* The lines that workers walk. */
#ifndef HL_FARM_BEATS_H
#define HL_FARM_BEATS_H

#include "farm/fleet.h"

/* One a worker, walkers first: those that the scenario or the site gives, then more along roads'
 * shoulders and fields' edges. False when memory runs out. */
bool hl_plan_beats(const hl_fleet *fleet, hl_beats *beats, hl_warnings *warnings);

#endif
