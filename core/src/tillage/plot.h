/* A field as a tractor and its implement find it: where they fit, and how far from its edges. */
#ifndef HL_TILLAGE_PLOT_H
#define HL_TILLAGE_PLOT_H

#include "base/memory.h"
#include "geom/bounds_tree.h"
#include "geom/manoeuvre.h"
#include "headland/tillage.h"

/* A straight stretch of the boundary, with the field on its right. */
typedef struct hl_side {
    hl_vec2 start, heading;
    double length_m;
    double bulge_m; /* how far the true edges stray to its right */
    double turn;    /* to the next side, in radians */
    uint32_t previous;
} hl_side;

typedef struct hl_plot_edge {
    hl_vec2 a, b;
    uint32_t side;
} hl_plot_edge;

typedef struct hl_plot {
    const hl_shapes *fields;
    uint32_t field;
    hl_tillage_settings settings;
    HL_LIST(hl_plot_edge) edges;
    HL_LIST(hl_side) sides;
    hl_bounds_tree tree; /* of the edges */
    hl_bounds bounds;
    hl_vec2 body_half;  /* of the tractor, with room for what it sweeps between checked poses */
    double clearance_m; /* from the boundary to the middle of the outermost round */
    uint32_t rounds;    /* that make a headland deep enough to turn on */
} hl_plot;

/* Checks the settings too. Free the plot whatever the outcome. */
hl_status hl_plot_build(hl_plot *plot, const hl_shapes *fields, uint32_t field,
                        const hl_tillage_settings *settings, hl_error *error);
void hl_plot_free(hl_plot *plot);

/* Fills in the edges and sides. False when memory runs out. */
bool hl_plot_trace(hl_plot *plot);

static inline bool hl_plot_holds(const hl_plot *plot, hl_vec2 point) {
    return hl_shapes_contains(plot->fields, plot->field, point);
}

/* From the boundary to the middle of a round; round 0 is the outermost. */
static inline double hl_round_offset_m(const hl_plot *plot, double round) {
    return plot->clearance_m + round * plot->settings.implement_width_m;
}

const hl_plot_edge *hl_plot_nearest_edge(const hl_plot *plot, hl_vec2 point);
double hl_plot_depth_m(const hl_plot *plot, hl_vec2 point);

/* These ask only that no edge is met, which is enough for what moves on from inside the field. */
bool hl_plot_is_clear(const hl_plot *plot, hl_box box);
hl_pose_fits hl_fits_raised, hl_fits_lowered; /* the context is the plot */

#endif
