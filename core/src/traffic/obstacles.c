/* Bodies on the highway. To a driver each is one more leader, in every lane that it reaches. */
#include "traffic/idm.h"

#define SIDE_MARGIN_M 0.25
#define END_MARGIN_M 0.5
#define SKIN_M 0.1

/* An obstacle as one car meets it. */
typedef struct sighting {
    double gap_m;   /* from the nose; negative alongside */
    double clear_m; /* how far the car must go for its tail to be past */
    bool is_over_seam;
} sighting;

/* No part of a car is further from its centre than this. */
static double car_reach_m(const hl_traffic *traffic) { return hl_length(traffic->largest_half); }

static void look_at(hl_traffic *traffic, uint32_t index, const hl_body *body) {
    const hl_box *box = &body->box;
    double at_m = hl_highway_project(traffic->site->highway, box->centre).distance_m;
    hl_highway_point road = hl_highway_sample(traffic->site->highway, at_m);
    hl_vec2 apart = hl_sub(box->centre, road.point);
    double spare_m = hl_length(apart) - hl_outer_lane_m(traffic->site) - car_reach_m(traffic) -
                     hl_crowd_reach_m(traffic->crowd) - END_MARGIN_M;
    traffic->clearings[index] = (hl_clearing){box->centre, hl_max(spare_m, 0)};
    if (spare_m <= 0) {
        traffic->obstacles[traffic->obstacle_count++] = (hl_obstacle){
            .box = *box,
            .place = {at_m + hl_dot(road.tangent, apart), hl_cross(road.tangent, apart)},
            .reach = {hl_box_reach(box, road.tangent) + END_MARGIN_M,
                      hl_box_reach(box, hl_right_of(road.tangent)) + SIDE_MARGIN_M},
            .speed_mps = body->speed_mps * hl_dot(box->heading, road.tangent),
            .body = index,
        };
    }
}

void hl_traffic_find_obstacles(hl_traffic *traffic) {
    traffic->obstacle_count = 0;
    for (uint32_t i = 0; traffic->car_count > 0 && i < traffic->crowd->count; i++) {
        const hl_body *body = &traffic->crowd->bodies[i];
        const hl_clearing *clearing = &traffic->clearings[i];
        hl_vec2 moved = hl_sub(body->box.centre, clearing->centre);
        if (body->is_solid && hl_dot(moved, moved) >= clearing->radius_m * clearing->radius_m &&
            hl_body_meets_highway(body, hl_highway_road(traffic->site)->layer)) {
            look_at(traffic, i, body);
        }
    }
}

static bool is_in_lane(const hl_traffic *traffic, const hl_obstacle *obstacle,
                       const hl_lane *lane) {
    double offset_m = hl_lane_offset_m(&traffic->site->lanes, lane->side, lane->index);
    return fabs(obstacle->place.y - offset_m) < obstacle->reach.y + traffic->largest_half.y;
}

static sighting sight(const hl_traffic *traffic, const hl_obstacle *obstacle, const hl_lane *lane,
                      uint32_t row) {
    double at_m = lane->side ? traffic->length_m - obstacle->place.x : obstacle->place.x;
    double span_m = obstacle->reach.x + lane->columns[HL_HALF_LENGTH][row];
    double ahead_m = at_m - lane->columns[HL_AT][row];
    bool is_over_seam = ahead_m < -span_m;
    ahead_m += is_over_seam ? traffic->length_m : 0;
    return (sighting){ahead_m - span_m, ahead_m + span_m, is_over_seam};
}

static double accel_behind(const hl_traffic *traffic, const hl_obstacle *obstacle,
                           const hl_lane *lane, uint32_t row, double gap_m) {
    return hl_idm(lane, row, gap_m, lane->side ? -obstacle->speed_mps : obstacle->speed_mps,
                  traffic->settings->exponent);
}

/* Whether the car's own box would meet the obstacle within `ahead_m`. */
static bool would_hit(const hl_traffic *traffic, uint32_t id, const hl_obstacle *obstacle,
                      double ahead_m) {
    hl_box box = hl_box_grown(hl_traffic_box(traffic, id), SKIN_M);
    const hl_car *car = &traffic->cars[id];
    hl_vec2 along = hl_traffic_tangent(traffic, car->side, hl_car_value(traffic, car, HL_AT));
    hl_box swept = {
        hl_advance(box.centre, along, ahead_m / 2),
        along,
        {hl_box_reach(&box, along) + ahead_m / 2, hl_box_reach(&box, hl_right_of(along))}};
    return hl_boxes_overlap(&swept, &obstacle->box);
}

static bool is_held_by(const hl_traffic *traffic, const hl_obstacle *obstacle, const hl_lane *lane,
                       uint32_t row, sighting seen) {
    double step_m = lane->columns[HL_SPEED][row] * HL_TICK_S + END_MARGIN_M;
    return seen.gap_m < step_m &&
           (seen.is_over_seam || would_hit(traffic, hl_lane_car(lane, row), obstacle,
                                           hl_min(seen.clear_m, step_m + END_MARGIN_M)));
}

/* The lower of `accel` and what the obstacle calls for, if the driver can see it. */
static double accel_if_seen(const hl_traffic *traffic, const hl_obstacle *obstacle,
                            const hl_lane *lane, uint32_t row, sighting seen, double accel) {
    double behind = accel_behind(traffic, obstacle, lane, row, seen.gap_m);
    return behind < accel && hl_driver_sees(traffic, hl_lane_car(lane, row), obstacle, seen.gap_m,
                                            seen.is_over_seam)
               ? behind
               : accel;
}

/* A car that is too close to stop goes by if it fits, and is held at the obstacle if not. */
static void heed(const hl_traffic *traffic, const hl_obstacle *obstacle, hl_lane *lane,
                 uint32_t row) {
    sighting seen = sight(traffic, obstacle, lane, row);
    bool is_held = is_held_by(traffic, obstacle, lane, row, seen);
    if (is_held) {
        lane->room_m[row] = hl_min(lane->room_m[row], seen.gap_m);
    }
    if (is_held || seen.gap_m > 0) {
        double *accel = &lane->columns[HL_ACCEL][row];
        *accel = accel_if_seen(traffic, obstacle, lane, row, seen, *accel);
    }
}

void hl_lane_heed_obstacles(const hl_traffic *traffic, hl_lane *lane) {
    for (uint32_t i = 0; i < traffic->obstacle_count; i++) {
        if (is_in_lane(traffic, &traffic->obstacles[i], lane)) {
            for (uint32_t row = 0; row < *lane->count; row++) {
                heed(traffic, &traffic->obstacles[i], lane, row);
            }
        }
    }
}

const hl_obstacle *hl_lane_obstacle_met(const hl_traffic *traffic, const hl_lane *lane,
                                        uint32_t row, double *gap_m) {
    double step_m = lane->columns[HL_SPEED][row] * HL_TICK_S + HL_CONTACT_M;
    for (uint32_t i = 0; i < traffic->obstacle_count; i++) {
        const hl_obstacle *obstacle = &traffic->obstacles[i];
        sighting seen = sight(traffic, obstacle, lane, row);
        if (seen.gap_m < step_m && is_in_lane(traffic, obstacle, lane) &&
            is_held_by(traffic, obstacle, lane, row, seen)) {
            *gap_m = seen.gap_m + END_MARGIN_M;
            return obstacle;
        }
    }
    return NULL;
}

double hl_lane_accel_among_obstacles(const hl_traffic *traffic, const hl_lane *from, uint32_t row,
                                     const hl_lane *to) {
    double accel = INFINITY;
    for (uint32_t i = 0; i < traffic->obstacle_count; i++) {
        const hl_obstacle *obstacle = &traffic->obstacles[i];
        if (is_in_lane(traffic, obstacle, to)) {
            sighting seen = sight(traffic, obstacle, from, row);
            accel = accel_if_seen(traffic, obstacle, from, row, seen, accel);
        }
    }
    return accel;
}

bool hl_traffic_touches_obstacle(const hl_traffic *traffic, uint32_t id) {
    if (traffic->obstacle_count == 0) {
        return false;
    }
    hl_box box = hl_traffic_box(traffic, id);
    for (uint32_t i = 0; i < traffic->obstacle_count; i++) {
        if (hl_boxes_overlap(&box, &traffic->obstacles[i].box)) {
            return true;
        }
    }
    return false;
}

/* From a car whose place on the centreline is d too far from the box, the next d metres of its lane
 * are too far as well. */
static void search_lane(const hl_traffic *traffic, const hl_lane *lane, const hl_box *box,
                        int32_t ignored, int32_t *lowest) {
    double near_m = hl_outer_lane_m(traffic->site) + car_reach_m(traffic) + hl_length(box->half);
    double next_m = -INFINITY;
    for (uint32_t row = 0; row < *lane->count; row++) {
        double at_m = lane->columns[HL_AT][row];
        if (at_m < next_m) {
            continue;
        }
        hl_highway_point road =
            hl_highway_sample(traffic->site->highway, lane->side ? traffic->length_m - at_m : at_m);
        next_m = at_m + hl_distance(road.point, box->centre) - near_m;
        uint32_t id = hl_lane_car(lane, row);
        if (next_m <= at_m && (int32_t)id != ignored && (*lowest < 0 || (int32_t)id < *lowest)) {
            hl_box car = hl_traffic_box(traffic, id);
            *lowest = hl_boxes_overlap(box, &car) ? (int32_t)id : *lowest;
        }
    }
}

int32_t hl_traffic_overlap(const hl_traffic *traffic, const hl_box *box, int32_t layer,
                           int32_t ignored) {
    int32_t lowest = -1;
    if (traffic->car_count > 0 && hl_layers_meet(layer, hl_highway_road(traffic->site)->layer)) {
        for (uint32_t i = 0; i < 2 * traffic->lanes_a_side; i++) {
            search_lane(traffic, &traffic->lanes[i % 2][i / 2], box, ignored, &lowest);
        }
    }
    return lowest;
}
