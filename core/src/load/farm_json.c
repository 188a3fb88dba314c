/* A scenario's farm vehicles, workers and tillage. */
#include <string.h>

#include "load/scenario_parts.h"
#include "load/site_parts.h"

/* Reads true, false or a total; 1 is how a typed link says true. -1 stands for the default. */
static int32_t read_total(const hl_json *at) {
    if (cJSON_IsNumber(at->value)) {
        int32_t total = hl_read_count(at, 0);
        return total == 1 ? -1 : total;
    }
    return cJSON_IsObject(at->value) || hl_json_as_bool(at, true) ? -1 : 0;
}

static int32_t read_share(const hl_json *group, const char *key, int32_t fallback) {
    if (!cJSON_IsObject(group->value)) {
        return fallback;
    }
    hl_json count = hl_json_member(group, key);
    return hl_read_count(&count, fallback);
}

static void read_vehicles(hl_scenario *scenario, const hl_json *root) {
    hl_farm_settings *farm = &scenario->farm;
    hl_json vehicles = hl_json_member(root, "vehicles");
    int32_t total = read_total(&vehicles);
    farm->tractors = (uint32_t)read_share(&vehicles, "tractors",
                                          total < 0 ? (int32_t)farm->tractors : (total + 1) / 2);
    farm->pickups =
        (uint32_t)read_share(&vehicles, "pickups", total < 0 ? (int32_t)farm->pickups : total / 2);
    farm->staff_cars = read_share(&vehicles, "staff_cars", total == 0 ? 0 : -1);
    if (farm->tractors + farm->pickups > HL_MAX_FARM_VEHICLES) {
        hl_json_fail(&vehicles, HL_LIMIT, "%u passes the limit of %d tractors and pickups",
                     farm->tractors + farm->pickups, HL_MAX_FARM_VEHICLES);
    }
    if (total == 0) {
        scenario->traffic.count = 0;
    }
}

static void read_workers(hl_farm_settings *farm, const hl_json *root) {
    hl_json workers = hl_json_member(root, "workers");
    int32_t total = read_total(&workers);
    farm->walkers = read_share(&workers, "walkers", total < 0 ? -1 : (total + 1) / 2);
    farm->scouts = read_share(&workers, "scouts", total < 0 ? -1 : total / 2);
    if (cJSON_IsObject(workers.value)) {
        hl_json beats = hl_json_member(&workers, "beats");
        hl_read_beats(&beats, &farm->beats);
    }
    if (farm->walkers + farm->scouts > HL_MAX_AGENTS || farm->beats.count > HL_MAX_AGENTS) {
        hl_json_fail(&workers, HL_LIMIT, HL_TOO_MANY_AGENTS);
    }
}

static void choose_field(bool *is_chosen, const hl_json *item, const hl_site *site) {
    char id[HL_NAME_SIZE] = "";
    hl_json_as_name(item, id, sizeof id);
    bool is_known = false;
    for (uint32_t i = 0; i < site->layers[HL_LAYER_FIELDS].count; i++) {
        if (strcmp(site->fields[i].id, id) == 0) {
            is_chosen[i] = is_known = true;
        }
    }
    if (!is_known) {
        hl_json_fail(item, HL_INVALID, "the site has no field with the id \"%s\"", id);
    }
}

static void read_tillage(hl_farm_settings *farm, const hl_json *root, const hl_site *site) {
    hl_json tillage = hl_json_member(root, "tillage");
    bool has_width = hl_json_member(&tillage, "implement_width_m").value != NULL;
    HL_READ_SETTING(&tillage, farm, implement_width_m, 1, 40);
    farm->passes =
        (uint32_t)hl_json_int(&tillage, "passes", has_width ? 0 : (int32_t)farm->passes, 0, 1000);
    farm->tills_unknown_crop = hl_json_bool(&tillage, "unknown_crop", false);
    hl_json fields = hl_json_member(&tillage, "fields");
    if (fields.value) {
        farm->is_chosen = HL_NEW(bool, site->layers[HL_LAYER_FIELDS].count);
        if (hl_json_allocated(&fields, farm->is_chosen != NULL)) {
            HL_JSON_EACH(item, &fields) { choose_field(farm->is_chosen, &item, site); }
        }
    }
}

void hl_read_farm(hl_scenario *scenario, const hl_json *root, const hl_site *site) {
    read_vehicles(scenario, root);
    read_workers(&scenario->farm, root);
    read_tillage(&scenario->farm, root, site);
}
