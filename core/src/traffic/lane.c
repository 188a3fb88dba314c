/* The lanes' storage. */
#include "base/hash.h"
#include "traffic/traffic.h"

void hl_traffic_lay_out(hl_traffic *traffic, hl_block *state, hl_block *scratch) {
    for (uint32_t side = 0; side < 2; side++) {
        size_t rows = traffic->cars_on_side[side] + 1;
        for (uint32_t index = 0; index < traffic->lanes_a_side; index++) {
            hl_lane *lane = &traffic->lanes[side][index];
            for (int column = 0; column < HL_COLUMN_COUNT; column++) {
                lane->columns[column] = HL_CARVE(state, double, rows);
            }
            lane->count = HL_CARVE(state, uint32_t, 1);
            lane->room_m = HL_CARVE(scratch, double, rows);
            lane->side = side;
            lane->index = index;
        }
    }
    traffic->cars = HL_CARVE(state, hl_car, traffic->car_count);
    traffic->minds =
        HL_CARVE(state, hl_mind, traffic->drivers->can_collide ? traffic->car_count : 0);
    traffic->changing = HL_CARVE(state, uint32_t, traffic->car_count);
    traffic->changing_count = HL_CARVE(state, uint32_t, 1);
    traffic->clearings = HL_CARVE(scratch, hl_clearing, traffic->crowd->count);
    traffic->obstacles = HL_CARVE(scratch, hl_obstacle, traffic->crowd->count);
    traffic->movers = HL_CARVE(scratch, uint32_t, traffic->car_count);
    traffic->landings = HL_CARVE(scratch, uint32_t, traffic->car_count);
}

void hl_lane_close_loop(const hl_traffic *traffic, hl_lane *lane) {
    uint32_t last = *lane->count;
    if (last > 0) {
        lane->columns[HL_AT][last] = lane->columns[HL_AT][0] + traffic->length_m;
        lane->columns[HL_SPEED][last] = lane->columns[HL_SPEED][0];
        lane->columns[HL_HALF_LENGTH][last] = lane->columns[HL_HALF_LENGTH][0];
    }
}

void hl_lane_reindex(hl_traffic *traffic, hl_lane *lane, uint32_t first_row) {
    for (uint32_t row = first_row; row < *lane->count; row++) {
        traffic->cars[hl_lane_car(lane, row)].rows[lane->index % 2] = row;
    }
    hl_lane_close_loop(traffic, lane);
}

static void hash_mind(const hl_mind *mind, uint64_t *hash) {
    const double values[] = {mind->wanted_mps2,         mind->held_mps2,
                             mind->reacts_at,           mind->wary_until,
                             mind->touching_until,      mind->touched,
                             mind->stood_ticks,         mind->is_crashed,
                             mind->is_leader_hidden[0], mind->is_leader_hidden[1]};
    hl_hash_doubles(hash, values, sizeof values / sizeof *values);
}

void hl_traffic_hash(const hl_traffic *traffic, uint64_t *hash) {
    hl_hash_int(hash, traffic->car_count);
    for (uint32_t id = 0; id < traffic->car_count; id++) {
        const hl_car *car = &traffic->cars[id];
        hl_hash_double(hash, hl_car_value(traffic, car, HL_AT));
        hl_hash_double(hash, hl_car_value(traffic, car, HL_SPEED));
        hl_hash_double(hash, car->desired_speed_mps);
        const uint32_t values[] = {car->side, car->lane,  car->from_lane, car->change_ticks,
                                   car->laps, car->model, car->paint};
        for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
            hl_hash_int(hash, values[i]);
        }
        if (traffic->drivers->can_collide) {
            hash_mind(&traffic->minds[id], hash);
        }
    }
}
