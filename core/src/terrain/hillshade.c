#include <math.h>
#include <stddef.h>

#include "headland/terrain.h"

typedef struct rows {
    const float *north, *middle, *south;
} rows;

static inline uint8_t shade(rows r, size_t west, size_t col, size_t east, float x_scale,
                            float y_scale) {
    float rise_east = ((r.north[east] - r.north[west]) + 2 * (r.middle[east] - r.middle[west]) +
                       (r.south[east] - r.south[west])) *
                      x_scale;
    float rise_south = ((r.south[west] - r.north[west]) + 2 * (r.south[col] - r.north[col]) +
                        (r.south[east] - r.north[east])) *
                       y_scale;
    float light = (0.70710678F + 0.5F * (rise_east + rise_south)) /
                  sqrtf(1 + rise_east * rise_east + rise_south * rise_south);
    return (uint8_t)(int32_t)((light > 0 ? light : 0) * 255 + 0.5F);
}

void hl_terrain_hillshade(const hl_terrain *terrain, double exaggeration, uint8_t *shades) {
    size_t cols = terrain->cols;
    size_t last = cols - 1;
    /* At the border the difference spans one cell, not two. */
    float inner = (float)(exaggeration / (8 * terrain->cell_m));
    float border = 2 * inner;
    for (size_t row = 0; terrain->heights_m && row < terrain->rows; row++) {
        const float *middle = terrain->heights_m + row * cols;
        rows r = {row > 0 ? middle - cols : middle, middle,
                  row + 1 < terrain->rows ? middle + cols : middle};
        float y_scale = r.north == middle || r.south == middle ? border : inner;
        uint8_t *restrict out = shades + row * cols;
        for (size_t col = 1; col < last; col++) {
            out[col] = shade(r, col - 1, col, col + 1, inner, y_scale);
        }
        out[0] = shade(r, 0, 0, last > 0, border, y_scale);
        out[last] = shade(r, last - (last > 0), last, last, border, y_scale);
    }
}
