/* Telling a tractor on a bridge or in an underpass from one that is on the highway. */
#include "geom/segment.h"
#include "roads/road_index.h"
#include "site/site.h"

/* So that the approach counts too, where a bridge is drawn no longer than the highway is wide. */
#define APPROACH_M 16.0
#define WIDEST_HALF_M 10.0
#define ALONG_COSINE 0.866 /* 30 degrees */

typedef struct spine {
    const hl_site *site;
    hl_vec2 tail, nose, heading;
} spine;

static bool follows_on_another_layer(void *context, uint32_t index) {
    const spine *rig = context;
    const hl_road_graph *graph = &rig->site->graph;
    const hl_road_link *link = &graph->links[index];
    const hl_road *road = &rig->site->roads.items[link->road];
    hl_vec2 a = graph->nodes[link->from].point;
    hl_vec2 b = graph->nodes[link->to].point;
    if (road->layer == hl_highway_road(rig->site)->layer ||
        fabs(hl_dot(rig->heading, hl_sub(b, a))) < ALONG_COSINE * hl_distance(a, b)) {
        return false;
    }
    hl_vec2 nearest = hl_segment_nearest_to(rig->tail, rig->nose, a, b);
    return hl_segment_distance_squared(a, b, nearest) <= road->width_m * road->width_m / 4;
}

bool hl_site_passes_highway(const hl_site *site, const hl_box *box) {
    double reach_m = box->half.x + APPROACH_M;
    spine rig = {site, hl_advance(box->centre, box->heading, -reach_m),
                 hl_advance(box->centre, box->heading, reach_m), box->heading};
    hl_bounds area = hl_bounds_grown(hl_segment_bounds(rig.tail, rig.nose), WIDEST_HALF_M);
    return site->lanes.road >= 0 &&
           hl_road_index_search(&site->graph, area, follows_on_another_layer, &rig);
}
