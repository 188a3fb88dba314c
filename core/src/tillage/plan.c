/* The order of work: the passes, then the rounds from the inside out, which till the turns' tracks
 * away and end at the entrance. */
#include "base/report.h"
#include "geom/curves.h"
#include "tillage/tiller.h"

/* More than any drive in a field, so that a block is finished before the next is begun. */
#define NEW_BLOCK_M 1e6
/* After so many lines in a row that cannot be reached, the rest are taken to be cut off too. */
enum { MOST_FAILURES = 64 };

static double turn_cost_m(hl_pose from, hl_pose to, double radius_m) {
    hl_curve curves[HL_MOST_CURVES];
    int count = hl_list_curves(from, to, radius_m, 1, curves);
    double least_m = NEW_BLOCK_M / 2;
    for (int i = 0; i < count; i++) {
        least_m = hl_min(least_m, curves[i].cost_m);
    }
    return least_m;
}

static hl_run take(hl_runs *runs, uint32_t index) {
    hl_run run = runs->items[index];
    runs->items[index] = runs->items[--runs->count];
    return run;
}

/* The pass that is cheapest to turn into, from either end. With a narrow implement that skips
 * some, which are worked on the way back. */
static hl_run take_pass(const hl_plot *plot, hl_runs *runs, hl_pose from, uint32_t block) {
    double radius_m = plot->settings.turning_radius_m;
    double least_m = INFINITY;
    uint32_t best = 0;
    /* The first sweep bounds the cost, so that the second works out few curves. */
    for (int sweep = 0; sweep < 2; sweep++) {
        for (uint32_t i = 0; i < 2 * runs->count; i++) {
            hl_run run = i % 2 ? hl_run_reversed(runs->items[i / 2]) : runs->items[i / 2];
            double extra_m = run.group == block ? 0 : NEW_BLOCK_M;
            double cost_m = extra_m + hl_distance(from.point, run.start.point);
            if (cost_m < least_m) {
                cost_m = sweep ? extra_m + turn_cost_m(from, run.start, radius_m)
                               : cost_m + 10 * radius_m;
            }
            if (cost_m < least_m) {
                least_m = cost_m;
                best = i;
            }
        }
    }
    hl_run run = take(runs, best / 2);
    return best % 2 ? hl_run_reversed(run) : run;
}

static hl_run take_round(const hl_plot *plot, hl_runs *runs, hl_pose from) {
    const hl_tillage_settings *rig = &plot->settings;
    double least_m = INFINITY;
    uint32_t best = 0;
    for (uint32_t i = 0; i < runs->count; i++) {
        const hl_run *run = &runs->items[i];
        double cost_m = hl_distance(from.point, run->start.point) -
                        rig->turning_radius_m * hl_dot(from.heading, run->start.heading) / 2 -
                        run->group * (6 * rig->turning_radius_m + 4 * rig->implement_width_m);
        if (cost_m < least_m) {
            least_m = cost_m;
            best = i;
        }
    }
    return take(runs, best);
}

static bool work_all(hl_tiller *tiller, hl_runs *runs, bool are_rounds) {
    const hl_plot *plot = tiller->transit.plot;
    uint32_t block = UINT32_MAX;
    for (int failures = 0; runs->count > 0 && failures < MOST_FAILURES;) {
        hl_pose from = hl_tiller_pose(tiller);
        hl_run run = are_rounds ? take_round(plot, runs, from) : take_pass(plot, runs, from, block);
        hl_outcome outcome = hl_tiller_work(tiller, run, are_rounds);
        if (outcome == HL_NO_WAY) {
            outcome = hl_tiller_work(tiller, hl_run_reversed(run), are_rounds);
        }
        if (outcome == HL_OUT_OF_MEMORY) {
            return false;
        }
        failures = outcome == HL_FOUND ? 0 : failures + 1;
        block = outcome == HL_FOUND ? run.group : UINT32_MAX;
    }
    return true;
}

/* An errand in a small field, or a small part of one, makes do with a shallower headland. */
static bool run_errand(hl_tiller *tiller, hl_vec2 entrance, hl_runs *passes) {
    const hl_plot *plot = tiller->transit.plot;
    for (uint32_t rounds = plot->rounds;; rounds /= 2) {
        passes->count = 0;
        if (!hl_add_passes(plot, rounds, entrance, passes)) {
            return false;
        }
        bool will_do = passes->count == plot->settings.passes || rounds == 0;
        if (will_do && !work_all(tiller, passes, false)) {
            return false;
        }
        if (tiller->path->count > 0 || rounds == 0) {
            return true;
        }
    }
}

static bool lay_whole_field(const hl_plot *plot, hl_runs *passes, hl_runs *rounds) {
    for (uint32_t round = 0; round < plot->rounds; round++) {
        if (!hl_add_round(plot, round, rounds)) {
            return false;
        }
    }
    return hl_add_passes(plot, plot->rounds, (hl_vec2){0, 0}, passes);
}

static hl_status refuse_size(const hl_plot *plot, double lines, hl_error *error) {
    return hl_fail(error, HL_LIMIT, "implement_width_m",
                   "at %g m this field takes about %.0f lines, past the limit of %d; use a wider "
                   "implement or split the field",
                   plot->settings.implement_width_m, lines, HL_MAX_TILLAGE_LINES);
}

static hl_status plan(const hl_plot *plot, hl_vec2 entrance, hl_path *path, hl_error *error) {
    bool is_whole = plot->settings.passes == 0;
    double lines = hl_length(hl_bounds_size(plot->bounds)) / plot->settings.implement_width_m;
    lines = is_whole ? lines + (double)plot->rounds * plot->sides.count
                     : hl_min(lines, plot->settings.passes);
    if (lines > HL_MAX_TILLAGE_LINES) {
        return refuse_size(plot, lines, error);
    }
    hl_tiller tiller = {.transit = {.plot = plot}, .path = path};
    if (!hl_tiller_enter(&tiller, entrance)) {
        return HL_OK;
    }
    hl_runs passes = {0};
    hl_runs rounds = {0};
    hl_status status = HL_OK;
    bool ok =
        is_whole ? lay_whole_field(plot, &passes, &rounds) : run_errand(&tiller, entrance, &passes);
    if (ok && passes.count + rounds.count > HL_MAX_TILLAGE_LINES) {
        status = refuse_size(plot, passes.count + rounds.count, error);
    } else if (!ok || !work_all(&tiller, &passes, false) || !work_all(&tiller, &rounds, true) ||
               (path->count > 0 && !hl_tiller_leave(&tiller))) {
        path->count = 0;
        status = hl_fail_memory(error);
    }
    free(passes.items);
    free(rounds.items);
    hl_transit_free(&tiller.transit);
    return status;
}

hl_status hl_tillage_plan(const hl_shapes *fields, uint32_t field, hl_vec2 entrance,
                          const hl_tillage_settings *settings, hl_path *path, hl_error *error) {
    hl_plot plot;
    hl_status status = hl_plot_build(&plot, fields, field, settings, error);
    if (status == HL_OK) {
        status = plan(&plot, entrance, path, error);
    }
    hl_plot_free(&plot);
    return status;
}
