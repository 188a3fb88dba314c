/* Everything but the site that decides a run. */
#ifndef HEADLAND_SCENARIO_H
#define HEADLAND_SCENARIO_H

#include "headland/edits.h"
#include "headland/handling.h"
#include "headland/site.h"
#include "headland/trips.h"

#define HL_TICK_S 0.05
enum { HL_TICKS_A_SECOND = 20, HL_DEFAULT_TRAFFIC = 16 };

/* The Intelligent Driver Model's settings. */
typedef struct hl_driver {
    double desired_speed_mps, time_gap_s, min_gap_m, accel_mps2, braking_mps2;
} hl_driver;

typedef struct hl_placed_car {
    int32_t direction; /* 1 from the highway's first point to its last, else -1 */
    int32_t lane;      /* 0 is the inner one */
    int32_t model;
    double at_m; /* of the centre, along its own travel */
    double speed_mps, desired_speed_mps;
} hl_placed_car;

typedef struct hl_traffic_settings {
    int32_t count; /* -1 for the default, cut to what fits */
    hl_driver car, truck;
    double truck_share, speed_spread;
    int32_t exponent;
    bool lane_changes;
    double politeness, safe_braking_mps2, change_threshold_mps2, keep_right_bias_mps2;
    double change_pause_s, change_time_s;
    bool has_flow; /* then this rate, over both directions, stands in for `count` */
    double vehicles_per_hour;
    hl_placed_car *placed; /* if not NULL, `count` cars that stand in for the seeded ones */
} hl_traffic_settings;

/* The limits of those who drive on the highway. */
typedef struct hl_drivers {
    bool can_collide; /* without it, the rest leaves the cars as they are */
    bool occlusion;
    double reaction_s, sight_m, corn_height_m, crash_stop_s;
} hl_drivers;

/* Farm tractors and the player's are the same machine. */
#define HL_TRACTOR_LENGTH_M 5.4
#define HL_TRACTOR_WIDTH_M 2.9
#define HL_TRACTOR_WHEELBASE_M 2.8
#define HL_TRACTOR_TRACK_M 2.2

typedef struct hl_tractor_settings {
    double top_speed_mps, tilling_speed_mps, accel_mps2, turning_radius_m, rollover_deg;
} hl_tractor_settings;

typedef struct hl_player_start {
    bool is_wanted;
    bool has_point, has_heading; /* else the site's */
    uint32_t from_tick;
    hl_vec2 point, heading;
    double speed_mps;
    bool takes_bridges; /* else it meets the highway's cars on any layer */
} hl_player_start;

enum { HL_CONTROL_STEPS = 100 };

/* The player's controls from a tick until the next command, in steps of their full travel. */
typedef struct hl_command {
    uint32_t tick;
    int8_t throttle, steer, brake;
} hl_command;

/* In order of time. All zeros is an empty list. */
typedef struct hl_commands {
    hl_command *items;
    uint32_t count, capacity;
} hl_commands;

/* Rounds controls of -1 to 1 (0 to 1 for the brake) and appends them, unless they change nothing.
 * Others are clamped, and NaN is 0. False when memory runs out. */
bool hl_commands_add(hl_commands *commands, uint32_t tick, double throttle, double steer,
                     double brake);

enum { HL_MAX_FARM_VEHICLES = 200 };

typedef struct hl_farm_settings {
    uint32_t tractors, pickups;
    int32_t staff_cars, walkers, scouts; /* -1 for the default, which depends on the site */
    hl_beats beats;                      /* stand in for the site's */
    double implement_width_m;
    uint32_t passes; /* 0 works the whole field */
    bool tills_unknown_crop;
    bool *is_chosen; /* for each of the site's fields, or NULL to till the empty ones */
} hl_farm_settings;

typedef struct hl_conflict_settings {
    bool is_on;
    double ttc_s, drac_mps2, pet_s; /* thresholds */
    double range_m;
} hl_conflict_settings;

typedef struct hl_scenario {
    uint32_t seed;
    hl_traffic_settings traffic;
    hl_drivers drivers;
    hl_farm_settings farm;
    hl_tractor_settings tractor;
    hl_player_start player;
    hl_commands commands;
    hl_trip_list trips;
    hl_profile profiles[HL_MAX_PROFILES]; /* the built-in ones, then the scenario's own */
    uint32_t profile_count;
    char own_profile_names[HL_MAX_OWN_PROFILES][HL_PROFILE_NAME_SIZE];
    hl_surface_objects objects;
    hl_edits edits;
    hl_conflict_settings conflicts;
    hl_palette palette; /* empty unless handling is to follow the photograph */
} hl_scenario;

hl_scenario hl_scenario_defaults(void);
/* "custom" for one that has no name. */
const char *hl_scenario_profile_name(const hl_scenario *scenario, uint32_t profile);
/* Frees the lists that a scenario points to. */
void hl_scenario_free(hl_scenario *scenario);

#endif
