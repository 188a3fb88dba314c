/* A recipe says which of many polygons is on top at any point of one rectangle, using only the
 * edges that touch the rectangle.
 *
 * Give each edge a term: whether the eastward ray from the point crosses it, flipped once for each
 * of its ends that lies east of the rectangle and not south of the point. Every vertex is the end
 * of two edges, so the terms of a ring still add up to its even-odd answer; and the term of an edge
 * that misses the rectangle is the same all over it, so it folds into one constant bit.
 *
 * The words, polygons from the top down:
 *   answer, number of rings, then for each ring: (number of edges << 1 | constant), edges
 * A polygon holds the point when every ring's terms add up to 1 (a hole's constant is flipped).
 * The last polygon has no rings, so it always does. An edge is (index of its first point << 2 |
 * first end is east << 1 | second end is east). */
#ifndef HL_GEOM_RECIPE_H
#define HL_GEOM_RECIPE_H

#include "base/memory.h"
#include "geom/crossing.h"

typedef HL_LIST(uint32_t) hl_words;

/* Polygons from the top down, each with the answer to give inside it. */
typedef struct hl_stacked_shape {
    uint32_t shape, answer;
} hl_stacked_shape;

/* Sorts polygons whose `answer` holds a signed priority: the highest first, then the later. */
void hl_stack_by_priority(hl_stacked_shape *stack, uint32_t count);

/* Fills empty `words` with the recipe for the whole plane; outside every polygon it answers 0. */
bool hl_recipe_start(hl_words *words, const hl_shapes *shapes, const hl_stacked_shape *stack);

/* Appends the recipe for `part` of the rectangle that the last recipe, at `parent`, is for. */
bool hl_recipe_narrow(hl_words *words, uint32_t parent, const hl_vec2 *points, hl_bounds part);

static inline bool hl_recipe_is_constant(const uint32_t *recipe) { return recipe[1] == 0; }

/* Lists the first points of up to `most` edges; returns `most` + 1 if there are more. */
uint32_t hl_recipe_edges(const uint32_t *recipe, uint32_t *firsts, uint32_t most);

static inline uint32_t hl_recipe_flips(uint32_t edge, const hl_vec2 *ends, hl_vec2 point) {
    return ((edge >> 1 & (ends[0].y <= point.y)) ^ (edge & (ends[1].y <= point.y))) & 1;
}

static inline uint32_t hl_recipe_answer(const uint32_t *word, const hl_vec2 *points,
                                        hl_vec2 point) {
    for (;;) {
        uint32_t answer = *word++;
        uint32_t holds = 1;
        for (uint32_t rings = *word++; rings > 0; rings--) {
            uint32_t sum = *word++;
            for (uint32_t edges = sum >> 1; edges > 0; edges--) {
                const hl_vec2 *ends = points + (*word >> 2);
                sum ^=
                    hl_recipe_flips(*word++, ends, point) ^ hl_ray_crosses(ends[0], ends[1], point);
            }
            holds &= sum;
        }
        if (holds) {
            return answer;
        }
    }
}

#endif
