/* A trip's route made ready to drive. Nothing here changes during a run. */
#ifndef HL_TRIPS_COURSE_H
#define HL_TRIPS_COURSE_H

#include "farm/track.h"
#include "traffic/traffic.h"

/* Where the rig must have a gap before it goes on into lanes that it is not yet in. */
typedef struct hl_gate {
    double at_m;
    bool must_stop; /* it comes from off the highway */
    uint32_t lanes; /* a bit for each: 2 * index + side */
    /* What it will take of each of them, along that lane's travel. */
    double from_m[2 * HL_MAX_LANES_A_SIDE], to_m[2 * HL_MAX_LANES_A_SIDE];
} hl_gate;

/* The rig, tractor and implement, is one box. Two points of it stay on the track, as a trailer's
 * hitch and axle do, so it cuts a corner and its tail hardly swings out. A place on the course is
 * how far the rig has come. */
typedef struct hl_course {
    hl_track track;
    hl_vec2 half;
    double length_m;
    bool takes_bridges;
    bool starts_rolling; /* in a lane */
    hl_gate entry;       /* the lanes that it appears in */
    HL_LIST(hl_gate) gates;
} hl_course;

/* How far those two points are from the rig's ends. */
#define HL_OVERHANG_M 1.3

/* The arcs that they are on. Both only move forward. */
typedef struct hl_course_cursor {
    uint32_t rear, front;
} hl_course_cursor;

static inline double hl_course_front_m(const hl_course *course, double at_m) {
    return at_m + 2 * course->half.x - HL_OVERHANG_M;
}

/* `place` names the trip in an error. Free a course even after a failure. */
hl_status hl_course_plan(hl_course *course, const hl_trip_settings *trip, const hl_chassis *tractor,
                         const hl_traffic *traffic, const char *place, hl_error *error);
void hl_course_free(hl_course *course);
hl_box hl_course_box(const hl_course *course, hl_course_cursor *cursor, double at_m);

static inline bool hl_course_passes_highway(const hl_course *course, const hl_site *site,
                                            const hl_box *box) {
    return course->takes_bridges && hl_site_passes_highway(site, box);
}

/* Sets `entry`, `starts_rolling` and `gates`. False when memory runs out. */
bool hl_course_find_gates(hl_course *course, const hl_traffic *traffic, double wait_back_m);

#endif
