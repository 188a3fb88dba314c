/* Lines of sight over the ground, cut by terrain, buildings, woods and standing corn. */
#ifndef HL_GROUND_SIGHT_H
#define HL_GROUND_SIGHT_H

#include "ground/ground.h"
#include "headland/sight.h"

#define HL_CAR_EYE_M 1.08
#define HL_TRUCK_EYE_M 2.33
/* Both how high these are, and how high their eyes. */
#define HL_TRACTOR_HEIGHT_M 2.5
#define HL_WORKER_HEIGHT_M 1.7

/* Heights are above the ground at each end. The line is sampled about every metre. */
bool hl_sight_is_clear(const hl_ground *ground, hl_vec2 from, double eye_m, hl_vec2 to,
                       double target_m);

hl_vec2 hl_sight_edge(const hl_ground *ground, const hl_viewpoint *view, hl_vec2 bearing);
hl_approach hl_sight_approach(const hl_ground *ground, const hl_viewpoint *view, int32_t direction);

#endif
