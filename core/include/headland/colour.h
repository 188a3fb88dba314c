/* Reading the ground from a photograph. */
#ifndef HEADLAND_COLOUR_H
#define HEADLAND_COLOUR_H

#include "headland/handling.h"

enum { HL_MAX_PHOTO_SIDE = 8192, HL_MAX_PALETTE = 256, HL_MAX_WINDOW = 31, HL_DEFAULT_WINDOW = 3 };

/* A view of cols * rows square pixels, north row first. One with alpha below 128 is a gap. */
typedef struct hl_photo {
    uint8_t *rgba;
    uint32_t cols, rows;
    double cell_m;
    hl_vec2 corner; /* the north-west pixel's outer one */
} hl_photo;

typedef struct hl_palette_entry {
    uint8_t rgb[3];
    uint8_t profile;   /* an hl_profile_id, or one of a scenario's own */
    const char *group; /* static text; NULL unless built in */
} hl_palette_entry;

typedef struct hl_palette {
    uint32_t window; /* the pixels averaged, a side; odd */
    uint32_t count;
    hl_palette_entry entries[HL_MAX_PALETTE];
} hl_palette;

/* A racing game's, which suits painted textures. */
void hl_palette_built_in(hl_palette *palette);

typedef struct hl_detection {
    uint8_t centre[3];
    double average[3];
    uint32_t entry;
} hl_detection;

/* Averages the window, less what lies outside or in gaps, and finds the nearest entry; the earlier
 * wins a tie. False off the photograph, in a gap, or with an empty palette. */
bool hl_colour_detect(const hl_photo *photo, const hl_palette *palette, hl_vec2 point,
                      hl_detection *detection);

struct hl_site;

/* For each class, the pixels that were learned from and how many of them the palette gets right. */
typedef struct hl_palette_fit {
    uint32_t pixels[HL_CLASS_COUNT], right[HL_CLASS_COUNT];
} hl_palette_fit;

/* At most `colours` entries that tell the classes of a site's polygons apart in its photograph.
 * HL_INVALID without a photograph, or with fewer than two classes under it. */
hl_status hl_palette_learn(const struct hl_site *site, uint32_t window, uint32_t colours,
                           hl_palette *palette, hl_palette_fit *fit, hl_error *error);

/* Joined cells that are mapped as one class and look like one other profile. All doubles. */
typedef struct hl_colour_patch {
    double mapped, seen; /* an hl_class and a profile */
    double area_m2;
    hl_vec2 point; /* inside it */
    hl_bounds bounds;
} hl_colour_patch;

enum { HL_MAX_PATCHES = 20, HL_UNJUDGED = 255, HL_AGREES = 254 };

typedef struct hl_colour_comparison {
    uint32_t stride, cols, rows; /* a cell is `stride` pixels a side */
    uint8_t *cells;              /* HL_UNJUDGED, HL_AGREES, or the profile seen instead; free it */
    uint32_t judged, disagreeing, patch_count;
    hl_colour_patch patches[HL_MAX_PATCHES]; /* the largest, in order */
} hl_colour_comparison;

/* Where a site's photograph and polygons disagree. A failure leaves nothing to free. */
hl_status hl_colour_compare(const struct hl_site *site, const hl_palette *palette,
                            hl_colour_comparison *comparison, hl_error *error);

#endif
