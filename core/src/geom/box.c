#include "geom/box.h"

bool hl_boxes_overlap(const hl_box *a, const hl_box *b) {
    double along = fabs(hl_dot(a->heading, b->heading));
    double across = fabs(hl_cross(a->heading, b->heading));
    hl_vec2 from_a = hl_box_local(a, b->centre);
    hl_vec2 from_b = hl_box_local(b, a->centre);
    return fabs(from_a.x) < a->half.x + b->half.x * along + b->half.y * across &&
           fabs(from_a.y) < a->half.y + b->half.x * across + b->half.y * along &&
           fabs(from_b.x) < b->half.x + a->half.x * along + a->half.y * across &&
           fabs(from_b.y) < b->half.y + a->half.x * across + a->half.y * along;
}

hl_box hl_box_at(hl_vec2 centre, double yaw_deg, double length_m, double width_m) {
    return (hl_box){centre, hl_heading_of(fmod(yaw_deg, 360)), {length_m / 2, width_m / 2}};
}
