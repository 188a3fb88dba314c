/* Who is where: the public queries over every agent's box. */
#include "sim/sim.h"

/* So that a neighbour whose nose is level is not ahead, however the sums round. */
#define HAIR_M 1e-6

static int32_t overlap_on(const hl_sim *sim, const hl_box *box, hl_filter filter, int32_t ignored,
                          bool skips_cars) {
    int32_t car = skips_cars ? -1 : hl_traffic_overlap(&sim->traffic, box, filter.layer, ignored);
    int32_t first_id = (int32_t)sim->crowd.first_id;
    filter.self = ignored >= first_id ? ignored - first_id : -1;
    int32_t body = car < 0 ? hl_crowd_overlap(&sim->crowd, box, filter) : -1;
    return body < 0 ? car : first_id + body;
}

int32_t hl_sim_overlap(const hl_sim *sim, const hl_box *box, int32_t ignored, bool skips_workers) {
    return overlap_on(sim, box, (hl_filter){-1, HL_ANY_LAYER, skips_workers}, ignored, false);
}

int32_t hl_sim_corridor(const hl_sim *sim, uint32_t id, double length_m, double width_m,
                        bool skips_workers) {
    hl_agent agent = hl_sim_agent(sim, id);
    hl_vec2 heading = hl_heading_of(agent.yaw_deg);
    hl_vec2 centre = {agent.x_m, agent.y_m};
    hl_box corridor = {hl_advance(centre, heading, (agent.length_m + length_m) / 2 + HAIR_M),
                       heading,
                       {length_m / 2, width_m / 2}};
    hl_filter filter = {-1, (int16_t)agent.layer, skips_workers};
    bool skips_cars = false;
    if (id >= sim->crowd.first_id) {
        const hl_body *body = &sim->crowd.bodies[id - sim->crowd.first_id];
        filter.layer = body->layer;
        skips_cars = body->passes_highway;
    }
    return overlap_on(sim, &corridor, filter, (int32_t)id, skips_cars);
}
