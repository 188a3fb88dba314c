/* Which of many polygons is on top at a point, in constant time and exactly.
 *
 * Two levels, so that memory follows the edges: a block that no edge crosses is one word, and any
 * other holds 8 x 8 cells. A cell that no edge crosses is one word too; any other has a recipe. */
#ifndef HL_GEOM_SHAPE_GRID_H
#define HL_GEOM_SHAPE_GRID_H

#include "geom/recipe.h"

enum { HL_BLOCK_SHIFT = 3, HL_BLOCK_CELLS = 1 << HL_BLOCK_SHIFT };

/* A word with this bit is an offset into the next level; answers must stay below it. */
#define HL_GRID_DEEPER 0x80000000U

/* All zeros is a grid that answers 0 everywhere. */
typedef struct hl_shape_grid {
    const hl_vec2 *points; /* the shapes', borrowed */
    hl_vec2 corner;
    hl_vec2 size_in_cells;
    double cells_a_metre;
    uint32_t block_cols, block_rows;
    uint32_t *blocks;
    hl_words cells, recipes;
} hl_shape_grid;

/* False, with the grid left empty, when memory runs out. */
bool hl_shape_grid_build(hl_shape_grid *grid, const hl_shapes *shapes,
                         const hl_stacked_shape *stack, double cell_m);
void hl_shape_grid_free(hl_shape_grid *grid);
size_t hl_shape_grid_bytes(const hl_shape_grid *grid);

/* The smallest cell at which the shapes' edges cross a bearable number of cells. */
double hl_shape_grid_finest_cell_m(const hl_shapes *shapes);

static inline uint32_t hl_shape_grid_answer(const hl_shape_grid *grid, hl_vec2 point) {
    hl_vec2 at = hl_scale(hl_sub(point, grid->corner), grid->cells_a_metre);
    if (!(at.x >= 0 && at.x < grid->size_in_cells.x && at.y >= 0 && at.y < grid->size_in_cells.y)) {
        return 0;
    }
    uint32_t col = (uint32_t)(int32_t)at.x;
    uint32_t row = (uint32_t)(int32_t)at.y;
    uint32_t word = grid->blocks[row / HL_BLOCK_CELLS * grid->block_cols + col / HL_BLOCK_CELLS];
    if (word < HL_GRID_DEEPER) {
        return word;
    }
    word = grid->cells.items[word - HL_GRID_DEEPER + row % HL_BLOCK_CELLS * HL_BLOCK_CELLS +
                             col % HL_BLOCK_CELLS];
    if (word < HL_GRID_DEEPER) {
        return word;
    }
    return hl_recipe_answer(grid->recipes.items + (word - HL_GRID_DEEPER), grid->points, point);
}

#endif
