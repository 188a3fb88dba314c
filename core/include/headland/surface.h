/* What the ground is made of: prioritised polygons and an exact, fast lookup. */
#ifndef HEADLAND_SURFACE_H
#define HEADLAND_SURFACE_H

#include <stddef.h>

#include "headland/geom.h"
#include "headland/status.h"

#define HL_DEFAULT_CELL_M 2.0

typedef enum hl_class {
    HL_FIELD,
    HL_ASPHALT,
    HL_CONCRETE,
    HL_GRAVEL,
    HL_GRASS_LANE,
    HL_GRASS,
    HL_DIRT,
    HL_CLASS_COUNT
} hl_class;

/* "field" for an index out of range. */
const char *hl_class_name(int index);
/* -1 for an unknown name. */
int hl_class_index(const char *name);

typedef struct hl_surface_label {
    int32_t priority;
    int32_t surface; /* an hl_class */
} hl_surface_label;

typedef struct hl_surface_map hl_surface_map;

/* An empty map, or NULL when memory runs out. */
hl_surface_map *hl_surface_map_create(void);
void hl_surface_map_destroy(hl_surface_map *map);

/* Replaces the map's content with a copy of `shapes`, one label each; a failure leaves the old
 * content. `cell_m` trades memory for speed and never changes an answer; it is raised where the
 * grid would pass a few hundred megabytes. */
hl_status hl_surface_map_build(hl_surface_map *map, const hl_shapes *shapes,
                               const hl_surface_label *labels, double cell_m, hl_error *error);

/* The polygons and their labels in the order given, owned by the map. */
const hl_shapes *hl_surface_map_shapes(const hl_surface_map *map);
const hl_surface_label *hl_surface_map_labels(const hl_surface_map *map);
bool hl_surface_map_is_empty(const hl_surface_map *map);
size_t hl_surface_map_bytes(const hl_surface_map *map);

/* The highest priority wins, then the later polygon. With none: HL_FIELD and polygon -1. */
hl_class hl_surface_map_class_at(const hl_surface_map *map, hl_vec2 point);
int32_t hl_surface_map_polygon_at(const hl_surface_map *map, hl_vec2 point);
void hl_surface_map_classes_at(const hl_surface_map *map, const hl_vec2 *points, size_t count,
                               uint8_t *classes);

/* The class at each cell's centre, north row first, into cols * rows bytes. */
void hl_surface_map_rasterize(const hl_surface_map *map, hl_vec2 north_west, double cell_m,
                              uint32_t cols, uint32_t rows, uint8_t *classes);

/* The area inside `within` where each class wins. Fails only when memory runs out. */
hl_status hl_surface_map_areas(const hl_surface_map *map, hl_bounds within,
                               double areas_m2[HL_CLASS_COUNT], hl_error *error);
/* The same in rows of HL_CLASS_COUNT: first outside every zone, then inside each. Where zones
 * overlap, the later one has the ground. */
hl_status hl_surface_map_zone_areas(const hl_surface_map *map, const hl_shapes *zones,
                                    hl_bounds within, double *areas_m2, hl_error *error);

#endif
