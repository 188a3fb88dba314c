/* Profiles, and the objects that lay them on the ground. */
#include <stdio.h>
#include <string.h>

#include "load/scenario_parts.h"

#define LARGEST_MULTIPLIER 4
#define LEAST_FRICTION 0.01

uint32_t hl_read_profile_name(const hl_scenario *scenario, const hl_json *at) {
    const char *names[HL_MAX_PROFILES];
    for (uint32_t id = 0; id < scenario->profile_count; id++) {
        names[id] = hl_scenario_profile_name(scenario, id);
    }
    return (uint32_t)hl_json_as_choice(at, names, (int32_t)scenario->profile_count, 0);
}

static hl_profile read_multipliers(const hl_scenario *scenario, const hl_json *object,
                                   hl_profile profile) {
    hl_json base = hl_json_member(object, "base");
    if (base.value) {
        profile = scenario->profiles[hl_read_profile_name(scenario, &base)];
    }
    HL_READ_SETTING(object, &profile, steering, 0, LARGEST_MULTIPLIER);
    HL_READ_SETTING(object, &profile, acceleration, 0, LARGEST_MULTIPLIER);
    HL_READ_SETTING(object, &profile, speed, 0, LARGEST_MULTIPLIER);
    HL_READ_SETTING(object, &profile, forward_friction, LEAST_FRICTION, LARGEST_MULTIPLIER);
    HL_READ_SETTING(object, &profile, lateral_friction, LEAST_FRICTION, LARGEST_MULTIPLIER);
    return profile;
}

static void read_profile(hl_scenario *scenario, const hl_json *item) {
    uint32_t id = 0;
    while (id < scenario->profile_count &&
           !hl_json_means(item->key, hl_scenario_profile_name(scenario, id))) {
        id++;
    }
    if (id == HL_MAX_PROFILES) {
        hl_json_fail(item, HL_LIMIT, "passes the limit of %d profiles of your own",
                     HL_MAX_OWN_PROFILES);
        return;
    }
    if (id < scenario->profile_count) {
        scenario->profiles[id] = read_multipliers(scenario, item, scenario->profiles[id]);
        return;
    }
    if (strlen(item->key) >= HL_PROFILE_NAME_SIZE) {
        hl_json_fail(item, HL_LIMIT, "a profile's name is limited to %d bytes; shorten it",
                     HL_PROFILE_NAME_SIZE - 1);
    }
    (void)snprintf(scenario->own_profile_names[id - HL_PROFILE_COUNT], HL_PROFILE_NAME_SIZE, "%s",
                   item->key);
    scenario->profiles[id] =
        read_multipliers(scenario, item, hl_profile_defaults(HL_PROFILE_DEFAULT));
    scenario->profile_count++;
}

void hl_read_profiles(hl_scenario *scenario, const hl_json *root) {
    hl_json profiles = hl_json_member(root, "profiles");
    if (profiles.value && !cJSON_IsObject(profiles.value)) {
        hl_json_fail(&profiles, HL_INVALID,
                     "must name each one, as in {\"mud\": {\"speed\": 0.3}}");
        return;
    }
    for (const cJSON *entry = profiles.value ? profiles.value->child : NULL;
         entry && hl_json_ok(root); entry = entry->next) {
        hl_json item = hl_json_member(&profiles, entry->string);
        read_profile(scenario, &item);
    }
}

static void read_outline(hl_surface_object *object, const hl_json *item, hl_shapes *shapes) {
    if (hl_json_member(item, "ring").value) {
        hl_geometry_reader reader = hl_geometry_reader_make();
        reader.vertices = shapes->point_count;
        object->shape = (int32_t)shapes->count;
        hl_read_polygon(&reader, item, shapes);
        object->bounds = reader.bounds;
        free(reader.points.items);
    } else if (hl_json_member(item, "x_m").value) {
        object->centre = hl_read_position(item);
        hl_json radius = hl_json_required(item, "radius_m", "4");
        object->radius_m = hl_json_as_number(&radius, 1, 0.01, HL_MAX_SIDE_M);
        object->bounds =
            hl_bounds_grown((hl_bounds){object->centre, object->centre}, object->radius_m);
    } else {
        hl_json_fail(item, HL_INVALID, "needs a \"ring\", or \"x_m\", \"y_m\" and \"radius_m\"");
    }
}

void hl_read_object(hl_scenario *scenario, const hl_json *item, uint32_t earliest_tick) {
    hl_surface_objects *objects = &scenario->objects;
    if (objects->count >= HL_MAX_OBJECTS) {
        hl_json_fail(item, HL_LIMIT, "passes the limit of 1,000 surface objects");
    }
    hl_surface_object object = {.shape = -1, .profile = HL_MAX_PROFILES};
    hl_json profile = hl_json_required(item, "profile", "\"oil\"");
    if (cJSON_IsObject(profile.value)) {
        object.multipliers =
            read_multipliers(scenario, &profile, hl_profile_defaults(HL_PROFILE_DEFAULT));
    } else {
        object.profile = hl_read_profile_name(scenario, &profile);
        object.multipliers = scenario->profiles[object.profile];
    }
    hl_json_text(item, "name", "");
    hl_json from = hl_json_member(item, "from_s");
    hl_json until = hl_json_member(item, "until_s");
    object.from_tick = hl_read_tick(&from, earliest_tick);
    object.until_tick = hl_read_tick(&until, UINT32_MAX);
    if (object.from_tick < earliest_tick) {
        hl_json_fail(&from, HL_INVALID, "is in the run's past; leave it out to mean now");
    }
    if (object.until_tick < object.from_tick) {
        hl_json_fail(&until, HL_INVALID, "must not be earlier than from_s");
    }
    read_outline(&object, item, &objects->shapes);
    if (hl_json_ok(item)) {
        hl_json_allocated(item, HL_PUSH(*objects, object));
    }
}

void hl_read_objects(hl_scenario *scenario, const hl_json *root) {
    hl_json objects = hl_json_member(root, "objects");
    HL_JSON_EACH(item, &objects) { hl_read_object(scenario, &item, 0); }
}
