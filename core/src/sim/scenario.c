#include "headland/scenario.h"

#include <stdlib.h>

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
        .tractor = {11, 2.5, 1.5, 6, 20},
    };
    for (int id = 0; id < HL_PROFILE_COUNT; id++) {
        scenario.profiles[id] = hl_profile_defaults(id);
    }
    return scenario;
}

void hl_scenario_free(hl_scenario *scenario) {
    free(scenario->traffic.placed);
    *scenario = hl_scenario_defaults();
}
