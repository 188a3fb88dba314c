#include <string.h>

#include "headland/surface.h"

static const char *const names[HL_CLASS_COUNT] = {
    "field", "asphalt", "concrete", "gravel", "grass_lane", "grass", "dirt",
};

const char *hl_class_name(int index) {
    return names[index >= 0 && index < HL_CLASS_COUNT ? index : HL_FIELD];
}

int hl_class_index(const char *name) {
    for (int index = 0; index < HL_CLASS_COUNT; index++) {
        if (strcmp(name, names[index]) == 0) {
            return index;
        }
    }
    return -1;
}
