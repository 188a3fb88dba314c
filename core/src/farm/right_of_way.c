#include "farm/right_of_way.h"

hl_leg hl_leg_of(const hl_farm *farm, uint32_t index) {
    const hl_vehicle *vehicle = &farm->vehicles[index];
    const hl_vehicle_plan *plan = &farm->fleet.vehicles.items[index];
    const hl_errand *errand = &farm->fleet.errands.items[vehicle->errand];
    return vehicle->job < HL_JOB_WORKING ? (hl_leg){&plan->leave, &errand->out}
                                         : (hl_leg){&errand->back, &plan->enter};
}

static const hl_piece *leg_piece(hl_leg leg, uint32_t piece) {
    uint32_t split = leg.first->pieces.count;
    return piece < split ? &leg.first->pieces.items[piece]
                         : &leg.second->pieces.items[piece - split];
}

/* The first of the vehicle's remaining pieces that meets `piece`. */
static uint32_t meeting_with(const hl_farm *farm, uint32_t index, const hl_piece *piece) {
    hl_leg leg = hl_leg_of(farm, index);
    uint32_t from = farm->vehicles[index].piece;
    uint32_t split = leg.first->pieces.count;
    uint32_t met = from < split ? hl_track_meeting(leg.first, from, piece) : HL_NO_PIECE;
    if (met != HL_NO_PIECE) {
        return met;
    }
    met = hl_track_meeting(leg.second, from > split ? from - split : 0, piece);
    return met == HL_NO_PIECE ? met : met + split;
}

/* Another vehicle whose errand, or earlier wish, rules this errand out; or -1. */
static int32_t rival_for(const hl_farm *farm, uint32_t index, uint32_t errand) {
    const hl_vehicle *vehicle = &farm->vehicles[index];
    const hl_vehicle_plan *plan = &farm->fleet.vehicles.items[index];
    for (uint32_t k = 0; k < plan->neighbours.count; k++) {
        uint32_t i = plan->neighbours.items[k];
        const hl_vehicle *other = &farm->vehicles[i];
        bool comes_first =
            other->job != HL_JOB_PARKED || vehicle->errand < 0 || other->ticket < vehicle->ticket;
        if (other->errand >= 0 && comes_first &&
            hl_errands_clash(&farm->fleet, errand, (uint32_t)other->errand)) {
            return (int32_t)i;
        }
    }
    return -1;
}

bool hl_claim_errand(hl_farm *farm, uint32_t index) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    const hl_vehicle_plan *plan = &farm->fleet.vehicles.items[index];
    uint32_t first = vehicle->errand < 0 ? hl_random_below(&vehicle->random, plan->errand_count)
                                         : (uint32_t)vehicle->errand - plan->first_errand;
    for (uint32_t i = 0; i < plan->errand_count; i++) {
        uint32_t errand = plan->first_errand + (first + i) % plan->errand_count;
        int32_t rival = rival_for(farm, index, errand);
        if (rival < 0) {
            vehicle->errand = (int32_t)errand;
            return true;
        }
        vehicle->wait_for = i == 0 ? rival : vehicle->wait_for;
    }
    if (vehicle->errand < 0) {
        vehicle->errand = (int32_t)(plan->first_errand + first);
        vehicle->ticket = ++*farm->tickets;
    }
    vehicle->wait = HL_WAIT_ERRAND;
    return false;
}

typedef struct claims {
    int32_t holder; /* to whom the piece is granted, or -1 */
    bool is_wanted; /* by an earlier leg */
} claims;

static claims claims_on(const hl_farm *farm, uint32_t index, const hl_piece *piece) {
    claims found = {-1, false};
    const hl_vehicle_plan *plan = &farm->fleet.vehicles.items[index];
    for (uint32_t k = 0; found.holder < 0 && k < plan->neighbours.count; k++) {
        uint32_t i = plan->neighbours.items[k];
        const hl_vehicle *other = &farm->vehicles[i];
        if (hl_is_under_way(other)) {
            uint32_t met = meeting_with(farm, i, piece);
            found.holder = met < other->granted ? (int32_t)i : -1;
            found.is_wanted |= met != HL_NO_PIECE && other->ticket < farm->vehicles[index].ticket;
        }
    }
    return found;
}

/* A holder of the lot that cannot use it goes to the back of the queue, if an earlier leg is in
 * that queue: it may be the very one that stands in the holder's way. */
static void give_way(hl_farm *farm, uint32_t index, uint32_t piece, int32_t holder) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    vehicle->wait = HL_WAIT_WAY;
    vehicle->wait_for = holder;
    vehicle->blocked_at = piece;
    hl_lot_queue *lot = &farm->lot;
    for (uint32_t i = 1; i < *lot->count && lot->vehicles[0] == index; i++) {
        if (vehicle->lot_until == 0 && farm->vehicles[lot->vehicles[i]].ticket < vehicle->ticket) {
            hl_lot_release(lot, index);
            hl_lot_ask(lot, index);
        }
    }
}

static bool asks_in_vain(hl_farm *farm, uint32_t index, uint32_t piece) {
    if (hl_lot_ask(&farm->lot, index)) {
        return false;
    }
    hl_vehicle *vehicle = &farm->vehicles[index];
    vehicle->wait = HL_WAIT_LOT;
    vehicle->wait_for = (int32_t)farm->lot.vehicles[0];
    vehicle->blocked_at = piece;
    return true;
}

static bool is_refused(hl_farm *farm, uint32_t index, hl_leg leg, uint32_t at, claims *found) {
    const hl_piece *piece = leg_piece(leg, at);
    if (piece->needs_lot && asks_in_vain(farm, index, at)) {
        return true;
    }
    *found = claims_on(farm, index, piece);
    if (found->holder >= 0) {
        give_way(farm, index, at, found->holder);
    }
    return found->holder >= 0;
}

static double leg_distance_m(hl_leg leg, uint32_t piece) {
    return leg_piece(leg, piece)->to_m +
           (piece < leg.first->pieces.count ? 0 : leg.first->length_m);
}

void hl_claim_way(hl_farm *farm, uint32_t index, double ahead_m) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    hl_leg leg = hl_leg_of(farm, index);
    uint32_t count = leg.first->pieces.count + leg.second->pieces.count;
    double wanted_m = leg_distance_m(leg, vehicle->piece) + ahead_m;
    claims found;
    /* What barred the way last time most likely still does, and may be far ahead. */
    if (vehicle->blocked_at > 0 && is_refused(farm, index, leg, vehicle->blocked_at, &found)) {
        return;
    }
    vehicle->blocked_at = 0;
    vehicle->wait = HL_WAIT_NONE;
    uint32_t lot_until = vehicle->lot_until;
    for (uint32_t at = vehicle->granted;
         at < count &&
         (vehicle->granted == 0 || leg_distance_m(leg, vehicle->granted - 1) < wanted_m);
         at++) {
        if (is_refused(farm, index, leg, at, &found)) {
            return;
        }
        bool needs_lot = leg_piece(leg, at)->needs_lot;
        lot_until = needs_lot ? at + 1 : lot_until;
        if (at + 1 == count || (!needs_lot && !found.is_wanted)) {
            vehicle->granted = at + 1;
            vehicle->lot_until = lot_until;
        }
    }
}
