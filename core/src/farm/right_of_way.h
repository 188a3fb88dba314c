/* Who may go where. Three rules keep vehicles apart and moving:
 *
 * 1. An errand is taken only if nobody's stop lies on its way, and its stop on nobody's.
 * 2. A vehicle drives only on pieces of its track that have been granted to it alone.
 * 3. A grant ends outside the lot, and off the remaining way of every leg that began earlier.
 *
 * So nobody comes to rest in the way of the oldest leg, which therefore always ends. */
#ifndef HL_FARM_RIGHT_OF_WAY_H
#define HL_FARM_RIGHT_OF_WAY_H

#include "farm/farm.h"

typedef struct hl_leg {
    const hl_track *first, *second;
} hl_leg;

static inline bool hl_is_under_way(const hl_vehicle *vehicle) {
    return vehicle->job != HL_JOB_PARKED && vehicle->job != HL_JOB_WORKING;
}

/* Of a vehicle that is under way. */
hl_leg hl_leg_of(const hl_farm *farm, uint32_t index);

/* For a parked vehicle. If false, it has made a wish, which later ones must respect. */
bool hl_claim_errand(hl_farm *farm, uint32_t index);

/* Extends a vehicle's grant toward `ahead_m` past its present piece, or says what it waits for. */
void hl_claim_way(hl_farm *farm, uint32_t index, double ahead_m);

#endif
