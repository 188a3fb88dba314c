/* The tractor, the player and their commands. */
#include "load/scenario_parts.h"

#define FASTEST_MPS 40

uint32_t hl_read_tick(const hl_json *at, uint32_t fallback) {
    double time_s = hl_json_as_number(at, 0, 0, HL_MAX_RUN_S);
    return at->value ? (uint32_t)floor(time_s * HL_TICKS_A_SECOND + 0.5) : fallback;
}

static void read_tractor(hl_tractor_settings *tractor, const hl_json *root) {
    hl_json object = hl_json_member(root, "tractor");
    HL_READ_SETTING(&object, tractor, top_speed_mps, 0.1, FASTEST_MPS);
    HL_READ_SETTING(&object, tractor, tilling_speed_mps, 0.1, 10);
    HL_READ_SETTING(&object, tractor, accel_mps2, 0.05, 10);
    HL_READ_SETTING(&object, tractor, turning_radius_m, 2, 30);
    HL_READ_SETTING(&object, tractor, rollover_deg, 1, 89);
}

hl_player_start hl_read_player(const hl_json *player, bool fallback) {
    if (!cJSON_IsObject(player->value)) {
        return (hl_player_start){.is_wanted = hl_json_as_bool(player, fallback)};
    }
    hl_json from = hl_json_member(player, "from_s");
    hl_player_start start = {.is_wanted = true, .from_tick = hl_read_tick(&from, 0)};
    start.has_point = hl_json_member(player, "x_m").value || hl_json_member(player, "y_m").value;
    if (start.has_point) {
        start.point = hl_read_position(player);
    }
    hl_json yaw = hl_json_member(player, "yaw_deg");
    start.has_heading = yaw.value || start.has_point;
    start.heading = hl_heading_of(hl_json_as_number(&yaw, 0, -360, 360));
    start.speed_mps = hl_json_number(player, "speed_mps", 0, -FASTEST_MPS, FASTEST_MPS);
    start.takes_bridges = hl_json_bool(player, "bridges", false);
    return start;
}

static void read_commands(hl_commands *commands, const hl_json *list) {
    uint32_t latest = 0;
    HL_JSON_EACH(item, list) {
        hl_json time = hl_json_required(&item, "t_s", "2.5");
        uint32_t tick = hl_read_tick(&time, 0);
        if (tick < latest) {
            hl_json_fail(&time, HL_INVALID,
                         "is earlier than the command before it; list them in order of time");
        }
        latest = tick;
        double throttle = hl_json_number(&item, "throttle", 0, -1, 1);
        double steer = hl_json_number(&item, "steer", 0, -1, 1);
        double brake = hl_json_number(&item, "brake", 0, 0, 1);
        hl_json_allocated(&item, hl_commands_add(commands, tick, throttle, steer, brake));
    }
}

void hl_read_drive(hl_scenario *scenario, const hl_json *root) {
    hl_json commands = hl_json_member(root, "commands");
    read_commands(&scenario->commands, &commands);
    hl_json player = hl_json_member(root, "player");
    scenario->player = hl_read_player(&player, hl_json_count(&commands) > 0);
}

void hl_read_driving(hl_scenario *scenario, const hl_json *root) {
    read_tractor(&scenario->tractor, root);
    hl_read_drive(scenario, root);
}
