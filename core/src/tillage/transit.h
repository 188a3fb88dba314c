/* Driving across a field with the implement up, round its holes and bays. */
#ifndef HL_TILLAGE_TRANSIT_H
#define HL_TILLAGE_TRANSIT_H

#include "tillage/plot.h"

/* A point off a corner that juts into the field. */
typedef struct hl_transit_point {
    hl_vec2 point;
    double cost_m;
    int32_t next; /* towards the goal; -1 where that is in sight */
    bool is_settled;
} hl_transit_point;

/* Set `plot` and zero the rest. */
typedef struct hl_transit {
    const hl_plot *plot;
    HL_LIST(hl_transit_point) waypoints;
    uint8_t *sight; /* for each pair of waypoints: 0 not yet known, 1 clear, 2 blocked */
} hl_transit;

void hl_transit_free(hl_transit *transit);

/* Appends a way between two poses in the field, or leaves the path as it was. */
hl_outcome hl_transit_drive(hl_transit *transit, hl_path *path, hl_pose from, hl_pose to,
                            uint32_t effort);

#endif
