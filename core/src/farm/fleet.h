/* The farm's vehicles: where each lives, and every trip that it can make. All of it is planned
 * when a run is made, so that stepping only chooses among tracks and moves along them. */
#ifndef HL_FARM_FLEET_H
#define HL_FARM_FLEET_H

#include "farm/route.h"
#include "headland/scenario.h"

typedef HL_LIST(hl_stop) hl_stops;

typedef struct hl_vehicle_plan {
    hl_kind kind;
    hl_chassis chassis;
    int32_t model;
    hl_stop home;
    hl_track leave, enter; /* through the lot; they have no pieces for a home elsewhere */
    uint32_t first_errand, errand_count;
    hl_bounds range;              /* of all its tracks */
    HL_LIST(uint32_t) neighbours; /* in order, the others whose ranges meet that */
} hl_vehicle_plan;

typedef struct hl_errand {
    hl_stop stop;
    hl_track out, back;
    uint32_t work; /* what it does at the stop */
} hl_errand;

/* The tilling of a field, or a track of no length where a vehicle only stands. */
typedef struct hl_errand_work {
    int32_t field; /* or -1 */
    hl_track track;
} hl_errand_work;

typedef struct hl_fleet {
    const hl_site *site;
    const hl_scenario *scenario;
    hl_drivable drivable;
    HL_LIST(hl_vehicle_plan) vehicles; /* tractors, pickups, staff cars */
    HL_LIST(hl_errand) errands;
    HL_LIST(hl_errand_work) works;
    uint8_t *clashes; /* for each pair of errands, once it has been worked out */
} hl_fleet;

/* These are false when memory runs out. Free a fleet even then. */
bool hl_fleet_plan(hl_fleet *fleet, const hl_site *site, const hl_scenario *scenario,
                   hl_warnings *warnings);
bool hl_fleet_find_homes(hl_fleet *fleet, hl_warnings *warnings);
bool hl_fleet_plan_errands(hl_fleet *fleet, hl_warnings *warnings);
void hl_fleet_free(hl_fleet *fleet);

hl_chassis hl_tractor_chassis(const hl_tractor_settings *tractor);
hl_chassis hl_car_chassis(const hl_car_model *model);

/* The work for a field, planned the first time that it is asked for. */
hl_outcome hl_fleet_field_work(hl_fleet *fleet, uint32_t field, uint32_t *work);

/* Whether a vehicle at the stop of either errand would stand in the way of the other. */
bool hl_errands_clash(const hl_fleet *fleet, uint32_t a, uint32_t b);

#endif
