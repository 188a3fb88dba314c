/* Scripted trips in a run. A trip's tractor is there only while it is on its way, and gives up when
 * it is held for too long, so it can never stop anyone for good. */
#ifndef HL_TRIPS_TRIPS_H
#define HL_TRIPS_TRIPS_H

#include "farm/farm.h"
#include "trips/course.h"

typedef struct hl_trip {
    double at_m, speed_mps, accel_mps2, odometer_m;
    double clear_m;    /* how far along its course it may go */
    double ground_mps; /* the most that the ground allows */
    hl_course_cursor cursor;
    hl_wait wait;
    int32_t wait_for; /* an agent, or -1 */
    uint32_t gate;    /* the next */
    uint32_t due_tick, held_ticks, gap_ticks;
    uint32_t begun, finished, given_up;
    bool is_at_risk;
} hl_trip;

/* Trip i is body first_body + i, which is solid while it is on its way. */
typedef struct hl_trips {
    const hl_scenario *scenario;
    const hl_traffic *traffic;
    hl_farm *farm;
    uint32_t first_body, count;
    hl_course *courses;
    hl_trip *items;
} hl_trips;

/* The first three members are set first. Free it after a failure. */
hl_status hl_trips_plan(hl_trips *trips, hl_error *error);
void hl_trips_lay_out(hl_trips *trips, hl_block *state);
/* After everyone else but the player has a place. */
void hl_trips_populate(hl_trips *trips);
void hl_trips_free(hl_trips *trips);

void hl_trips_step(hl_trips *trips, uint32_t tick);
void hl_trips_hash(const hl_trips *trips, uint64_t *hash);
hl_agent hl_trip_agent(const hl_trips *trips, uint32_t index);

static inline hl_body *hl_trip_body(const hl_trips *trips, uint32_t index) {
    return &trips->farm->crowd->bodies[trips->first_body + index];
}

/* Sets `clear_m`, `wait` and `wait_for`. */
void hl_trip_look(hl_trips *trips, uint32_t index, uint32_t tick);
/* The agent that keeps the rig from appearing at its start, or -1. */
int32_t hl_trip_start_blocker(const hl_trips *trips, uint32_t index);
/* The agent that the rig would overlap there, or -1. */
int32_t hl_trip_overlap(const hl_trips *trips, uint32_t index, const hl_box *box);

#endif
