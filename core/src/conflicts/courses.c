/* A vehicle that turns points at much that it will never meet. Where its route is known, the route
 * decides, as it does in SUMO. */
#include "conflicts/conflicts.h"

#include "farm/vehicles.h"

#define OVERLAP_M 1.0
#define LEEWAY_M 0.75

/* Whether its route takes it where going straight for `distance_m` would. */
static bool goes_straight(const hl_conflicts *conflicts, const hl_mover *mover, double distance_m) {
    const hl_farm *farm = conflicts->farm;
    uint32_t index = mover->id - conflicts->crowd->first_id;
    if (mover->id < conflicts->crowd->first_id || index >= farm->fleet.vehicles.count ||
        mover->speed_mps < HL_STILL_MPS) {
        return true;
    }
    const hl_vehicle *vehicle = &farm->vehicles[index];
    const hl_track *track = hl_vehicle_track(farm, index);
    distance_m = hl_max(distance_m, 0) + OVERLAP_M;
    if (vehicle->at_m + distance_m > track->length_m) {
        return false;
    }
    uint32_t arc = vehicle->arc;
    hl_pose now = hl_track_pose(track, &arc, vehicle->at_m);
    hl_pose then = hl_track_pose(track, &arc, vehicle->at_m + distance_m);
    double sign = conflicts->crowd->bodies[index].speed_mps < 0 ? -1 : 1;
    double nose_m = sign * mover->box.half.x;
    return hl_distance(hl_advance(now.point, now.heading, nose_m + sign * distance_m),
                       hl_advance(then.point, then.heading, nose_m)) < LEEWAY_M;
}

bool hl_conflicts_is_on_course(const hl_conflicts *conflicts, const hl_reading *reading) {
    if (reading->is_across) {
        return goes_straight(conflicts, reading->a, reading->second.entry_m) &&
               goes_straight(conflicts, reading->b, reading->first.entry_m);
    }
    if (reading->type != HL_CONFLICT_ONCOMING) {
        return goes_straight(conflicts, reading->a, reading->gap_m);
    }
    return goes_straight(conflicts, reading->a, reading->a->speed_mps * reading->ttc_s) &&
           goes_straight(conflicts, reading->b, reading->b->speed_mps * reading->ttc_s);
}
