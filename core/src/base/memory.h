/* Arrays that grow, and arrays carved out of one block. */
#ifndef HL_BASE_MEMORY_H
#define HL_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* Zeroed, and not NULL for a count of 0, so NULL always means that memory ran out. */
#define HL_NEW(type, count) ((type *)hl_allocate(count, sizeof(type)))
void *hl_allocate(size_t count, size_t size);

/* Makes room for `needed` items. On failure it is false and the array stays as it was. */
#define HL_RESERVE(items, capacity, needed)                                                        \
    ((size_t)(needed) <= (capacity) || hl_grow(&(items), &(capacity), needed, sizeof *(items)))
bool hl_grow(void *address_of_items, uint32_t *capacity, size_t needed, size_t size);

/* A list that starts as all zeros; free its `items`. */
#define HL_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }
#define HL_PUSH(list, ...)                                                                         \
    (HL_RESERVE((list).items, (list).capacity, (size_t)(list).count + 1) &&                        \
     ((list).items[(list).count] = (__VA_ARGS__), ++(list).count))

/* Lay a block out twice: with no base to learn its size, then with the allocated one. */
typedef struct hl_block {
    unsigned char *base;
    size_t size;
} hl_block;

#define HL_CARVE(block, type, count) ((type *)hl_block_carve(block, sizeof(type) * (count)))
void *hl_block_carve(hl_block *block, size_t bytes);

#endif
