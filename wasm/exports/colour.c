#include "exports.h"

EXPORT(bool, site_attach_photo, hl_site *site, uint8_t *rgba, size_t pixels) {
    return hl_site_attach_photo(site, rgba, pixels, fresh_error()) == HL_OK;
}

EXPORT(const uint8_t *, site_photo_pixels, const hl_site *site) {
    return hl_site_photo(site)->rgba;
}

/* A scenario that holds only profiles and a palette. It lasts until the next call. */
EXPORT(const hl_scenario *, palette_load, const char *text, size_t length) {
    static hl_scenario reading;
    bool ok = hl_palette_load((hl_text){text, length}, &reading, fresh_error()) == HL_OK;
    return ok ? &reading : NULL;
}

EXPORT(const char *, palette_profile_name, const hl_scenario *reading, uint32_t profile) {
    return hl_scenario_profile_name(reading, profile);
}

/* NULL past the last. */
EXPORT(const double *, palette_entry, const hl_scenario *reading, uint32_t index) {
    if (index >= reading->palette.count) {
        return NULL;
    }
    const hl_palette_entry *entry = &reading->palette.entries[index];
    return RESULTS(entry->rgb[0], entry->rgb[1], entry->rgb[2], entry->profile,
                   ADDRESS(entry->group));
}

/* NULL where there is no photograph. */
EXPORT(const double *, colour_at, const hl_site *site, const hl_scenario *reading, double x,
       double y) {
    hl_detection found;
    if (!hl_colour_detect(hl_site_photo(site), &reading->palette, (hl_vec2){x, y}, &found)) {
        return NULL;
    }
    return RESULTS(found.entry, found.centre[0], found.centre[1], found.centre[2], found.average[0],
                   found.average[1], found.average[2]);
}

EXPORT(void, colours_at, const hl_site *site, const hl_scenario *reading, const hl_vec2 *points,
       size_t count, int32_t *entries) {
    for (size_t i = 0; i < count; i++) {
        hl_detection found;
        bool is_seen = hl_colour_detect(hl_site_photo(site), &reading->palette, points[i], &found);
        entries[i] = is_seen ? (int32_t)found.entry : -1;
    }
}

/* A scenario as palette_load gives, and the fit; both last until the next call. */
EXPORT(const double *, palette_learn, const hl_site *site, uint32_t window, uint32_t colours) {
    static hl_scenario reading;
    static hl_palette_fit fit;
    if (hl_palette_learn(site, window, colours, &reading.palette, &fit, fresh_error()) != HL_OK) {
        return NULL;
    }
    return RESULTS(ADDRESS(&reading), ADDRESS(fit.pixels), ADDRESS(fit.right));
}

/* The caller releases the cells. The patches last until the next call. */
EXPORT(const double *, colour_compare, const hl_site *site, const hl_scenario *reading) {
    static hl_colour_comparison found;
    if (hl_colour_compare(site, &reading->palette, &found, fresh_error()) != HL_OK) {
        return NULL;
    }
    return RESULTS(found.stride, found.cols, found.rows, ADDRESS(found.cells), found.judged,
                   found.disagreeing, found.patch_count, ADDRESS(found.patches));
}
