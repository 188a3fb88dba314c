#include "headland/sight.h"

#include "exports.h"

EXPORT(double, sim_delay, const hl_sim *sim) { return hl_sim_delay_s(sim); }
EXPORT(double, sim_corn_height, const hl_sim *sim) { return hl_sim_corn_height_m(sim); }

EXPORT(void, sim_sight_outline, const hl_sim *sim, double x, double y, double eye_m,
       double target_m, double range_m, double corn_height_m, uint32_t count, hl_vec2 *outline) {
    hl_viewpoint view = {{x, y}, eye_m, target_m, range_m, corn_height_m};
    for (uint32_t i = 0; i < count; i++) {
        outline[i] = hl_sim_sight_edge(sim, &view, 360.0 * i / count);
    }
}

EXPORT(const double *, sim_sight_approach, const hl_sim *sim, double x, double y, double eye_m,
       double target_m, double range_m, double corn_height_m, int32_t direction) {
    hl_viewpoint view = {{x, y}, eye_m, target_m, range_m, corn_height_m};
    hl_approach approach = hl_sim_sight_approach(sim, &view, direction);
    return results_from(&approach, sizeof approach);
}

EXPORT(bool, sim_sees, const hl_sim *sim, uint32_t id, uint32_t other) {
    return hl_sim_sees(sim, id, other);
}
