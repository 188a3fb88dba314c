/* Drivers' limits, the weather and the flow of traffic. */
#include "load/scenario_parts.h"

enum { DRY, WET, ICY, WEATHERS };
#define WET_SHARE 0.6
/* Drivers know the weather, and plan to use no more than this share of the grip. */
#define PLANNED_SHARE 0.5

static int32_t read_weather(const hl_json *root) {
    static const char *const names[WEATHERS] = {"dry", "wet", "icy"};
    hl_json weather = hl_json_member(root, "weather");
    return hl_json_as_choice(&weather, names, WEATHERS, DRY);
}

static double weathered(double friction, int32_t weather) {
    return weather == WET ? friction * WET_SHARE
                          : hl_min(friction, hl_profile_defaults(HL_PROFILE_ICE).forward_friction);
}

static void plan_within(hl_driver *driver, double grip_mps2) {
    driver->braking_mps2 = hl_min(driver->braking_mps2, PLANNED_SHARE * grip_mps2);
    driver->accel_mps2 = hl_min(driver->accel_mps2, grip_mps2);
}

void hl_read_weather(hl_scenario *scenario, const hl_json *root) {
    int32_t weather = read_weather(root);
    if (weather == DRY) {
        return;
    }
    for (uint32_t i = 0; i < scenario->profile_count; i++) {
        hl_profile *profile = &scenario->profiles[i];
        profile->forward_friction = weathered(profile->forward_friction, weather);
        profile->lateral_friction = weathered(profile->lateral_friction, weather);
    }
    hl_traffic_settings *traffic = &scenario->traffic;
    double grip_mps2 = HL_BASE_GRIP * HL_GRAVITY_MPS2 * weathered(1, weather);
    plan_within(&traffic->car, grip_mps2);
    plan_within(&traffic->truck, grip_mps2);
    traffic->safe_braking_mps2 = hl_min(traffic->safe_braking_mps2, PLANNED_SHARE * grip_mps2);
}

static void read_flow(hl_traffic_settings *traffic, const hl_json *flow) {
    if (!flow->value) {
        return;
    }
    HL_READ_SETTING(flow, traffic, truck_share, 0, 1);
    hl_json rate = hl_json_required(flow, "vehicles_per_hour", "600");
    traffic->vehicles_per_hour = hl_json_as_number(&rate, 0, 0, 100000);
    traffic->has_flow = true;
    if (traffic->placed) {
        hl_json_fail(flow, HL_INVALID, "cannot be used with highway.cars; remove one of them");
    }
}

void hl_read_drivers(hl_scenario *scenario, const hl_json *root) {
    hl_drivers *settings = &scenario->drivers;
    hl_json drivers = hl_json_member(root, "drivers");
    HL_READ_SETTING(&drivers, settings, reaction_s, 0, 10);
    HL_READ_SETTING(&drivers, settings, sight_m, 1, 10000);
    HL_READ_SETTING(&drivers, settings, corn_height_m, 0, 6);
    HL_READ_SETTING(&drivers, settings, crash_stop_s, 0, HL_MAX_RUN_S);
    /* Whoever gives the corn a height means it to hide things. */
    bool has_corn = hl_json_member(&drivers, "corn_height_m").value != NULL;
    settings->occlusion = hl_json_bool(&drivers, "occlusion", has_corn);

    hl_json flow = hl_json_member(root, "flow");
    read_flow(&scenario->traffic, &flow);
    settings->can_collide = drivers.value || flow.value || hl_json_member(root, "weather").value ||
                            hl_json_member(root, "trips").value;
}
