/* The parts of a scenario file, each read into the scenario. */
#ifndef HL_LOAD_SCENARIO_PARTS_H
#define HL_LOAD_SCENARIO_PARTS_H

#include "load/json_geometry.h"
#include "site/site.h"

/* Reads the key that has the member's name, and leaves the member alone where it is absent. */
#define HL_READ_SETTING(object, settings, member, low, high)                                       \
    ((settings)->member = hl_json_number(object, #member, (settings)->member, low, high))

/* A number of agents. */
int32_t hl_read_count(const hl_json *at, int32_t fallback);

/* An object's "direction" on the highway: 1, the default, or -1. */
int32_t hl_read_direction(const hl_json *object);
/* Before the traffic, whose default it can change. */
void hl_read_farm(hl_scenario *scenario, const hl_json *root, const hl_site *site);
void hl_read_traffic(hl_traffic_settings *traffic, const hl_json *root, const hl_site *site);
/* After the traffic. */
void hl_read_drivers(hl_scenario *scenario, const hl_json *root);
/* After the traffic and the profiles, which it changes, and before objects copy those. */
void hl_read_weather(hl_scenario *scenario, const hl_json *root);

/* A time in seconds, as the nearest tick. */
uint32_t hl_read_tick(const hl_json *at, uint32_t fallback);
hl_player_start hl_read_player(const hl_json *player, bool fallback);
void hl_read_driving(hl_scenario *scenario, const hl_json *root);
/* Of that, only the player and the commands. */
void hl_read_drive(hl_scenario *scenario, const hl_json *root);
/* Appends one surface object, which appears at `earliest_tick` unless it says later. */
void hl_read_object(hl_scenario *scenario, const hl_json *item, uint32_t earliest_tick);
void hl_read_objects(hl_scenario *scenario, const hl_json *root);
void hl_read_trips(hl_trip_list *trips, const hl_json *root, const hl_site *site);
void hl_read_edits(hl_edits *edits, const hl_json *root);
void hl_read_conflicts(hl_conflict_settings *settings, const hl_json *root);
void hl_read_profiles(hl_scenario *scenario, const hl_json *root);
uint32_t hl_read_profile_name(const hl_scenario *scenario, const hl_json *at);
/* After the profiles. */
void hl_read_colour(hl_scenario *scenario, const hl_json *root);

#endif
