/* Cars on the highway, which is a loop: what leaves one end enters the other.
 *
 * Each lane keeps its cars in order in parallel columns, so a car's leader is the next row and the
 * loops vectorise. A car that is changing lane has a row in both lanes, and the two move as one;
 * that is why nobody can drive into it from either. */
#ifndef HL_TRAFFIC_TRAFFIC_H
#define HL_TRAFFIC_TRAFFIC_H

#include "crowd/crowd.h"
#include "crowd/events.h"
#include "ground/ground.h"

typedef enum hl_column {
    HL_AT,    /* of the centre, in metres of centreline along the car's own travel */
    HL_SPEED, /* m/s */
    HL_ACCEL, /* m/s2 */
    HL_HALF_LENGTH,
    HL_PER_DESIRED_SPEED, /* 1 / v0 */
    HL_TIME_GAP,
    HL_MIN_GAP,
    HL_MAX_ACCEL,
    HL_PER_BRAKING_TERM, /* 1 / (2 sqrt(a b)) */
    HL_READY_TICK,       /* when it may next change lane */
    HL_CAR_ID,
    HL_COLUMN_COUNT
} hl_column;

/* Row `*count` is a copy of row 0 one lap on, so that the last car has a leader too. */
typedef struct hl_lane {
    double *columns[HL_COLUMN_COUNT];
    double *room_m; /* scratch: how far each car may move this tick */
    uint32_t *count;
    uint32_t side;  /* 0 runs from the first point to the last, 1 back */
    uint32_t index; /* 0 is the inner lane */
} hl_lane;

typedef struct hl_car {
    double start_m, desired_speed_mps;
    uint32_t rows[2]; /* in its even and its odd lane */
    uint32_t laps;
    uint32_t change_ticks; /* done of the present lane change */
    uint16_t model, paint;
    uint8_t side, lane;
    uint8_t from_lane; /* equals `lane` unless it is changing */
} hl_car;

/* What a driver has noticed. Only a run in which cars can collide has these. */
typedef struct hl_mind {
    double wanted_mps2;                             /* what the last tick called for */
    double held_mps2;                               /* what a surprised driver keeps to */
    uint32_t reacts_at, wary_until, touching_until; /* ticks */
    uint32_t touched;                               /* an id */
    uint32_t stood_ticks;
    bool is_crashed;
    bool is_leader_hidden[2]; /* in its even and its odd lane */
} hl_mind;

/* A body near the highway. Along and across are those of travel from its first point to its last.
 */
typedef struct hl_obstacle {
    hl_box box;
    hl_vec2 place, reach; /* the reach has margins in it */
    double speed_mps;
    uint32_t body;
} hl_obstacle;

/* While a body stays in this disc, no car can meet it. */
typedef struct hl_clearing {
    hl_vec2 centre;
    double radius_m;
} hl_clearing;

/* Views into the run's state, and what does not change. */
typedef struct hl_traffic {
    const hl_site *site;
    const hl_ground *ground;
    const hl_traffic_settings *settings;
    const hl_drivers *drivers;
    hl_event_log *events;
    double length_m;
    uint32_t car_count, lanes_a_side, ticks_a_change;
    uint32_t cars_on_side[2];
    hl_lane lanes[2][HL_MAX_LANES_A_SIDE];
    hl_car *cars;
    hl_mind *minds;
    uint32_t *changing, *changing_count; /* ids */
    uint32_t *movers, *landings;         /* scratch for lane changes */
    const hl_crowd *crowd;               /* set before the state is laid out */
    hl_vec2 largest_half;                /* of any car's length, and of any car's width */
    hl_clearing *clearings;              /* scratch, for each body */
    hl_obstacle *obstacles;              /* scratch */
    uint32_t obstacle_count;
} hl_traffic;

/* Setting up: plan, lay the state out, then populate it. */
hl_status hl_traffic_plan(hl_traffic *traffic, const hl_ground *ground, const hl_scenario *scenario,
                          hl_warnings *warnings, hl_error *error);
hl_status hl_traffic_count_for_flow(const hl_traffic *traffic, uint32_t *count, hl_error *error);
void hl_traffic_lay_out(hl_traffic *traffic, hl_block *state, hl_block *scratch);
hl_status hl_traffic_populate(hl_traffic *traffic, uint32_t seed, hl_error *error);

/* A tick is these three in order, with no body moved between them. */
void hl_traffic_find_obstacles(hl_traffic *traffic);
void hl_traffic_change_lanes(hl_traffic *traffic, uint32_t tick);
void hl_traffic_drive(hl_traffic *traffic);

void hl_traffic_hash(const hl_traffic *traffic, uint64_t *hash);
hl_agent hl_traffic_agent(const hl_traffic *traffic, uint32_t id);
hl_car_detail hl_traffic_detail(const hl_traffic *traffic, uint32_t id);
hl_vec2 hl_traffic_centre(const hl_traffic *traffic, uint32_t id);
hl_box hl_traffic_box(const hl_traffic *traffic, uint32_t id);
/* The direction of travel on a side. */
hl_vec2 hl_traffic_tangent(const hl_traffic *traffic, uint32_t side, double at_m);

/* The lowest id among the cars that overlap a box on that layer, or -1. `ignored` is an id or -1.
 */
int32_t hl_traffic_overlap(const hl_traffic *traffic, const hl_box *box, int32_t layer,
                           int32_t ignored);
bool hl_traffic_touches_obstacle(const hl_traffic *traffic, uint32_t id);
/* Lowers the accelerations and the room that the lane's cars have chosen. */
void hl_lane_heed_obstacles(const hl_traffic *traffic, hl_lane *lane);
/* The most that obstacles would let the car in `row` of `from` accelerate, were it in `to`. */
double hl_lane_accel_among_obstacles(const hl_traffic *traffic, const hl_lane *from, uint32_t row,
                                     const hl_lane *to);

/* The obstacle that stops the car within this tick, or NULL, and the gap to its body. */
const hl_obstacle *hl_lane_obstacle_met(const hl_traffic *traffic, const hl_lane *lane,
                                        uint32_t row, double *gap_m);

bool hl_driver_sees(const hl_traffic *traffic, uint32_t id, const hl_obstacle *obstacle,
                    double gap_m, bool is_over_seam);
bool hl_driver_can_steer(const hl_traffic *traffic, uint32_t id);
/* A driver who cannot see the car ahead takes the road for empty. */
void hl_lane_ignore_unseen(const hl_traffic *traffic, hl_lane *lane);
/* Turns the accelerations that are called for into those that late or crashed drivers apply. */
void hl_traffic_react(hl_traffic *traffic);
/* Call once the accelerations are final, before any car moves. */
void hl_lane_find_impacts(const hl_traffic *traffic, const hl_lane *lane);
/* A body, still at its speed, could not move to `box`: a collision if a car is there. */
void hl_traffic_run_into(const hl_traffic *traffic, uint32_t body, const hl_box *box);

/* Call after rows have been added, removed or reordered, from `first_row` on. */
void hl_lane_reindex(hl_traffic *traffic, hl_lane *lane, uint32_t first_row);
/* Renews the row past the last. */
void hl_lane_close_loop(const hl_traffic *traffic, hl_lane *lane);

static inline uint32_t hl_lane_car(const hl_lane *lane, uint32_t row) {
    return (uint32_t)lane->columns[HL_CAR_ID][row];
}

static inline const hl_car_model *hl_model_of_car(const hl_traffic *traffic, uint32_t id) {
    return &traffic->site->car_models.items[traffic->cars[id].model];
}

static inline uint32_t hl_car_row(const hl_car *car, uint32_t lane) { return car->rows[lane % 2]; }

static inline double hl_car_value(const hl_traffic *traffic, const hl_car *car, hl_column column) {
    return traffic->lanes[car->side][car->lane].columns[column][hl_car_row(car, car->lane)];
}

static inline double hl_car_odometer_m(const hl_traffic *traffic, const hl_car *car) {
    return car->laps * traffic->length_m + hl_car_value(traffic, car, HL_AT) - car->start_m;
}

/* Bumper to bumper, from a row to the next. */
static inline double hl_lane_gap_m(const hl_lane *lane, uint32_t row) {
    const double *at = lane->columns[HL_AT];
    const double *half = lane->columns[HL_HALF_LENGTH];
    return (at[row + 1] - half[row + 1]) - (at[row] + half[row]);
}

#endif
