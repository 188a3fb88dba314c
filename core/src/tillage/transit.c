/* A manoeuvre where the goal is in sight; else one for each leg of a way through waypoints. */
#include "tillage/transit.h"

#include "geom/box.h"

enum { MOST_WAYPOINTS = 2048 };

static bool add_waypoint(hl_transit *t, hl_vec2 corner, hl_vec2 outward) {
    const hl_plot *plot = t->plot;
    double least_m = plot->body_half.y + 0.5;
    double roomy_m = least_m + plot->settings.turning_radius_m / 2;
    for (int halvings = 0; halvings < 3; halvings++) {
        double depth_m = least_m + (roomy_m - least_m) * (2 - halvings) / 2;
        hl_vec2 point = hl_advance(corner, outward, 1.2 * depth_m);
        if (hl_plot_depth_m(plot, point) < depth_m || !hl_plot_holds(plot, point)) {
            continue;
        }
        for (uint32_t i = 0; i < t->waypoints.count; i++) {
            if (hl_distance(t->waypoints.items[i].point, point) < depth_m / 2) {
                return true;
            }
        }
        return t->waypoints.count == MOST_WAYPOINTS ||
               HL_PUSH(t->waypoints, (hl_transit_point){.point = point});
    }
    return true;
}

static bool place_waypoints(hl_transit *t) {
    const hl_side *sides = t->plot->sides.items;
    for (uint32_t i = 0; i < t->plot->sides.count; i++) {
        const hl_side *before = &sides[sides[i].previous];
        int count = (int)ceil(-before->turn / HL_RADIANS(95));
        for (int k = 0; k < count; k++) {
            hl_vec2 turn = hl_heading_of(HL_DEGREES(before->turn) * (k + 0.5) / count);
            if (!add_waypoint(t, sides[i].start, hl_right_of(hl_turned(before->heading, turn)))) {
                return false;
            }
        }
    }
    t->sight = HL_NEW(uint8_t, (size_t)t->waypoints.count * t->waypoints.count);
    return t->sight != NULL;
}

static bool is_in_sight(const hl_plot *plot, hl_vec2 a, hl_vec2 b) {
    return hl_plot_is_clear(plot, hl_box_between(a, b, plot->settings.width_m));
}

static bool see_each_other(hl_transit *t, uint32_t a, uint32_t b) {
    const hl_transit_point *points = t->waypoints.items;
    uint8_t *known = &t->sight[a * t->waypoints.count + b];
    if (*known == 0) {
        hl_box lane = hl_box_between(points[a].point, points[b].point, 2 * t->plot->body_half.y);
        *known = hl_plot_is_clear(t->plot, lane) ? 1 : 2;
    }
    return *known == 1;
}

/* A* from the goal backwards. Returns the first waypoint, or -1. */
static int32_t find_way(hl_transit *t, hl_vec2 from, hl_vec2 to) {
    hl_transit_point *points = t->waypoints.items;
    uint32_t count = t->waypoints.count;
    for (uint32_t i = 0; i < count; i++) {
        hl_vec2 point = points[i].point;
        double cost_m = is_in_sight(t->plot, point, to) ? hl_distance(point, to) : INFINITY;
        points[i] = (hl_transit_point){point, cost_m, -1, false};
    }
    for (;;) {
        int32_t best = -1;
        double least_m = INFINITY;
        for (uint32_t i = 0; i < count; i++) {
            double estimate_m = points[i].cost_m + hl_distance(points[i].point, from);
            if (!points[i].is_settled && estimate_m < least_m) {
                least_m = estimate_m;
                best = (int32_t)i;
            }
        }
        if (best < 0 || is_in_sight(t->plot, points[best].point, from)) {
            return best;
        }
        points[best].is_settled = true;
        for (uint32_t i = 0; i < count; i++) {
            double cost_m = points[best].cost_m + hl_distance(points[best].point, points[i].point) +
                            t->plot->settings.turning_radius_m;
            if (!points[i].is_settled && cost_m < points[i].cost_m &&
                see_each_other(t, (uint32_t)best, i)) {
                points[i].cost_m = cost_m;
                points[i].next = best;
            }
        }
    }
}

static bool backs_far(const hl_path *path, uint32_t first, double far_m) {
    for (uint32_t i = first; i < path->count; i++) {
        if (path->items[i].length_m < -far_m) {
            return true;
        }
    }
    return false;
}

/* Turns to face the goal, drives there nose first, and turns again. `aside_m` moves the straight
 * part to the right, away from a boundary that leaves no room to turn. */
static hl_outcome drive_facing(hl_path *path, hl_pose from, hl_pose to, double aside_m,
                               const hl_room *room) {
    hl_vec2 heading = hl_unit(hl_sub(to.point, from.point));
    double turn_m = room->radius_m;
    const hl_pose stops[] = {
        from,
        {hl_to_world(from.point, heading, (hl_vec2){turn_m, aside_m}), heading},
        {hl_to_world(to.point, heading, (hl_vec2){-turn_m, aside_m}), heading},
        to,
    };
    hl_arc straight = {stops[1], 0, hl_distance(stops[1].point, stops[2].point), false};
    if (!hl_arc_fits(&straight, room)) {
        return HL_NO_WAY;
    }
    hl_outcome outcome = HL_FOUND;
    for (int i = 0; i < 3 && outcome == HL_FOUND; i++) {
        outcome = hl_manoeuvre(path, stops[i], stops[i + 1], room);
    }
    return outcome;
}

/* The first manoeuvre that fits may back the length of the field, which no driver would. */
static hl_outcome drive_leg(hl_path *path, hl_pose from, hl_pose to, const hl_room *room) {
    uint32_t kept = path->count;
    double far_m = 4 * room->radius_m;
    hl_outcome outcome = hl_manoeuvre(path, from, to, room);
    if (outcome != HL_FOUND || !backs_far(path, kept, far_m)) {
        return outcome;
    }
    const double radii_aside[] = {0, 0.5, -0.5, 1, -1};
    for (size_t i = 0; i < sizeof radii_aside / sizeof *radii_aside; i++) {
        path->count = kept;
        outcome = drive_facing(path, from, to, radii_aside[i] * room->radius_m, room);
        if (outcome == HL_OUT_OF_MEMORY || (outcome == HL_FOUND && !backs_far(path, kept, far_m))) {
            return outcome;
        }
    }
    path->count = kept;
    return hl_manoeuvre(path, from, to, room);
}

static hl_outcome go_round(hl_transit *t, hl_path *path, hl_pose from, hl_pose to,
                           const hl_room *room) {
    if (!t->sight && !place_waypoints(t)) {
        return HL_OUT_OF_MEMORY;
    }
    const hl_transit_point *points = t->waypoints.items;
    int32_t at = find_way(t, from.point, to.point);
    if (at < 0) {
        return HL_NO_WAY;
    }
    for (; at >= 0; at = points[at].next) {
        hl_vec2 point = points[at].point;
        hl_vec2 after = points[at].next < 0 ? to.point : points[points[at].next].point;
        hl_vec2 heading = hl_add(hl_unit(hl_sub(point, from.point)), hl_unit(hl_sub(after, point)));
        hl_pose pose = {point, hl_unit(heading)};
        hl_outcome outcome = drive_leg(path, from, pose, room);
        if (outcome == HL_OUT_OF_MEMORY) {
            return outcome;
        }
        from = outcome == HL_FOUND ? pose : from;
    }
    return drive_leg(path, from, to, room);
}

hl_outcome hl_transit_drive(hl_transit *transit, hl_path *path, hl_pose from, hl_pose to,
                            uint32_t effort) {
    const hl_plot *plot = transit->plot;
    hl_room room = {plot->settings.turning_radius_m, hl_fits_raised, plot, effort};
    uint32_t kept = path->count;
    bool is_open = is_in_sight(plot, from.point, to.point);
    hl_room direct = room;
    direct.effort = 0;
    hl_outcome outcome = drive_leg(path, from, to, is_open ? &room : &direct);
    if (outcome == HL_NO_WAY && !is_open) {
        outcome = go_round(transit, path, from, to, &room);
    }
    if (outcome != HL_FOUND) {
        path->count = kept;
    }
    return outcome;
}

void hl_transit_free(hl_transit *transit) {
    free(transit->waypoints.items);
    free(transit->sight);
}
