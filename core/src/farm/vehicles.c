#include "farm/vehicles.h"

#include "farm/right_of_way.h"

enum { VEHICLE_FAMILY = 5 };
/* Past the distance that it needs to stop, so that it does not slow between looks. */
#define SPARE_M 12.0

const hl_track *hl_vehicle_track(const hl_farm *farm, uint32_t index) {
    const hl_vehicle *vehicle = &farm->vehicles[index];
    const hl_fleet *fleet = &farm->fleet;
    switch (vehicle->job) {
    case HL_JOB_LEAVING:
        return &fleet->vehicles.items[index].leave;
    case HL_JOB_OUTBOUND:
        return &fleet->errands.items[vehicle->errand].out;
    case HL_JOB_WORKING:
        return &fleet->works.items[fleet->errands.items[vehicle->errand].work].track;
    case HL_JOB_RETURNING:
        return &fleet->errands.items[vehicle->errand].back;
    case HL_JOB_ENTERING:
        return &fleet->vehicles.items[index].enter;
    default:
        return NULL;
    }
}

void hl_vehicle_start(hl_farm *farm, uint32_t index) {
    const hl_vehicle_plan *plan = &farm->fleet.vehicles.items[index];
    hl_vehicle *vehicle = &farm->vehicles[index];
    *vehicle = (hl_vehicle){
        .random = hl_random_stream(farm->fleet.scenario->seed, VEHICLE_FAMILY, index),
        .ground_share = 1,
        .errand = -1,
        .obstacle = -1,
        .wake_tick = UINT32_MAX,
    };
    if (plan->errand_count > 0) {
        vehicle->wake_tick = hl_ticks_between(&vehicle->random, 0.5, 20);
    }
    hl_box box = {plan->home.middle.point, plan->home.middle.heading, plan->chassis.half};
    farm->crowd->bodies[index] = (hl_body){.kind = (uint8_t)plan->kind, .is_solid = true};
    hl_crowd_place(farm->crowd, index, &box);
}

static uint32_t first_piece_of_track(const hl_farm *farm, uint32_t index) {
    hl_job job = farm->vehicles[index].job;
    return job == HL_JOB_OUTBOUND || job == HL_JOB_ENTERING
               ? hl_leg_of(farm, index).first->pieces.count
               : 0;
}

static void measure_grant(hl_farm *farm, uint32_t index) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    const hl_track *track = hl_vehicle_track(farm, index);
    uint32_t first = first_piece_of_track(farm, index);
    if (vehicle->job == HL_JOB_WORKING || vehicle->granted >= first + track->pieces.count) {
        vehicle->granted_m = INFINITY;
    } else {
        vehicle->granted_m =
            vehicle->granted > first ? track->pieces.items[vehicle->granted - first - 1].to_m : 0;
    }
}

static void begin_job(hl_farm *farm, uint32_t index, hl_job job, uint32_t tick) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    bool is_in_lot = farm->fleet.vehicles.items[index].home.kind == HL_STOP_LOT;
    if (job == HL_JOB_LEAVING || job == HL_JOB_RETURNING) {
        vehicle->ticket = ++*farm->tickets;
    }
    job = job == HL_JOB_LEAVING && !is_in_lot ? HL_JOB_OUTBOUND : job;
    vehicle->job = job == HL_JOB_ENTERING && !is_in_lot ? HL_JOB_PARKED : job;
    vehicle->at_m = vehicle->clear_m = vehicle->speed_mps = vehicle->accel_mps2 = 0;
    vehicle->arc = 0;
    vehicle->wait = HL_WAIT_NONE;
    vehicle->obstacle = -1;
    farm->crowd->bodies[index].speed_mps = 0;
    if (hl_is_under_way(vehicle)) {
        vehicle->piece = first_piece_of_track(farm, index);
    } else {
        vehicle->piece = vehicle->granted = vehicle->blocked_at = vehicle->lot_until = 0;
        hl_lot_release(&farm->lot, index);
    }
    if (vehicle->job == HL_JOB_PARKED) {
        vehicle->errand = -1;
        vehicle->trips++;
        vehicle->wake_tick = tick + hl_ticks_between(&vehicle->random, 20, 90);
        return;
    }
    if (job == HL_JOB_WORKING && hl_vehicle_track(farm, index)->length_m == 0) {
        vehicle->wake_tick = tick + hl_ticks_between(&vehicle->random, 25, 75);
    }
    measure_grant(farm, index);
}

static void look_around(hl_farm *farm, uint32_t index, uint32_t tick) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    const hl_body *body = &farm->crowd->bodies[index];
    double ahead_m = vehicle->speed_mps * vehicle->speed_mps / (2 * HL_EASY_BRAKING_MPS2) + SPARE_M;
    if (hl_is_under_way(vehicle)) {
        hl_claim_way(farm, index, ahead_m);
        measure_grant(farm, index);
    }
    hl_look_ahead(farm, index, ahead_m, tick);
    if (vehicle->speed_mps == 0) {
        return;
    }
    const hl_profile *ground = hl_ground_profile_at(farm->ground, body->box.centre, HL_FIELD);
    vehicle->ground_share = hl_clamp(ground->speed, 0.1, 1);
    if (body->kind == HL_TRACTOR) {
        hl_agent tractor = hl_vehicle_agent(farm, index);
        hl_watch_roll(farm->events, tick, &tractor, farm->fleet.scenario->tractor.rollover_deg,
                      &vehicle->is_at_risk);
    }
}

static double next_speed_mps(const hl_vehicle *vehicle, const hl_chassis *chassis,
                             const hl_pace *pace) {
    double stop_m = hl_min(vehicle->granted_m, vehicle->clear_m) - vehicle->at_m;
    double speed_mps = hl_min(pace->top_mps, vehicle->ground_share * chassis->road_mps);
    speed_mps = hl_min(speed_mps, hl_approach_mps(pace->to_m - vehicle->at_m, pace->exit_mps));
    speed_mps = hl_min(speed_mps, hl_stopping_mps(stop_m));
    return hl_next_speed_mps(vehicle->speed_mps, speed_mps, chassis->accel_mps2);
}

static void pass_pieces(hl_farm *farm, uint32_t index, const hl_track *track) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    uint32_t first = first_piece_of_track(farm, index);
    const hl_piece *piece = &track->pieces.items[vehicle->piece - first];
    for (; piece->to_m < vehicle->at_m; piece++) {
        vehicle->piece++;
    }
    farm->crowd->bodies[index].layer = (int16_t)(piece->is_ramp ? HL_ANY_LAYER : piece->layer);
    if (vehicle->lot_until > 0 && vehicle->piece >= vehicle->lot_until) {
        vehicle->lot_until = 0;
        hl_lot_release(&farm->lot, index);
    }
    if (vehicle->job == HL_JOB_WORKING) {
        double *done_m = &farm->done_m[farm->fleet.errands.items[vehicle->errand].work];
        *done_m = hl_max(*done_m, vehicle->at_m);
    }
}

static void move(hl_farm *farm, uint32_t index, const hl_track *track) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    hl_body *body = &farm->crowd->bodies[index];
    const hl_chassis *chassis = &farm->fleet.vehicles.items[index].chassis;
    const hl_pace *pace = &track->paces[vehicle->arc];
    double speed_mps = next_speed_mps(vehicle, chassis, pace);
    double at_m = vehicle->at_m + speed_mps * HL_TICK_S;
    at_m = pace->exit_mps == 0 && at_m > pace->to_m - HL_ARRIVED_M ? pace->to_m : at_m;
    at_m = hl_min(at_m, hl_min(vehicle->granted_m, track->length_m));
    double gear = track->path.items[vehicle->arc].length_m < 0 ? -1 : 1;
    uint32_t arc = vehicle->arc;
    if (at_m > vehicle->at_m || at_m == pace->to_m) {
        hl_box box = hl_chassis_box(chassis, hl_track_pose(track, &arc, at_m));
        int32_t hit =
            hl_crowd_overlap(farm->crowd, &box, (hl_filter){(int32_t)index, body->layer, false});
        if (hit >= 0) {
            vehicle->obstacle = hit;
            speed_mps = 0;
        } else {
            hl_crowd_place(farm->crowd, index, &box);
            vehicle->odometer_m += gear * (at_m - vehicle->at_m);
            vehicle->at_m = at_m;
            vehicle->arc = arc;
            pass_pieces(farm, index, track);
        }
    }
    vehicle->accel_mps2 = (speed_mps - vehicle->speed_mps) / HL_TICK_S;
    vehicle->speed_mps = speed_mps;
    body->speed_mps = gear * speed_mps;
}

void hl_vehicle_step(hl_farm *farm, uint32_t index, uint32_t tick) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    if (vehicle->job == HL_JOB_PARKED) {
        if (hl_claim_errand(farm, index)) {
            begin_job(farm, index, HL_JOB_LEAVING, tick);
        } else {
            vehicle->wake_tick = tick + 2 * HL_TICKS_A_SECOND;
        }
        return;
    }
    if ((tick + index) % HL_LOOK_TICKS == 0) {
        look_around(farm, index, tick);
    }
    const hl_track *track = hl_vehicle_track(farm, index);
    if (vehicle->at_m < track->length_m) {
        move(farm, index, track);
    } else {
        begin_job(farm, index, vehicle->job == HL_JOB_ENTERING ? HL_JOB_PARKED : vehicle->job + 1,
                  tick);
    }
}

hl_wait hl_vehicle_wait(const hl_farm *farm, uint32_t index, int32_t *body) {
    const hl_vehicle *vehicle = &farm->vehicles[index];
    bool is_held = vehicle->speed_mps == 0 || vehicle->accel_mps2 < 0;
    hl_wait wait = vehicle->obstacle >= 0 ? HL_WAIT_AGENT : vehicle->wait;
    wait = is_held ? wait : HL_WAIT_NONE;
    *body = wait == HL_WAIT_AGENT ? vehicle->obstacle : vehicle->wait_for;
    *body = wait == HL_WAIT_NONE ? -1 : *body;
    return wait;
}

static hl_activity activity_of(const hl_farm *farm, uint32_t index, const hl_arc *arc) {
    const hl_vehicle *vehicle = &farm->vehicles[index];
    int32_t body;
    if (vehicle->job == HL_JOB_WORKING && hl_vehicle_track(farm, index)->length_m == 0) {
        return HL_SERVICING;
    }
    if (vehicle->speed_mps == 0 && hl_vehicle_wait(farm, index, &body) != HL_WAIT_NONE) {
        return HL_WAITING;
    }
    if (vehicle->job == HL_JOB_WORKING) {
        return arc->is_working ? HL_TILLING : HL_TURNING;
    }
    return arc->length_m < 0 ? HL_REVERSING : HL_DRIVING;
}

hl_agent hl_vehicle_agent(const hl_farm *farm, uint32_t index) {
    const hl_vehicle *vehicle = &farm->vehicles[index];
    const hl_vehicle_plan *plan = &farm->fleet.vehicles.items[index];
    const hl_chassis *chassis = &plan->chassis;
    hl_agent agent =
        hl_body_agent(farm, index, (hl_vec2){chassis->wheelbase_m / 2, chassis->track_m / 2});
    agent.model = plan->model;
    agent.accel_mps2 = agent.speed_mps < 0 ? -vehicle->accel_mps2 : vehicle->accel_mps2;
    agent.odometer_m = vehicle->odometer_m;
    agent.activity = HL_PARKED;
    const hl_track *track = hl_vehicle_track(farm, index);
    if (track) {
        const hl_arc *arc = &track->path.items[vehicle->arc];
        agent.activity = activity_of(farm, index, arc);
        agent.steer_deg = hl_steer_deg(chassis->wheelbase_m, arc->curvature);
        agent.layer = track->pieces.items[vehicle->piece - first_piece_of_track(farm, index)].layer;
    }
    return agent;
}
