/* The stretches of a straight line that lie well inside a field. */
#ifndef HL_TILLAGE_SPANS_H
#define HL_TILLAGE_SPANS_H

#include "tillage/plot.h"

typedef struct hl_span {
    double from_m, to_m;
} hl_span;

typedef HL_LIST(hl_span) hl_spans;

typedef struct hl_span_query {
    hl_pose line;
    hl_span within;
    double depth_m;  /* to keep from every edge */
    double facing_m; /* less may be kept from a side that runs the other way, */
    uint32_t side;   /* if it comes after this one */
} hl_span_query;

/* Appends the stretches in order. False when memory runs out. */
bool hl_spans_inside(const hl_plot *plot, const hl_span_query *query, hl_spans *spans);

/* Sorts the spans from `first` on, and joins those that are no more than `gap_m` apart. */
void hl_spans_merge(hl_spans *spans, uint32_t first, double gap_m);

#endif
