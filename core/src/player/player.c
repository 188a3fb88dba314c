#include "player/player.h"

#include "base/hash.h"

#define STRIKING_MPS 0.7
enum { FARTHEST_ARRIVAL_M = 100, ARRIVAL_BEARINGS = 16 };

static const hl_vec2 wheel_spread = {HL_TRACTOR_WHEELBASE_M / 2, HL_TRACTOR_TRACK_M / 2};

static hl_filter others(const hl_player *player, bool skips_workers) {
    return (hl_filter){(int32_t)player->body, HL_ANY_LAYER, skips_workers};
}

static bool passes_highway(const hl_player *player, const hl_box *box) {
    return player->scenario->player.takes_bridges &&
           hl_site_passes_highway(player->ground->site, box);
}

static bool is_free(const hl_player *player, const hl_box *box, bool skips_workers) {
    return hl_crowd_overlap(player->crowd, box, others(player, skips_workers)) < 0 &&
           !hl_site_is_built_on(player->ground->site, box) &&
           (hl_traffic_overlap(player->traffic, box, HL_ANY_LAYER, -1) < 0 ||
            passes_highway(player, box));
}

static void place_body(hl_player *player) {
    const hl_motion *motion = &player->state->motion;
    hl_box box = hl_motion_box(motion);
    hl_crowd_place(player->crowd, player->body, &box);
    hl_body *body = &player->crowd->bodies[player->body];
    body->speed_mps = hl_dot(motion->heading, motion->velocity);
    body->passes_highway = passes_highway(player, &box);
}

static hl_placement start_of(const hl_player *player) {
    const hl_player_start *start = &player->scenario->player;
    const hl_site *site = player->ground->site;
    hl_placement place = site->player;
    if (!place.is_given) {
        place = (hl_placement){true, hl_bounds_centre(site->extent), {1, 0}};
    }
    place.point = start->has_point ? start->point : place.point;
    place.heading = start->has_heading ? start->heading : place.heading;
    return place;
}

static bool arrive_at(hl_player *player, hl_vec2 centre, hl_vec2 heading) {
    hl_motion motion = {.axle = hl_advance(centre, heading, -wheel_spread.x),
                        .velocity = hl_scale(heading, player->scenario->player.speed_mps),
                        .heading = heading};
    hl_box box = hl_motion_box(&motion);
    if (!is_free(player, &box, false)) {
        return false;
    }
    player->state->motion = motion;
    player->state->is_present = true;
    player->crowd->bodies[player->body] =
        (hl_body){.layer = HL_ANY_LAYER, .kind = HL_PLAYER, .is_solid = true};
    place_body(player);
    return true;
}

void hl_player_admit(hl_player *player, uint32_t tick) {
    const hl_player_start *start = &player->scenario->player;
    if (player->state->is_present || !start->is_wanted || tick < start->from_tick ||
        (tick - start->from_tick) % HL_TICKS_A_SECOND != 0) {
        return;
    }
    hl_placement place = start_of(player);
    for (int away_m = 0; away_m <= FARTHEST_ARRIVAL_M; away_m++) {
        for (int i = 0; i < (away_m > 0 ? ARRIVAL_BEARINGS : 1); i++) {
            hl_vec2 bearing = hl_turned(place.heading, hl_heading_of(360.0 * i / ARRIVAL_BEARINGS));
            if (arrive_at(player, hl_advance(place.point, bearing, away_m), place.heading)) {
                return;
            }
        }
    }
}

static uint32_t commands_begun_by(const hl_player *player, uint32_t tick) {
    const hl_commands *commands = &player->scenario->commands;
    uint32_t begun = player->state->commands_begun;
    while (begun < commands->count && commands->items[begun].tick <= tick) {
        begun++;
    }
    return begun;
}

hl_command hl_player_command(const hl_player *player, uint32_t tick) {
    uint32_t begun = commands_begun_by(player, tick);
    return begun > 0 ? player->scenario->commands.items[begun - 1] : (hl_command){0};
}

hl_vec2 hl_player_wheel(const hl_player *player, int wheel) {
    hl_box box = hl_motion_box(&player->state->motion);
    hl_vec2 local = {wheel < 2 ? wheel_spread.x : -wheel_spread.x,
                     wheel % 2 ? wheel_spread.y : -wheel_spread.y};
    return hl_to_world(box.centre, box.heading, local);
}

/* The front wheels steer; all four drive and brake. */
static hl_profile ground_under(const hl_player *player) {
    hl_profile mean = {0};
    for (int wheel = 0; wheel < 4; wheel++) {
        const hl_profile *under =
            hl_ground_profile_at(player->ground, hl_player_wheel(player, wheel), HL_FIELD);
        mean.steering += wheel < 2 ? under->steering / 2 : 0;
        mean.acceleration += under->acceleration / 4;
        mean.speed += under->speed / 4;
        mean.forward_friction += under->forward_friction / 4;
        mean.lateral_friction += under->lateral_friction / 4;
    }
    return mean;
}

static bool strikes(const hl_motion *motion) { return hl_length(motion->velocity) > STRIKING_MPS; }

static bool can_take(const hl_player *player, const hl_motion *motion) {
    hl_box box = hl_motion_box(motion);
    return is_free(player, &box, strikes(motion));
}

/* A turn that would swing it into something is left out, so that it can draw away from a wall. */
static void move(hl_player *player, hl_motion next) {
    hl_player_state *state = player->state;
    const hl_motion now = state->motion;
    state->is_blocked = false;
    if (!(hl_same(next.axle, now.axle) && next.yaw_rate == 0) && !can_take(player, &next)) {
        next.heading = now.heading;
        next.yaw_rate = 0;
        next.velocity = hl_scale(now.heading, hl_dot(now.heading, next.velocity));
        next.axle = hl_advance(now.axle, next.velocity, HL_TICK_S);
        state->is_blocked = !can_take(player, &next);
    }
    if (state->is_blocked) {
        hl_box box = hl_motion_box(&next);
        hl_traffic_run_into(player->traffic, player->body, &box);
        next = (hl_motion){.axle = now.axle, .heading = now.heading, .lock = next.lock};
    }
    state->accel_mps2 = (hl_dot(next.heading, next.velocity) - hl_dot(now.heading, now.velocity)) *
                        HL_TICKS_A_SECOND;
    state->odometer_m += hl_dot(next.heading, hl_sub(next.axle, now.axle));
    state->motion = next;
    place_body(player);
}

/* Only workers can be under it. Each is logged where they stood, at the tractor's speed. */
static void strike_workers(hl_player *player, uint32_t tick, hl_agent tractor) {
    hl_crowd *crowd = player->crowd;
    const hl_box *box = &crowd->bodies[player->body].box;
    hl_vec2 velocity = player->state->motion.velocity;
    for (int32_t hit; (hit = hl_crowd_overlap(crowd, box, others(player, false))) >= 0;) {
        hl_body *worker = &crowd->bodies[hit];
        worker->is_solid = false;
        worker->box.heading = hl_unit(velocity);
        worker->speed_mps = tractor.speed_mps = hl_length(velocity);
        tractor.x_m = worker->box.centre.x;
        tractor.y_m = worker->box.centre.y;
        tractor.z_m = hl_ground_height_at(player->ground, worker->box.centre);
        hl_event_log_add(player->events, tick, HL_WORKER_STRUCK, &tractor,
                         (int32_t)crowd->first_id + hit);
    }
}

void hl_player_step(hl_player *player, uint32_t tick) {
    hl_player_state *state = player->state;
    if (!state->is_present) {
        hl_player_admit(player, tick + 1);
        return;
    }
    const hl_tractor_settings *settings = &player->scenario->tractor;
    state->commands_begun = commands_begun_by(player, tick);
    hl_profile ground = ground_under(player);
    move(player,
         hl_motion_step(&state->motion, hl_player_command(player, tick), &ground, settings));
    hl_agent tractor = hl_player_agent(player);
    if (strikes(&state->motion)) {
        strike_workers(player, tick + 1, tractor);
    }
    hl_watch_roll(player->events, tick + 1, &tractor, settings->rollover_deg, &state->is_at_risk);
}

static hl_activity activity_of(const hl_player_state *state, double speed_mps) {
    if (state->motion.is_sliding) {
        return HL_SLIDING;
    }
    if (speed_mps == 0) {
        return HL_STOPPED;
    }
    if (speed_mps < 0) {
        return HL_REVERSING;
    }
    return state->accel_mps2 < -0.5 ? HL_BRAKING : HL_DRIVING;
}

hl_agent hl_player_agent(const hl_player *player) {
    const hl_player_state *state = player->state;
    const hl_body *body = &player->crowd->bodies[player->body];
    double curvature = state->motion.lock / player->scenario->tractor.turning_radius_m;
    hl_agent agent = {
        .id = player->crowd->first_id + player->body,
        .kind = HL_PLAYER,
        .model = -1,
        .speed_mps = body->speed_mps + 0.0, /* never -0 */
        .accel_mps2 = state->accel_mps2,
        .length_m = HL_TRACTOR_LENGTH_M,
        .width_m = HL_TRACTOR_WIDTH_M,
        .activity = activity_of(state, body->speed_mps),
        .steer_deg = hl_steer_deg(HL_TRACTOR_WHEELBASE_M, curvature),
        .odometer_m = state->odometer_m,
    };
    hl_ground_place(player->ground, body->box.centre, body->box.heading, wheel_spread, &agent);
    return agent;
}

void hl_player_hash(const hl_player *player, uint64_t *hash) {
    if (player->state->is_present) {
        const hl_motion *motion = &player->state->motion;
        const double values[] = {
            motion->axle.x,         motion->axle.y,    motion->velocity.x,
            motion->velocity.y,     motion->heading.x, motion->heading.y,
            motion->yaw_rate,       motion->lock,      player->state->odometer_m,
            *player->events->count,
        };
        hl_hash_doubles(hash, values, sizeof values / sizeof *values);
    }
}
