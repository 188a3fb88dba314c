/* A path made ready to drive: with speeds, and with the space that a vehicle sweeps along it. */
#ifndef HL_FARM_TRACK_H
#define HL_FARM_TRACK_H

#include "base/memory.h"
#include "geom/bounds_tree.h"
#include "geom/box.h"
#include "headland/path.h"
#include "headland/scenario.h"

/* The braking that speeds are planned with. */
#define HL_EASY_BRAKING_MPS2 1.2
#define HL_HARD_BRAKING_MPS2 3.0
/* This near to a place is there. */
#define HL_ARRIVED_M 1e-3

/* The speed for this tick from which easy braking still gives `exit_mps` after `room_m`. */
static inline double hl_approach_mps(double room_m, double exit_mps) {
    const double drop_mps = HL_EASY_BRAKING_MPS2 * HL_TICK_S;
    double square = exit_mps * exit_mps + 2 * HL_EASY_BRAKING_MPS2 * hl_max(room_m, 0);
    return hl_max(exit_mps, sqrt(drop_mps * drop_mps + square) - drop_mps);
}

/* The same for coming to rest. */
static inline double hl_stopping_mps(double room_m) {
    return room_m < HL_ARRIVED_M ? 0 : hl_approach_mps(room_m, 0);
}

/* The nearest to the wanted speed that engine and brakes reach in one tick. */
static inline double hl_next_speed_mps(double speed_mps, double wanted_mps, double accel_mps2) {
    return hl_clamp(wanted_mps, hl_max(0, speed_mps - HL_HARD_BRAKING_MPS2 * HL_TICK_S),
                    speed_mps + accel_mps2 * HL_TICK_S);
}

/* How far before a corner a gentle curve starts: one that strays no more than 0.4 m from it. */
static inline double hl_gentle_tangent_m(double tangent_of_half_turn) {
    return hl_min(12, 0.8 / hl_max(tangent_of_half_turn, 1e-9));
}

typedef struct hl_chassis {
    hl_vec2 half; /* of its box */
    double wheelbase_m, track_m, radius_m;
    double road_mps, working_mps, accel_mps2;
} hl_chassis;

static inline hl_box hl_chassis_box(const hl_chassis *chassis, hl_pose pose) {
    return (hl_box){hl_advance(pose.point, pose.heading, chassis->wheelbase_m / 2), pose.heading,
                    chassis->half};
}

/* The pose that puts the box's centre at `middle`. */
static inline hl_pose hl_chassis_centred(const hl_chassis *chassis, hl_pose middle) {
    middle.point = hl_advance(middle.point, middle.heading, -chassis->wheelbase_m / 2);
    return middle;
}

/* Distances along a track count both gears as positive. */
typedef struct hl_pace {
    double from_m, to_m, top_mps, exit_mps;
} hl_pace;

/* Holds the vehicle, with a margin, from where the piece before ends up to `to_m`. */
typedef struct hl_piece {
    hl_box box;
    double to_m;
    int16_t layer;
    bool is_ramp, needs_lot;
} hl_piece;

typedef struct hl_track {
    hl_path path;   /* at least one arc, which may have no length */
    hl_pace *paces; /* one an arc */
    HL_LIST(hl_piece) pieces;
    hl_bounds_tree tree; /* of the pieces */
    double length_m;
} hl_track;

/* Completes a track whose path is set. A track starts and ends at rest. `top_mps` holds wherever
 * the implement is up. False when memory runs out. */
bool hl_track_finish(hl_track *track, const hl_chassis *chassis, double top_mps, double piece_m);
void hl_track_free(hl_track *track);

/* `arc` is a cursor, which moves forward to the arc that holds `at_m`. */
hl_pose hl_track_pose(const hl_track *track, uint32_t *arc, double at_m);

static inline hl_bounds hl_track_bounds(const hl_track *track) {
    return track->tree.leaves > 0 ? track->tree.nodes[1] : hl_bounds_empty();
}

#define HL_NO_PIECE UINT32_MAX
/* The lowest of the pieces from `first` on that meets `piece`. */
uint32_t hl_track_meeting(const hl_track *track, uint32_t first, const hl_piece *piece);
bool hl_tracks_meet(const hl_track *a, const hl_track *b);

#endif
