/* The paved lot: one entry, a central aisle, and a queue for the two. */
#ifndef HL_FARM_LOT_H
#define HL_FARM_LOT_H

#include "geom/box.h"
#include "headland/path.h"
#include "site/site.h"

enum { HL_LOT_SPOTS = 28 };

hl_box hl_lot_box(const hl_placement *lot);
/* The middle of a spot, heading away from the aisle. Spots count from the entry, side by side. */
hl_pose hl_lot_spot(const hl_placement *lot, uint32_t spot);
/* Where a vehicle's way through the lot meets its way along the roads. */
hl_pose hl_lot_gate(const hl_placement *lot, bool is_inward);

/* First come, first served: the first in the queue holds the aisle and the entry. */
typedef struct hl_lot_queue {
    uint32_t *count, *vehicles;
} hl_lot_queue;

/* Joins the queue, unless it is in it already. True when it holds the lot. */
bool hl_lot_ask(hl_lot_queue *queue, uint32_t vehicle);
/* Leaves the queue, from any place in it. */
void hl_lot_release(hl_lot_queue *queue, uint32_t vehicle);

#endif
