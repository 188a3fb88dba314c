/* What the farm's vehicles and workers are doing in a run, and the queries that keep them apart. */
#ifndef HEADLAND_FARM_H
#define HEADLAND_FARM_H

#include "headland/sim.h"
#include "headland/tillage.h"

typedef enum hl_job {
    HL_JOB_PARKED,
    HL_JOB_LEAVING, /* from its spot to the lot's entry */
    HL_JOB_OUTBOUND,
    HL_JOB_WORKING,
    HL_JOB_RETURNING,
    HL_JOB_ENTERING, /* from the lot's entry to its spot */
    HL_JOB_WALKER,
    HL_JOB_SCOUT,
    HL_JOB_TRIP,
} hl_job;

typedef enum hl_stop_kind {
    HL_STOP_NONE,
    HL_STOP_LOT,
    HL_STOP_SERVICE_POINT,
    HL_STOP_DEAD_END,
    HL_STOP_GATEWAY, /* just inside a field's entrance */
    HL_STOP_FIELD,
} hl_stop_kind;

typedef enum hl_wait {
    HL_WAIT_NONE,
    HL_WAIT_LOT,    /* another holds the lot */
    HL_WAIT_WAY,    /* another has the right of way on the road ahead */
    HL_WAIT_AGENT,  /* someone is in its path */
    HL_WAIT_ERRAND, /* every place that it could go is taken */
    HL_WAIT_GAP,    /* a car on the highway is too near */
    HL_WAIT_START,  /* someone is at, or too near, the place where its trip begins */
} hl_wait;

/* All doubles, like an agent. */
typedef struct hl_farm_detail {
    double job;
    double stop_kind, stop_index; /* the index is of a field or a service point */
    double wait, wait_id;         /* the id is -1 where it waits for nobody */
    double trips;
} hl_farm_detail;

/* A field that the run's tractors work. The path belongs to the run. */
typedef struct hl_field_work {
    uint32_t field;
    const hl_path *path;
    double done_m; /* the furthest that any tractor has come along it */
} hl_field_work;

/* False for an agent that is neither a farm vehicle nor a worker. */
bool hl_sim_farm_detail(const hl_sim *sim, uint32_t id, hl_farm_detail *detail);

/* The way that a vehicle has still to go to its next stop, or a worker's beat. Returns how many
 * points that takes, and writes no more than `capacity`. */
uint32_t hl_sim_route(const hl_sim *sim, uint32_t id, hl_vec2 *points, uint32_t capacity);

/* The id of the vehicle at a place in the lot's queue, or -1. The one at 0 holds the lot. */
int32_t hl_sim_lot_queue(const hl_sim *sim, uint32_t place);

/* False past the last. */
bool hl_sim_field_work(const hl_sim *sim, uint32_t index, hl_field_work *work);
/* The rig that a scenario's tractors till with, and that a run's do. */
hl_tillage_settings hl_scenario_tillage_settings(const hl_scenario *scenario);
hl_tillage_settings hl_sim_tillage_settings(const hl_sim *sim);

/* The lowest id whose box overlaps this one, or -1. `ignored` is an id or -1. */
int32_t hl_sim_overlap(const hl_sim *sim, const hl_box *box, int32_t ignored, bool skips_workers);
/* The same for the corridor that runs ahead from an agent's nose. */
int32_t hl_sim_corridor(const hl_sim *sim, uint32_t id, double length_m, double width_m,
                        bool skips_workers);

#endif
