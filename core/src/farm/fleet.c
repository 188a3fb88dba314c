#include "farm/fleet.h"

/* A tractor on a farm road holds back from its top speed. */
#define ROAD_SHARE 0.65

hl_chassis hl_tractor_chassis(const hl_tractor_settings *tractor) {
    return (hl_chassis){
        .half = {HL_TRACTOR_LENGTH_M / 2, HL_TRACTOR_WIDTH_M / 2},
        .wheelbase_m = HL_TRACTOR_WHEELBASE_M,
        .track_m = HL_TRACTOR_TRACK_M,
        .radius_m = tractor->turning_radius_m,
        .road_mps = ROAD_SHARE * tractor->top_speed_mps,
        .working_mps = hl_min(tractor->tilling_speed_mps, tractor->top_speed_mps),
        .accel_mps2 = tractor->accel_mps2,
    };
}

hl_chassis hl_car_chassis(const hl_car_model *model) {
    return (hl_chassis){
        .half = {model->length_m / 2, model->width_m / 2},
        .wheelbase_m = 0.62 * model->length_m,
        .track_m = 0.86 * model->width_m,
        .radius_m = 6,
        .road_mps = 9,
        .accel_mps2 = 1.5,
    };
}

static hl_bounds range_of(const hl_fleet *fleet, const hl_vehicle_plan *plan) {
    hl_bounds range = hl_bounds_union(hl_track_bounds(&plan->leave), hl_track_bounds(&plan->enter));
    for (uint32_t i = 0; i < plan->errand_count; i++) {
        const hl_errand *errand = &fleet->errands.items[plan->first_errand + i];
        range = hl_bounds_union(range, hl_track_bounds(&errand->out));
        range = hl_bounds_union(range, hl_track_bounds(&errand->back));
        range = hl_bounds_union(range, hl_track_bounds(&fleet->works.items[errand->work].track));
    }
    return range;
}

static bool find_neighbours(hl_fleet *fleet) {
    hl_vehicle_plan *plans = fleet->vehicles.items;
    for (uint32_t i = 0; i < fleet->vehicles.count; i++) {
        plans[i].range = range_of(fleet, &plans[i]);
        for (uint32_t k = 0; k < i; k++) {
            if (hl_bounds_meet(plans[i].range, plans[k].range) &&
                !(HL_PUSH(plans[i].neighbours, k) && HL_PUSH(plans[k].neighbours, i))) {
                return false;
            }
        }
    }
    return true;
}

bool hl_fleet_plan(hl_fleet *fleet, const hl_site *site, const hl_scenario *scenario,
                   hl_warnings *warnings) {
    *fleet = (hl_fleet){.site = site, .scenario = scenario};
    if (!hl_drivable_init(&fleet->drivable, site) || !hl_fleet_find_homes(fleet, warnings) ||
        !hl_fleet_plan_errands(fleet, warnings) || !find_neighbours(fleet)) {
        return false;
    }
    fleet->clashes = HL_NEW(uint8_t, (size_t)fleet->errands.count * fleet->errands.count);
    return fleet->clashes != NULL;
}

void hl_fleet_free(hl_fleet *fleet) {
    for (uint32_t i = 0; i < fleet->vehicles.count; i++) {
        hl_track_free(&fleet->vehicles.items[i].leave);
        hl_track_free(&fleet->vehicles.items[i].enter);
        free(fleet->vehicles.items[i].neighbours.items);
    }
    for (uint32_t i = 0; i < fleet->errands.count; i++) {
        hl_track_free(&fleet->errands.items[i].out);
        hl_track_free(&fleet->errands.items[i].back);
    }
    for (uint32_t i = 0; i < fleet->works.count; i++) {
        hl_track_free(&fleet->works.items[i].track);
    }
    free(fleet->vehicles.items);
    free(fleet->errands.items);
    free(fleet->works.items);
    free(fleet->clashes);
    hl_drivable_free(&fleet->drivable);
}

static bool stands_in_way(const hl_fleet *fleet, const hl_errand *standing,
                          const hl_errand *passing) {
    const hl_track *work = &fleet->works.items[standing->work].track;
    return hl_tracks_meet(work, &fleet->works.items[passing->work].track) ||
           hl_tracks_meet(work, &passing->out) || hl_tracks_meet(work, &passing->back);
}

bool hl_errands_clash(const hl_fleet *fleet, uint32_t a, uint32_t b) {
    enum { UNKNOWN, APART, CLASHING };
    const hl_errand *low = &fleet->errands.items[a < b ? a : b];
    const hl_errand *high = &fleet->errands.items[a < b ? b : a];
    uint8_t *known = &fleet->clashes[(a < b ? a : b) * fleet->errands.count + (a < b ? b : a)];
    if (*known == UNKNOWN) {
        bool clash = stands_in_way(fleet, low, high) || stands_in_way(fleet, high, low);
        *known = clash ? CLASHING : APART;
    }
    return *known == CLASHING;
}
