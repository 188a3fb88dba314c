/* What a site holds, for the code that loads it and the code that runs on it. */
#ifndef HL_SITE_SITE_H
#define HL_SITE_SITE_H

#include "base/report.h"
#include "geom/shape_grid.h"
#include "headland/site.h"

struct hl_site {
    uint64_t digest;
    hl_warnings warnings;
    hl_frame frame;
    hl_bounds extent;
    hl_surface_map *surfaces;
    HL_LIST(char) polygon_ids;
    hl_terrain terrain;
    hl_shapes layers[HL_LAYER_COUNT];
    hl_shape_grid layer_grids[HL_LAYER_COUNT];
    HL_LIST(hl_road) roads;
    hl_highway *highway;
    hl_lanes lanes;
    HL_LIST(hl_car_model) car_models;
};

/* Builds what is derived from the loaded content. False when memory runs out. */
bool hl_site_finish(hl_site *site);

/* Four wheels in the usual places, for a model whose size is set. */
void hl_car_model_place_wheels(hl_car_model *model);
hl_car_model hl_car_model_pickup(void);

#endif
