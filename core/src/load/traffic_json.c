#include "load/scenario_parts.h"

#define FASTEST_MPS 100

static void read_driver(hl_driver *driver, const hl_json *highway, const char *key) {
    hl_json object = hl_json_member(highway, key);
    HL_READ_SETTING(&object, driver, desired_speed_mps, 0.1, FASTEST_MPS);
    HL_READ_SETTING(&object, driver, time_gap_s, 0.1, 10);
    HL_READ_SETTING(&object, driver, min_gap_m, 0.1, 50);
    HL_READ_SETTING(&object, driver, accel_mps2, 0.05, 10);
    HL_READ_SETTING(&object, driver, braking_mps2, 0.05, 10);
}

int32_t hl_read_direction(const hl_json *object) {
    hl_json at = hl_json_member(object, "direction");
    int32_t direction = (int32_t)hl_json_as_whole(&at, 1, -1, 1);
    if (direction == 0) {
        hl_json_fail(&at, HL_INVALID, "must be 1 or -1");
    }
    return direction;
}

static hl_placed_car read_placed_car(const hl_traffic_settings *traffic, const hl_json *item,
                                     const hl_site *site) {
    const char *names[HL_MAX_CAR_MODELS];
    for (uint32_t i = 0; i < site->car_models.count; i++) {
        names[i] = site->car_models.items[i].name;
    }
    hl_json model = hl_json_member(item, "model");
    hl_placed_car car = {.model =
                             hl_json_as_choice(&model, names, (int32_t)site->car_models.count, 0)};
    car.direction = hl_read_direction(item);
    int32_t outer = (int32_t)site->lanes.count - 1;
    car.lane = hl_json_int(item, "lane", outer, 0, outer);
    double length_m = hl_highway_length_m(site->highway);
    hl_json at = hl_json_required(item, "at_m", "100");
    car.at_m = hl_json_as_number(&at, 0, 0, length_m > 0 ? length_m : INFINITY);
    car.at_m = car.at_m < length_m ? car.at_m : 0;
    bool is_truck = site->car_models.items[car.model].is_truck;
    car.desired_speed_mps = (is_truck ? traffic->truck : traffic->car).desired_speed_mps;
    HL_READ_SETTING(item, &car, desired_speed_mps, 0.1, FASTEST_MPS);
    car.speed_mps = hl_json_number(item, "speed_mps", car.desired_speed_mps, 0, FASTEST_MPS);
    return car;
}

static void read_placed_cars(hl_traffic_settings *traffic, const hl_json *highway,
                             const hl_site *site) {
    hl_json cars = hl_json_member(highway, "cars");
    if (!cars.value) {
        return;
    }
    uint32_t count = hl_json_count(&cars);
    if (count > HL_MAX_AGENTS) {
        hl_json_fail(&cars, HL_LIMIT, HL_TOO_MANY_AGENTS);
        return;
    }
    traffic->count = (int32_t)count;
    traffic->placed = HL_NEW(hl_placed_car, count);
    if (hl_json_allocated(&cars, traffic->placed != NULL)) {
        HL_JSON_EACH(item, &cars) {
            traffic->placed[item.index] = read_placed_car(traffic, &item, site);
        }
    }
}

void hl_read_traffic(hl_traffic_settings *traffic, const hl_json *root, const hl_site *site) {
    hl_json count = hl_json_member(root, "traffic");
    traffic->count = hl_read_count(&count, traffic->count);

    hl_json highway = hl_json_member(root, "highway");
    read_driver(&traffic->car, &highway, "car");
    read_driver(&traffic->truck, &highway, "truck");
    HL_READ_SETTING(&highway, traffic, truck_share, 0, 1);
    HL_READ_SETTING(&highway, traffic, speed_spread, 0, 0.9);
    traffic->exponent = hl_json_int(&highway, "exponent", traffic->exponent, 1, 16);
    traffic->lane_changes = hl_json_bool(&highway, "lane_changes", traffic->lane_changes);
    HL_READ_SETTING(&highway, traffic, politeness, 0, 2);
    HL_READ_SETTING(&highway, traffic, safe_braking_mps2, 0, 10);
    HL_READ_SETTING(&highway, traffic, change_threshold_mps2, 0, 10);
    HL_READ_SETTING(&highway, traffic, keep_right_bias_mps2, 0, 10);
    HL_READ_SETTING(&highway, traffic, change_pause_s, 0, 600);
    HL_READ_SETTING(&highway, traffic, change_time_s, 2, 20);
    read_placed_cars(traffic, &highway, site);
}
