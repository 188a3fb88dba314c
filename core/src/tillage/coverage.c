/* Scan lines across the outlines of the field and the strips, counting how many hold each stretch.
 * Lengths along a line are exact, and the lines run askew so that none follows a pass's edge. */
#include "tillage/coverage.h"

#include "geom/vec.h"

enum { SCAN_LINES = 2048 };
#define SKEW_DEG 58.3

typedef struct edge {
    double top, bottom, top_x, slope;
    double x;          /* on the current line */
    int field, strips; /* what crossing it adds to each count */
} edge;

typedef struct scan {
    hl_pose frame;
    HL_LIST(edge) edges;
    double top, bottom; /* of the field */
} scan;

/* The inside is on the right of a-b. */
static bool add_edge(scan *s, hl_vec2 a, hl_vec2 b, bool is_strip) {
    a = hl_turned(hl_sub(a, s->frame.point), s->frame.heading);
    b = hl_turned(hl_sub(b, s->frame.point), s->frame.heading);
    int sign = b.y < a.y ? 1 : -1;
    hl_vec2 top = sign > 0 ? b : a;
    if (!is_strip) {
        s->top = hl_min(s->top, a.y);
        s->bottom = hl_max(s->bottom, a.y);
    }
    return a.y == b.y ||
           HL_PUSH(s->edges, (edge){top.y, hl_max(a.y, b.y), top.x, (b.x - a.x) / (b.y - a.y), 0,
                                    is_strip ? 0 : sign, is_strip ? sign : 0});
}

static hl_vec2 tip(hl_pose pose, double aside_m) {
    return hl_advance(pose.point, hl_right_of(pose.heading), aside_m);
}

static bool add_strip(scan *s, const hl_pose *poses, uint32_t count, double half_m) {
    if (hl_dot(poses[0].heading, hl_sub(poses[1].point, poses[0].point)) < 0) {
        half_m = -half_m;
    }
    bool ok = add_edge(s, tip(poses[0], half_m), tip(poses[0], -half_m), true) &&
              add_edge(s, tip(poses[count - 1], -half_m), tip(poses[count - 1], half_m), true);
    for (uint32_t i = 1; ok && i < count; i++) {
        ok = add_edge(s, tip(poses[i - 1], -half_m), tip(poses[i], -half_m), true) &&
             add_edge(s, tip(poses[i], half_m), tip(poses[i - 1], half_m), true);
    }
    return ok;
}

/* Keeps the edges that the line at `y` meets, in order of x. They are nearly in order already. */
static uint32_t sort_along(edge *edges, uint32_t count, double y) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        edge moved = edges[i];
        if (moved.bottom <= y) {
            continue;
        }
        moved.x = moved.top_x + moved.slope * (y - moved.top);
        uint32_t at = kept++;
        for (; at > 0 && edges[at - 1].x > moved.x; at--) {
            edges[at] = edges[at - 1];
        }
        edges[at] = moved;
    }
    return kept;
}

/* Adds up the field's area by how often it is worked: never, once, or more. */
static void sweep(scan *s, double areas_m2[3]) {
    edge *edges = s->edges.items;
    double step_m = (s->bottom - s->top) / SCAN_LINES;
    qsort(edges, s->edges.count, sizeof *edges, hl_compare_doubles);
    uint32_t active = 0;
    uint32_t next = 0;
    for (int line = 0; line < SCAN_LINES; line++) {
        double y = s->top + (line + 0.5) * step_m;
        while (next < s->edges.count && edges[next].top <= y) {
            edges[active++] = edges[next++];
        }
        active = sort_along(edges, active, y);
        int field = 0;
        int strips = 0;
        for (uint32_t i = 0; i + 1 < active; i++) {
            field += edges[i].field;
            strips += edges[i].strips;
            if (field > 0) {
                areas_m2[(strips > 0) + (strips > 1)] += (edges[i + 1].x - edges[i].x) * step_m;
            }
        }
    }
}

bool hl_measure_coverage(const hl_plot *plot, const hl_strips *strips, hl_tillage_report *report) {
    hl_vec2 along = strips->count ? strips->poses.items[0].heading : (hl_vec2){1, 0};
    scan s = {
        .frame = {plot->bounds.min,
                  hl_turned((hl_vec2){along.x, -along.y}, hl_heading_of(SKEW_DEG))},
        .top = INFINITY,
        .bottom = -INFINITY,
    };
    bool ok = true;
    for (uint32_t i = 0; ok && i < plot->edges.count; i++) {
        ok = add_edge(&s, plot->edges.items[i].a, plot->edges.items[i].b, false);
    }
    for (uint32_t i = 0; ok && i < strips->count; i++) {
        ok = add_strip(&s, strips->poses.items + strips->items[i].first_pose,
                       strips->items[i].pose_count, plot->settings.implement_width_m / 2);
    }
    double areas_m2[3] = {0};
    if (ok && s.edges.count > 0) {
        sweep(&s, areas_m2);
    }
    free(s.edges.items);
    report->missed_m2 = areas_m2[0];
    report->covered_m2 = areas_m2[1] + areas_m2[2];
    report->doubled_m2 = areas_m2[2];
    report->field_m2 = report->missed_m2 + report->covered_m2;
    return ok;
}
