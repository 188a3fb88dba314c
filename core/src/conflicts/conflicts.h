/* Watches a run for conflicts. pairs.c finds who is near whom, measures.c says how near a miss that
 * is, and encounters.c keeps one record for each meeting. */
#ifndef HL_CONFLICTS_CONFLICTS_H
#define HL_CONFLICTS_CONFLICTS_H

#include "conflicts/measures.h"
#include "farm/farm.h"
#include "traffic/traffic.h"

/* Two agents whose paths meet. Links are one more than an index, so that 0 is none. */
typedef struct hl_encounter {
    uint32_t low, high; /* ids; equal in a free slot */
    uint32_t next;      /* of the same `low`, or the next free slot */
    uint32_t record;    /* in the log, once it is a conflict */
    uint32_t seen_tick;
    uint32_t awaited; /* a link to the id that has yet to reach `crossed` */
    double min_ttc_s, max_drac_mps2, pet_s;
    double severity;
    hl_box crossed; /* the first to cross, put back where the paths met */
    double cleared_s;
} hl_encounter;

typedef struct hl_conflict_counts {
    uint32_t slots_used, free_slot, logged, lost;
} hl_conflict_counts;

/* A place, and its distance from the highway's centreline. */
typedef struct hl_sounding {
    hl_vec2 point;
    double distance_m;
} hl_sounding;

/* Views into the run's state, and what does not change. */
typedef struct hl_conflicts {
    const hl_conflict_settings *settings;
    const hl_traffic *traffic;
    const hl_crowd *crowd;
    const hl_farm *farm;
    uint32_t slot_capacity, log_capacity;
    hl_conflict_counts *counts;
    uint32_t *heads; /* for each agent, the encounters in which it has the lower id */
    hl_encounter *encounters;
    hl_conflict *log;
    double *last_speeds_mps; /* for each body */
    hl_sounding *soundings;  /* scratch, for each body; true whatever the state */
} hl_conflicts;

/* Takes no room unless the scenario asks for conflicts. */
void hl_conflicts_lay_out(hl_conflicts *conflicts, hl_block *state, hl_block *scratch);
/* Once a tick, before anyone moves. */
void hl_conflicts_observe(hl_conflicts *conflicts, uint32_t tick);

/* An agent on the map. */
hl_mover hl_conflicts_mover(const hl_conflicts *conflicts, uint32_t id);

/* False if a farm vehicle's route turns off or ends before the two would meet. */
bool hl_conflicts_is_on_course(const hl_conflicts *conflicts, const hl_reading *reading);

/* Adds a reading to its pair's encounter. The movers may be in the road's coordinates. */
void hl_encounters_note(hl_conflicts *conflicts, const hl_reading *reading, uint32_t tick);
/* Times the crossings that are awaited, and ends the encounters that are over. */
void hl_encounters_age(hl_conflicts *conflicts, uint32_t tick);

#endif
