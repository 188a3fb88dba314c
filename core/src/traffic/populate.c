/* Choosing the cars and putting them on the road. */
#include <stdio.h>

#include "base/hash.h"
#include "traffic/idm.h"

enum { CAR_STREAMS = 1, LANE_STREAMS = 2 };

/* A car before it has a row. */
typedef struct newcomer {
    hl_placed_car place;
    uint32_t id;
    uint16_t paint;
    double spare_share; /* its weight when a lane's spare length is dealt out */
} newcomer;

static const hl_car_model *model_of(const hl_traffic *traffic, const newcomer *car) {
    return &traffic->site->car_models.items[car->place.model];
}

static const hl_driver *driver_of(const hl_traffic *traffic, const newcomer *car) {
    return model_of(traffic, car)->is_truck ? &traffic->settings->truck : &traffic->settings->car;
}

static double standing_length_m(const hl_traffic *traffic, const newcomer *car) {
    return model_of(traffic, car)->length_m + driver_of(traffic, car)->min_gap_m;
}

/* By weight among the models of that kind; -1 when there is none. */
static int32_t pick_model(const hl_site *site, bool truck, double draw) {
    const hl_car_model *models = site->car_models.items;
    double total = 0;
    for (uint32_t i = 0; i < site->car_models.count; i++) {
        total += models[i].is_truck == truck ? models[i].weight : 0;
    }
    int32_t picked = -1;
    double left = draw * total;
    for (uint32_t i = 0; i < site->car_models.count && left >= 0; i++) {
        if (models[i].is_truck == truck) {
            picked = (int32_t)i;
            left -= models[i].weight;
        }
    }
    return picked;
}

/* Seeded cars are dealt to the lanes in turn, the outer lanes first. */
static newcomer draw_car(const hl_traffic *traffic, uint32_t seed, uint32_t id) {
    const hl_traffic_settings *settings = traffic->settings;
    hl_random random = hl_random_stream(seed, CAR_STREAMS, id);
    newcomer car = {.id = id, .paint = (uint16_t)hl_random_below(&random, 65536)};
    if (settings->placed) {
        car.place = settings->placed[id];
        return car;
    }
    bool truck = hl_random_unit(&random) < settings->truck_share;
    double draw = hl_random_unit(&random);
    int32_t model = pick_model(traffic->site, truck, draw);
    car.place.model = model >= 0 ? model : pick_model(traffic->site, !truck, draw);
    car.place.direction = id % 2 ? -1 : 1;
    car.place.lane = (int32_t)(traffic->lanes_a_side - 1 - id / 2 % traffic->lanes_a_side);
    double haste = hl_random_unit(&random);
    haste -= hl_random_unit(&random);
    car.place.desired_speed_mps =
        driver_of(traffic, &car)->desired_speed_mps * (1 + settings->speed_spread * haste);
    car.spare_share = hl_random_between(&random, 0.6, 1.4);
    return car;
}

/* How many of the first `count` seeded cars fit, standing at their minimum gaps. */
static uint32_t cars_that_fit(const hl_traffic *traffic, uint32_t seed, uint32_t count) {
    double used_m[2 * HL_MAX_LANES_A_SIDE] = {0};
    for (uint32_t id = 0; id < count; id++) {
        newcomer car = draw_car(traffic, seed, id);
        double *lane_m = &used_m[id % (2 * traffic->lanes_a_side)];
        *lane_m += standing_length_m(traffic, &car);
        if (*lane_m > traffic->length_m) {
            return id;
        }
    }
    return count;
}

hl_status hl_traffic_plan(hl_traffic *traffic, const hl_ground *ground, const hl_scenario *scenario,
                          hl_warnings *warnings, hl_error *error) {
    const hl_traffic_settings *settings = &scenario->traffic;
    *traffic = (hl_traffic){
        .site = ground->site,
        .ground = ground,
        .settings = settings,
        .drivers = &scenario->drivers,
        .length_m = hl_highway_length_m(ground->site->highway),
        .ticks_a_change = (uint32_t)(settings->change_time_s * HL_TICKS_A_SECOND + 0.5),
    };
    if (traffic->length_m == 0) {
        if (settings->count > 0 || settings->vehicles_per_hour > 0) {
            hl_warn(warnings, "There is no traffic, because the site has no highway: mark a road "
                              "with \"highway\": true.");
        }
        return HL_OK;
    }
    for (uint32_t i = 0; i < ground->site->car_models.count; i++) {
        const hl_car_model *model = &ground->site->car_models.items[i];
        traffic->largest_half.x = hl_max(traffic->largest_half.x, model->length_m / 2);
        traffic->largest_half.y = hl_max(traffic->largest_half.y, model->width_m / 2);
    }
    traffic->lanes_a_side = ground->site->lanes.count;
    uint32_t wanted = settings->count < 0 ? HL_DEFAULT_TRAFFIC : (uint32_t)settings->count;
    if (settings->has_flow && hl_traffic_count_for_flow(traffic, &wanted, error)) {
        return error->status;
    }
    if (settings->has_flow && settings->count > 0) {
        hl_warn(warnings, "traffic has no effect, because flow sets the number of cars");
    }
    traffic->car_count = settings->placed ? wanted : cars_that_fit(traffic, scenario->seed, wanted);
    if (traffic->car_count < wanted && settings->count >= 0 && !settings->has_flow) {
        return hl_fail(error, HL_LIMIT, "traffic",
                       "%u cars do not fit on %.0f m of highway with %u lanes; ask for %u or fewer",
                       wanted, traffic->length_m, 2 * traffic->lanes_a_side, traffic->car_count);
    }
    if (traffic->car_count < wanted) {
        hl_warn(warnings, "The highway is only long enough for %u cars.", traffic->car_count);
    }
    for (uint32_t id = 0; id < traffic->car_count; id++) {
        traffic->cars_on_side[settings->placed ? settings->placed[id].direction < 0 : id % 2]++;
    }
    return HL_OK;
}

/* The speed at which a driver holds this gap behind a leader as fast. */
static double steady_speed_mps(const hl_traffic *traffic, const newcomer *car, double gap_m) {
    const hl_driver *driver = driver_of(traffic, car);
    double low = 0;
    double high = car->place.desired_speed_mps;
    for (int round = 0; round < 40; round++) {
        double speed = (low + high) / 2;
        double crowding = (driver->min_gap_m + speed * driver->time_gap_s) / gap_m;
        double haste =
            hl_whole_power(speed / car->place.desired_speed_mps, traffic->settings->exponent);
        *(haste + crowding * crowding < 1 ? &low : &high) = speed;
    }
    return low;
}

static void spread_along_lane(const hl_traffic *traffic, uint32_t seed, newcomer *cars,
                              uint32_t first) {
    uint32_t stride = 2 * traffic->lanes_a_side;
    double spare_m = traffic->length_m;
    double shares = 0;
    for (uint32_t id = first; id < traffic->car_count; id += stride) {
        spare_m -= standing_length_m(traffic, &cars[id]);
        shares += cars[id].spare_share;
    }
    hl_random random = hl_random_stream(seed, LANE_STREAMS, first);
    double tail_m = hl_random_unit(&random) * traffic->length_m;
    for (uint32_t id = first; id < traffic->car_count; id += stride) {
        newcomer *car = &cars[id];
        double length_m = model_of(traffic, car)->length_m;
        double min_gap_m = driver_of(traffic, car)->min_gap_m;
        double share_m = hl_max(0, spare_m) / shares;
        double at_m = tail_m + length_m / 2;
        car->place.at_m = at_m < traffic->length_m ? at_m : at_m - traffic->length_m;
        /* No faster than the lane's usual gap allows, or it would rush at a slower leader. */
        car->place.speed_mps =
            steady_speed_mps(traffic, car, min_gap_m + share_m * hl_min(car->spare_share, 1));
        tail_m += length_m + min_gap_m + share_m * car->spare_share;
    }
}

static int compare_places(const void *a, const void *b) {
    const newcomer *left = a;
    const newcomer *right = b;
    int order = hl_compare_doubles(&left->place.at_m, &right->place.at_m);
    return order ? order : HL_COMPARE(left->id, right->id);
}

static void add_row(hl_traffic *traffic, const newcomer *car) {
    const hl_placed_car *place = &car->place;
    const hl_driver *driver = driver_of(traffic, car);
    uint8_t side = place->direction < 0;
    hl_lane *lane = &traffic->lanes[side][place->lane];
    const double values[HL_COLUMN_COUNT] = {
        [HL_AT] = place->at_m,
        [HL_SPEED] = place->speed_mps,
        [HL_HALF_LENGTH] = model_of(traffic, car)->length_m / 2,
        [HL_PER_DESIRED_SPEED] = 1 / place->desired_speed_mps,
        [HL_TIME_GAP] = driver->time_gap_s,
        [HL_MIN_GAP] = driver->min_gap_m,
        [HL_MAX_ACCEL] = driver->accel_mps2,
        [HL_PER_BRAKING_TERM] = 1 / (2 * sqrt(driver->accel_mps2 * driver->braking_mps2)),
        [HL_READY_TICK] = 1,
        [HL_CAR_ID] = car->id,
    };
    for (int column = 0; column < HL_COLUMN_COUNT; column++) {
        lane->columns[column][*lane->count] = values[column];
    }
    ++*lane->count;
    traffic->cars[car->id] = (hl_car){
        .start_m = place->at_m,
        .desired_speed_mps = place->desired_speed_mps,
        .model = (uint16_t)place->model,
        .paint = car->paint,
        .side = side,
        .lane = (uint8_t)place->lane,
        .from_lane = (uint8_t)place->lane,
    };
}

static void check_gaps(const hl_lane *lane, hl_error *error) {
    for (uint32_t row = 0; row < *lane->count; row++) {
        if (hl_lane_gap_m(lane, row) < -1e-9) {
            char place[40];
            (void)snprintf(place, sizeof place, "highway.cars[%u]", hl_lane_car(lane, row));
            hl_fail(error, HL_INVALID, place, "overlaps car %u by %.2f m; move one of them",
                    hl_lane_car(lane, (row + 1) % *lane->count), -hl_lane_gap_m(lane, row));
        }
    }
}

hl_status hl_traffic_populate(hl_traffic *traffic, uint32_t seed, hl_error *error) {
    newcomer *cars = HL_NEW(newcomer, traffic->car_count);
    if (!cars) {
        return hl_fail_memory(error);
    }
    for (uint32_t id = 0; id < traffic->car_count; id++) {
        cars[id] = draw_car(traffic, seed, id);
    }
    for (uint32_t i = 0; !traffic->settings->placed && i < 2 * traffic->lanes_a_side; i++) {
        spread_along_lane(traffic, seed, cars, i);
    }
    qsort(cars, traffic->car_count, sizeof *cars, compare_places);
    for (uint32_t i = 0; i < traffic->car_count; i++) {
        add_row(traffic, &cars[i]);
    }
    free(cars);
    for (uint32_t i = 0; i < 2 * traffic->lanes_a_side; i++) {
        hl_lane *lane = &traffic->lanes[i % 2][i / 2];
        hl_lane_reindex(traffic, lane, 0);
        check_gaps(lane, error);
    }
    return error->status;
}
