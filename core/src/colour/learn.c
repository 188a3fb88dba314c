/* A palette from the pixels that a site's polygons label. */
#include "base/hash.h"
#include "colour/mapped.h"
#include "colour/pixels.h"
#include "colour/prototypes.h"

enum { MOST_SAMPLES = 65536, MOST_DRAWS = 1 << 22 };

typedef struct lesson {
    hl_labelled_colour colours[MOST_SAMPLES];
    hl_window_sum sums[MOST_SAMPLES];
    uint32_t count;
    uint32_t classes; /* a bit for each one met */
} lesson;

/* Shuffles the numbers below 2^bits: every step here can be undone. */
static uint32_t scatter(uint32_t index, uint32_t bits) {
    uint32_t mask = (1U << bits) - 1;
    for (uint32_t round = 1; round <= 4; round++) {
        index = (index * ((uint32_t)hl_mix(round) | 1) + round) & mask;
        index ^= index >> (bits / 2 + 1);
    }
    return index;
}

/* `unmapped` labels the ground outside every polygon; -1 leaves it out. */
static void gather(lesson *taught, const hl_site *site, uint32_t window, int unmapped) {
    const hl_photo *photo = &site->photo;
    uint32_t pixels = photo->cols * photo->rows;
    uint32_t bits = 1;
    while (1U << bits < pixels) {
        bits++;
    }
    taught->count = taught->classes = 0;
    for (uint32_t i = 0; i < 1U << bits && i < MOST_DRAWS && taught->count < MOST_SAMPLES; i++) {
        uint32_t pixel = scatter(i, bits);
        uint32_t col = pixel % photo->cols;
        uint32_t row = pixel / photo->cols;
        if (pixel >= pixels || hl_is_gap(hl_pixel(photo, col, row))) {
            continue;
        }
        hl_vec2 point = hl_pixel_centre(photo, col, row);
        int label = hl_mapped_class(site, point);
        label = label < 0 ? unmapped : label;
        if (label < 0 || hl_is_hidden_from_above(site, point)) {
            continue;
        }
        hl_window_sum sum = hl_sum_window(photo, window, col, row);
        double count = sum.count;
        taught->sums[taught->count] = sum;
        taught->colours[taught->count++] = (hl_labelled_colour){
            {sum.rgb[0] / count, sum.rgb[1] / count, sum.rgb[2] / count}, (hl_class)label};
        taught->classes |= 1U << label;
    }
}

static bool has_contrast(const lesson *taught) {
    return (taught->classes & (taught->classes - 1)) != 0;
}

static void fit_palette(const lesson *taught, uint32_t colours, hl_palette *palette) {
    hl_labelled_colour prototypes[HL_MAX_PALETTE];
    palette->count = hl_fit_prototypes(taught->colours, taught->count, colours, prototypes);
    for (uint32_t i = 0; i < palette->count; i++) {
        const double *rgb = prototypes[i].rgb;
        palette->entries[i] =
            (hl_palette_entry){{(uint8_t)rgb[0], (uint8_t)rgb[1], (uint8_t)rgb[2]},
                               (uint8_t)hl_profile_of_class(prototypes[i].label),
                               NULL};
    }
}

static hl_palette_fit mark(const lesson *taught, const hl_palette *palette) {
    hl_palette_fit fit = {0};
    for (uint32_t i = 0; i < taught->count; i++) {
        hl_class label = taught->colours[i].label;
        uint32_t entry = hl_nearest_entry(palette, taught->sums[i]);
        fit.pixels[label]++;
        fit.right[label] += palette->entries[entry].profile == hl_profile_of_class(label);
    }
    return fit;
}

hl_status hl_palette_learn(const hl_site *site, uint32_t window, uint32_t colours,
                           hl_palette *palette, hl_palette_fit *fit, hl_error *error) {
    if (!site->photo.rgba) {
        return hl_fail_without_photo(error);
    }
    if (window % 2 == 0 || window > HL_MAX_WINDOW) {
        return hl_fail(error, HL_INVALID, "window", "must be an odd number from 1 to %d",
                       HL_MAX_WINDOW);
    }
    if (colours < HL_CLASS_COUNT || colours > HL_MAX_PALETTE) {
        return hl_fail(error, HL_INVALID, "colours", "must be a whole number from %d to %d",
                       HL_CLASS_COUNT, HL_MAX_PALETTE);
    }
    lesson *taught = HL_NEW(lesson, 1);
    if (!taught) {
        return hl_fail_memory(error);
    }
    gather(taught, site, window, -1);
    if (!has_contrast(taught)) {
        /* A site that maps only its lanes means the rest to be field. */
        gather(taught, site, window, HL_FIELD);
    }
    if (has_contrast(taught)) {
        palette->window = window;
        fit_palette(taught, colours, palette);
        *fit = mark(taught, palette);
    } else {
        hl_fail(error, HL_INVALID, "orthophoto",
                "the polygons over it show fewer than two classes of ground, so there is nothing "
                "to tell apart; map a lane or a yard inside the photograph");
    }
    free(taught);
    return error->status;
}
