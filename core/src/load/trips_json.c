/* Scripted trips. */
#include <string.h>

#include "load/scenario_parts.h"

#define SHORTEST_ALONG_M 30.0

/* The two ends of a stretch of one lane. */
static void read_along(hl_trip_settings *trip, const hl_json *along, const hl_site *site) {
    double length_m = hl_highway_length_m(site->highway);
    if (length_m < SHORTEST_ALONG_M) {
        hl_json_fail(along, HL_INVALID, "needs a site with a highway; give \"points\" instead");
        return;
    }
    int32_t outer = (int32_t)site->lanes.count - 1;
    int32_t direction = hl_read_direction(along);
    int32_t lane = hl_json_int(along, "lane", outer, 0, outer);
    double offset_m = hl_lane_offset_m(&site->lanes, direction < 0, lane);
    double ends_m[2] = {hl_json_number(along, "from_m", 0, 0, length_m - SHORTEST_ALONG_M), 0};
    ends_m[1] = hl_json_number(along, "to_m", length_m, ends_m[0] + SHORTEST_ALONG_M, length_m);
    for (int i = 0; i < 2; i++) {
        hl_highway_point road =
            hl_highway_sample(site->highway, direction > 0 ? ends_m[i] : length_m - ends_m[i]);
        trip->points[trip->point_count++] =
            hl_advance(road.point, hl_right_of(road.tangent), offset_m);
    }
    trip->keeps_lane = true;
}

static void read_route(hl_trip_settings *trip, const hl_json *item, const hl_site *site) {
    hl_json along = hl_json_member(item, "along");
    hl_json points = along.value ? hl_json_member(item, "points")
                                 : hl_json_required(item, "points", "[[20, 200], [20, 300]]");
    hl_geometry_reader reader = hl_geometry_reader_make();
    hl_read_points(&reader, &points);
    uint32_t count = reader.points.count;
    if (count > HL_MAX_TRIP_POINTS) {
        hl_json_fail(&points, HL_LIMIT, "passes the limit of %d points", HL_MAX_TRIP_POINTS);
    }
    trip->points = HL_NEW(hl_vec2, count + 2);
    if (hl_json_allocated(item, trip->points) && trip->points) {
        if (along.value) {
            read_along(trip, &along, site);
        }
        if (count > 0) {
            memcpy(trip->points + trip->point_count, reader.points.items, count * sizeof(hl_vec2));
            trip->point_count += count;
        }
    }
    free(reader.points.items);
}

static void read_trip(hl_trip_settings *trip, const hl_json *item, const hl_site *site) {
    hl_json_text(item, "name", "");
    hl_json start = hl_json_member(item, "start_s");
    trip->start_tick = hl_read_tick(&start, trip->start_tick);
    hl_json pause = hl_json_member(item, "pause_s");
    trip->pause_ticks = hl_read_tick(&pause, trip->pause_ticks);
    HL_READ_SETTING(item, trip, speed_mps, 0.5, 20);
    HL_READ_SETTING(item, trip, gap_s, 0, 60);
    HL_READ_SETTING(item, trip, wait_back_m, 0, 50);
    hl_json implement = hl_json_member(item, "implement");
    trip->implement_length_m = hl_json_number(&implement, "length_m", 0, 0, 20);
    trip->implement_width_m = hl_json_number(&implement, "width_m", 0, 0, 12);
    trip->repeats = hl_json_bool(item, "repeat", trip->repeats);
    trip->keeps_lane = hl_json_bool(item, "keep_lane", trip->keeps_lane);
    trip->takes_bridges = hl_json_bool(item, "bridges", trip->takes_bridges);
    read_route(trip, item, site);
}

void hl_read_trips(hl_trip_list *trips, const hl_json *root, const hl_site *site) {
    hl_json list = hl_json_member(root, "trips");
    if (hl_json_count(&list) > HL_MAX_TRIPS) {
        hl_json_fail(&list, HL_LIMIT, "passes the limit of %d trips", HL_MAX_TRIPS);
    }
    HL_JSON_EACH(item, &list) {
        if (hl_json_allocated(&item, HL_PUSH(*trips, hl_trip_defaults()))) {
            read_trip(&trips->items[trips->count - 1], &item, site);
        }
    }
}
