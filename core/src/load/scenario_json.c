#include "load/scenario_parts.h"
#include "sim/sim.h"

int32_t hl_read_count(const hl_json *at, int32_t fallback) {
    if (cJSON_IsNumber(at->value) && at->value->valuedouble > HL_MAX_AGENTS) {
        hl_json_fail(at, HL_LIMIT, "%.10g " HL_TOO_MANY_AGENTS, at->value->valuedouble);
    }
    return (int32_t)hl_json_as_whole(at, fallback, 0, HL_MAX_AGENTS);
}

static void read_scenario(hl_scenario *scenario, const hl_json *root, const hl_site *site) {
    hl_json_check_format(root);
    hl_json_text(root, "site", "");
    hl_json_text(root, "name", "");
    hl_json_text(root, "note", "");
    hl_json seed = hl_json_member(root, "seed");
    scenario->seed = (uint32_t)hl_json_as_whole(&seed, scenario->seed, 0, UINT32_MAX);
    hl_read_farm(scenario, root, site);
    hl_read_traffic(&scenario->traffic, root, site);
    hl_read_drivers(scenario, root);
    hl_read_driving(scenario, root);
    hl_read_trips(&scenario->trips, root, site);
    hl_read_profiles(scenario, root);
    hl_read_weather(scenario, root);
    hl_read_objects(scenario, root);
    hl_read_edits(&scenario->edits, root);
    hl_read_conflicts(&scenario->conflicts, root);
    hl_read_colour(scenario, root);
}

/* Only a share that was asked for: the default one is silently without effect. */
static void warn_of_no_trucks(const hl_json *root, const hl_site *site, hl_sim *sim) {
    hl_json flow = hl_json_member(root, "flow");
    hl_json highway = hl_json_member(root, "highway");
    bool is_missed = sim->scenario.traffic.truck_share > 0 && sim->traffic.car_count > 0 &&
                     (hl_json_member(&flow, "truck_share").value ||
                      hl_json_member(&highway, "truck_share").value);
    for (uint32_t i = 0; i < site->car_models.count; i++) {
        is_missed = is_missed && !site->car_models.items[i].is_truck;
    }
    if (is_missed) {
        hl_warn(&sim->warnings,
                "There are no trucks, because the site has no model of one: add them on the map's "
                "Safety tab, or copy examples/acre/npc_cars.json into the site's folder.");
    }
}

hl_status hl_sim_load(const hl_site *site, hl_text text, hl_sim **sim, hl_error *error) {
    hl_json_file file = {"scenario", error, NULL};
    hl_json root = hl_json_open(&file, text);
    hl_scenario scenario = hl_scenario_defaults();
    read_scenario(&scenario, &root, site);
    *sim = NULL;
    if (hl_json_ok(&root) && hl_sim_create(site, &scenario, sim, error) == HL_OK) {
        warn_of_no_trucks(&root, site, *sim);
        hl_json_warn_unread(&root, &(*sim)->warnings);
    }
    hl_scenario_free(&scenario);
    hl_json_close(&file);
    return error->status;
}
