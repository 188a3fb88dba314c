/* Who is near whom: cars by their rows in a lane, the rest by the crowd's grid. Whatever involves a
 * car is measured along and across the highway, so that a bend is no conflict. */
#include "conflicts/conflicts.h"

/* More than half the width of any car, and than half the length of any. */
#define CAR_SIDE_M 3.0
#define CAR_END_M 30.0

static hl_mover body_mover(const hl_conflicts *conflicts, uint32_t index) {
    const hl_body *body = &conflicts->crowd->bodies[index];
    double speed_mps = fabs(body->speed_mps);
    hl_mover mover = {body->box, speed_mps,
                      (speed_mps - conflicts->last_speeds_mps[index]) * HL_TICKS_A_SECOND,
                      conflicts->crowd->first_id + index, body->kind == HL_WORKER};
    mover.box.heading = hl_scale(mover.box.heading, body->speed_mps < 0 ? -1 : 1);
    return mover;
}

hl_mover hl_conflicts_mover(const hl_conflicts *conflicts, uint32_t id) {
    const hl_traffic *traffic = conflicts->traffic;
    if (id >= conflicts->crowd->first_id) {
        return body_mover(conflicts, id - conflicts->crowd->first_id);
    }
    return (hl_mover){hl_traffic_box(traffic, id),
                      hl_car_value(traffic, &traffic->cars[id], HL_SPEED),
                      hl_car_value(traffic, &traffic->cars[id], HL_ACCEL), id, false};
}

/* In the coordinates of its own side of the road: along its travel, and to the right. */
static hl_mover car_mover(const hl_traffic *traffic, const hl_lane *lane, uint32_t row) {
    uint32_t id = hl_lane_car(lane, row);
    const hl_car *car = &traffic->cars[id];
    const hl_lanes *lanes = &traffic->site->lanes;
    double from_m = lanes->offsets_m[car->from_lane];
    double done = hl_smoothstep((double)car->change_ticks / traffic->ticks_a_change);
    double offset_m = from_m + (lanes->offsets_m[car->lane] - from_m) * done;
    hl_box box = {{lane->columns[HL_AT][row], lanes->keeps_left ? -offset_m : offset_m},
                  {1, 0},
                  {lane->columns[HL_HALF_LENGTH][row], hl_model_of_car(traffic, id)->width_m / 2}};
    return (hl_mover){box, lane->columns[HL_SPEED][row], lane->columns[HL_ACCEL][row], id, false};
}

/* The pair that spans the loop's seam is at opposite ends of the map, and is left out. */
static void watch_lane(hl_conflicts *conflicts, const hl_lane *lane, uint32_t tick) {
    for (uint32_t row = 0; row + 1 < *lane->count; row++) {
        if (hl_lane_gap_m(lane, row) <= conflicts->settings->range_m) {
            hl_mover follower = car_mover(conflicts->traffic, lane, row);
            hl_mover leader = car_mover(conflicts->traffic, lane, row + 1);
            hl_reading reading = hl_measure(&follower, &leader);
            hl_encounters_note(conflicts, &reading, tick);
        }
    }
}

static uint32_t rows_before(const hl_lane *lane, double at_m) {
    uint32_t low = 0;
    for (uint32_t high = *lane->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (lane->columns[HL_AT][middle] < at_m) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void watch_body_in_lane(hl_conflicts *conflicts, const hl_mover *body, const hl_lane *lane,
                               uint32_t tick) {
    double at_m = body->box.centre.x;
    double span_m = conflicts->settings->range_m + hl_box_reach(&body->box, (hl_vec2){1, 0});
    double passed_m = body->speed_mps * conflicts->settings->ttc_s * 2 + CAR_END_M;
    for (uint32_t row = rows_before(lane, at_m + passed_m); row-- > 0;) {
        hl_mover car = car_mover(conflicts->traffic, lane, row);
        if (at_m - car.box.centre.x - car.box.half.x > span_m) {
            return;
        }
        hl_reading reading = hl_measure(&car, body);
        hl_encounters_note(conflicts, &reading, tick);
        if (reading.a && !reading.is_across && car.box.centre.x < at_m) {
            return; /* those behind this car would meet it first */
        }
    }
}

/* Nothing further off than this many seconds of travel can pass a threshold. */
static double horizon_s(const hl_conflict_settings *settings, double closing_mps) {
    return hl_max(hl_max(settings->ttc_s, settings->pet_s), closing_mps / settings->drac_mps2) + 1;
}

static void watch_highway_from(hl_conflicts *conflicts, uint32_t index, uint32_t tick) {
    const hl_traffic *traffic = conflicts->traffic;
    const hl_site *site = traffic->site;
    hl_mover body = body_mover(conflicts, index);
    double near_m = hl_outer_lane_m(site) + CAR_SIDE_M + body.box.half.x + body.box.half.y +
                    body.speed_mps * horizon_s(conflicts->settings, body.speed_mps);
    hl_sounding *sounding = &conflicts->soundings[index];
    /* The centimetre keeps rounding from making the answer depend on an earlier sounding. */
    if (sounding->distance_m - hl_distance(sounding->point, body.box.centre) > near_m + 0.01 ||
        !hl_body_meets_highway(&conflicts->crowd->bodies[index], hl_highway_road(site)->layer)) {
        return;
    }
    double at_m = hl_highway_project(site->highway, body.box.centre).distance_m;
    hl_highway_point road = hl_highway_sample(site->highway, at_m);
    hl_vec2 apart = hl_sub(body.box.centre, road.point);
    *sounding = (hl_sounding){body.box.centre, hl_length(apart)};
    if (sounding->distance_m > near_m) {
        return;
    }
    hl_vec2 unturn = {road.tangent.x, -road.tangent.y};
    body.box.centre = hl_add((hl_vec2){at_m, 0}, hl_turned(apart, unturn));
    body.box.heading = hl_turned(body.box.heading, unturn);
    for (uint32_t side = 0; side < 2; side++) {
        for (uint32_t lane = 0; lane < traffic->lanes_a_side; lane++) {
            watch_body_in_lane(conflicts, &body, &traffic->lanes[side][lane], tick);
        }
        body.box.centre = hl_sub((hl_vec2){traffic->length_m, 0}, body.box.centre);
        body.box.heading = hl_scale(body.box.heading, -1);
    }
}

typedef struct search {
    hl_conflicts *conflicts;
    hl_mover vehicle;
    uint32_t tick;
} search;

/* Of two vehicles the faster does the looking, so that each pair is measured once. */
static void meet(void *context, uint32_t index) {
    const search *from = context;
    hl_mover other = body_mover(from->conflicts, index);
    double faster_mps = from->vehicle.speed_mps - other.speed_mps;
    if (other.is_worker || faster_mps > 0 || (faster_mps == 0 && from->vehicle.id < other.id)) {
        hl_reading reading = hl_measure(&from->vehicle, &other);
        hl_encounters_note(from->conflicts, &reading, from->tick);
    }
}

static void watch_crowd_from(hl_conflicts *conflicts, uint32_t index, uint32_t tick) {
    search from = {conflicts, body_mover(conflicts, index), tick};
    double closing_mps = 2 * from.vehicle.speed_mps;
    double reach_m = closing_mps * horizon_s(conflicts->settings, closing_mps);
    hl_box area = hl_box_grown(from.vehicle.box, hl_min(reach_m, conflicts->settings->range_m));
    hl_filter filter = {(int32_t)index, conflicts->crowd->bodies[index].layer, false};
    hl_crowd_visit(conflicts->crowd, &area, filter, meet, &from);
}

void hl_conflicts_observe(hl_conflicts *conflicts, uint32_t tick) {
    const hl_traffic *traffic = conflicts->traffic;
    const hl_crowd *crowd = conflicts->crowd;
    bool has_cars = traffic->car_count > 0;
    for (uint32_t i = 0; has_cars && i < 2 * traffic->lanes_a_side; i++) {
        watch_lane(conflicts, &traffic->lanes[i % 2][i / 2], tick);
    }
    for (uint32_t i = 0; i < crowd->count; i++) {
        const hl_body *body = &crowd->bodies[i];
        if (body->is_solid && has_cars) {
            watch_highway_from(conflicts, i, tick);
        }
        if (body->is_solid && body->kind != HL_WORKER && fabs(body->speed_mps) >= HL_STILL_MPS) {
            watch_crowd_from(conflicts, i, tick);
        }
    }
    hl_encounters_age(conflicts, tick);
    for (uint32_t i = 0; i < crowd->count; i++) {
        conflicts->last_speeds_mps[i] = fabs(crowd->bodies[i].speed_mps);
    }
}
