/* Lines of sight over the ground, cut by terrain, buildings, woods and standing corn. */
#ifndef HL_SITE_SIGHT_H
#define HL_SITE_SIGHT_H

#include "headland/sight.h"
#include "site/ground.h"

#define HL_CAR_EYE_M 1.08
#define HL_TRUCK_EYE_M 2.33

/* Heights are above the ground at each end. The line is sampled about every metre. */
bool hl_sight_is_clear(const hl_ground *ground, hl_vec2 from, double eye_m, hl_vec2 to,
                       double target_m);

hl_vec2 hl_sight_edge(const hl_ground *ground, const hl_viewpoint *view, hl_vec2 bearing);
hl_approach hl_sight_approach(const hl_ground *ground, const hl_viewpoint *view, int32_t direction);

#endif
