/* What a trip's driver heeds: cars on their way to a gate, and anyone in the rig's path. */
#include "farm/workers.h"
#include "ground/cab.h"
#include "trips/trips.h"

#define SPARE_M 6.0
#define BODY_MARGIN_M 0.15
#define AT_GATE_M 0.05
/* A rig that appears in a lane leaves the car behind time to brake gently, and asks no more. */
#define APPEARING_GAP_S 4.0
#define START_MARGIN_M 1.0

static hl_filter others(const hl_trips *trips, uint32_t index) {
    return (hl_filter){(int32_t)(trips->first_body + index), HL_ANY_LAYER, false};
}

static int32_t body_in(const hl_trips *trips, uint32_t index, hl_box box) {
    int32_t body = hl_crowd_overlap(trips->farm->crowd, &box, others(trips, index));
    return body < 0 ? -1 : (int32_t)trips->farm->crowd->first_id + body;
}

static int32_t car_in(const hl_trips *trips, uint32_t index, hl_box box) {
    int32_t car = hl_traffic_overlap(trips->traffic, &box, HL_ANY_LAYER, -1);
    return car >= 0 && hl_course_passes_highway(&trips->courses[index], trips->traffic->site, &box)
               ? -1
               : car;
}

int32_t hl_trip_overlap(const hl_trips *trips, uint32_t index, const hl_box *box) {
    int32_t body = body_in(trips, index, *box);
    return body >= 0 ? body : car_in(trips, index, *box);
}

static bool can_see(const hl_trips *trips, const hl_box *rig, uint32_t car) {
    const hl_traffic *traffic = trips->traffic;
    return hl_can_see(traffic->ground, traffic->drivers, hl_cab_of(rig), HL_TRACTOR_HEIGHT_M,
                      hl_traffic_centre(traffic, car), hl_model_of_car(traffic, car)->height_m);
}

/* The car that would be at the gate soonest, if that is within `gap_s`; else -1. With a `rig`,
 * only cars that its driver can see count. */
static int32_t car_within(const hl_trips *trips, const hl_gate *gate, double gap_s,
                          const hl_box *rig) {
    const hl_traffic *traffic = trips->traffic;
    int32_t soonest = -1;
    for (uint32_t i = 0; traffic->car_count > 0 && i < 2 * traffic->lanes_a_side; i++) {
        const hl_lane *lane = &traffic->lanes[i % 2][i / 2];
        for (uint32_t row = 0; (gate->lanes >> i & 1) && row < *lane->count; row++) {
            double at_m = lane->columns[HL_AT][row];
            double half_m = lane->columns[HL_HALF_LENGTH][row];
            at_m -= at_m - half_m > gate->to_m[i] ? traffic->length_m : 0;
            double away_m = hl_max(0, gate->from_m[i] - at_m - half_m);
            double lag_s = away_m / hl_max(lane->columns[HL_SPEED][row], 1e-9);
            if (lag_s < gap_s && (!rig || can_see(trips, rig, hl_lane_car(lane, row)))) {
                gap_s = lag_s;
                soonest = (int32_t)hl_lane_car(lane, row);
            }
        }
    }
    return soonest;
}

int32_t hl_trip_start_blocker(const hl_trips *trips, uint32_t index) {
    const hl_course *course = &trips->courses[index];
    hl_box box = hl_course_box(course, &(hl_course_cursor){0, 0}, 0);
    double gap_s = hl_min(trips->scenario->trips.items[index].gap_s, APPEARING_GAP_S);
    int32_t body = body_in(trips, index, hl_box_grown(box, START_MARGIN_M));
    int32_t agent = body >= 0 ? body : car_in(trips, index, box);
    return agent >= 0 ? agent : car_within(trips, &course->entry, gap_s, NULL);
}

/* The driver may think again until it is too late to stop at the gate. */
static void judge_gate(hl_trips *trips, uint32_t index, double ahead_m) {
    hl_trip *trip = &trips->items[index];
    const hl_course *course = &trips->courses[index];
    if (trip->gate == course->gates.count) {
        return;
    }
    const hl_gate *gate = &course->gates.items[trip->gate];
    double left_m = gate->at_m - trip->at_m;
    if (left_m > ahead_m) {
        return;
    }
    bool is_there = left_m < AT_GATE_M && trip->speed_mps == 0;
    if (gate->must_stop && !is_there) {
        trip->clear_m = gate->at_m;
        return;
    }
    double gap_s = trips->scenario->trips.items[index].gap_s + left_m / hl_max(trip->speed_mps, 1);
    int32_t car = car_within(trips, gate, gap_s, &hl_trip_body(trips, index)->box);
    if (car >= 0) {
        trip->clear_m = gate->at_m;
        trip->wait = HL_WAIT_GAP;
        trip->wait_for = car;
    } else if (is_there || left_m < trip->speed_mps * (trip->speed_mps / HL_HARD_BRAKING_MPS2 +
                                                       HL_LOOK_TICKS * HL_TICK_S)) {
        trip->gate++;
        judge_gate(trips, index, ahead_m);
    }
}

typedef struct wave {
    hl_farm *farm;
    const hl_box *box;
    uint32_t tick;
} wave;

static void wave_off(void *context, uint32_t body) {
    const wave *sign = context;
    if (sign->farm->crowd->bodies[body].kind == HL_WORKER) {
        hl_worker_shoo(sign->farm, body - sign->farm->fleet.vehicles.count, sign->box, sign->tick);
    }
}

static void scan_path(hl_trips *trips, uint32_t index, double ahead_m, uint32_t tick) {
    hl_trip *trip = &trips->items[index];
    const hl_course *course = &trips->courses[index];
    hl_box around = hl_box_grown(hl_trip_body(trips, index)->box, ahead_m + course->half.x);
    if (body_in(trips, index, around) < 0 &&
        hl_traffic_overlap(trips->traffic, &around, HL_ANY_LAYER, -1) < 0) {
        return;
    }
    double end_m = hl_min(trip->at_m + ahead_m, hl_min(course->length_m, trip->clear_m));
    hl_course_cursor cursor = trip->cursor;
    for (double at_m = trip->at_m; at_m < end_m;) {
        at_m = hl_min(at_m + HL_LOOK_STEP_M, end_m);
        hl_box box = hl_course_box(course, &cursor, at_m);
        hl_box wide = hl_box_grown(box, HL_WAVING_MARGIN_M);
        hl_crowd_visit(trips->farm->crowd, &wide, others(trips, index), wave_off,
                       &(wave){trips->farm, &box, tick});
        int32_t body = body_in(trips, index, hl_box_grown(box, BODY_MARGIN_M));
        int32_t agent = body >= 0 ? body : car_in(trips, index, box);
        if (agent >= 0 && trip->wait != HL_WAIT_AGENT) {
            trip->clear_m = at_m - HL_STAND_OFF_M;
            trip->wait = HL_WAIT_AGENT;
            trip->wait_for = agent;
        }
    }
}

void hl_trip_look(hl_trips *trips, uint32_t index, uint32_t tick) {
    hl_trip *trip = &trips->items[index];
    double ahead_m = trip->speed_mps * (trip->speed_mps / (2 * HL_EASY_BRAKING_MPS2) + 1) + SPARE_M;
    trip->clear_m = INFINITY;
    trip->wait = HL_WAIT_NONE;
    trip->wait_for = -1;
    judge_gate(trips, index, ahead_m);
    scan_path(trips, index, ahead_m, tick);
}
