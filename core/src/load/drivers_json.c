/* Drivers' limits and the flow of traffic. */
#include "load/scenario_parts.h"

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
