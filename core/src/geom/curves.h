/* The ways between two poses that take at most three arcs, with no regard to obstacles. */
#ifndef HL_GEOM_CURVES_H
#define HL_GEOM_CURVES_H

#include "headland/path.h"

enum { HL_MOST_CURVES = 68 };

typedef struct hl_curve {
    hl_pose joints[2];   /* where the second and third arcs start */
    double lengths_m[3]; /* negative in reverse; 0 for an arc that is left out */
    int sides[3];        /* 1 right, 0 straight, -1 left */
    double cost_m;
} hl_curve;

/* The forward distance that is as bad as driving `length_m` after an arc of `previous_m`, which is
 * 0 at the start. Only the sign of `previous_m` counts. */
static inline double hl_driving_cost(double previous_m, double length_m) {
    const double gear_change_m = 5;
    const double reverse_factor = 1.6;
    return (length_m < 0 ? -reverse_factor * length_m : length_m) +
           (previous_m * length_m < 0 ? gear_change_m : 0);
}

/* Lists turn-straight-turn, turn-turn-turn and straight-turn-straight, each turn in both gears, and
 * returns how many there are. They include all of Dubins's curves and Reeds and Shepp's of three
 * arcs. */
int hl_list_curves(hl_pose from, hl_pose to, double radius_m, double previous_m,
                   hl_curve curves[HL_MOST_CURVES]);

#endif
