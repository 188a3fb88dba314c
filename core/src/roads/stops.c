/* Nodes are placed in order of importance: meetings, ends, bends, then the rest. One that comes too
 * near an earlier node becomes that node, which never moves, so fusing cannot chain. */
#include "roads/stops.h"

#include "geom/segment.h"
#include "roads/cells.h"

#define SPACING_M 8.0
/* A road may stray this far to either side of the line between two bends. */
#define STRAY_M 0.15
/* A longer stretch is split near its middle, which bounds the search for bends. */
#define LONGEST_STRETCH_M 500.0

/* A node on one layer. That at a bridge's end is on two. */
typedef struct entry {
    uint32_t node;
    int32_t layer;
    uint32_t next; /* from 1, like the slots; 0 ends the chain */
} entry;

typedef struct placer {
    hl_road_stops *out;
    const hl_lines *lines;
    uint32_t *slots;
    uint32_t slot_count;
    HL_LIST(entry) entries;
} placer;

/* The nearest on either layer that the point fuses with, or NULL. */
static const entry *fusing_entry(const placer *place, hl_vec2 point, const int32_t layers[2]) {
    const entry *nearest = NULL;
    double least_m = HL_FUSE_M;
    HL_EACH_CELL(walk, hl_bounds_grown((hl_bounds){point, point}, HL_FUSE_M)) {
        uint32_t next = place->slots[hl_cell_slot(walk.at, place->slot_count)];
        while (next > 0 && next <= place->entries.count) {
            const entry *other = &place->entries.items[next - 1];
            double apart_m = hl_distance(point, place->out->nodes.items[other->node]);
            if (apart_m < least_m && (other->layer == layers[0] || other->layer == layers[1])) {
                least_m = apart_m;
                nearest = other;
            }
            next = other->next;
        }
    }
    return nearest;
}

/* Puts a node on a layer, unless another holds that place. */
static bool enter(placer *place, uint32_t node, int32_t layer) {
    hl_vec2 point = place->out->nodes.items[node];
    if (fusing_entry(place, point, (int32_t[]){layer, layer})) {
        return true;
    }
    uint32_t *slot = &place->slots[hl_cell_slot(hl_cell_at(point), place->slot_count)];
    if (!HL_PUSH(place->entries, (entry){node, layer, *slot})) {
        return false;
    }
    *slot = place->entries.count;
    return true;
}

/* Gives the first `count` of the meeting's lines a stop at one node. */
static bool add_stops(placer *place, const hl_meeting *at, int count) {
    const hl_line *lines = place->lines->lines.items;
    int32_t layers[] = {lines[at->lines[0]].layer, lines[at->lines[count - 1]].layer};
    const entry *fused = fusing_entry(place, at->point, layers);
    uint32_t node = fused ? fused->node : place->out->nodes.count;
    bool ok = fused || HL_PUSH(place->out->nodes, at->point);
    for (int i = 0; ok && i < count; i++) {
        ok = enter(place, node, layers[i]) &&
             HL_PUSH(place->out->stops, (hl_road_stop){at->along_m[i], at->lines[i], node});
    }
    return ok;
}

static bool add_stop(placer *place, uint32_t line, double along_m) {
    hl_meeting alone = {hl_lines_point_at(place->lines, line, along_m), {along_m}, {line}};
    return add_stops(place, &alone, 1);
}

typedef bool stretch_filler(placer *place, uint32_t line, double from_m, double to_m);

/* Douglas and Peucker's method, among the vertices that would not fuse with the stretch's ends. */
static bool add_bends(placer *place, uint32_t line, double from_m, double to_m) {
    hl_vec2 from = hl_lines_point_at(place->lines, line, from_m);
    hl_vec2 to = hl_lines_point_at(place->lines, line, to_m);
    bool is_long = to_m - from_m > LONGEST_STRETCH_M;
    double margin_m = is_long ? (to_m - from_m) / 4 : 0;
    double most = is_long ? -1 : STRAY_M * STRAY_M;
    double bend_m = -1;
    uint32_t last = hl_lines_piece_at(place->lines, line, to_m - margin_m);
    for (uint32_t i = hl_lines_piece_at(place->lines, line, from_m + margin_m) + 1; i <= last;
         i++) {
        const hl_line_piece *piece = &place->lines->pieces.items[i];
        double stray = hl_segment_distance_squared(from, to, piece->a);
        if (stray > most && hl_distance(piece->a, from) >= HL_FUSE_M &&
            hl_distance(piece->a, to) >= HL_FUSE_M) {
            most = stray;
            bend_m = piece->start_m;
        }
    }
    return bend_m < 0 || (add_stop(place, line, bend_m) && add_bends(place, line, from_m, bend_m) &&
                          add_bends(place, line, bend_m, to_m));
}

static bool add_even_stops(placer *place, uint32_t line, double from_m, double to_m) {
    double length_m = to_m - from_m;
    uint32_t steps =
        (uint32_t)hl_max(floor(length_m / SPACING_M + 0.5), ceil(length_m / (2 * HL_FUSE_M)));
    bool ok = true;
    for (uint32_t i = 1; ok && i < steps; i++) {
        ok = add_stop(place, line, from_m + length_m * i / steps);
    }
    return ok;
}

static int compare_stops(const void *a, const void *b) {
    const hl_road_stop *left = a;
    const hl_road_stop *right = b;
    if (left->line != right->line) {
        return left->line < right->line ? -1 : 1;
    }
    int order = hl_compare_doubles(&left->along_m, &right->along_m);
    return order ? order : HL_COMPARE(left->node, right->node);
}

static void sort_stops(hl_road_stops *out) {
    if (out->stops.count > 0) {
        qsort(out->stops.items, out->stops.count, sizeof(hl_road_stop), compare_stops);
    }
}

static bool fill_stretches(placer *place, stretch_filler *fill) {
    sort_stops(place->out);
    bool ok = true;
    for (uint32_t i = 1, count = place->out->stops.count; ok && i < count; i++) {
        hl_road_stop from = place->out->stops.items[i - 1];
        hl_road_stop to = place->out->stops.items[i];
        if (from.line == to.line && from.along_m >= 0 &&
            to.along_m <= place->lines->lines.items[to.line].length_m) {
            ok = fill(place, to.line, from.along_m, to.along_m);
        }
    }
    return ok;
}

bool hl_place_stops(hl_road_stops *stops, const hl_lines *lines, const hl_meetings *meetings) {
    placer place = {.out = stops, .lines = lines, .slot_count = 2 * lines->pieces.count + 1};
    place.slots = HL_NEW(uint32_t, place.slot_count);
    bool ok = place.slots != NULL;
    for (uint32_t i = 0; ok && i < meetings->count; i++) {
        ok = add_stops(&place, &meetings->items[i], 2);
    }
    for (uint32_t i = 0; ok && i < lines->lines.count; i++) {
        ok = add_stop(&place, i, 0) && add_stop(&place, i, lines->lines.items[i].length_m);
    }
    ok = ok && fill_stretches(&place, add_bends) && fill_stretches(&place, add_even_stops);
    sort_stops(stops);
    free(place.slots);
    free(place.entries.items);
    return ok;
}
