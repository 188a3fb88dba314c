/* A site's frame: transverse Mercator on WGS 84, scale 1 at the origin, y negated. */
#ifndef HEADLAND_FRAME_H
#define HEADLAND_FRAME_H

#include "headland/geom.h"

typedef struct hl_lat_lon {
    double lat_deg, lon_deg;
} hl_lat_lon;

typedef struct hl_frame {
    hl_lat_lon origin;
    double origin_northing_m;
} hl_frame;

/* Points are in metres, x east and y south. Nothing is checked: NaN in gives NaN out. */
hl_frame hl_frame_make(hl_lat_lon origin);
hl_vec2 hl_frame_to_local(const hl_frame *frame, hl_lat_lon place);
hl_lat_lon hl_frame_to_lat_lon(const hl_frame *frame, hl_vec2 point);

#endif
