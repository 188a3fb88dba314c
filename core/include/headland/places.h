/* Where a site's farm life happens. All that these calls return is owned by the site. */
#ifndef HEADLAND_PLACES_H
#define HEADLAND_PLACES_H

#include "headland/path.h"
#include "headland/site.h"

const hl_road_graph *hl_site_road_graph(const hl_site *site);

typedef struct hl_field_access {
    hl_vec2 entrance;
    hl_vec2 road_point; /* the road graph's nearest point to the entrance */
    int32_t part;       /* of the road graph; -1 when the field is out of reach */
} hl_field_access;

/* For an index into the layer of fields. */
hl_field_access hl_site_field_access(const hl_site *site, uint32_t field);

/* Its name, or NULL past the last. */
const char *hl_site_service_point(const hl_site *site, uint32_t index, hl_vec2 *point);

/* The entry, heading in, and the outline's corners. False where the site has no lot. */
bool hl_site_lot(const hl_site *site, hl_pose *entry, hl_vec2 corners[4]);
/* The middle of a spot, heading away from the aisle. False past the last. */
bool hl_site_lot_spot(const hl_site *site, uint32_t index, hl_pose *spot);

#endif
