/* What a site holds, for the code that loads it and the code that runs on it. */
#ifndef HL_SITE_SITE_H
#define HL_SITE_SITE_H

#include "base/report.h"
#include "geom/bounds_tree.h"
#include "geom/shape_grid.h"
#include "headland/site.h"

/* Vehicles leave the roads for no place that is further from one. */
enum { HL_ROAD_REACH_M = 30 };

typedef enum hl_crop { HL_CROP_UNKNOWN, HL_CROP_NONE, HL_CROP_GROWING } hl_crop;

typedef struct hl_field {
    char id[HL_NAME_SIZE];
    hl_crop crop;
    bool is_corn;
    bool is_entrance_given;
    hl_vec2 entrance;  /* on its edge */
    hl_vec2 road_foot; /* the point of the road graph nearest to that */
    int32_t link;      /* that the foot lies on; -1 when the field is out of reach */
} hl_field;

typedef struct hl_named_point {
    char name[HL_NAME_SIZE];
    hl_vec2 point;
} hl_named_point;

/* A point and a direction that a file may leave out. */
typedef struct hl_placement {
    bool is_given;
    hl_vec2 point, heading;
} hl_placement;

typedef HL_LIST(double) hl_heights;

struct hl_site {
    uint64_t digest;
    hl_warnings warnings;
    hl_frame frame;
    hl_bounds extent;
    hl_surface_map *surfaces;
    HL_LIST(char) polygon_ids;
    hl_terrain terrain;
    hl_photo photo;
    hl_shapes layers[HL_LAYER_COUNT];
    hl_shape_grid layer_grids[HL_LAYER_COUNT];
    HL_LIST(double) water_levels_m; /* for each shape of that layer; INFINITY if not given */
    hl_heights building_heights_m, wood_heights_m; /* for each shape of those layers */
    hl_bounds_tree building_tree;
    HL_LIST(hl_road) roads;
    hl_highway *highway;
    hl_lanes lanes;
    HL_LIST(hl_car_model) car_models;
    hl_road_graph graph;
    hl_field *fields; /* one for each shape of that layer */
    HL_LIST(hl_named_point) service_points;
    hl_placement lot;    /* its entry, heading in */
    hl_placement player; /* where the player's tractor starts */
    hl_beats beats;
};

/* To the right of travel from the highway's first point to its last, which is that of side 0. */
static inline double hl_lane_offset_m(const hl_lanes *lanes, uint32_t side, uint32_t lane) {
    return lanes->offsets_m[lane] * (lanes->keeps_left == side ? 1 : -1);
}

/* No car's centre is further from the centreline than this. */
static inline double hl_outer_lane_m(const hl_site *site) {
    return site->lanes.offsets_m[site->lanes.count - 1];
}

/* Of a site that has one. */
static inline const hl_road *hl_highway_road(const hl_site *site) {
    return &site->roads.items[site->lanes.road];
}

/* Appends a copy of the points. False when memory runs out. */
bool hl_beats_add(hl_beats *beats, const hl_vec2 *points, uint32_t count, bool is_scout);

/* Whether the box meets a building. */
bool hl_site_is_built_on(const hl_site *site, const hl_box *box);
/* Whether the box heads along a road that goes over or under the highway's layer. */
bool hl_site_passes_highway(const hl_site *site, const hl_box *box);

/* Builds what is derived from the loaded content. False when memory runs out. */
bool hl_site_finish(hl_site *site);
bool hl_site_index_buildings(hl_site *site);
/* Builds the road graph and leads each field to it. */
hl_status hl_site_connect(hl_site *site, hl_error *error);

/* Four wheels in the usual places, for a model whose size is set. */
void hl_car_model_place_wheels(hl_car_model *model);
hl_car_model hl_car_model_pickup(void);

#endif
