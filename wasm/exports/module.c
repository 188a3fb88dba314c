#include <stdlib.h>
#include <string.h>

#include "exports.h"

static hl_error error;
static double results[128];

hl_error *fresh_error(void) {
    error = (hl_error){0};
    return &error;
}

const double *results_from(const void *doubles, size_t bytes) {
    return memcpy(results, doubles, bytes);
}

EXPORT(const double *, last_error, void) {
    return RESULTS(error.status, ADDRESS(error.file), ADDRESS(error.place), ADDRESS(error.reason));
}

EXPORT(void *, allocate, size_t bytes) { return malloc(bytes > 0 ? bytes : 1); }
EXPORT(void, release, void *address) { free(address); }

/* In place, from lat, lon pairs to x, y pairs. */
EXPORT(void, frame_to_local, double lat_deg, double lon_deg, hl_vec2 *pairs, size_t count) {
    hl_frame frame = hl_frame_make((hl_lat_lon){lat_deg, lon_deg});
    for (size_t i = 0; i < count; i++) {
        pairs[i] = hl_frame_to_local(&frame, (hl_lat_lon){pairs[i].x, pairs[i].y});
    }
}

EXPORT(void, frame_to_lat_lon, double lat_deg, double lon_deg, hl_vec2 *pairs, size_t count) {
    hl_frame frame = hl_frame_make((hl_lat_lon){lat_deg, lon_deg});
    for (size_t i = 0; i < count; i++) {
        hl_lat_lon place = hl_frame_to_lat_lon(&frame, pairs[i]);
        pairs[i] = (hl_vec2){place.lat_deg, place.lon_deg};
    }
}
