#include "roads/road_index.h"

static int compare_links(const void *a, const void *b) {
    const hl_road_link *left = a;
    const hl_road_link *right = b;
    if (left->from != right->from) {
        return left->from < right->from ? -1 : 1;
    }
    if (left->to != right->to) {
        return left->to < right->to ? -1 : 1;
    }
    return HL_COMPARE(left->road, right->road);
}

static bool set_nodes(hl_road_graph *graph, const hl_lines *lines, const hl_road_stops *stops) {
    graph->node_count = stops->nodes.count;
    graph->nodes = HL_NEW(hl_road_node, graph->node_count);
    /* Backwards, so that the widest road has the last word. */
    for (uint32_t i = stops->stops.count; graph->nodes && i-- > 0;) {
        const hl_road_stop *stop = &stops->stops.items[i];
        graph->nodes[stop->node] = (hl_road_node){.point = stops->nodes.items[stop->node],
                                                  .road = lines->lines.items[stop->line].road};
    }
    return graph->nodes != NULL;
}

static bool set_links(hl_road_graph *graph, const hl_lines *lines, const hl_road_stops *stops) {
    hl_road_link *links = graph->links = HL_NEW(hl_road_link, 2 * (size_t)stops->stops.count);
    graph->first_link = HL_NEW(uint32_t, (size_t)graph->node_count + 1);
    if (!links || !graph->first_link) {
        return false;
    }
    /* `road` holds the line at first, so that of repeated links the widest sorts first. */
    uint32_t count = 0;
    for (uint32_t i = 1; i < stops->stops.count; i++) {
        const hl_road_stop *from = &stops->stops.items[i - 1];
        const hl_road_stop *to = from + 1;
        if (from->line == to->line && from->node != to->node) {
            links[count++] = (hl_road_link){from->node, to->node, to->line};
            links[count++] = (hl_road_link){to->node, from->node, to->line};
        }
    }
    qsort(links, count, sizeof *links, compare_links);
    for (uint32_t i = 0; i < count; i++) {
        hl_road_link link = links[i];
        if (i == 0 || link.from != links[i - 1].from || link.to != links[i - 1].to) {
            link.road = lines->lines.items[link.road].road;
            links[graph->link_count++] = link;
            graph->first_link[link.from + 1]++;
        }
    }
    for (uint32_t node = 0; node < graph->node_count; node++) {
        graph->first_link[node + 1] += graph->first_link[node];
    }
    return true;
}

typedef struct part {
    double length_m;
    uint32_t first, end; /* its nodes, in the order of finding */
} part;

static int compare_parts(const void *a, const void *b) {
    const part *left = a;
    const part *right = b;
    int order = hl_compare_doubles(&right->length_m, &left->length_m);
    return order ? order : HL_COMPARE(left->first, right->first);
}

/* Lists the nodes connected to `seed` from found[first] on, and marks them by their `part`. */
static part flood(hl_road_graph *graph, uint32_t seed, uint32_t *found, uint32_t first) {
    part whole = {0, first, first + 1};
    found[first] = seed;
    graph->nodes[seed].part = 1;
    for (uint32_t i = first; i < whole.end; i++) {
        uint32_t node = found[i];
        for (uint32_t link = graph->first_link[node]; link < graph->first_link[node + 1]; link++) {
            hl_road_node *next = &graph->nodes[graph->links[link].to];
            whole.length_m += hl_distance(graph->nodes[node].point, next->point) / 2;
            if (!next->part) {
                next->part = 1;
                found[whole.end++] = graph->links[link].to;
            }
        }
    }
    return whole;
}

static bool set_parts(hl_road_graph *graph) {
    uint32_t *found = HL_NEW(uint32_t, graph->node_count);
    part *parts = HL_NEW(part, graph->node_count);
    bool ok = found && parts;
    for (uint32_t node = 0, listed = 0; ok && node < graph->node_count; node++) {
        if (!graph->nodes[node].part) {
            parts[graph->part_count] = flood(graph, node, found, listed);
            listed = parts[graph->part_count++].end;
        }
    }
    if (ok) {
        qsort(parts, graph->part_count, sizeof *parts, compare_parts);
        for (uint32_t rank = 0; rank < graph->part_count; rank++) {
            for (uint32_t i = parts[rank].first; i < parts[rank].end; i++) {
                graph->nodes[found[i]].part = rank;
            }
        }
    }
    free(found);
    free(parts);
    return ok;
}

hl_status hl_road_graph_build(hl_road_graph *graph, const hl_road *roads, uint32_t count,
                              hl_error *error) {
    *graph = (hl_road_graph){0};
    hl_lines lines = {0};
    hl_meetings meetings = {0};
    hl_road_stops stops = {0};
    bool ok = hl_lines_cut(&lines, roads, count, error) &&
              hl_find_meetings(&meetings, &lines, error) &&
              hl_place_stops(&stops, &lines, &meetings) && set_nodes(graph, &lines, &stops) &&
              set_links(graph, &lines, &stops) && set_parts(graph) &&
              hl_road_index_build(graph, &lines, &stops);
    hl_lines_free(&lines);
    free(meetings.items);
    free(stops.nodes.items);
    free(stops.stops.items);
    if (!ok) {
        hl_road_graph_free(graph);
        return hl_fail_memory(error); /* which keeps an earlier failure */
    }
    return HL_OK;
}

void hl_road_graph_free(hl_road_graph *graph) {
    hl_road_index_destroy(graph->index);
    free(graph->nodes);
    free(graph->links);
    free(graph->first_link);
    *graph = (hl_road_graph){0};
}
