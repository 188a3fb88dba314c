/* A few labelled colours that stand for many, so that the nearest one gives the right label. */
#ifndef HL_COLOUR_PROTOTYPES_H
#define HL_COLOUR_PROTOTYPES_H

#include "headland/colour.h"

typedef struct hl_labelled_colour {
    double rgb[3];
    hl_class label;
} hl_labelled_colour;

/* `samples` must be in random order, and `most` from HL_CLASS_COUNT to HL_MAX_PALETTE. Returns how
 * many it wrote, each of whole numbers from 0 to 255. */
uint32_t hl_fit_prototypes(const hl_labelled_colour *samples, uint32_t sample_count, uint32_t most,
                           hl_labelled_colour *prototypes);

#endif
