/* A run's calls for sight and delay. */
#include "sim/sim.h"
#include "site/sight.h"

hl_vec2 hl_sim_sight_edge(const hl_sim *sim, const hl_viewpoint *view, double yaw_deg) {
    return hl_sight_edge(&sim->ground, view, hl_heading_of(yaw_deg));
}

hl_approach hl_sim_sight_approach(const hl_sim *sim, const hl_viewpoint *view, int32_t direction) {
    return hl_sight_approach(&sim->ground, view, direction);
}

double hl_sim_corn_height_m(const hl_sim *sim) { return sim->ground.corn_height_m; }

double hl_sim_delay_s(const hl_sim *sim) {
    const hl_traffic *traffic = &sim->traffic;
    double delay_s = 0;
    for (uint32_t id = 0; id < traffic->car_count; id++) {
        const hl_car *car = &traffic->cars[id];
        delay_s +=
            *sim->tick * HL_TICK_S - hl_car_odometer_m(traffic, car) / car->desired_speed_mps;
    }
    return delay_s;
}
