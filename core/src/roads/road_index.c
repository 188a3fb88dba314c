#include "roads/road_index.h"

#include "geom/segment.h"
#include "roads/cells.h"

/* A node further than this from a road that it serves was moved by fusing. */
#define ON_LINE_M 1e-6

/* The ground within `radius_m` of a segment. */
typedef struct strip {
    hl_vec2 a, b;
    double radius_m;
} strip;

struct hl_road_index {
    hl_bounds_tree nodes, edges;
    HL_LIST(uint32_t) edge_links; /* each edge's link with from < to */
    HL_LIST(strip) strips;
    hl_bounds bounds; /* of the strips */
    uint32_t slot_count;
    uint32_t *first_listed; /* for each slot, into `listed` */
    uint32_t *listed;       /* strips */
};

static hl_bounds node_bounds(const void *context, uint32_t node) {
    hl_vec2 point = ((const hl_road_graph *)context)->nodes[node].point;
    return (hl_bounds){point, point};
}

static strip edge_line(const hl_road_graph *graph, uint32_t edge) {
    const hl_road_link *link = &graph->links[graph->index->edge_links.items[edge]];
    return (strip){graph->nodes[link->from].point, graph->nodes[link->to].point, 0};
}

static hl_bounds strip_bounds(strip line) {
    return hl_bounds_grown(hl_segment_bounds(line.a, line.b), line.radius_m);
}

static hl_bounds edge_bounds(const void *context, uint32_t edge) {
    return strip_bounds(edge_line(context, edge));
}

static bool is_off_line(const hl_lines *lines, const hl_road_stops *stops,
                        const hl_road_stop *stop) {
    return hl_distance(stops->nodes.items[stop->node],
                       hl_lines_point_at(lines, stop->line, stop->along_m)) > ON_LINE_M;
}

static bool gather_strips(struct hl_road_index *index, const hl_lines *lines,
                          const hl_road_stops *stops) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < lines->pieces.count; i++) {
        const hl_line_piece *piece = &lines->pieces.items[i];
        double radius_m = lines->lines.items[piece->line].width_m / 2;
        ok = HL_PUSH(index->strips, (strip){piece->a, piece->b, radius_m});
    }
    for (uint32_t i = 1; ok && i < stops->stops.count; i++) {
        const hl_road_stop *from = &stops->stops.items[i - 1];
        const hl_road_stop *to = from + 1;
        if (from->line == to->line && from->node != to->node &&
            (is_off_line(lines, stops, from) || is_off_line(lines, stops, to))) {
            strip gap = {stops->nodes.items[from->node], stops->nodes.items[to->node],
                         lines->lines.items[to->line].width_m / 2};
            ok = HL_PUSH(index->strips, gap);
        }
    }
    return ok;
}

/* A counting sort of the strips into the slots of their cells. */
static bool list_strips(struct hl_road_index *index) {
    index->bounds = hl_bounds_empty();
    index->slot_count = 8 * index->strips.count + 1;
    index->first_listed = HL_NEW(uint32_t, (size_t)index->slot_count + 1);
    if (!index->first_listed) {
        return false;
    }
    for (uint32_t i = 0; i < index->strips.count; i++) {
        hl_bounds bounds = strip_bounds(index->strips.items[i]);
        index->bounds = hl_bounds_union(index->bounds, bounds);
        HL_EACH_CELL(walk, bounds) {
            index->first_listed[hl_cell_slot(walk.at, index->slot_count)]++;
        }
    }
    for (uint32_t slot = 0; slot < index->slot_count; slot++) {
        index->first_listed[slot + 1] += index->first_listed[slot];
    }
    index->listed = HL_NEW(uint32_t, index->first_listed[index->slot_count]);
    for (uint32_t i = index->strips.count; index->listed && i-- > 0;) {
        HL_EACH_CELL(walk, strip_bounds(index->strips.items[i])) {
            index->listed[--index->first_listed[hl_cell_slot(walk.at, index->slot_count)]] = i;
        }
    }
    return index->listed != NULL;
}

bool hl_road_index_build(hl_road_graph *graph, const hl_lines *lines, const hl_road_stops *stops) {
    struct hl_road_index *index = graph->index = HL_NEW(struct hl_road_index, 1);
    bool ok = index != NULL;
    for (uint32_t i = 0; ok && i < graph->link_count; i++) {
        ok = graph->links[i].from > graph->links[i].to || HL_PUSH(index->edge_links, i);
    }
    return ok && hl_bounds_tree_build(&index->nodes, graph->node_count, node_bounds, graph) &&
           hl_bounds_tree_build(&index->edges, index->edge_links.count, edge_bounds, graph) &&
           gather_strips(index, lines, stops) && list_strips(index);
}

void hl_road_index_destroy(struct hl_road_index *index) {
    if (!index) {
        return;
    }
    hl_bounds_tree_free(&index->nodes);
    hl_bounds_tree_free(&index->edges);
    free(index->edge_links.items);
    free(index->strips.items);
    free(index->first_listed);
    free(index->listed);
    free(index);
}

static double node_distance(const void *context, uint32_t node, hl_vec2 point) {
    return hl_bounds_distance_squared(node_bounds(context, node), point);
}

int32_t hl_road_graph_nearest_node(const hl_road_graph *graph, hl_vec2 point) {
    return graph->index
               ? hl_bounds_tree_nearest(&graph->index->nodes, point, INFINITY, node_distance, graph)
               : -1;
}

static double edge_distance(const void *context, uint32_t edge, hl_vec2 point) {
    strip line = edge_line(context, edge);
    return hl_segment_distance_squared(line.a, line.b, point);
}

int32_t hl_road_graph_nearest_link(const hl_road_graph *graph, hl_vec2 point, hl_vec2 *foot) {
    int32_t edge = graph->index ? hl_bounds_tree_nearest(&graph->index->edges, point, INFINITY,
                                                         edge_distance, graph)
                                : -1;
    if (edge < 0) {
        return -1;
    }
    strip line = edge_line(graph, (uint32_t)edge);
    *foot = hl_segment_foot(line.a, line.b, point);
    return (int32_t)graph->index->edge_links.items[edge];
}

typedef struct segment_query {
    const hl_road_graph *graph;
    hl_vec2 a, b;
} segment_query;

static hl_vec2 nearest_to_edge(const segment_query *query, uint32_t edge) {
    strip line = edge_line(query->graph, edge);
    return hl_segment_nearest_to(query->a, query->b, line.a, line.b);
}

static double segment_distance(const void *context, uint32_t edge, hl_vec2 corner) {
    (void)corner;
    const segment_query *query = context;
    return edge_distance(query->graph, edge, nearest_to_edge(query, edge));
}

double hl_road_graph_approach(const hl_road_graph *graph, hl_vec2 a, hl_vec2 b, double within_m,
                              hl_vec2 *nearest) {
    segment_query query = {graph, a, b};
    int32_t edge = graph->index
                       ? hl_bounds_tree_nearest_to(&graph->index->edges, hl_segment_bounds(a, b),
                                                   within_m, segment_distance, &query)
                       : -1;
    if (edge < 0) {
        return INFINITY;
    }
    *nearest = nearest_to_edge(&query, (uint32_t)edge);
    return sqrt(edge_distance(graph, (uint32_t)edge, *nearest));
}

bool hl_road_graph_covers(const hl_road_graph *graph, hl_vec2 point) {
    const struct hl_road_index *index = graph->index;
    if (!index || !hl_bounds_meet(index->bounds, (hl_bounds){point, point})) {
        return false;
    }
    const uint32_t *first =
        &index->first_listed[hl_cell_slot(hl_cell_at(point), index->slot_count)];
    for (uint32_t i = first[0]; i < first[1]; i++) {
        const strip *line = &index->strips.items[index->listed[i]];
        if (hl_segment_distance_squared(line->a, line->b, point) <=
            line->radius_m * line->radius_m) {
            return true;
        }
    }
    return false;
}

typedef struct link_search {
    const uint32_t *edge_links;
    hl_item_visit *visit;
    void *context;
} link_search;

static bool visit_edge(void *context, uint32_t edge) {
    const link_search *search = context;
    return search->visit(search->context, search->edge_links[edge]);
}

bool hl_road_index_search(const hl_road_graph *graph, hl_bounds area, hl_item_visit *visit,
                          void *context) {
    const struct hl_road_index *index = graph->index;
    return index && hl_bounds_tree_search(&index->edges, area, visit_edge,
                                          &(link_search){index->edge_links.items, visit, context});
}
