/* The straight lines to be worked, in no order. These calls are false when memory runs out. */
#ifndef HL_TILLAGE_RUNS_H
#define HL_TILLAGE_RUNS_H

#include "geom/vec.h"
#include "tillage/spans.h"

/* A shorter line is not worth lowering the implement for. */
#define HL_SHORTEST_RUN_M 2.0

typedef struct hl_run {
    hl_pose start;
    double length_m;
    uint32_t group; /* a round's number, or a block of passes that lie side by side */
} hl_run;

typedef HL_LIST(hl_run) hl_runs;

static inline hl_pose hl_pose_ahead(hl_pose pose, double distance_m) {
    return (hl_pose){hl_advance(pose.point, pose.heading, distance_m), pose.heading};
}

static inline hl_run hl_run_along(hl_pose line, hl_span span, uint32_t group) {
    return (hl_run){hl_pose_ahead(line, span.from_m), span.to_m - span.from_m, group};
}

static inline hl_vec2 hl_run_end(hl_run run) {
    return hl_pose_ahead(run.start, run.length_m).point;
}

static inline hl_run hl_run_reversed(hl_run run) {
    run.start = (hl_pose){hl_run_end(run), hl_scale(run.start.heading, -1)};
    return run;
}

/* Adds the lines of a round, which keeps the boundary on its left. Round k - 0.5 is the inner
 * edge of a headland of k rounds. */
bool hl_add_round(const hl_plot *plot, double round, hl_runs *runs);

/* Adds parallel passes over all that lies inside a headland of so many rounds. Where the settings
 * ask for a few passes, it adds those nearest to the entrance. */
bool hl_add_passes(const hl_plot *plot, uint32_t rounds, hl_vec2 entrance, hl_runs *runs);

#endif
