#include "conflicts/conflicts.h"

/* SUMO's "extra time": an encounter outlives the meeting of its paths by this much. */
enum { EXTRA_TICKS = 5 * HL_TICKS_A_SECOND, SPARE_SLOTS = 256, USUAL_RECORDS = 2000 };
#define UNRECORDED UINT32_MAX

void hl_conflicts_lay_out(hl_conflicts *conflicts, hl_block *state, hl_block *scratch) {
    if (!conflicts->settings->is_on) {
        return;
    }
    uint32_t bodies = conflicts->crowd->count;
    uint32_t agents = conflicts->crowd->first_id + bodies;
    conflicts->slot_capacity = SPARE_SLOTS + 3 * agents;
    conflicts->log_capacity = USUAL_RECORDS + 2 * agents;
    conflicts->counts = HL_CARVE(state, hl_conflict_counts, 1);
    conflicts->heads = HL_CARVE(state, uint32_t, agents);
    conflicts->last_speeds_mps = HL_CARVE(state, double, bodies);
    conflicts->encounters = HL_CARVE(state, hl_encounter, conflicts->slot_capacity);
    conflicts->log = HL_CARVE(state, hl_conflict, conflicts->log_capacity);
    conflicts->soundings = HL_CARVE(scratch, hl_sounding, bodies);
}

static double seconds_of(uint32_t tick) { return (double)tick / HL_TICKS_A_SECOND; }

/* The link that leads to the pair's encounter, or else the empty one that ends the chain. */
static uint32_t *link_to(hl_conflicts *conflicts, uint32_t low, uint32_t high) {
    uint32_t *link = &conflicts->heads[low];
    while (*link && conflicts->encounters[*link - 1].high != high) {
        link = &conflicts->encounters[*link - 1].next;
    }
    return link;
}

/* A link, or 0 if all are taken. */
static uint32_t take_slot(hl_conflicts *conflicts) {
    hl_conflict_counts *counts = conflicts->counts;
    uint32_t slot = counts->free_slot;
    if (slot) {
        counts->free_slot = conflicts->encounters[slot - 1].next;
        return slot;
    }
    return counts->slots_used < conflicts->slot_capacity ? ++counts->slots_used : 0;
}

/* How many times its threshold the worst measure is; over 1 is a conflict. */
static double severity_of(const hl_conflict_settings *settings, const hl_reading *reading) {
    return hl_max(settings->ttc_s / reading->ttc_s, reading->drac_mps2 / settings->drac_mps2);
}

static hl_vec2 nearest_point(const hl_box *box, hl_vec2 to) {
    hl_vec2 local = hl_box_local(box, to);
    local.x = hl_clamp(local.x, -box->half.x, box->half.x);
    local.y = hl_clamp(local.y, -box->half.y, box->half.y);
    return hl_to_world(box->centre, box->heading, local);
}

static hl_conflict *record_of(hl_conflicts *conflicts, const hl_encounter *encounter) {
    bool has_one = encounter->record && encounter->record != UNRECORDED;
    return has_one ? &conflicts->log[encounter->record - 1] : NULL;
}

static hl_kind kind_of(const hl_conflicts *conflicts, uint32_t id) {
    const hl_crowd *crowd = conflicts->crowd;
    if (id >= crowd->first_id) {
        return crowd->bodies[id - crowd->first_id].kind;
    }
    return hl_model_of_car(conflicts->traffic, id)->is_truck ? HL_TRUCK : HL_CAR;
}

/* Notes a moment past a threshold. Returns the record if this is its worst moment so far. */
static hl_conflict *log_moment(hl_conflicts *conflicts, hl_encounter *encounter,
                               const hl_reading *reading, double severity, double time_s) {
    if (!encounter->record) {
        bool is_full = conflicts->counts->logged == conflicts->log_capacity;
        conflicts->counts->lost += is_full;
        encounter->record = is_full ? UNRECORDED : ++conflicts->counts->logged;
    }
    hl_conflict *record = record_of(conflicts, encounter);
    if (!record) {
        return NULL;
    }
    record->end_s = time_s;
    if (severity <= encounter->severity) {
        return NULL;
    }
    uint32_t a = reading->a->id;
    uint32_t b = reading->b->id;
    hl_box ahead = hl_conflicts_mover(conflicts, b).box;
    hl_vec2 place = nearest_point(&ahead, hl_conflicts_mover(conflicts, a).box.centre);
    *record = (hl_conflict){
        .begin_s = encounter->severity > 0 ? record->begin_s : time_s,
        .end_s = time_s,
        .t_s = time_s,
        .type = reading->type,
        .a = a,
        .b = b,
        .a_kind = kind_of(conflicts, a),
        .b_kind = kind_of(conflicts, b),
        .a_speed_mps = reading->a->speed_mps,
        .b_speed_mps = reading->b->speed_mps,
        .x_m = place.x,
        .y_m = place.y,
    };
    encounter->severity = severity;
    return record;
}

static void copy_worst_values(hl_conflicts *conflicts, const hl_encounter *encounter) {
    hl_conflict *record = record_of(conflicts, encounter);
    if (record) {
        record->min_ttc_s = isinf(encounter->min_ttc_s) ? NAN : encounter->min_ttc_s;
        record->max_drac_mps2 = encounter->max_drac_mps2 > 0 ? encounter->max_drac_mps2 : NAN;
        record->pet_s = isinf(encounter->pet_s) ? NAN : encounter->pet_s;
    }
}

/* Whether the first to cross is leaving now, with the second due before the encounter ends. */
static bool is_clearing(const hl_conflict_settings *settings, const hl_reading *reading) {
    return reading->is_across && reading->second.entry_m > 0 &&
           reading->first.exit_m < 2 * HL_TICK_S * reading->b->speed_mps &&
           reading->second.entry_m < (reading->a->speed_mps + 5) * 2 * settings->pet_s;
}

void hl_encounters_note(hl_conflicts *conflicts, const hl_reading *reading, uint32_t tick) {
    if (!reading->a) {
        return;
    }
    bool is_a_low = reading->a->id < reading->b->id;
    uint32_t low = is_a_low ? reading->a->id : reading->b->id;
    uint32_t high = is_a_low ? reading->b->id : reading->a->id;
    uint32_t *link = link_to(conflicts, low, high);
    bool clears = is_clearing(conflicts->settings, reading);
    double severity = severity_of(conflicts->settings, reading);
    if ((severity > 0 || clears) && !hl_conflicts_is_on_course(conflicts, reading)) {
        return;
    }
    if (!*link) {
        if (severity == 0 && !clears) {
            return;
        }
        *link = take_slot(conflicts);
        if (!*link) {
            conflicts->counts->lost += severity > 1;
            return;
        }
        conflicts->encounters[*link - 1] =
            (hl_encounter){.low = low, .high = high, .min_ttc_s = INFINITY, .pet_s = INFINITY};
    }
    hl_encounter *encounter = &conflicts->encounters[*link - 1];
    encounter->seen_tick = tick;
    encounter->min_ttc_s = hl_min(encounter->min_ttc_s, reading->ttc_s);
    encounter->max_drac_mps2 = hl_max(encounter->max_drac_mps2, reading->drac_mps2);
    if (severity > 1) {
        log_moment(conflicts, encounter, reading, severity, seconds_of(tick));
    }
    copy_worst_values(conflicts, encounter);
    if (clears) {
        hl_box *crossed = &encounter->crossed;
        *crossed = hl_conflicts_mover(conflicts, reading->b->id).box;
        crossed->centre = hl_advance(crossed->centre, crossed->heading,
                                     (reading->first.entry_m + reading->first.exit_m) / 2);
        encounter->cleared_s = seconds_of(tick) + reading->first.exit_m / reading->b->speed_mps;
        encounter->awaited = reading->a->id + 1;
    }
}

/* The post-encroachment time is known once the second has entered where the first was. */
static void time_crossing(hl_conflicts *conflicts, hl_encounter *encounter, uint32_t tick) {
    hl_mover a = hl_conflicts_mover(conflicts, encounter->awaited - 1);
    double entry_m = hl_passage_through(&a.box, &encounter->crossed).entry_m;
    if (!(entry_m <= 0) || a.speed_mps < HL_STILL_MPS) {
        return;
    }
    encounter->awaited = 0;
    if (fabs(hl_box_local(&a.box, encounter->crossed.centre).y) > 2 * a.box.half.y ||
        !isfinite(entry_m)) {
        return; /* it has turned away, or changed lane */
    }
    double entered_s = seconds_of(tick) + hl_max(entry_m / a.speed_mps, -HL_TICK_S);
    double pet_s = hl_max(entered_s - encounter->cleared_s, 0);
    encounter->pet_s = hl_min(encounter->pet_s, pet_s);
    if (pet_s < conflicts->settings->pet_s) {
        hl_mover b = hl_conflicts_mover(conflicts, encounter->low + encounter->high - a.id);
        hl_reading reading = {.a = &a, .b = &b, .type = HL_CONFLICT_CROSSING};
        hl_conflict *worst = log_moment(conflicts, encounter, &reading,
                                        conflicts->settings->pet_s / pet_s, seconds_of(tick));
        if (worst) {
            worst->x_m = encounter->crossed.centre.x;
            worst->y_m = encounter->crossed.centre.y;
        }
    }
    copy_worst_values(conflicts, encounter);
}

void hl_encounters_age(hl_conflicts *conflicts, uint32_t tick) {
    for (uint32_t slot = 0; slot < conflicts->counts->slots_used; slot++) {
        hl_encounter *encounter = &conflicts->encounters[slot];
        if (encounter->awaited) {
            time_crossing(conflicts, encounter, tick);
        }
        if (encounter->low != encounter->high && tick - encounter->seen_tick > EXTRA_TICKS) {
            *link_to(conflicts, encounter->low, encounter->high) = encounter->next;
            *encounter = (hl_encounter){.next = conflicts->counts->free_slot};
            conflicts->counts->free_slot = slot + 1;
        }
    }
}
