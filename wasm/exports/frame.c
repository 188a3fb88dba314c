#include "exports.h"

EXPORT(void, frame_to_local, double lat_deg, double lon_deg, const hl_lat_lon *places, size_t count,
       hl_vec2 *points) {
    hl_frame frame = hl_frame_make((hl_lat_lon){lat_deg, lon_deg});
    for (size_t i = 0; i < count; i++) {
        points[i] = hl_frame_to_local(&frame, places[i]);
    }
}

EXPORT(void, frame_to_lat_lon, double lat_deg, double lon_deg, const hl_vec2 *points, size_t count,
       hl_lat_lon *places) {
    hl_frame frame = hl_frame_make((hl_lat_lon){lat_deg, lon_deg});
    for (size_t i = 0; i < count; i++) {
        places[i] = hl_frame_to_lat_lon(&frame, points[i]);
    }
}
