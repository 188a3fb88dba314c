/* Near misses, by the surrogate safety measures that SUMO defines. Measuring only observes: it
 * changes neither the run nor its hash. */
#ifndef HEADLAND_CONFLICTS_H
#define HEADLAND_CONFLICTS_H

#include "headland/sim.h"

typedef enum hl_conflict_type {
    HL_CONFLICT_FOLLOWING,
    HL_CONFLICT_CROSSING,
    HL_CONFLICT_ONCOMING,
} hl_conflict_type;

/* An encounter in which a measure passed its threshold. All doubles, like an agent. */
typedef struct hl_conflict {
    double begin_s, end_s;                  /* first and last past a threshold */
    double min_ttc_s, max_drac_mps2, pet_s; /* of the whole encounter; NaN if never defined */
    /* The rest are of the worst moment. */
    double t_s, type;
    double a, b; /* ids: `a` follows, or arrives second, or is the faster of two oncoming */
    double a_kind, b_kind;
    double a_speed_mps, b_speed_mps;
    double x_m, y_m; /* the point of `b` nearest to `a`, or where their paths crossed */
} hl_conflict;

typedef struct hl_conflict_list {
    const hl_conflict *items; /* in order of beginning; those under way can still get worse */
    uint32_t count;
    uint32_t lost; /* for want of room */
} hl_conflict_list;

/* Empty unless the scenario asks for conflicts. The run owns the items. */
hl_conflict_list hl_sim_conflicts(const hl_sim *sim);

#endif
