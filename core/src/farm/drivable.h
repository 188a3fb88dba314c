/* Where a farm vehicle may be: on roads, the lot, yards and its own field, and clear of buildings,
 * the highway and the places where others park. */
#ifndef HL_FARM_DRIVABLE_H
#define HL_FARM_DRIVABLE_H

#include "farm/track.h"
#include "headland/farm.h"
#include "site/site.h"

/* A place that trips start and end at. */
typedef struct hl_stop {
    hl_stop_kind kind;
    uint32_t index;  /* of its field or service point */
    hl_pose middle;  /* of a vehicle that has just driven in */
    hl_vec2 opening; /* where the way in from the road leads */
    hl_vec2 foot;    /* where that way leaves the road */
    int32_t link;    /* that the foot lies on, or -1 */
} hl_stop;

enum { HL_HIGHWAY_OWNS = -1, HL_NOBODY = -2 };

typedef struct hl_keep_out {
    hl_box box;
    int32_t owner; /* the vehicle that parks there, or HL_HIGHWAY_OWNS */
} hl_keep_out;

typedef struct hl_drivable {
    const hl_site *site;
    HL_LIST(hl_keep_out) keep_outs;
    hl_bounds_tree tree;
    bool *closed; /* for each link of the road graph */
} hl_drivable;

/* One vehicle on one trip. */
typedef struct hl_permit {
    const hl_drivable *drivable;
    const hl_chassis *chassis;
    int32_t vehicle;
    const hl_stop *stops[2];
    bool is_strict; /* both axles must be on drivable ground, and not just the box's centre */
} hl_permit;

/* These are false when memory runs out. Parking places count once they are indexed. */
bool hl_drivable_init(hl_drivable *drivable, const hl_site *site);
bool hl_drivable_index(hl_drivable *drivable);
void hl_drivable_free(hl_drivable *drivable);

/* Of buildings, the highway and every parking place but `vehicle`'s. */
bool hl_drivable_is_clear(const hl_drivable *drivable, const hl_box *box, int32_t vehicle);
/* An hl_pose_fits for an hl_permit. */
bool hl_permit_allows(const void *context, hl_pose pose);

#endif
