/* How the ground changes a vehicle's handling. */
#ifndef HEADLAND_HANDLING_H
#define HEADLAND_HANDLING_H

#include "headland/surface.h"

/* Grip is this coefficient times a profile's friction multiplier. */
#define HL_BASE_GRIP 0.75
#define HL_GRAVITY_MPS2 9.81

typedef enum hl_profile_id {
    HL_PROFILE_DEFAULT,
    HL_PROFILE_TARMAC,
    HL_PROFILE_BRIGHT_TARMAC,
    HL_PROFILE_WHITE,
    HL_PROFILE_YELLOW,
    HL_PROFILE_CURB,
    HL_PROFILE_SAND,
    HL_PROFILE_GRASS,
    HL_PROFILE_OIL,
    HL_PROFILE_SNOW,
    HL_PROFILE_GRAVEL,
    HL_PROFILE_GRASS_LANE,
    HL_PROFILE_DIRT,
    HL_PROFILE_FIELD,
    HL_PROFILE_ICE,
    HL_PROFILE_COUNT
} hl_profile_id;

/* Multipliers, 1 being no change. */
typedef struct hl_profile {
    double steering, acceleration, speed, forward_friction, lateral_friction;
} hl_profile;

enum {
    HL_MAX_OWN_PROFILES = 64,
    HL_MAX_PROFILES = HL_PROFILE_COUNT + HL_MAX_OWN_PROFILES,
    HL_PROFILE_NAME_SIZE = 64,
    HL_MAX_OBJECTS = 1000,
};

/* Something that lies on the ground for a time, such as an oil spill. */
typedef struct hl_surface_object {
    hl_profile multipliers;
    uint32_t profile; /* where they came from; HL_MAX_PROFILES if they are its own */
    uint32_t from_tick, until_tick;
    int32_t shape; /* among the list's shapes, or -1 for a disc */
    hl_vec2 centre;
    double radius_m;
    hl_bounds bounds;
} hl_surface_object;

/* A later one lies on top. All zeros is an empty list. */
typedef struct hl_surface_objects {
    hl_surface_object *items;
    uint32_t count, capacity;
    hl_shapes shapes;
} hl_surface_objects;

/* Each argument must be one of its enum, short of the count. The name is static text. */
const char *hl_profile_name(hl_profile_id id);
hl_profile hl_profile_defaults(hl_profile_id id);
hl_profile_id hl_profile_of_class(hl_class surface);

#endif
