/* The weather, as less grip and more careful drivers. */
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
    /* hl_grip_mps2 multiplies in another order, which would change the state hash. */
    double grip_mps2 = HL_BASE_GRIP * HL_GRAVITY_MPS2 * weathered(1, weather);
    plan_within(&traffic->car, grip_mps2);
    plan_within(&traffic->truck, grip_mps2);
    traffic->safe_braking_mps2 = hl_min(traffic->safe_braking_mps2, PLANNED_SHARE * grip_mps2);
}
