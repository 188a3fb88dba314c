/* A place: its frame, ground, roads and fields. Immutable once loaded (see load.h); everything
 * these calls return is owned by the site. */
#ifndef HEADLAND_SITE_H
#define HEADLAND_SITE_H

#include "headland/colour.h"
#include "headland/frame.h"
#include "headland/highway.h"
#include "headland/road_graph.h"
#include "headland/surface.h"
#include "headland/terrain.h"

enum { HL_MAX_LANES_A_SIDE = 6, HL_MAX_WHEELS = 18, HL_MAX_CAR_MODELS = 256, HL_NAME_SIZE = 64 };

typedef struct hl_site hl_site;

typedef enum hl_layer {
    HL_LAYER_FIELDS,
    HL_LAYER_BUILDINGS,
    HL_LAYER_WATER,
    HL_LAYER_WOODS,
    HL_LAYER_YARDS,
    HL_LAYER_COUNT
} hl_layer;

/* The lanes of the one road that carries traffic. */
typedef struct hl_lanes {
    int32_t road;                          /* -1 where the site has no highway */
    uint32_t count;                        /* each way */
    double offsets_m[HL_MAX_LANES_A_SIDE]; /* inner first */
    bool keeps_left;
} hl_lanes;

typedef struct hl_car_model {
    char name[HL_NAME_SIZE];
    bool is_truck;
    double weight; /* how common it is among its kind */
    double length_m, width_m, height_m, wheel_radius_m;
    hl_vec2 wheels[HL_MAX_WHEELS]; /* forward and right of the box's centre */
    uint32_t wheel_count;
} hl_car_model;

/* A line that one worker walks: round and round if it is closed, else to and fro. */
typedef struct hl_beat {
    hl_vec2 *points;
    uint32_t point_count; /* with one point, the worker stays there */
    bool is_scout;
} hl_beat;

/* All zeros is an empty list. */
typedef struct hl_beats {
    hl_beat *items;
    uint32_t count, capacity;
} hl_beats;

void hl_beats_free(hl_beats *beats);

void hl_site_destroy(hl_site *site);

/* Depends on the files' values, heights and pixels, not on spacing or line ends. */
uint64_t hl_site_digest(const hl_site *site);
/* One sentence a line. */
const char *hl_site_warnings(const hl_site *site);

const hl_frame *hl_site_frame(const hl_site *site);
hl_bounds hl_site_extent(const hl_site *site);
const hl_surface_map *hl_site_surfaces(const hl_site *site);
const hl_terrain *hl_site_terrain(const hl_site *site);
/* Without pixels where the site has none. */
const hl_photo *hl_site_photo(const hl_site *site);
const hl_shapes *hl_site_layer(const hl_site *site, hl_layer layer);
/* The last of the layer's shapes that holds the point, or -1. */
int32_t hl_site_shape_at(const hl_site *site, hl_layer layer, hl_vec2 point);
/* The surface polygons' ids in file order, each ended by a zero byte. */
const char *hl_site_polygon_ids(const hl_site *site, uint32_t *bytes);

const hl_road *hl_site_roads(const hl_site *site, uint32_t *count);
/* Of length 0 where the site has none. */
const hl_highway *hl_site_highway(const hl_site *site);
const hl_lanes *hl_site_lanes(const hl_site *site);
const hl_car_model *hl_site_car_models(const hl_site *site, uint32_t *count);

#endif
