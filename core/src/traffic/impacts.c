/* Collisions. Nothing is pushed: a car is held at what it hit, pulls up, stands and drives on. */
#include "traffic/idm.h"

/* A slower touch is a nudge in a queue. */
#define LEAST_CLOSING_MPS 0.5
/* Touches by one pair within this time of each other are one impact. */
enum { SAME_IMPACT_TICKS = 2 * HL_TICKS_A_SECOND };

static void crash(hl_mind *mind) {
    mind->is_crashed = true;
    mind->stood_ticks = 0;
}

static void collide(const hl_traffic *traffic, uint32_t id, uint32_t other, double closing_mps) {
    hl_mind *mind = &traffic->minds[id];
    uint32_t tick = *traffic->ground->tick;
    bool is_same = mind->touched == other && tick < mind->touching_until;
    if (!is_same && closing_mps < LEAST_CLOSING_MPS) {
        return;
    }
    mind->touched = other;
    mind->touching_until = tick + SAME_IMPACT_TICKS;
    if (is_same) {
        return;
    }
    crash(mind);
    if (other < traffic->car_count) {
        crash(&traffic->minds[other]);
    }
    hl_agent car = hl_traffic_agent(traffic, id);
    hl_event *event =
        hl_event_log_add(traffic->events, tick + 1, HL_COLLISION, &car, (int32_t)other);
    if (event) {
        event->closing_mps = closing_mps;
    }
}

/* A car is held a little short, so this is the speed left at the true touch. */
static double closing_after(double closing_mps, double accel_mps2, double gap_m) {
    return sqrt(hl_max(0, closing_mps * closing_mps + 2 * accel_mps2 * hl_max(gap_m, 0)));
}

/* Along and across the car's travel. */
static hl_vec2 velocity_past(const hl_traffic *traffic, uint32_t id, uint32_t body_index) {
    const hl_car *car = &traffic->cars[id];
    const hl_body *body = &traffic->crowd->bodies[body_index];
    hl_vec2 along = hl_traffic_tangent(traffic, car->side, hl_car_value(traffic, car, HL_AT));
    return (hl_vec2){hl_car_value(traffic, car, HL_SPEED) -
                         body->speed_mps * hl_dot(along, body->box.heading),
                     body->speed_mps * hl_cross(along, body->box.heading)};
}

void hl_lane_find_impacts(const hl_traffic *traffic, const hl_lane *lane) {
    const double *speed = lane->columns[HL_SPEED];
    const double *accel = lane->columns[HL_ACCEL];
    for (uint32_t row = 0; row < *lane->count; row++) {
        double step_m = speed[row] * HL_TICK_S + HL_CONTACT_M;
        if (speed[row] == 0 || lane->room_m[row] >= step_m) {
            continue;
        }
        uint32_t id = hl_lane_car(lane, row);
        uint32_t ahead = (row + 1) % *lane->count;
        double gap_m = hl_lane_gap_m(lane, row);
        if (gap_m - HL_CRASH_GAP_M < step_m && speed[row] > speed[ahead]) {
            double relative = accel[row] - (speed[ahead] > 0 ? accel[ahead] : 0);
            collide(traffic, id, hl_lane_car(lane, ahead),
                    closing_after(speed[row] - speed[ahead], relative, gap_m));
        }
        const hl_obstacle *obstacle = hl_lane_obstacle_met(traffic, lane, row, &gap_m);
        if (obstacle) {
            hl_vec2 closing = velocity_past(traffic, id, obstacle->body);
            closing.x = closing_after(closing.x, accel[row], gap_m);
            collide(traffic, id, traffic->crowd->first_id + obstacle->body,
                    closing.x > 0 ? hl_length(closing) : 0);
        }
    }
}

void hl_traffic_run_into(const hl_traffic *traffic, uint32_t body, const hl_box *box) {
    const hl_body *mover = &traffic->crowd->bodies[body];
    if (!traffic->drivers->can_collide || mover->passes_highway) {
        return;
    }
    int32_t id = hl_traffic_overlap(traffic, box, mover->layer, -1);
    if (id >= 0) {
        collide(traffic, (uint32_t)id, traffic->crowd->first_id + body,
                hl_length(velocity_past(traffic, (uint32_t)id, body)));
    }
}
