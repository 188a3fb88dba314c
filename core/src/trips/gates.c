/* Finding where a course enters the highway's lanes. Lanes that follow one another with no place
 * to wait between them share a gate. */
#include "trips/course.h"

#define STEP_M 0.25
/* More than drivers leave, so that nobody brakes for a rig that waits at a gate. */
#define SIDE_MARGIN_M 0.4
#define END_MARGIN_M 3.0
#define ALIGNED_COSINE 0.995

/* A box against the highway. */
typedef struct footing {
    uint32_t lanes;
    double at_m, reach_m;
    double spare_m; /* it can go this far and meet no lane */
    bool is_aligned;
} footing;

static footing footing_of(const hl_course *course, const hl_traffic *traffic, const hl_box *box) {
    const hl_site *site = traffic->site;
    double at_m = hl_highway_project(site->highway, box->centre).distance_m;
    hl_highway_point road = hl_highway_sample(site->highway, at_m);
    hl_vec2 apart = hl_sub(box->centre, road.point);
    double margin_m = traffic->largest_half.y + SIDE_MARGIN_M;
    footing foot = {
        .at_m = at_m,
        .reach_m = hl_box_reach(box, road.tangent) + END_MARGIN_M,
        .spare_m = hl_length(apart) - hl_length(box->half) - margin_m - hl_outer_lane_m(site),
        .is_aligned = fabs(hl_dot(box->heading, road.tangent)) > ALIGNED_COSINE,
    };
    if (foot.spare_m >= 0 || hl_course_passes_highway(course, site, box)) {
        return foot;
    }
    double across_m = hl_box_reach(box, hl_right_of(road.tangent)) + margin_m;
    for (uint32_t lane = 0; lane < 2 * traffic->lanes_a_side; lane++) {
        double offset_m = hl_lane_offset_m(&site->lanes, lane % 2, lane / 2);
        foot.lanes |= (uint32_t)(fabs(hl_cross(road.tangent, apart) - offset_m) < across_m) << lane;
    }
    return foot;
}

static void add_lanes(hl_gate *gate, const hl_traffic *traffic, footing foot, uint32_t lanes) {
    for (uint32_t lane = 0; lane < 2 * traffic->lanes_a_side; lane++) {
        if ((lanes & ~gate->lanes) >> lane & 1) {
            double at_m = lane % 2 ? traffic->length_m - foot.at_m : foot.at_m;
            gate->from_m[lane] = at_m - foot.reach_m;
            gate->to_m[lane] = at_m + foot.reach_m;
        }
    }
    gate->lanes |= lanes;
}

/* A tail that swings out in a turn is no reason to wait for a gap. */
static hl_box without_tail(hl_box box) {
    box.centre = hl_advance(box.centre, box.heading, HL_OVERHANG_M / 2);
    box.half.x -= HL_OVERHANG_M / 2;
    return box;
}

bool hl_course_find_gates(hl_course *course, const hl_traffic *traffic, double wait_back_m) {
    hl_course_cursor cursor = {0, 0};
    hl_box box = hl_course_box(course, &cursor, 0);
    footing last = footing_of(course, traffic, &box);
    add_lanes(&course->entry, traffic, last, last.lanes);
    course->starts_rolling = last.lanes && last.is_aligned;
    hl_box body = without_tail(box);
    uint32_t held = footing_of(course, traffic, &body).lanes;
    bool is_open = false;
    double clear_since_m = 0;
    for (double at_m = 0; at_m < course->length_m;) {
        double next_m = at_m + hl_max(STEP_M, last.spare_m);
        box = hl_course_box(course, &cursor, hl_min(next_m, course->length_m));
        footing foot = footing_of(course, traffic, &box);
        body = without_tail(box);
        uint32_t lanes = foot.lanes ? footing_of(course, traffic, &body).lanes : 0;
        uint32_t entered = lanes & ~held;
        held = lanes;
        if (entered && !is_open) {
            double wait_m = last.lanes ? at_m : hl_max(clear_since_m, at_m - wait_back_m);
            if (!HL_PUSH(course->gates, (hl_gate){.at_m = wait_m, .must_stop = !last.lanes})) {
                return false;
            }
        }
        if (entered) {
            add_lanes(&course->gates.items[course->gates.count - 1], traffic, foot, entered);
        }
        is_open = (is_open || entered) && foot.lanes && !foot.is_aligned;
        clear_since_m = last.lanes ? next_m : clear_since_m;
        last = foot;
        at_m = next_m;
    }
    return true;
}
