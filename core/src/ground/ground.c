#include "ground/ground.h"

void hl_ground_init(hl_ground *ground, const hl_site *site, const hl_scenario *scenario) {
    *ground = (hl_ground){site,
                          NULL,
                          scenario->profiles,
                          &scenario->objects,
                          &scenario->palette,
                          NULL,
                          INFINITY,
                          scenario->drivers.corn_height_m};
    hl_ground_find_least_braking(ground);
}

void hl_ground_find_least_braking(hl_ground *ground) {
    for (uint32_t i = 0; i < ground->objects->count; i++) {
        double friction = ground->objects->items[i].multipliers.forward_friction;
        ground->least_braking_mps2 = hl_min(ground->least_braking_mps2, hl_grip_mps2(friction));
    }
    for (uint32_t i = 0; i < ground->palette->count; i++) {
        double friction = ground->profiles[ground->palette->entries[i].profile].forward_friction;
        ground->least_braking_mps2 = hl_min(ground->least_braking_mps2, hl_grip_mps2(friction));
    }
    for (int surface = 0; surface < HL_CLASS_COUNT; surface++) {
        double friction = ground->profiles[hl_profile_of_class(surface)].forward_friction;
        ground->least_braking_mps2 = hl_min(ground->least_braking_mps2, hl_grip_mps2(friction));
    }
}

int32_t hl_ground_object_at(const hl_ground *ground, hl_vec2 point) {
    for (uint32_t i = ground->objects->count; i-- > 0;) {
        const hl_surface_object *object = &ground->objects->items[i];
        if (hl_bounds_meet(object->bounds, (hl_bounds){point, point}) &&
            object->from_tick <= *ground->tick && *ground->tick < object->until_tick &&
            (object->shape < 0
                 ? hl_distance(point, object->centre) < object->radius_m
                 : hl_shapes_contains(&ground->objects->shapes, (uint32_t)object->shape, point))) {
            return (int32_t)i;
        }
    }
    return -1;
}

uint32_t hl_ground_bare_profile_at(const hl_ground *ground, hl_vec2 point, hl_class unmapped) {
    const hl_surface_map *map = ground->site->surfaces;
    int32_t polygon = hl_surface_map_polygon_at(map, point);
    if (polygon >= 0) {
        return hl_profile_of_class((hl_class)hl_surface_map_labels(map)[polygon].surface);
    }
    hl_detection found;
    return hl_colour_detect(&ground->site->photo, ground->palette, point, &found)
               ? ground->palette->entries[found.entry].profile
               : hl_profile_of_class(unmapped);
}

const hl_profile *hl_ground_profile_at(const hl_ground *ground, hl_vec2 point, hl_class unmapped) {
    int32_t object = hl_ground_object_at(ground, point);
    if (object >= 0) {
        return &ground->objects->items[object].multipliers;
    }
    return &ground->profiles[hl_ground_bare_profile_at(ground, point, unmapped)];
}

void hl_ground_place(const hl_ground *ground, hl_vec2 centre, hl_vec2 heading, hl_vec2 wheels,
                     hl_agent *agent) {
    double sum = 0;
    double front = 0;
    double left = 0;
    for (int i = 0; i < 4; i++) {
        hl_vec2 sign = {i < 2 ? 1 : -1, i % 2 ? 1 : -1};
        hl_vec2 wheel =
            hl_to_world(centre, heading, (hl_vec2){sign.x * wheels.x, sign.y * wheels.y});
        double height_m = hl_ground_height_at(ground, wheel);
        sum += height_m;
        front += sign.x * height_m;
        left -= sign.y * height_m;
    }
    agent->x_m = centre.x;
    agent->y_m = centre.y;
    agent->z_m = sum / 4;
    agent->yaw_deg = hl_yaw_deg(heading);
    agent->pitch_deg = HL_DEGREES(hl_atan2(front / 4, wheels.x));
    agent->roll_deg = HL_DEGREES(hl_atan2(left / 4, wheels.y));
    agent->surface = hl_surface_map_class_at(ground->site->surfaces, centre);
}
