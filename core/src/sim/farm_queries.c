#include "farm/right_of_way.h"
#include "farm/vehicles.h"
#include "sim/sim.h"

#define ROUTE_STEP_RADIANS 0.2

/* Its index among the trips, or -1. */
static int32_t trip_of(const hl_sim *sim, uint32_t id) {
    uint32_t first = sim->crowd.first_id + sim->trips.first_body;
    return id >= first && id - first < sim->trips.count ? (int32_t)(id - first) : -1;
}

bool hl_sim_trip_detail(const hl_sim *sim, uint32_t id, hl_trip_detail *detail) {
    int32_t index = trip_of(sim, id);
    if (index >= 0) {
        const hl_trip *trip = &sim->trips.items[index];
        *detail = (hl_trip_detail){index, trip->at_m, sim->trips.courses[index].length_m,
                                   trip->given_up, (double)trip->gap_ticks / HL_TICKS_A_SECOND};
    }
    return index >= 0;
}

static hl_farm_detail detail_of_trip(const hl_trip *trip) {
    bool is_held = trip->speed_mps == 0 || trip->accel_mps2 < 0;
    return (hl_farm_detail){.job = HL_JOB_TRIP,
                            .wait = is_held ? trip->wait : HL_WAIT_NONE,
                            .wait_id = is_held ? trip->wait_for : -1,
                            .trips = trip->finished};
}

bool hl_sim_farm_detail(const hl_sim *sim, uint32_t id, hl_farm_detail *detail) {
    if (trip_of(sim, id) >= 0) {
        *detail = detail_of_trip(&sim->trips.items[trip_of(sim, id)]);
        return true;
    }
    const hl_farm *farm = &sim->farm;
    uint32_t index = id - sim->crowd.first_id;
    if (id < sim->crowd.first_id || index >= hl_farm_bodies(farm)) {
        return false;
    }
    if (index >= farm->fleet.vehicles.count) {
        bool is_scout = farm->beats.items[index - farm->fleet.vehicles.count].is_scout;
        *detail = (hl_farm_detail){.job = is_scout ? HL_JOB_SCOUT : HL_JOB_WALKER, .wait_id = -1};
        return true;
    }
    const hl_vehicle *vehicle = &farm->vehicles[index];
    bool is_away = vehicle->job != HL_JOB_PARKED && vehicle->job <= HL_JOB_WORKING;
    const hl_stop *stop = is_away ? &farm->fleet.errands.items[vehicle->errand].stop
                                  : &farm->fleet.vehicles.items[index].home;
    int32_t body;
    hl_wait wait = hl_vehicle_wait(farm, index, &body);
    double wait_id = body < 0 ? -1 : (double)sim->crowd.first_id + body;
    *detail =
        (hl_farm_detail){vehicle->job, stop->kind, stop->index, wait, wait_id, vehicle->trips};
    return true;
}

typedef struct trail {
    hl_vec2 *points;
    uint32_t capacity, count;
} trail;

static void add_point(trail *line, hl_vec2 point) {
    if (line->count < line->capacity) {
        line->points[line->count] = point;
    }
    line->count++;
}

static void add_track(trail *line, const hl_track *track, double from_m, double to_m) {
    uint32_t cursor = 0;
    for (uint32_t i = 0; i < track->path.count; i++) {
        const hl_pace *pace = &track->paces[i];
        double start_m = hl_max(from_m, pace->from_m);
        double length_m = hl_min(to_m, pace->to_m) - start_m;
        if (length_m <= 0) {
            continue;
        }
        uint32_t steps =
            1 + (uint32_t)(length_m * fabs(track->path.items[i].curvature) / ROUTE_STEP_RADIANS);
        for (uint32_t step = line->count > 0; step <= steps; step++) {
            add_point(line, hl_track_pose(track, &cursor, start_m + length_m * step / steps).point);
        }
    }
}

uint32_t hl_sim_route(const hl_sim *sim, uint32_t id, hl_vec2 *points, uint32_t capacity) {
    const hl_farm *farm = &sim->farm;
    uint32_t index = id - sim->crowd.first_id;
    trail line = {points, capacity, 0};
    int32_t trip = trip_of(sim, id);
    if (trip >= 0) {
        const hl_course *course = &sim->trips.courses[trip];
        bool is_there = hl_trip_body(&sim->trips, (uint32_t)trip)->is_solid;
        add_track(&line, &course->track, is_there ? sim->trips.items[trip].at_m : 0,
                  course->length_m + 2 * course->half.x);
        return line.count;
    }
    if (id < sim->crowd.first_id || index >= hl_farm_bodies(farm)) {
        return 0;
    }
    if (index >= farm->fleet.vehicles.count) {
        const hl_beat *beat = &farm->beats.items[index - farm->fleet.vehicles.count];
        for (uint32_t i = 0; i < beat->point_count; i++) {
            add_point(&line, beat->points[i]);
        }
    } else if (farm->vehicles[index].job != HL_JOB_PARKED) {
        const hl_vehicle *vehicle = &farm->vehicles[index];
        add_track(&line, hl_vehicle_track(farm, index), vehicle->at_m, INFINITY);
        if (vehicle->job == HL_JOB_LEAVING || vehicle->job == HL_JOB_RETURNING) {
            add_track(&line, hl_leg_of(farm, index).second, 0, INFINITY);
        }
    }
    return line.count;
}

int32_t hl_sim_lot_queue(const hl_sim *sim, uint32_t place) {
    const hl_lot_queue *lot = &sim->farm.lot;
    return place < *lot->count ? (int32_t)(sim->crowd.first_id + lot->vehicles[place]) : -1;
}

static bool is_visited(const hl_fleet *fleet, uint32_t work) {
    for (uint32_t i = 0; i < fleet->errands.count; i++) {
        if (fleet->errands.items[i].work == work) {
            return true;
        }
    }
    return false;
}

bool hl_sim_field_work(const hl_sim *sim, uint32_t index, hl_field_work *work) {
    const hl_fleet *fleet = &sim->farm.fleet;
    for (uint32_t i = 0; i < fleet->works.count; i++) {
        const hl_errand_work *planned = &fleet->works.items[i];
        if (planned->field >= 0 && is_visited(fleet, i) && index-- == 0) {
            *work = (hl_field_work){(uint32_t)planned->field, &planned->track.path,
                                    sim->farm.done_m[i]};
            return true;
        }
    }
    return false;
}

hl_tillage_settings hl_sim_tillage_settings(const hl_sim *sim) {
    return hl_scenario_tillage_settings(&sim->scenario);
}
