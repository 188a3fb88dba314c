#include "base/hash.h"
#include "headland/load.h"
#include "site/site.h"

const hl_photo *hl_site_photo(const hl_site *site) { return &site->photo; }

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
