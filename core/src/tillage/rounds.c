/* Each side is moved inward, and cut wherever it comes too near another. */
#include "tillage/runs.h"

/* Keeps a line from being cut by the very edges that it follows. */
#define SLACK_M 0.02
/* A sharper point of the boundary gets a line across its tip. */
#define SHARPEST_MITRE HL_RADIANS(110)

/* How far past a corner that juts into the field a line goes, to meet the next. */
static double mitre_m(double turn, double offset_m) {
    double half = turn < -SHARPEST_MITRE ? -turn / 4 : hl_max(0, -turn / 2);
    return offset_m * hl_sin(half) / hl_cos(half);
}

static bool add_line(const hl_plot *plot, const hl_span_query *query, uint32_t group,
                     hl_spans *spans, hl_runs *runs) {
    spans->count = 0;
    bool ok = hl_spans_inside(plot, query, spans);
    for (uint32_t i = 0; ok && i < spans->count; i++) {
        hl_run run = hl_run_along(query->line, spans->items[i], group);
        ok = run.length_m < HL_SHORTEST_RUN_M || HL_PUSH(*runs, run);
    }
    return ok;
}

static hl_pose beside(hl_vec2 point, hl_vec2 heading, double offset_m) {
    return (hl_pose){hl_advance(point, hl_right_of(heading), offset_m), heading};
}

bool hl_add_round(const hl_plot *plot, double round, hl_runs *runs) {
    double depth_m = hl_max(plot->clearance_m, hl_round_offset_m(plot, round));
    uint32_t group = (uint32_t)hl_max(0, round);
    /* Where the field narrows, one of two facing sides keeps its round, or a gap would be left. */
    double facing_m = round >= 1 && round == group ? plot->settings.implement_width_m : 0;
    hl_spans spans = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < plot->sides.count; i++) {
        const hl_side *side = &plot->sides.items[i];
        double offset_m = depth_m + side->bulge_m;
        double turn = plot->sides.items[side->previous].turn;
        hl_span_query query = {
            beside(side->start, side->heading, offset_m),
            {-mitre_m(turn, offset_m), side->length_m + mitre_m(side->turn, offset_m)},
            depth_m - SLACK_M,
            facing_m,
            i,
        };
        ok = add_line(plot, &query, group, &spans, runs);
        if (ok && turn < -SHARPEST_MITRE) {
            hl_vec2 across = hl_turned(side->heading, hl_heading_of(HL_DEGREES(-turn / 2)));
            query.line = beside(side->start, across, offset_m);
            query.within.to_m = -query.within.from_m;
            ok = add_line(plot, &query, group, &spans, runs);
        }
    }
    free(spans.items);
    return ok;
}
