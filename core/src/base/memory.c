#include "base/memory.h"

#include <string.h>

void *hl_allocate(size_t count, size_t size) { return calloc(count > 0 ? count : 1, size); }

bool hl_grow(void *address_of_items, uint32_t *capacity, size_t needed, size_t size) {
    uint64_t grown = (uint64_t)*capacity + *capacity / 2 + 16;
    if (grown < needed) {
        grown = needed;
    }
    if (grown > INT32_MAX / size) {
        return false;
    }
    void *items;
    memcpy(&items, address_of_items, sizeof items);
    items = realloc(items, (size_t)grown * size);
    if (!items) {
        return false;
    }
    memcpy(address_of_items, &items, sizeof items);
    *capacity = (uint32_t)grown;
    return true;
}

void *hl_block_carve(hl_block *block, size_t bytes) {
    void *start = block->base ? block->base + block->size : NULL;
    block->size += (bytes + 15) / 16 * 16;
    return start;
}
