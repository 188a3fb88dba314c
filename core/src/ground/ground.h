/* The ground as one run has it: the site's, under the scenario's settings. */
#ifndef HL_GROUND_GROUND_H
#define HL_GROUND_GROUND_H

#include "headland/scenario.h"
#include "headland/sim.h"
#include "site/site.h"

typedef struct hl_ground {
    const hl_site *site;
    const hl_earthworks *earthworks;
    const hl_profile *profiles;
    const hl_surface_objects *objects;
    const hl_palette *palette;
    const uint32_t *tick;      /* the run's, which decides what objects there are */
    double least_braking_mps2; /* no ground in this run gives less */
    double corn_height_m;
} hl_ground;

/* Borrows both. Set `earthworks` and `tick` before asking about the ground. */
void hl_ground_init(hl_ground *ground, const hl_site *site, const hl_scenario *scenario);

/* Call after an object has been added. */
void hl_ground_find_least_braking(hl_ground *ground);

static inline double hl_ground_height_at(const hl_ground *ground, hl_vec2 point) {
    return hl_terrain_height_at(hl_earthworks_terrain_at(ground->earthworks, point), point);
}

/* The topmost surface object there now, or -1. */
int32_t hl_ground_object_at(const hl_ground *ground, hl_vec2 point);
/* The profile beneath any object: a polygon's, else the colour's, else that of `unmapped`. */
uint32_t hl_ground_bare_profile_at(const hl_ground *ground, hl_vec2 point, hl_class unmapped);
/* An object's multipliers, else those of that profile. */
const hl_profile *hl_ground_profile_at(const hl_ground *ground, hl_vec2 point, hl_class unmapped);

static inline double hl_grip_mps2(double friction_multiplier) {
    return HL_BASE_GRIP * friction_multiplier * HL_GRAVITY_MPS2;
}

/* The angle of the front wheels that gives a path this curvature. */
static inline double hl_steer_deg(double wheelbase_m, double curvature) {
    return HL_DEGREES(hl_atan2(wheelbase_m * curvature, 1));
}

/* Sets an agent's place, yaw and surface, and its height, pitch and roll from four wheels that
 * stand `wheels.x` before and behind its centre and `wheels.y` to each side. */
void hl_ground_place(const hl_ground *ground, hl_vec2 centre, hl_vec2 heading, hl_vec2 wheels,
                     hl_agent *agent);

#endif
