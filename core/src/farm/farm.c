#include "farm/farm.h"

#include "farm/beats.h"
#include "farm/vehicles.h"
#include "farm/workers.h"

hl_status hl_farm_plan(hl_farm *farm, const hl_scenario *scenario, hl_warnings *warnings,
                       hl_error *error) {
    if (!hl_fleet_plan(&farm->fleet, farm->ground->site, scenario, warnings) ||
        !hl_plan_beats(&farm->fleet, &farm->beats, warnings)) {
        return hl_fail_memory(error);
    }
    hl_crowd_enrol(farm->crowd, hl_farm_bodies(farm));
    return HL_OK;
}

void hl_farm_lay_out(hl_farm *farm, hl_block *state) {
    farm->vehicles = HL_CARVE(state, hl_vehicle, farm->fleet.vehicles.count);
    farm->workers = HL_CARVE(state, hl_worker, farm->beats.count);
    farm->lot.count = HL_CARVE(state, uint32_t, 1);
    farm->lot.vehicles = HL_CARVE(state, uint32_t, farm->fleet.vehicles.count);
    farm->tickets = HL_CARVE(state, uint32_t, 1);
    farm->done_m = HL_CARVE(state, double, farm->fleet.works.count);
}

hl_status hl_farm_populate(hl_farm *farm, hl_error *error) {
    for (uint32_t i = 0; i < farm->fleet.vehicles.count; i++) {
        hl_vehicle_start(farm, i);
    }
    for (uint32_t i = 0; i < farm->beats.count; i++) {
        if (!hl_worker_start(farm, i)) {
            return hl_fail(error, HL_LIMIT, "workers",
                           "there is no free ground near the beat of worker %u; ask for fewer, or "
                           "move the beat off buildings, water and the highway",
                           i + 1);
        }
    }
    return HL_OK;
}

void hl_farm_free(hl_farm *farm) {
    hl_fleet_free(&farm->fleet);
    hl_beats_free(&farm->beats);
}

void hl_farm_step(hl_farm *farm, uint32_t tick) {
    const hl_fleet *fleet = &farm->fleet;
    for (uint32_t i = 0; i < fleet->vehicles.count; i++) {
        if (tick >= farm->vehicles[i].wake_tick) {
            hl_vehicle_step(farm, i, tick);
        }
    }
    for (uint32_t i = 0; i < farm->beats.count; i++) {
        hl_worker_step(farm, i, tick);
    }
}

void hl_farm_hash(const hl_farm *farm, uint64_t *hash) {
    for (uint32_t i = 0; i < farm->fleet.vehicles.count; i++) {
        const hl_vehicle *vehicle = &farm->vehicles[i];
        const double values[] = {vehicle->at_m,   vehicle->odometer_m, vehicle->job,
                                 vehicle->errand, vehicle->ticket,     vehicle->granted,
                                 vehicle->trips,  vehicle->wake_tick};
        hl_hash_doubles(hash, values, sizeof values / sizeof *values);
        hl_hash_int(hash, (int64_t)vehicle->random.state);
    }
    for (uint32_t i = 0; i < farm->beats.count; i++) {
        const hl_worker *worker = &farm->workers[i];
        const double values[] = {worker->odometer_m, worker->activity, worker->goal,
                                 worker->until_tick};
        hl_hash_doubles(hash, values, sizeof values / sizeof *values);
        hl_hash_int(hash, (int64_t)worker->random.state);
    }
    for (uint32_t i = 0; i < *farm->lot.count; i++) {
        hl_hash_int(hash, farm->lot.vehicles[i]);
    }
}

hl_agent hl_farm_agent(const hl_farm *farm, uint32_t body) {
    uint32_t vehicles = farm->fleet.vehicles.count;
    return body < vehicles ? hl_vehicle_agent(farm, body) : hl_worker_agent(farm, body - vehicles);
}

hl_agent hl_body_agent(const hl_farm *farm, uint32_t index, hl_vec2 wheels) {
    enum { PAINT_FAMILY = 4 };
    const hl_body *body = &farm->crowd->bodies[index];
    hl_random random = hl_random_stream(farm->fleet.scenario->seed, PAINT_FAMILY, 0);
    hl_agent agent = {
        .id = farm->crowd->first_id + index,
        .kind = body->kind,
        .model = -1,
        /* In sequence, so that no two neighbours take the same colour from a palette. */
        .paint = (hl_random_below(&random, 32768) + index) % 65536,
        .speed_mps = body->speed_mps,
        .length_m = 2 * body->box.half.x,
        .width_m = 2 * body->box.half.y,
    };
    hl_ground_place(farm->ground, body->box.centre, body->box.heading, wheels, &agent);
    return agent;
}
