/* Putting things in order of a distance, and equals in the order of their indices. */
#ifndef HL_FARM_RANK_H
#define HL_FARM_RANK_H

#include <stdint.h>

typedef struct hl_rank {
    double distance_m;
    uint32_t index;
} hl_rank;
void hl_sort_ranks(hl_rank *ranks, uint32_t count);

#endif
