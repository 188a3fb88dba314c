#include "headland/scenario.h"

#include "base/memory.h"
#include "base/numeric.h"

hl_scenario hl_scenario_defaults(void) {
    hl_scenario scenario = {
        .seed = 1,
        .traffic =
            {
                .count = -1,
                .car = {26.8, 1.5, 2, 1, 2},
                .truck = {25, 1.7, 2, 0.6, 2},
                .truck_share = 0.15,
                .speed_spread = 0.15,
                .exponent = 4,
                .lane_changes = true,
                .politeness = 0.2,
                .safe_braking_mps2 = 4,
                .change_threshold_mps2 = 0.2,
                .keep_right_bias_mps2 = 0.3,
                .change_pause_s = 5,
                .change_time_s = 4,
            },
        .drivers = {.sight_m = INFINITY, .corn_height_m = 2.5, .crash_stop_s = 30},
        .farm = {.tractors = 2,
                 .pickups = 2,
                 .staff_cars = -1,
                 .walkers = -1,
                 .scouts = -1,
                 .implement_width_m = 3,
                 .passes = 5},
        .tractor = {11, 2.5, 1.5, 6, 20},
        .conflicts = {false, 3, 3, 2, 150},
        .profile_count = HL_PROFILE_COUNT,
    };
    for (int id = 0; id < HL_PROFILE_COUNT; id++) {
        scenario.profiles[id] = hl_profile_defaults(id);
    }
    return scenario;
}

const char *hl_scenario_profile_name(const hl_scenario *scenario, uint32_t profile) {
    if (profile < HL_PROFILE_COUNT) {
        return hl_profile_name(profile);
    }
    return profile < scenario->profile_count
               ? scenario->own_profile_names[profile - HL_PROFILE_COUNT]
               : "custom";
}

static int8_t steps_of(double control, double low) {
    double steps = hl_clamp(isnan(control) ? 0 : control, low, 1) * HL_CONTROL_STEPS;
    return (int8_t)(steps + (steps < 0 ? -0.5 : 0.5));
}

bool hl_commands_add(hl_commands *commands, uint32_t tick, double throttle, double steer,
                     double brake) {
    hl_command next = {tick, steps_of(throttle, -1), steps_of(steer, -1), steps_of(brake, 0)};
    hl_command last = commands->count > 0 ? commands->items[commands->count - 1] : (hl_command){0};
    return (next.throttle == last.throttle && next.steer == last.steer &&
            next.brake == last.brake) ||
           HL_PUSH(*commands, next);
}

hl_trip_settings hl_trip_defaults(void) {
    return (hl_trip_settings){.pause_ticks = 10 * HL_TICKS_A_SECOND,
                              .speed_mps = 6.7,
                              .gap_s = 8,
                              .wait_back_m = 2,
                              .keeps_lane = true};
}

void hl_trip_list_free(hl_trip_list *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        free(list->items[i].points);
    }
    free(list->items);
    *list = (hl_trip_list){0};
}

void hl_scenario_free(hl_scenario *scenario) {
    hl_trip_list_free(&scenario->trips);
    free(scenario->commands.items);
    free(scenario->objects.items);
    hl_shapes_free(&scenario->objects.shapes);
    hl_edits_free(&scenario->edits);
    free(scenario->traffic.placed);
    free(scenario->farm.is_chosen);
    hl_beats_free(&scenario->farm.beats);
    *scenario = hl_scenario_defaults();
}
