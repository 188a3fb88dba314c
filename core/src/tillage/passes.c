/* Parallel passes over the ground inside the headland. */
#include "geom/segment.h"
#include "tillage/runs.h"

/* The lines across a pass's width on which it looks for ground to work. */
enum { FEELERS = 5 };

typedef struct layout {
    const hl_plot *plot;
    hl_pose first;  /* the line of the first pass */
    hl_span within; /* along it, past both ends of the field */
    double depth_m; /* of the headland */
    double spacing_m;
    uint32_t count;
    hl_spans wanted, free;
} layout;

/* A pass ends wherever it crosses the rim, so the fewest turns go with the least rim across the
 * passes. That least is always along one of the rim's own lines. */
static hl_vec2 best_direction(const hl_runs *rim) {
    hl_vec2 best = {1, 0};
    double least_m = INFINITY;
    for (uint32_t i = 0; i < rim->count; i++) {
        hl_vec2 heading = rim->items[i].start.heading;
        double across_m = 0;
        for (uint32_t j = 0; j < rim->count && across_m < least_m; j++) {
            across_m +=
                rim->items[j].length_m * fabs(hl_cross(heading, rim->items[j].start.heading));
        }
        if (across_m < least_m) {
            least_m = across_m;
            best = heading;
        }
    }
    return best;
}

/* Spreads a whole number of passes evenly, so that what is over is shared as overlap. */
static void lay_out(layout *l, const hl_runs *rim) {
    double width_m = l->plot->settings.implement_width_m;
    hl_vec2 heading = best_direction(rim);
    hl_vec2 origin = hl_bounds_centre(l->plot->bounds);
    double low_m = INFINITY;
    double high_m = -INFINITY;
    for (uint32_t i = 0; i < 2 * rim->count; i++) {
        hl_run run = rim->items[i / 2];
        double at_m = hl_cross(heading, hl_sub(i % 2 ? hl_run_end(run) : run.start.point, origin));
        low_m = hl_min(low_m, at_m);
        high_m = hl_max(high_m, at_m);
    }
    l->count = (uint32_t)hl_max(1, ceil((high_m - low_m) / width_m - 1e-6));
    bool is_spread = l->count > 1 && l->plot->settings.passes == 0;
    l->spacing_m = is_spread ? (high_m - low_m - width_m) / (l->count - 1) : width_m;
    double first_m = (low_m + high_m - l->spacing_m * (l->count - 1)) / 2;
    double reach_m = hl_distance(origin, l->plot->bounds.min);
    l->first = (hl_pose){hl_advance(origin, hl_right_of(heading), first_m), heading};
    l->within = (hl_span){-reach_m, reach_m};
}

static bool feel(const layout *l, double aside_m, double depth_m, hl_spans *spans) {
    hl_pose line = l->first;
    line.point = hl_advance(line.point, hl_right_of(line.heading), aside_m);
    hl_span_query query = {.line = line, .within = l->within, .depth_m = depth_m};
    return hl_spans_inside(l->plot, &query, spans);
}

static bool add_line(layout *l, uint32_t index, hl_runs *runs) {
    const hl_plot *plot = l->plot;
    double aside_m = index * l->spacing_m;
    double feeler_m = 0.96 * plot->settings.implement_width_m / (FEELERS - 1);
    l->wanted.count = l->free.count = 0;
    bool ok = feel(l, aside_m, plot->clearance_m, &l->free);
    for (int i = 0; ok && i < FEELERS; i++) {
        ok = feel(l, aside_m + (i - (FEELERS - 1) / 2.0) * feeler_m, l->depth_m, &l->wanted);
    }
    hl_spans_merge(&l->wanted, 0, 2 * plot->settings.turning_radius_m);
    hl_pose line = {hl_advance(l->first.point, hl_right_of(l->first.heading), aside_m),
                    l->first.heading};
    for (uint32_t i = 0, j = 0; ok && i < l->wanted.count && j < l->free.count;) {
        hl_span wanted = l->wanted.items[i];
        hl_span open = l->free.items[j];
        hl_span both = {hl_max(wanted.from_m, open.from_m), hl_min(wanted.to_m, open.to_m)};
        ok = both.to_m - both.from_m < HL_SHORTEST_RUN_M ||
             HL_PUSH(*runs, hl_run_along(line, both, runs->count));
        i += wanted.to_m <= open.to_m;
        j += wanted.to_m > open.to_m;
    }
    return ok;
}

/* A pass joins the block of one on the line before that starts and ends close to it. */
static void join_blocks(const hl_plot *plot, hl_runs *runs, uint32_t before, uint32_t first) {
    double near_m = 6 * plot->settings.implement_width_m + 2 * plot->settings.turning_radius_m;
    for (hl_run *run = runs->items + first; run < runs->items + runs->count; run++) {
        for (const hl_run *other = runs->items + before; other < runs->items + first; other++) {
            if (hl_distance(run->start.point, other->start.point) < near_m &&
                hl_distance(hl_run_end(*run), hl_run_end(*other)) < near_m) {
                run->group = other->group;
            }
        }
    }
}

static bool add_all(layout *l, hl_runs *runs) {
    uint32_t before = 0;
    for (uint32_t i = 0; i < l->count; i++) {
        uint32_t first = runs->count;
        if (!add_line(l, i, runs)) {
            return false;
        }
        if (runs->count > first) {
            join_blocks(l->plot, runs, before, first);
        }
        before = first;
    }
    return true;
}

static double distance_m(hl_run run, hl_vec2 point) {
    return sqrt(hl_segment_distance_squared(run.start.point, hl_run_end(run), point));
}

/* Sorts the runs from `first` on in among the earlier ones, nearest first. */
static void rank(hl_runs *runs, uint32_t first, hl_vec2 point) {
    for (uint32_t i = first; i < runs->count; i++) {
        hl_run run = runs->items[i];
        uint32_t at = i;
        for (; at > 0 && distance_m(runs->items[at - 1], point) > distance_m(run, point); at--) {
            runs->items[at] = runs->items[at - 1];
        }
        run.group = 0;
        runs->items[at] = run;
    }
}

/* Works outward from the entrance's line, until no further line can hold a nearer pass. */
static bool add_nearest(layout *l, hl_vec2 entrance, hl_runs *runs) {
    uint32_t wanted = l->plot->settings.passes;
    double own = hl_cross(l->first.heading, hl_sub(entrance, l->first.point)) / l->spacing_m;
    uint32_t low = (uint32_t)hl_clamp(ceil(own), 0, l->count);
    for (uint32_t high = low; low > 0 || high < l->count;) {
        bool goes_down = high == l->count || (low > 0 && own - (low - 1) < high - own);
        uint32_t index = goes_down ? --low : high++;
        uint32_t first = runs->count;
        if (first == wanted &&
            fabs(index - own) * l->spacing_m > distance_m(runs->items[first - 1], entrance)) {
            break;
        }
        if (!add_line(l, index, runs)) {
            return false;
        }
        rank(runs, first, entrance);
        runs->count = runs->count < wanted ? runs->count : wanted;
    }
    return true;
}

bool hl_add_passes(const hl_plot *plot, uint32_t rounds, hl_vec2 entrance, hl_runs *runs) {
    hl_runs rim = {0};
    layout l = {.plot = plot,
                .depth_m = hl_max(plot->clearance_m, hl_round_offset_m(plot, rounds - 0.5))};
    bool ok = hl_add_round(plot, rounds - 0.5, &rim);
    if (ok && rim.count > 0) {
        lay_out(&l, &rim);
        ok = plot->settings.passes ? add_nearest(&l, entrance, runs) : add_all(&l, runs);
    }
    free(rim.items);
    free(l.wanted.items);
    free(l.free.items);
    return ok;
}
