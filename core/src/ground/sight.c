#include "ground/sight.h"

#define STEP_M 1.0
#define HALF_LANE_M 1.8
#define FARTHEST_M (2.0 * HL_MAX_SIDE_M) /* more than any site's diagonal */

typedef struct cover {
    hl_screen screen;
    double height_m;
} cover;

/* Fields and woods are often drawn straight across a road. */
static bool is_on_highway(const hl_site *site, hl_vec2 point) {
    if (hl_highway_length_m(site->highway) == 0) {
        return false;
    }
    double at_m = hl_highway_project(site->highway, point).distance_m;
    return hl_distance(point, hl_highway_sample(site->highway, at_m).point) <
           hl_outer_lane_m(site) + HALF_LANE_M;
}

static cover cover_at(const hl_site *site, hl_vec2 point, double corn_height_m) {
    cover found = {HL_SCREEN_TERRAIN, 0};
    int32_t field = hl_site_shape_at(site, HL_LAYER_FIELDS, point);
    int32_t building = hl_site_shape_at(site, HL_LAYER_BUILDINGS, point);
    int32_t wood = hl_site_shape_at(site, HL_LAYER_WOODS, point);
    if (building >= 0) {
        found = (cover){HL_SCREEN_BUILDING, site->building_heights_m.items[building]};
    } else if (wood >= 0) {
        found = (cover){HL_SCREEN_WOODS, site->wood_heights_m.items[wood]};
    } else if (field >= 0 && site->fields[field].is_corn &&
               hl_surface_map_class_at(site->surfaces, point) == HL_FIELD) {
        found = (cover){HL_SCREEN_CORN, corn_height_m};
    }
    return found.height_m > 0 && !is_on_highway(site, point) ? found
                                                             : (cover){HL_SCREEN_TERRAIN, 0};
}

static hl_screen first_screen(const hl_ground *ground, const hl_viewpoint *view, hl_vec2 to) {
    double eye_m = hl_ground_height_at(ground, view->point) + view->eye_m;
    double rise_m = hl_ground_height_at(ground, to) + view->target_m - eye_m;
    uint32_t steps = (uint32_t)ceil(hl_distance(view->point, to) / STEP_M);
    for (uint32_t step = 1; step < steps; step++) {
        double share = (double)step / steps;
        hl_vec2 point = hl_lerp(view->point, to, share);
        double above_m = eye_m + share * rise_m - hl_ground_height_at(ground, point);
        if (above_m < 0) {
            return HL_SCREEN_TERRAIN;
        }
        cover there = cover_at(ground->site, point, view->corn_height_m);
        if (above_m < there.height_m) {
            return there.screen;
        }
    }
    return HL_SCREEN_NONE;
}

bool hl_sight_is_clear(const hl_ground *ground, hl_vec2 from, double eye_m, hl_vec2 to,
                       double target_m) {
    hl_viewpoint view = {from, eye_m, target_m, INFINITY, ground->corn_height_m};
    return first_screen(ground, &view, to) == HL_SCREEN_NONE;
}

/* A target is hidden once it lies below the steepest line to anything nearer. */
hl_vec2 hl_sight_edge(const hl_ground *ground, const hl_viewpoint *view, hl_vec2 bearing) {
    double eye_m = hl_ground_height_at(ground, view->point) + view->eye_m;
    double horizon = -INFINITY;
    for (uint32_t step = 1; step * STEP_M < view->range_m; step++) {
        double away_m = step * STEP_M;
        hl_vec2 point = hl_advance(view->point, bearing, away_m);
        double rise_m = hl_ground_height_at(ground, point) - eye_m;
        if ((rise_m + view->target_m) / away_m < horizon) {
            return point;
        }
        rise_m += cover_at(ground->site, point, view->corn_height_m).height_m;
        horizon = hl_max(horizon, rise_m / away_m);
    }
    return hl_advance(view->point, bearing, view->range_m);
}

hl_approach hl_sight_approach(const hl_ground *ground, const hl_viewpoint *view,
                              int32_t direction) {
    const hl_site *site = ground->site;
    double nearest_m = hl_highway_project(site->highway, view->point).distance_m;
    double road_m = direction > 0 ? nearest_m : hl_highway_length_m(site->highway) - nearest_m;
    double limit_m = hl_min(road_m, view->range_m);
    hl_vec2 nearest = hl_highway_sample(site->highway, nearest_m).point;
    hl_approach seen = {0, HL_SCREEN_NONE, nearest.x, nearest.y};
    if (hl_distance(view->point, nearest) > FARTHEST_M) {
        return seen;
    }
    for (uint32_t step = 0;; step++) {
        double away_m = hl_min(step * STEP_M, limit_m);
        hl_highway_point road = hl_highway_sample(site->highway, nearest_m - direction * away_m);
        hl_vec2 point = road.point;
        hl_screen screen = HL_SCREEN_NONE;
        for (uint32_t lane = 0; lane < site->lanes.count && !screen; lane++) {
            point = hl_advance(road.point, hl_right_of(road.tangent),
                               hl_lane_offset_m(&site->lanes, direction < 0, lane));
            screen = first_screen(ground, view, point);
        }
        if (!screen || step == 0) {
            seen = (hl_approach){away_m, HL_SCREEN_NONE, point.x, point.y};
        }
        if (screen || away_m == limit_m) {
            seen.screen = screen || road_m >= view->range_m ? screen : HL_SCREEN_ROAD_END;
            return seen;
        }
    }
}
