/* What a driver sees, and how late the brake comes. */
#include "ground/sight.h"
#include "traffic/idm.h"

/* Slowing by more than this takes the brake pedal. */
#define COASTING_MPS2 0.5
/* A need to brake that grows by this much in one tick surprises even a driver who is braking. */
#define JOLT_MPS2 2.0
#define CREEPING_MPS 5.0
#define PULLING_UP_MPS2 3.0
/* With occlusion, nobody looks further than this, which bounds the cost of a line of sight. */
#define FARTHEST_LOOK_M 500.0
enum { WARY_TICKS = 3 * HL_TICKS_A_SECOND, GLANCE_TICKS = 5 };

static bool has_line_to(const hl_traffic *traffic, uint32_t id, hl_vec2 target, double height_m) {
    double eye_m = hl_model_of_car(traffic, id)->is_truck ? HL_TRUCK_EYE_M : HL_CAR_EYE_M;
    return hl_sight_is_clear(traffic->ground, hl_traffic_centre(traffic, id), eye_m, target,
                             height_m);
}

static bool is_in_range(const hl_drivers *drivers, double gap_m) {
    return gap_m <= drivers->sight_m && !(drivers->occlusion && gap_m > FARTHEST_LOOK_M);
}

bool hl_driver_sees(const hl_traffic *traffic, uint32_t id, const hl_obstacle *obstacle,
                    double gap_m, bool is_over_seam) {
    bool is_worker = traffic->crowd->bodies[obstacle->body].kind == HL_WORKER;
    return is_in_range(traffic->drivers, gap_m) &&
           (!traffic->drivers->occlusion || is_over_seam ||
            has_line_to(traffic, id, obstacle->box.centre,
                        is_worker ? HL_WORKER_HEIGHT_M : HL_TRACTOR_HEIGHT_M));
}

void hl_lane_ignore_unseen(const hl_traffic *traffic, hl_lane *lane) {
    for (uint32_t row = 0; row < *lane->count; row++) {
        uint32_t id = hl_lane_car(lane, row);
        bool *is_hidden = &traffic->minds[id].is_leader_hidden[lane->index % 2];
        bool is_near = is_in_range(traffic->drivers, lane->room_m[row]);
        if (!traffic->drivers->occlusion || !is_near || row + 1 == *lane->count) {
            *is_hidden = !is_near;
        } else if ((*traffic->ground->tick + id) % GLANCE_TICKS == 0) {
            uint32_t leader = hl_lane_car(lane, row + 1);
            *is_hidden = !has_line_to(traffic, id, hl_traffic_centre(traffic, leader),
                                      hl_model_of_car(traffic, leader)->height_m);
        }
        if (*is_hidden) {
            lane->columns[HL_ACCEL][row] =
                hl_idm(lane, row, INFINITY, 0, traffic->settings->exponent);
        }
    }
}

static double react(hl_mind *mind, double wanted, double speed_mps, uint32_t tick,
                    uint32_t reaction_ticks) {
    bool must_brake = wanted < -COASTING_MPS2;
    bool is_wary = tick < mind->wary_until || speed_mps < CREEPING_MPS;
    /* The tick on which a driver reacts brings no new surprise, or the brake might never come. */
    bool is_free = mind->reacts_at == 0 || tick > mind->reacts_at;
    if (must_brake && is_free && (!is_wary || wanted < mind->wanted_mps2 - JOLT_MPS2)) {
        mind->reacts_at = tick + reaction_ticks;
    }
    mind->wanted_mps2 = wanted;
    if (must_brake) {
        mind->wary_until = tick + WARY_TICKS;
    }
    if (tick >= mind->reacts_at) {
        mind->held_mps2 = hl_min(wanted, 0);
        return wanted;
    }
    return hl_max(wanted, mind->held_mps2);
}

void hl_traffic_react(hl_traffic *traffic) {
    uint32_t tick = *traffic->ground->tick;
    uint32_t reaction_ticks = (uint32_t)(traffic->drivers->reaction_s * HL_TICKS_A_SECOND + 0.5);
    for (uint32_t id = 0; id < traffic->car_count; id++) {
        const hl_car *car = &traffic->cars[id];
        hl_mind *mind = &traffic->minds[id];
        double accel = react(mind, hl_car_value(traffic, car, HL_ACCEL),
                             hl_car_value(traffic, car, HL_SPEED), tick, reaction_ticks);
        if (mind->is_crashed) {
            accel = hl_min(accel, -PULLING_UP_MPS2);
            mind->stood_ticks += hl_car_value(traffic, car, HL_SPEED) == 0;
            mind->is_crashed =
                mind->stood_ticks <= traffic->drivers->crash_stop_s * HL_TICKS_A_SECOND;
        }
        hl_lane *lanes = traffic->lanes[car->side];
        lanes[car->lane].columns[HL_ACCEL][hl_car_row(car, car->lane)] = accel;
        lanes[car->from_lane].columns[HL_ACCEL][hl_car_row(car, car->from_lane)] = accel;
    }
}

bool hl_driver_can_steer(const hl_traffic *traffic, uint32_t id) {
    const hl_mind *mind = traffic->drivers->can_collide ? &traffic->minds[id] : NULL;
    return !mind || (!mind->is_crashed && *traffic->ground->tick >= mind->reacts_at);
}
