/* From a trip's points to arcs: legs along the highway take a lane, then corners are rounded. */
#include "trips/course.h"

#define LANE_STEP_M 25.0
#define SAME_POINT_M 0.01
#define CHECK_STEP_M 1.0
#define LONG_PIECE_M 1000.0

typedef HL_LIST(hl_vec2) line;

static bool add_point(line *way, hl_vec2 point) {
    return (way->count > 0 && hl_distance(way->items[way->count - 1], point) < SAME_POINT_M) ||
           HL_PUSH(*way, point);
}

static bool is_on_highway(const hl_site *site, hl_highway_place place, hl_vec2 point) {
    return hl_distance(hl_highway_sample(site->highway, place.distance_m).point, point) <=
           hl_highway_road(site)->width_m / 2;
}

/* Of the lanes on the side of the centreline that `sign` gives. */
static double nearest_lane_m(const hl_traffic *traffic, double sign, double offset_m) {
    const double *offsets_m = traffic->site->lanes.offsets_m;
    double best_m = offsets_m[0];
    for (uint32_t i = 1; i < traffic->lanes_a_side; i++) {
        best_m = fabs(offsets_m[i] - fabs(offset_m)) < fabs(best_m - fabs(offset_m)) ? offsets_m[i]
                                                                                     : best_m;
    }
    return sign * best_m;
}

static bool has_highway(const hl_traffic *traffic) { return traffic->lanes_a_side > 0; }

static bool runs_along(const hl_traffic *traffic, const hl_vec2 *leg, hl_highway_place *ends) {
    for (int i = 0; i < 2; i++) {
        ends[i] = hl_highway_project(traffic->site->highway, leg[i]);
        if (!is_on_highway(traffic->site, ends[i], leg[i])) {
            return false;
        }
    }
    return fabs(ends[1].distance_m - ends[0].distance_m) >= LANE_STEP_M;
}

/* A change of lane takes the middle step. */
static bool add_lane(line *way, const hl_traffic *traffic, const hl_highway_place *ends) {
    double along_m = ends[1].distance_m - ends[0].distance_m;
    double sign = (along_m > 0) != traffic->site->lanes.keeps_left ? 1 : -1;
    uint32_t steps = (uint32_t)(fabs(along_m) / LANE_STEP_M);
    for (uint32_t i = 0; i <= steps; i++) {
        hl_highway_point road =
            hl_highway_sample(traffic->site->highway, ends[0].distance_m + along_m * i / steps);
        double offset_m = nearest_lane_m(traffic, sign, ends[2 * i > steps].offset_m);
        if (!add_point(way, hl_advance(road.point, hl_right_of(road.tangent), offset_m))) {
            return false;
        }
    }
    return true;
}

/* Stops early, with `*length_m` past the limit, on a route that is too long. */
static bool lay_line(line *way, const hl_trip_settings *trip, const hl_traffic *traffic,
                     double *length_m) {
    bool was_along = false;
    for (uint32_t i = 0; i < trip->point_count && *length_m <= HL_MAX_TRIP_M; i++) {
        hl_highway_place ends[2];
        bool is_along = i + 1 < trip->point_count && trip->keeps_lane && has_highway(traffic) &&
                        runs_along(traffic, &trip->points[i], ends);
        uint32_t first = way->count > 0 ? way->count : 1;
        if (is_along ? !add_lane(way, traffic, ends)
                     : !was_along && !add_point(way, trip->points[i])) {
            return false;
        }
        for (uint32_t j = first; j < way->count; j++) {
            *length_m += hl_distance(way->items[j - 1], way->items[j]);
        }
        was_along = is_along;
    }
    return true;
}

static hl_vec2 heading_to(const line *way, uint32_t point) {
    return hl_unit(hl_sub(way->items[point], way->items[point - 1]));
}

/* The tangent of half the turn at a point: what an arc takes of each leg, for a radius of 1. */
static double bite_at(const line *way, uint32_t point) {
    if (point == 0 || point + 1 == way->count) {
        return 0;
    }
    hl_vec2 in = heading_to(way, point);
    hl_vec2 out = heading_to(way, point + 1);
    double cosine = hl_dot(in, out);
    return cosine < -0.9999 ? INFINITY : fabs(hl_cross(in, out)) / (1 + cosine);
}

/* What the tightest turns at its two ends leave of the leg that ends at a point. */
static double spare_m(const line *way, uint32_t point, double radius_m) {
    return hl_distance(way->items[point - 1], way->items[point]) -
           radius_m * (bite_at(way, point - 1) + bite_at(way, point));
}

static bool round_corners(hl_path *path, const line *way, double radius_m) {
    hl_vec2 from = way->items[0];
    for (uint32_t i = 1; i < way->count; i++) {
        hl_vec2 in = heading_to(way, i);
        double bite = bite_at(way, i);
        double tangent_m = 0;
        if (bite > 1e-9) {
            double room_m = hl_min(spare_m(way, i, radius_m), spare_m(way, i + 1, radius_m)) / 2;
            tangent_m =
                hl_clamp(hl_gentle_tangent_m(bite), radius_m * bite, radius_m * bite + room_m);
        }
        hl_vec2 to = hl_advance(way->items[i], in, -tangent_m);
        if (!HL_PUSH(*path, (hl_arc){{from, in}, 0, hl_distance(from, to), false})) {
            return false;
        }
        from = to;
        if (tangent_m > 0) {
            hl_vec2 out = heading_to(way, i + 1);
            double turn = hl_turn_between(in, out);
            double length_m = fabs(turn) * tangent_m / bite;
            if (!HL_PUSH(*path, (hl_arc){{to, in}, turn / length_m, length_m, false})) {
                return false;
            }
            from = hl_advance(way->items[i], out, tangent_m);
        }
    }
    return true;
}

/* A rig that leaves the run on the highway must not slow down there first, so its track goes on
 * for as far as it needs to stop. */
static double run_out_m(const hl_traffic *traffic, hl_vec2 end, double speed_mps) {
    bool is_on = has_highway(traffic) &&
                 is_on_highway(traffic->site, hl_highway_project(traffic->site->highway, end), end);
    return is_on ? speed_mps * speed_mps / HL_EASY_BRAKING_MPS2 : 0;
}

static hl_status lay_track(hl_course *course, const line *way, double speed_mps,
                           const hl_chassis *tractor, const hl_traffic *traffic, const char *place,
                           hl_error *error) {
    for (uint32_t i = 1; i < way->count; i++) {
        if (spare_m(way, i, tractor->radius_m) < 0) {
            hl_vec2 corner = way->items[bite_at(way, i) > bite_at(way, i - 1) ? i : i - 1];
            return hl_fail(error, HL_INVALID, place,
                           "turns too sharply at (%.0f, %.0f) for a turning radius of %g m; move "
                           "the points there further apart",
                           corner.x, corner.y, tractor->radius_m);
        }
    }
    hl_path *path = &course->track.path;
    if (!round_corners(path, way, tractor->radius_m)) {
        return hl_fail_memory(error);
    }
    double extra_m = run_out_m(traffic, way->items[way->count - 1], speed_mps);
    path->items[path->count - 1].length_m += extra_m;
    if (!hl_track_finish(&course->track, tractor, speed_mps, LONG_PIECE_M)) {
        return hl_fail_memory(error);
    }
    course->length_m = course->track.length_m - extra_m - 2 * course->half.x;
    return HL_OK;
}

static hl_status check_buildings(const hl_course *course, const hl_site *site, const char *place,
                                 hl_error *error) {
    hl_course_cursor cursor = {0, 0};
    for (uint32_t step = 0; step * CHECK_STEP_M < course->length_m + CHECK_STEP_M; step++) {
        hl_box box = hl_course_box(course, &cursor, hl_min(step * CHECK_STEP_M, course->length_m));
        if (hl_site_is_built_on(site, &box)) {
            return hl_fail(error, HL_INVALID, place,
                           "meets a building near (%.0f, %.0f); lead the route round it",
                           box.centre.x, box.centre.y);
        }
    }
    return HL_OK;
}

hl_status hl_course_plan(hl_course *course, const hl_trip_settings *trip, const hl_chassis *tractor,
                         const hl_traffic *traffic, const char *place, hl_error *error) {
    course->half = (hl_vec2){tractor->half.x + trip->implement_length_m / 2,
                             hl_max(tractor->half.y, trip->implement_width_m / 2)};
    course->takes_bridges = trip->takes_bridges;
    line way = {0};
    double length_m = 0;
    if (!lay_line(&way, trip, traffic, &length_m)) {
        hl_fail_memory(error);
    } else if (length_m > HL_MAX_TRIP_M) {
        hl_fail(error, HL_LIMIT, place, "passes the limit of %d km", HL_MAX_TRIP_M / 1000);
    } else if (way.count > 1) {
        lay_track(course, &way, trip->speed_mps, tractor, traffic, place, error);
    }
    free(way.items);
    if (course->length_m <= 0) {
        hl_fail(error, HL_INVALID, place,
                "needs a route longer than the tractor and its implement, which take %g m",
                2 * course->half.x);
    }
    if (error->status || check_buildings(course, traffic->site, place, error)) {
        return error->status;
    }
    return !has_highway(traffic) || hl_course_find_gates(course, traffic, trip->wait_back_m)
               ? HL_OK
               : hl_fail_memory(error);
}

void hl_course_free(hl_course *course) {
    hl_track_free(&course->track);
    free(course->gates.items);
}

hl_box hl_course_box(const hl_course *course, hl_course_cursor *cursor, double at_m) {
    const hl_track *track = &course->track;
    hl_vec2 rear = hl_track_pose(track, &cursor->rear, at_m + HL_OVERHANG_M).point;
    hl_vec2 front = hl_track_pose(track, &cursor->front, hl_course_front_m(course, at_m)).point;
    return (hl_box){hl_lerp(rear, front, 0.5), hl_unit(hl_sub(front, rear)), course->half};
}
