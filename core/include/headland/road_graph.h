/* The network that farm vehicles drive on, built from a site's roads with no junction drawn. */
#ifndef HEADLAND_ROAD_GRAPH_H
#define HEADLAND_ROAD_GRAPH_H

#include "headland/geom.h"
#include "headland/status.h"

typedef struct hl_road {
    hl_vec2 *points;
    uint32_t point_count;
    int32_t layer; /* roads on different layers pass over each other */
    double width_m;
    bool is_highway;
    bool is_closed; /* to farm vehicles, like a footpath or a slip road */
} hl_road;

typedef struct hl_road_node {
    hl_vec2 point;
    uint32_t road; /* the widest that it lies on */
    uint32_t part; /* nodes of one part are connected; part 0 has the most road */
} hl_road_node;

/* One way of an edge; the other way is a link too. */
typedef struct hl_road_link {
    uint32_t from, to;
    uint32_t road;
} hl_road_link;

/* All zeros is an empty graph. Node n owns the links first_link[n] up to first_link[n + 1]. */
typedef struct hl_road_graph {
    hl_road_node *nodes;
    hl_road_link *links;
    uint32_t *first_link;
    uint32_t node_count, link_count, part_count;
    struct hl_road_index *index;
} hl_road_graph;

/* Leaves out highways and roads 20 m or wider. Empty after a failure: too much road, or too little
 * memory. */
hl_status hl_road_graph_build(hl_road_graph *graph, const hl_road *roads, uint32_t count,
                              hl_error *error);
void hl_road_graph_free(hl_road_graph *graph);

/* The lowest of equals; -1 on an empty graph. */
int32_t hl_road_graph_nearest_node(const hl_road_graph *graph, hl_vec2 point);
/* The link that passes nearest, by its way with from < to, and the point of it that does. -1 on an
 * empty graph. */
int32_t hl_road_graph_nearest_link(const hl_road_graph *graph, hl_vec2 point, hl_vec2 *foot);
/* How near the segment from a to b comes to a link, and the point of it that does. INFINITY if that
 * is further than `within_m`. */
double hl_road_graph_approach(const hl_road_graph *graph, hl_vec2 a, hl_vec2 b, double within_m,
                              hl_vec2 *nearest);
/* Whether the point is on a road of the graph: within half that road's width of its own line, or
 * of a link that closes a gap between fused roads. */
bool hl_road_graph_covers(const hl_road_graph *graph, hl_vec2 point);

/* Shortest routes by length from one node to all within reach. Into node_count entries each: the
 * distance, or INFINITY, and the link by which a node is reached, or -1. Links with a true byte in
 * `closed`, which may be NULL, are not used. False when memory runs out. */
bool hl_road_graph_spread(const hl_road_graph *graph, uint32_t source, const bool *closed,
                          double within_m, double *distances_m, int32_t *reached_by);

typedef struct hl_road_route {
    uint32_t *nodes; /* the caller's, with room for all of the graph's */
    uint32_t count;  /* with both ends; 0 when they are not connected, or either is no node */
    double length_m; /* INFINITY in that case */
} hl_road_route;

/* The shortest route between two nodes. Fails only when memory runs out. */
hl_status hl_road_graph_route(const hl_road_graph *graph, uint32_t from, uint32_t to,
                              hl_road_route *route, hl_error *error);

#endif
