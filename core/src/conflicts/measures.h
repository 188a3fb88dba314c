/* The safety measures of two boxes at one moment, each taken to keep its direction. */
#ifndef HL_CONFLICTS_MEASURES_H
#define HL_CONFLICTS_MEASURES_H

#include "geom/box.h"
#include "headland/conflicts.h"

/* Slower than this is standing. */
#define HL_STILL_MPS 0.1

typedef struct hl_mover {
    hl_box box;       /* heading the way it goes, even in reverse */
    double speed_mps; /* 0 or more */
    double accel_mps2;
    uint32_t id;
    bool is_worker;
} hl_mover;

/* How far a mover must go to enter another's path, and to be out of it again. */
typedef struct hl_passage {
    double entry_m, exit_m;
} hl_passage;

typedef struct hl_reading {
    const hl_mover *a, *b; /* as in hl_conflict; NULL when their paths do not meet */
    hl_conflict_type type;
    double gap_m;             /* unless `is_across` */
    double ttc_s, drac_mps2;  /* infinity and 0 where undefined */
    bool is_across;           /* both are moving, on paths that cross ahead */
    hl_passage second, first; /* then, those of `a` and of `b` */
} hl_reading;

hl_reading hl_measure(const hl_mover *one, const hl_mover *other);

/* Through the endless strip that `path` sweeps. The two must not be parallel. */
hl_passage hl_passage_through(const hl_box *box, const hl_box *path);

#endif
