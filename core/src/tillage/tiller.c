#include "tillage/tiller.h"

enum { EFFORT = 200, GATE_RINGS = 40 };

bool hl_tiller_enter(hl_tiller *tiller, hl_vec2 entrance) {
    const hl_plot *plot = tiller->transit.plot;
    const hl_side *side = &plot->sides.items[hl_plot_nearest_edge(plot, entrance)->side];
    double nose_m = plot->body_half.x + plot->settings.wheelbase_m / 2;
    for (int ring = 0; ring < GATE_RINGS; ring++) {
        /* Straight in first, then further and further to each side. */
        for (int i = 1; i <= 24; i++) {
            int steps = i % 2 ? i / 2 : -i / 2;
            hl_vec2 heading = hl_turned(side->heading, hl_heading_of(90 + 15 * steps));
            hl_pose in = hl_pose_ahead((hl_pose){entrance, heading}, nose_m + 0.5 + ring);
            hl_pose out = {in.point, hl_scale(heading, -1)};
            if (hl_fits_raised(plot, in) && hl_fits_raised(plot, out) &&
                hl_plot_holds(plot, in.point)) {
                tiller->gate = in;
                return true;
            }
        }
    }
    return false;
}

hl_pose hl_tiller_pose(const hl_tiller *tiller) {
    const hl_path *path = tiller->path;
    return path->count ? hl_arc_end(&path->items[path->count - 1]) : tiller->gate;
}

static hl_run shortened(hl_run run, double at_start_m) {
    return (hl_run){hl_pose_ahead(run.start, at_start_m), run.length_m - at_start_m, run.group};
}

/* A run is clear to its sides all along, so only its ends can be too tight. */
static hl_run fitted(const hl_plot *plot, hl_run run) {
    while (run.length_m > 0 && !hl_fits_lowered(plot, run.start)) {
        run = shortened(run, HL_FIT_STEP_M);
    }
    while (run.length_m > 0 && !hl_fits_lowered(plot, hl_pose_ahead(run.start, run.length_m))) {
        run.length_m -= HL_FIT_STEP_M;
    }
    return run;
}

/* A round starts half a width early, to work the corner that the line before it left. */
static hl_run backed_into_corner(const hl_plot *plot, hl_run run) {
    double half_m = plot->settings.implement_width_m / 2;
    int steps = (int)ceil(half_m / HL_FIT_STEP_M);
    for (int i = 0; i < steps; i++) {
        hl_run longer = shortened(run, -half_m / steps);
        if (!hl_fits_lowered(plot, longer.start)) {
            break;
        }
        run = longer;
    }
    return run;
}

static hl_outcome lower(hl_path *path, hl_run run) {
    return HL_PUSH(*path, (hl_arc){run.start, 0, run.length_m, true}) ? HL_FOUND : HL_OUT_OF_MEMORY;
}

static bool is_gentle(const hl_path *path, uint32_t first, double most_m) {
    for (uint32_t i = first; i < path->count; i++) {
        most_m -= path->items[i].length_m < 0 ? INFINITY : path->items[i].length_m;
    }
    return most_m >= 0;
}

/* Curves from the line being worked into the next, taking more and more of both for the bend. */
static hl_outcome bend_into(const hl_plot *plot, hl_path *path, hl_run run) {
    uint32_t kept = path->count;
    if (kept == 0) {
        return HL_NO_WAY;
    }
    hl_arc last = path->items[kept - 1];
    double radius_m = hl_max(plot->settings.turning_radius_m, plot->settings.implement_width_m / 2);
    if (hl_dot(last.start.heading, run.start.heading) < 0.5 ||
        hl_distance(hl_arc_end(&last).point, run.start.point) > 3 * radius_m) {
        return HL_NO_WAY;
    }
    hl_room room = {radius_m, hl_fits_lowered, plot, 0};
    for (int i = 1; i <= 8; i++) {
        double cut_m = radius_m * i / 6;
        double left_m = hl_max(last.length_m - cut_m, 0.01);
        hl_pose from = hl_arc_pose(&last, left_m);
        hl_run rest = shortened(run, hl_min(cut_m, run.length_m - 0.01));
        hl_outcome outcome = hl_manoeuvre(path, from, rest.start, &room);
        if (outcome == HL_OUT_OF_MEMORY) {
            return outcome;
        }
        if (outcome == HL_FOUND &&
            is_gentle(path, kept, 1.1 * hl_distance(from.point, rest.start.point))) {
            path->items[kept - 1].length_m = left_m;
            for (uint32_t arc = kept; arc < path->count; arc++) {
                path->items[arc].is_working = true;
            }
            return lower(path, rest);
        }
        path->count = kept;
    }
    return HL_NO_WAY;
}

/* Retraces so much of the path's first `count` arcs, with the implement up. */
static bool back_up(hl_path *path, uint32_t count, double distance_m) {
    while (count > 0 && distance_m > 0) {
        hl_arc arc = path->items[--count];
        double length_m = hl_clamp(-arc.length_m, -distance_m, distance_m);
        distance_m -= fabs(length_m);
        if (!HL_PUSH(*path, (hl_arc){hl_arc_end(&arc), arc.curvature, length_m, false})) {
            return false;
        }
    }
    return true;
}

/* Backs out of a tight place, drives to a point `lead_m` along the run, and backs to its start. */
static hl_outcome approach(hl_tiller *tiller, hl_run run, double back_m, double lead_m) {
    hl_path *path = tiller->path;
    uint32_t kept = path->count;
    if (!back_up(path, kept, back_m)) {
        return HL_OUT_OF_MEMORY;
    }
    lead_m = hl_min(lead_m, run.length_m);
    hl_pose lead = hl_pose_ahead(run.start, lead_m);
    hl_outcome outcome =
        hl_transit_drive(&tiller->transit, path, hl_tiller_pose(tiller), lead, EFFORT);
    if (outcome != HL_FOUND) {
        path->count = kept;
        return outcome;
    }
    return lead_m == 0 || HL_PUSH(*path, (hl_arc){lead, 0, -lead_m, false}) ? HL_FOUND
                                                                            : HL_OUT_OF_MEMORY;
}

hl_outcome hl_tiller_work(hl_tiller *tiller, hl_run run, bool is_round) {
    const hl_plot *plot = tiller->transit.plot;
    run = fitted(plot, run);
    if (run.length_m < HL_SHORTEST_RUN_M / 2) {
        return HL_NO_WAY;
    }
    if (is_round) {
        hl_outcome outcome = bend_into(plot, tiller->path, run);
        if (outcome != HL_NO_WAY) {
            return outcome;
        }
        run = backed_into_corner(plot, run);
    }
    const double radii[][2] = {{0, 0}, {2, 2}, {0, 6}, {8, 0}, {24, 24}};
    double radius_m = plot->settings.turning_radius_m;
    hl_outcome outcome = HL_NO_WAY;
    for (size_t i = 0; outcome == HL_NO_WAY && i < sizeof radii / sizeof *radii; i++) {
        outcome = approach(tiller, run, radii[i][0] * radius_m, radii[i][1] * radius_m);
    }
    return outcome == HL_FOUND ? lower(tiller->path, run) : outcome;
}

/* At worst the tractor backs out the whole way that it came. */
bool hl_tiller_leave(hl_tiller *tiller) {
    hl_path *path = tiller->path;
    hl_run out = {.start = {tiller->gate.point, hl_scale(tiller->gate.heading, -1)}};
    double back_m = 0;
    for (int i = 0; i < 10; i++) {
        hl_outcome outcome = approach(tiller, out, back_m, 0);
        if (outcome != HL_NO_WAY) {
            return outcome == HL_FOUND;
        }
        back_m = 2 * back_m + tiller->transit.plot->settings.turning_radius_m;
    }
    return back_up(path, path->count, INFINITY);
}
