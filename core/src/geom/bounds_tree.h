/* A fixed set of items, found by where they are. */
#ifndef HL_GEOM_BOUNDS_TREE_H
#define HL_GEOM_BOUNDS_TREE_H

#include "geom/vec.h"

/* A binary tree in an array: node n has children 2n and 2n + 1, and the leaves are the items in
 * Z-order. All zeros is an empty tree. */
typedef struct hl_bounds_tree {
    hl_bounds *nodes;
    uint32_t *items;
    uint32_t leaves;
} hl_bounds_tree;

typedef hl_bounds hl_item_bounds(const void *context, uint32_t item);
/* Squared; never less than to the item's bounds. Infinity passes the item over. */
typedef double hl_item_distance(const void *context, uint32_t item, hl_vec2 point);
/* Returns true to end the search. */
typedef bool hl_item_visit(void *context, uint32_t item);

/* False when memory runs out. */
bool hl_bounds_tree_build(hl_bounds_tree *tree, uint32_t count, hl_item_bounds *bounds_of,
                          const void *context);
void hl_bounds_tree_free(hl_bounds_tree *tree);

/* The nearest item no further than `within_m`, the lowest of equals; -1 when there is none,
 * or the point is not finite. */
int32_t hl_bounds_tree_nearest(const hl_bounds_tree *tree, hl_vec2 point, double within_m,
                               hl_item_distance *distance_to, const void *context);
/* The same for a shape inside `area`. `distance_to` measures from that shape, whatever its point.
 */
int32_t hl_bounds_tree_nearest_to(const hl_bounds_tree *tree, hl_bounds area, double within_m,
                                  hl_item_distance *distance_to, const void *context);

/* Visits the items whose bounds meet `area`. True when a visit ended the search. */
bool hl_bounds_tree_search(const hl_bounds_tree *tree, hl_bounds area, hl_item_visit *visit,
                           void *context);

#endif
