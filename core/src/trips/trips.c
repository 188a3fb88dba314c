#include "trips/trips.h"

#include <stdio.h>

enum {
    BLOCKED_PATIENCE_TICKS = 30 * HL_TICKS_A_SECOND,
    GAP_PATIENCE_TICKS = 300 * HL_TICKS_A_SECOND,
    /* After giving up it stays away this long at least, for those that it held up to get by. */
    RETREAT_TICKS = 60 * HL_TICKS_A_SECOND,
};

hl_status hl_trips_plan(hl_trips *trips, hl_error *error) {
    const hl_trip_list *list = &trips->scenario->trips;
    trips->first_body = hl_crowd_enrol(trips->farm->crowd, list->count);
    trips->courses = HL_NEW(hl_course, list->count);
    if (!trips->courses) {
        return hl_fail_memory(error);
    }
    trips->count = list->count;
    hl_chassis tractor = hl_tractor_chassis(&trips->scenario->tractor);
    for (uint32_t i = 0; i < trips->count && !error->status; i++) {
        char place[32];
        (void)snprintf(place, sizeof place, "trips[%u]", i);
        hl_course_plan(&trips->courses[i], &list->items[i], &tractor, trips->traffic, place, error);
        hl_crowd_make_room(trips->farm->crowd, hl_length(trips->courses[i].half));
    }
    return error->status;
}

void hl_trips_lay_out(hl_trips *trips, hl_block *state) {
    trips->items = HL_CARVE(state, hl_trip, trips->count);
}

void hl_trips_free(hl_trips *trips) {
    for (uint32_t i = 0; i < trips->count; i++) {
        hl_course_free(&trips->courses[i]);
    }
    free(trips->courses);
}

static void place_rig(hl_trips *trips, uint32_t index, const hl_box *box) {
    hl_crowd_place(trips->farm->crowd, trips->first_body + index, box);
    hl_trip_body(trips, index)->passes_highway =
        hl_course_passes_highway(&trips->courses[index], trips->traffic->site, box);
}

static void go_to_start(hl_trips *trips, uint32_t index) {
    hl_trip *trip = &trips->items[index];
    trip->at_m = 0;
    trip->cursor = (hl_course_cursor){0, 0};
    trip->gate = trip->held_ticks = 0;
    hl_box box = hl_course_box(&trips->courses[index], &trip->cursor, 0);
    place_rig(trips, index, &box);
}

static void look_around(hl_trips *trips, uint32_t index, uint32_t tick) {
    hl_trip *trip = &trips->items[index];
    const hl_tractor_settings *tractor = &trips->scenario->tractor;
    hl_trip_look(trips, index, tick);
    hl_vec2 centre = hl_trip_body(trips, index)->box.centre;
    double share = hl_ground_profile_at(trips->farm->ground, centre, HL_FIELD)->speed;
    trip->ground_mps = hl_max(share, 0.1) * hl_max(tractor->top_speed_mps,
                                                   trips->scenario->trips.items[index].speed_mps);
    hl_agent agent = hl_trip_agent(trips, index);
    hl_watch_roll(trips->farm->events, tick, &agent, tractor->rollover_deg, &trip->is_at_risk);
}

/* The most that the bends, the ground and what the driver has seen allow. */
static double allowed_mps(const hl_trip *trip, const hl_course *course) {
    const hl_pace *front = &course->track.paces[trip->cursor.front];
    double speed_mps = trip->ground_mps;
    for (uint32_t arc = trip->cursor.rear; arc <= trip->cursor.front; arc++) {
        speed_mps = hl_min(speed_mps, course->track.paces[arc].top_mps);
    }
    double bend_m = front->to_m - hl_course_front_m(course, trip->at_m);
    double stop_m = trip->clear_m - trip->at_m;
    speed_mps = hl_min(speed_mps, hl_approach_mps(bend_m, front->exit_mps));
    return hl_min(speed_mps, hl_stopping_mps(stop_m));
}

static void admit(hl_trips *trips, uint32_t index, uint32_t tick) {
    hl_trip *trip = &trips->items[index];
    const hl_course *course = &trips->courses[index];
    trip->wait_for = hl_trip_start_blocker(trips, index);
    if (trip->wait_for >= 0) {
        trip->wait = HL_WAIT_START;
        return;
    }
    go_to_start(trips, index);
    hl_body *body = hl_trip_body(trips, index);
    body->is_solid = true;
    trip->begun++;
    trip->speed_mps = course->starts_rolling ? trips->scenario->trips.items[index].speed_mps : 0;
    look_around(trips, index, tick);
    body->speed_mps = trip->speed_mps = hl_min(trip->speed_mps, allowed_mps(trip, course));
}

static void leave(hl_trips *trips, uint32_t index, uint32_t tick, bool is_finished) {
    hl_trip *trip = &trips->items[index];
    const hl_trip_settings *settings = &trips->scenario->trips.items[index];
    hl_body *body = hl_trip_body(trips, index);
    body->is_solid = false;
    body->speed_mps = trip->speed_mps = trip->accel_mps2 = 0;
    trip->wait = HL_WAIT_NONE;
    trip->wait_for = -1;
    trip->finished += is_finished;
    trip->given_up += !is_finished;
    uint32_t pause_ticks = settings->pause_ticks;
    pause_ticks = !is_finished && pause_ticks < RETREAT_TICKS ? RETREAT_TICKS : pause_ticks;
    trip->due_tick = settings->repeats ? tick + pause_ticks : UINT32_MAX;
}

void hl_trips_populate(hl_trips *trips) {
    for (uint32_t i = 0; i < trips->count; i++) {
        trips->items[i] =
            (hl_trip){.wait_for = -1, .due_tick = trips->scenario->trips.items[i].start_tick};
        *hl_trip_body(trips, i) = (hl_body){.layer = HL_ANY_LAYER, .kind = HL_TRACTOR};
        go_to_start(trips, i);
        if (trips->items[i].due_tick == 0) {
            admit(trips, i, 0);
        }
    }
}

static void move(hl_trips *trips, uint32_t index) {
    hl_trip *trip = &trips->items[index];
    const hl_course *course = &trips->courses[index];
    double speed_mps = hl_next_speed_mps(trip->speed_mps, allowed_mps(trip, course),
                                         trips->scenario->tractor.accel_mps2);
    if (speed_mps > 0) {
        double at_m = hl_min(trip->at_m + speed_mps * HL_TICK_S, course->length_m);
        hl_course_cursor cursor = trip->cursor;
        hl_box box = hl_course_box(course, &cursor, at_m);
        int32_t hit = hl_trip_overlap(trips, index, &box);
        if (hit >= 0) {
            hl_traffic_run_into(trips->traffic, trips->first_body + index, &box);
            trip->wait = HL_WAIT_AGENT;
            trip->wait_for = hit;
            speed_mps = 0;
        } else {
            place_rig(trips, index, &box);
            trip->odometer_m += at_m - trip->at_m;
            trip->at_m = at_m;
            trip->cursor = cursor;
        }
    }
    trip->accel_mps2 = (speed_mps - trip->speed_mps) / HL_TICK_S;
    hl_trip_body(trips, index)->speed_mps = trip->speed_mps = speed_mps;
}

static void drive(hl_trips *trips, uint32_t index, uint32_t tick) {
    hl_trip *trip = &trips->items[index];
    if ((tick + index) % HL_LOOK_TICKS == 0) {
        look_around(trips, index, tick);
    }
    move(trips, index);
    bool wants_gap = trip->wait == HL_WAIT_GAP;
    trip->held_ticks = trip->speed_mps > 0 ? 0 : trip->held_ticks + 1;
    trip->gap_ticks += wants_gap && trip->speed_mps == 0;
    if (trip->at_m >= trips->courses[index].length_m) {
        leave(trips, index, tick, true);
    } else if (trip->held_ticks > (wants_gap ? GAP_PATIENCE_TICKS : BLOCKED_PATIENCE_TICKS)) {
        leave(trips, index, tick, false);
    }
}

void hl_trips_step(hl_trips *trips, uint32_t tick) {
    for (uint32_t i = 0; i < trips->count; i++) {
        if (hl_trip_body(trips, i)->is_solid) {
            drive(trips, i, tick);
        } else if (tick + 1 >= trips->items[i].due_tick) {
            admit(trips, i, tick + 1);
        }
    }
}

void hl_trips_hash(const hl_trips *trips, uint64_t *hash) {
    for (uint32_t i = 0; i < trips->count; i++) {
        const hl_trip *trip = &trips->items[i];
        const double values[] = {trip->at_m,       trip->odometer_m, trip->gate,    trip->due_tick,
                                 trip->held_ticks, trip->finished,   trip->given_up};
        hl_hash_doubles(hash, values, sizeof values / sizeof *values);
    }
}

hl_agent hl_trip_agent(const hl_trips *trips, uint32_t index) {
    const hl_trip *trip = &trips->items[index];
    hl_agent agent = hl_body_agent(trips->farm, trips->first_body + index,
                                   (hl_vec2){HL_TRACTOR_WHEELBASE_M / 2, HL_TRACTOR_TRACK_M / 2});
    double curvature = trips->courses[index].track.path.items[trip->cursor.front].curvature;
    agent.steer_deg = hl_steer_deg(HL_TRACTOR_WHEELBASE_M, curvature);
    agent.accel_mps2 = trip->accel_mps2;
    agent.odometer_m = trip->odometer_m;
    agent.jumps = trip->begun;
    agent.activity = trip->speed_mps > 0 || trip->wait == HL_WAIT_NONE ? HL_DRIVING : HL_WAITING;
    agent.activity = hl_trip_body(trips, index)->is_solid ? agent.activity : HL_AWAY;
    return agent;
}
