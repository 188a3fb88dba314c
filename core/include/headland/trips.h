/* Scripted trips: a tractor and its implement, driven along a given route. */
#ifndef HEADLAND_TRIPS_H
#define HEADLAND_TRIPS_H

#include <stdbool.h>

#include "headland/geom.h"

enum { HL_MAX_TRIPS = 50, HL_MAX_TRIP_POINTS = 1000, HL_MAX_TRIP_M = 50000 };

typedef struct hl_trip_settings {
    hl_vec2 *points; /* the tail starts at the first, and the nose ends at the last */
    uint32_t point_count;
    uint32_t start_tick, pause_ticks;
    double speed_mps;
    double implement_length_m, implement_width_m;
    double gap_s;       /* the least time that a car must need to arrive */
    double wait_back_m; /* how far short of the lanes it stops to look */
    bool repeats;
    bool keeps_lane;    /* a leg that runs along the highway follows a lane */
    bool takes_bridges; /* else it meets the highway's cars on any layer */
} hl_trip_settings;

/* All zeros is an empty list. */
typedef struct hl_trip_list {
    hl_trip_settings *items;
    uint32_t count, capacity;
} hl_trip_list;

/* All doubles, like an agent. */
typedef struct hl_trip_detail {
    double index; /* among the scenario's trips */
    double done_m, length_m;
    double given_up;
    double waited_s; /* for gaps, in all */
} hl_trip_detail;

hl_trip_settings hl_trip_defaults(void);
/* Frees the points too, and leaves an empty list. */
void hl_trip_list_free(hl_trip_list *list);

struct hl_sim;
/* False for an agent that is not a trip's tractor. */
bool hl_sim_trip_detail(const struct hl_sim *sim, uint32_t id, hl_trip_detail *detail);

#endif
