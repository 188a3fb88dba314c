/* A run's calls for sight and delay. */
#include "ground/cab.h"
#include "ground/sight.h"
#include "sim/sim.h"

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

static double height_of(const hl_sim *sim, const hl_agent *agent) {
    if (agent->model >= 0) {
        return sim->ground.site->car_models.items[(uint32_t)agent->model].height_m;
    }
    return agent->kind == HL_WORKER ? HL_WORKER_HEIGHT_M : HL_TRACTOR_HEIGHT_M;
}

bool hl_sim_sees(const hl_sim *sim, uint32_t id, uint32_t other) {
    hl_agent self = hl_sim_agent(sim, id);
    hl_agent target = hl_sim_agent(sim, other);
    hl_vec2 from = {self.x_m, self.y_m};
    double eye_m = self.kind == HL_TRUCK ? HL_TRUCK_EYE_M : HL_CAR_EYE_M;
    if (self.kind == HL_TRACTOR || self.kind == HL_PLAYER) {
        from = hl_cab_of(&sim->crowd.bodies[id - sim->crowd.first_id].box);
        eye_m = HL_TRACTOR_HEIGHT_M;
    } else if (self.kind == HL_WORKER) {
        eye_m = HL_WORKER_HEIGHT_M;
    }
    return hl_can_see(&sim->ground, &sim->scenario.drivers, from, eye_m,
                      (hl_vec2){target.x_m, target.y_m}, height_of(sim, &target));
}
