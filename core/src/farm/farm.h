/* Farm life in a run. */
#ifndef HL_FARM_FARM_H
#define HL_FARM_FARM_H

#include "base/hash.h"
#include "crowd/crowd.h"
#include "crowd/events.h"
#include "farm/fleet.h"
#include "farm/lot_queue.h"
#include "ground/ground.h"

/* Vehicles and workers look around once in this many ticks, each on its own. */
enum { HL_LOOK_TICKS = 8 };
/* A driver checks the path ahead in these steps, stops this far short of anyone in it, and waves
 * aside the workers within this margin. */
#define HL_LOOK_STEP_M 0.75
#define HL_STAND_OFF_M 2.0
#define HL_WAVING_MARGIN_M 1.1

/* A leg is the way out or the way home. Its pieces are counted across both of its tracks. */
typedef struct hl_vehicle {
    hl_random random;
    double at_m, speed_mps, accel_mps2, odometer_m; /* on the present track, in either gear */
    double granted_m, clear_m; /* how far along that it has the way, and sees it clear */
    double ground_share;       /* of its speed that the ground allows */
    hl_job job;
    hl_wait wait;
    int32_t wait_for, obstacle; /* bodies, or -1 */
    int32_t errand;             /* or -1; while it is parked, the one that it wishes for */
    uint32_t ticket;            /* the order in which legs began, or wishes were made */
    uint32_t arc, piece;
    uint32_t granted;    /* it alone may use the pieces from `piece` up to this one */
    uint32_t blocked_at; /* the piece that was refused last, or 0 */
    uint32_t lot_until;  /* it needs the lot up to this piece */
    uint32_t wake_tick, trips;
    bool is_at_risk;
} hl_vehicle;

typedef struct hl_worker {
    hl_random random;
    hl_vec2 step;   /* taken each tick */
    hl_vec2 refuge; /* the way out of a vehicle's path */
    double odometer_m, nearest_m, pace_mps;
    hl_activity activity;
    uint32_t goal; /* counts the beat's points, there and back */
    uint32_t since_tick, until_tick, progress_tick, shooed_until_tick;
    int32_t side; /* that it passes obstacles on */
    bool has_company;
} hl_worker;

/* Vehicle i is body i, and the workers' bodies follow. */
typedef struct hl_farm {
    const hl_ground *ground;
    hl_crowd *crowd;
    hl_event_log *events;
    hl_fleet fleet;
    hl_beats beats; /* one a worker */
    hl_vehicle *vehicles;
    hl_worker *workers;
    hl_lot_queue lot;
    uint32_t *tickets;
    double *done_m; /* of each work */
} hl_farm;

/* `ground`, `crowd` and `events` are set first, and the crowd is empty. Free it after a failure. */
hl_status hl_farm_plan(hl_farm *farm, const hl_scenario *scenario, hl_warnings *warnings,
                       hl_error *error);
void hl_farm_lay_out(hl_farm *farm, hl_block *state);
hl_status hl_farm_populate(hl_farm *farm, hl_error *error);
void hl_farm_free(hl_farm *farm);

void hl_farm_step(hl_farm *farm, uint32_t tick);
void hl_farm_hash(const hl_farm *farm, uint64_t *hash);

static inline uint32_t hl_farm_bodies(const hl_farm *farm) {
    return farm->fleet.vehicles.count + farm->beats.count;
}
hl_agent hl_farm_agent(const hl_farm *farm, uint32_t body);
/* What the body alone tells of its agent. */
hl_agent hl_body_agent(const hl_farm *farm, uint32_t index, hl_vec2 wheels);

static inline uint32_t hl_ticks_between(hl_random *random, double least_s, double most_s) {
    return (uint32_t)(hl_random_between(random, least_s, most_s) * HL_TICKS_A_SECOND);
}

#endif
