/* A site's heights and pixels, which the caller decodes. */
#include "base/hash.h"
#include "headland/load.h"
#include "site/site.h"

hl_status hl_site_attach_heights(hl_site *site, float *heights_m, size_t count, hl_error *error) {
    hl_terrain *terrain = &site->terrain;
    uint64_t digest = site->digest;
    if (terrain->heights_m || count == 0 || count != (size_t)terrain->cols * terrain->rows) {
        hl_fail(error, HL_INVALID, "terrain", "needs %u x %u heights, once, but got %zu",
                terrain->cols, terrain->rows, count);
    }
    for (size_t i = 0; error->status == HL_OK && i < count; i++) {
        if (!(fabsf(heights_m[i]) <= 20000)) {
            hl_fail(error, HL_INVALID, "terrain",
                    "the height in column %zu, row %zu is %g m; fill in missing samples, and "
                    "check scale_m and offset_m",
                    i % terrain->cols, i / terrain->cols, (double)heights_m[i]);
        }
        hl_hash_double(&digest, heights_m[i]);
    }
    if (error->status != HL_OK) {
        free(heights_m);
        return error->status;
    }
    terrain->heights_m = heights_m;
    site->digest = digest;
    return HL_OK;
}

hl_status hl_site_attach_photo(hl_site *site, uint8_t *rgba, size_t pixels, hl_error *error) {
    hl_photo *photo = &site->photo;
    if (photo->rgba || pixels == 0 || pixels != (size_t)photo->cols * photo->rows) {
        free(rgba);
        return hl_fail(error, HL_INVALID, "orthophoto", "needs %u x %u pixels, once, but got %zu",
                       photo->cols, photo->rows, pixels);
    }
    photo->rgba = rgba;
    for (const uint8_t *at = rgba; at < rgba + 4 * pixels; at += 4) {
        hl_hash_int(&site->digest, (uint32_t)at[3] << 24 | at[2] << 16 | at[1] << 8 | at[0]);
    }
    return HL_OK;
}
