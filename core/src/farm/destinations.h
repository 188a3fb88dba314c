/* The places on a site where a vehicle can stop. */
#ifndef HL_FARM_DESTINATIONS_H
#define HL_FARM_DESTINATIONS_H

#include "farm/fleet.h"

/* Its link is -1 where no road comes near. */
hl_stop hl_lot_stop(const hl_site *site);

/* Appends every stop of a kind, fields being those that the scenario has tilled. False when memory
 * runs out. */
bool hl_find_stops(const hl_fleet *fleet, hl_stop_kind kind, hl_stops *stops);

bool hl_is_tilled(const hl_fleet *fleet, uint32_t field);

/* Where farm life gathers: the lot, else a service point, else the middle of the site. */
hl_vec2 hl_farmstead(const hl_site *site);

#endif
