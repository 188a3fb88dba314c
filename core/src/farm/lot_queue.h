/* Who may use the lot's aisle and entry. */
#ifndef HL_FARM_LOT_QUEUE_H
#define HL_FARM_LOT_QUEUE_H

#include <stdbool.h>
#include <stdint.h>

/* First come, first served: the first in the queue holds the aisle and the entry. */
typedef struct hl_lot_queue {
    uint32_t *count, *vehicles;
} hl_lot_queue;

/* Joins the queue, unless it is in it already. True when it holds the lot. */
bool hl_lot_ask(hl_lot_queue *queue, uint32_t vehicle);
/* Leaves the queue, from any place in it. */
void hl_lot_release(hl_lot_queue *queue, uint32_t vehicle);

#endif
