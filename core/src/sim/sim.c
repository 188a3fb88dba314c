#include "sim/sim.h"

#include "base/hash.h"

static void lay_out(hl_sim *sim) {
    sim->state.size = sim->scratch.size = 0;
    sim->tick = HL_CARVE(&sim->state, uint32_t, 1);
    sim->ground.tick = sim->tick;
    sim->player.state = HL_CARVE(&sim->state, hl_player_state, 1);
    hl_traffic_lay_out(&sim->traffic, &sim->state, &sim->scratch);
    hl_farm_lay_out(&sim->farm, &sim->state);
    hl_trips_lay_out(&sim->trips, &sim->state);
    hl_crowd_lay_out(&sim->crowd, &sim->state);
    hl_event_log_lay_out(&sim->events, sim->crowd.count, &sim->state);
    sim->conflicts = (hl_conflicts){.settings = &sim->scenario.conflicts,
                                    .farm = &sim->farm,
                                    .traffic = &sim->traffic,
                                    .crowd = &sim->crowd};
    hl_conflicts_lay_out(&sim->conflicts, &sim->state, &sim->scratch);
}

static hl_status set_up(hl_sim *sim, const hl_site *site, hl_error *error) {
    hl_ground_init(&sim->ground, site, &sim->scenario);
    if (hl_earthworks_create(site, &sim->scenario.edits, &sim->earthworks, error)) {
        return error->status;
    }
    sim->ground.earthworks = sim->earthworks;
    if (sim->scenario.palette.count > 0 && !site->photo.rgba) {
        hl_warn(&sim->warnings, "colour has no effect, because the site has no orthophoto");
    }
    if (hl_traffic_plan(&sim->traffic, &sim->ground, &sim->scenario, &sim->warnings, error)) {
        return error->status;
    }
    sim->traffic.crowd = &sim->crowd;
    sim->traffic.events = &sim->events;
    sim->crowd.first_id = sim->traffic.car_count;
    sim->farm = (hl_farm){.ground = &sim->ground, .crowd = &sim->crowd, .events = &sim->events};
    if (hl_farm_plan(&sim->farm, &sim->scenario, &sim->warnings, error)) {
        return error->status;
    }
    sim->trips =
        (hl_trips){.scenario = &sim->scenario, .traffic = &sim->traffic, .farm = &sim->farm};
    if (hl_trips_plan(&sim->trips, error)) {
        return error->status;
    }
    if (sim->crowd.first_id + sim->crowd.count > HL_MAX_AGENTS) {
        return hl_fail(error, HL_LIMIT, "workers",
                       "with the cars, these pass the limit of 100,000 agents");
    }
    sim->player = (hl_player){&sim->scenario,
                              &sim->ground,
                              &sim->traffic,
                              &sim->crowd,
                              &sim->events,
                              hl_crowd_enrol(&sim->crowd, 1),
                              NULL};
    lay_out(sim);
    sim->state.base = HL_NEW(unsigned char, sim->state.size);
    sim->scratch.base = HL_NEW(unsigned char, sim->scratch.size);
    if (!sim->state.base || !sim->scratch.base) {
        return hl_fail_memory(error);
    }
    lay_out(sim);
    if (hl_farm_populate(&sim->farm, error)) {
        return error->status;
    }
    return hl_traffic_populate(&sim->traffic, sim->scenario.seed, error);
}

hl_status hl_sim_create(const hl_site *site, hl_scenario *scenario, hl_sim **sim, hl_error *error) {
    *sim = HL_NEW(hl_sim, 1);
    if (!*sim) {
        hl_scenario_free(scenario);
        return hl_fail_memory(error);
    }
    (*sim)->scenario = *scenario;
    *scenario = hl_scenario_defaults();
    if (set_up(*sim, site, error) != HL_OK) {
        hl_sim_destroy(*sim);
        *sim = NULL;
    } else {
        hl_trips_populate(&(*sim)->trips);
        hl_player_admit(&(*sim)->player, 0);
    }
    return error->status;
}

void hl_sim_destroy(hl_sim *sim) {
    if (sim) {
        hl_trips_free(&sim->trips);
        hl_farm_free(&sim->farm);
        hl_earthworks_destroy(sim->earthworks);
        hl_scenario_free(&sim->scenario);
        free(sim->state.base);
        free(sim->scratch.base);
        free(sim);
    }
}

hl_status hl_sim_step(hl_sim *sim, uint32_t ticks, hl_error *error) {
    if (ticks > HL_MAX_RUN_S * HL_TICKS_A_SECOND - *sim->tick) {
        return hl_fail(error, HL_LIMIT, "", "a run is limited to %d hours", HL_MAX_RUN_S / 3600);
    }
    for (; ticks > 0; ticks--) {
        if (sim->scenario.conflicts.is_on) {
            hl_conflicts_observe(&sim->conflicts, *sim->tick);
        }
        hl_traffic_find_obstacles(&sim->traffic);
        hl_traffic_change_lanes(&sim->traffic, *sim->tick);
        hl_traffic_drive(&sim->traffic);
        hl_farm_step(&sim->farm, *sim->tick);
        hl_trips_step(&sim->trips, *sim->tick);
        hl_player_step(&sim->player, *sim->tick);
        ++*sim->tick;
    }
    return HL_OK;
}

const hl_earthworks *hl_sim_earthworks(const hl_sim *sim) { return sim->earthworks; }
uint32_t hl_sim_tick(const hl_sim *sim) { return *sim->tick; }
const char *hl_sim_warnings(const hl_sim *sim) { return sim->warnings.text; }

hl_conflict_list hl_sim_conflicts(const hl_sim *sim) {
    const hl_conflict_counts *counts = sim->conflicts.counts;
    return counts ? (hl_conflict_list){sim->conflicts.log, counts->logged, counts->lost}
                  : (hl_conflict_list){0};
}

uint64_t hl_sim_hash(const hl_sim *sim) {
    uint64_t hash = 0;
    hl_hash_int(&hash, *sim->tick);
    hl_traffic_hash(&sim->traffic, &hash);
    hl_farm_hash(&sim->farm, &hash);
    hl_trips_hash(&sim->trips, &hash);
    hl_crowd_hash(&sim->crowd, &hash);
    hl_player_hash(&sim->player, &hash);
    if (sim->scenario.edits.count > 0) {
        hl_volumes moved = hl_earthworks_total(sim->earthworks).volumes;
        hl_hash_double(&hash, moved.cut_m3);
        hl_hash_double(&hash, moved.fill_m3);
    }
    return hash;
}

uint32_t hl_sim_agent_count(const hl_sim *sim) {
    return sim->crowd.first_id + sim->player.body + sim->player.state->is_present;
}

hl_agent hl_sim_agent(const hl_sim *sim, uint32_t id) {
    if (id == sim->crowd.first_id + sim->player.body) {
        return hl_player_agent(&sim->player);
    }
    if (id >= sim->crowd.first_id + sim->trips.first_body) {
        return hl_trip_agent(&sim->trips, id - sim->crowd.first_id - sim->trips.first_body);
    }
    return id < sim->crowd.first_id ? hl_traffic_agent(&sim->traffic, id)
                                    : hl_farm_agent(&sim->farm, id - sim->crowd.first_id);
}

bool hl_sim_car_detail(const hl_sim *sim, uint32_t id, hl_car_detail *detail) {
    if (id >= sim->traffic.car_count) {
        return false;
    }
    *detail = hl_traffic_detail(&sim->traffic, id);
    return true;
}
