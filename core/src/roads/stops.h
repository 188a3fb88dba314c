/* The graph's nodes, and the order in which each road passes them. */
#ifndef HL_ROADS_STOPS_H
#define HL_ROADS_STOPS_H

#include "roads/meetings.h"

typedef struct hl_road_stop {
    double along_m;
    uint32_t line, node;
} hl_road_stop;

typedef struct hl_road_stops {
    HL_LIST(hl_vec2) nodes;
    HL_LIST(hl_road_stop) stops; /* by line, then along it */
} hl_road_stops;

/* Fills zeroed `stops`, whose lists the caller frees. False when memory runs out. */
bool hl_place_stops(hl_road_stops *stops, const hl_lines *lines, const hl_meetings *meetings);

#endif
