/* Direct curves, cheapest first; failing those, hybrid A* with a shot at the goal from each pose.
 */
#include "geom/manoeuvre.h"

#include "base/hash.h"
#include "base/memory.h"
#include "geom/curves.h"
#include "geom/vec.h"

/* Above 1, the search gives up a little length to expand far fewer poses. */
#define GREED 2.0
#define CELL_M 0.5
#define CELLS_A_RADIAN 10

/* How far along the arc, unsigned, the first pose that does not fit lies; infinity if all fit. */
static double first_misfit_m(const hl_arc *arc, const hl_room *room) {
    uint32_t steps = (uint32_t)hl_clamp(ceil(fabs(arc->length_m) / HL_FIT_STEP_M), 1, 1e9);
    double step_m = arc->length_m / steps;
    hl_pose step = hl_arc_pose(&(hl_arc){{{0, 0}, {1, 0}}, arc->curvature, 0, false}, step_m);
    hl_pose pose = arc->start;
    for (uint32_t i = 1; i <= steps; i++) {
        pose = (hl_pose){hl_to_world(pose.point, pose.heading, step.point),
                         hl_turned(pose.heading, step.heading)};
        if (!room->fits(room->context, pose)) {
            return i * fabs(step_m);
        }
    }
    return INFINITY;
}

bool hl_arc_fits(const hl_arc *arc, const hl_room *room) {
    return isinf(first_misfit_m(arc, room));
}

/* How far one can drive from a pose before meeting a known obstacle, by side and gear. */
typedef struct fan {
    double blocked_m[3][2];
} fan;

static const fan OPEN_FAN = {{{INFINITY, INFINITY}, {INFINITY, INFINITY}, {INFINITY, INFINITY}}};

static double *blocked_m(fan *ways, int side, double length_m) {
    return &ways->blocked_m[side + 1][length_m < 0];
}

static bool fan_fits(fan *ways, hl_pose pose, int side, double length_m, const hl_room *room) {
    if (length_m == 0) {
        return true;
    }
    double misfit_m = first_misfit_m(&(hl_arc){pose, side / room->radius_m, length_m, false}, room);
    double *known_m = blocked_m(ways, side, length_m);
    *known_m = hl_min(*known_m, misfit_m);
    return isinf(misfit_m);
}

static hl_arc curve_arc(const hl_curve *curve, int i, hl_pose from, const hl_room *room) {
    return (hl_arc){i ? curve->joints[i - 1] : from, curve->sides[i] / room->radius_m,
                    curve->lengths_m[i], false};
}

typedef struct goal {
    hl_pose pose;
    fan ways; /* backwards in time */
} goal;

/* Replaces `best` with the cheapest curve that fits and costs less than `limit_m`, if any. */
static bool shoot(hl_pose from, double previous_m, goal *to, const hl_room *room, double limit_m,
                  hl_curve *best) {
    hl_curve curves[HL_MOST_CURVES];
    int count = hl_list_curves(from, to->pose, room->radius_m, previous_m, curves);
    fan ways = OPEN_FAN;
    for (;;) {
        hl_curve *curve = NULL;
        for (int i = 0; i < count;) {
            const double *lengths_m = curves[i].lengths_m;
            if (curves[i].cost_m < limit_m &&
                fabs(lengths_m[0]) < *blocked_m(&ways, curves[i].sides[0], lengths_m[0]) &&
                fabs(lengths_m[2]) < *blocked_m(&to->ways, curves[i].sides[2], -lengths_m[2])) {
                curve = curve && curve->cost_m <= curves[i].cost_m ? curve : &curves[i];
                i++;
            } else {
                curves[i] = curves[--count];
            }
        }
        if (!curve) {
            return false;
        }
        hl_arc middle = curve_arc(curve, 1, from, room);
        if (fan_fits(&ways, from, curve->sides[0], curve->lengths_m[0], room) &&
            fan_fits(&to->ways, to->pose, curve->sides[2], -curve->lengths_m[2], room) &&
            (middle.length_m == 0 || hl_arc_fits(&middle, room))) {
            *best = *curve;
            return true;
        }
        curve->cost_m = INFINITY;
    }
}

/* Joins the arc to the last one where it only carries on, unless that is one of the first `kept`.
 */
static bool append(hl_path *path, uint32_t kept, hl_arc arc) {
    hl_arc *last = path->count > kept ? &path->items[path->count - 1] : NULL;
    if (last && last->curvature == arc.curvature && last->length_m * arc.length_m > 0) {
        last->length_m += arc.length_m;
        return true;
    }
    return arc.length_m == 0 || HL_PUSH(*path, arc);
}

static bool append_curve(hl_path *path, uint32_t kept, const hl_curve *curve, hl_pose from,
                         const hl_room *room) {
    return append(path, kept, curve_arc(curve, 0, from, room)) &&
           append(path, kept, curve_arc(curve, 1, from, room)) &&
           append(path, kept, curve_arc(curve, 2, from, room));
}

typedef struct node {
    hl_pose pose;
    double curvature, length_m; /* of the arc from the parent */
    double cost_m;
    uint32_t parent, child;
} node;

typedef struct waiting {
    double estimate_m;
    uint32_t node;
} waiting;

typedef HL_LIST(waiting) heap;

typedef struct search {
    const hl_room *room;
    goal to;
    HL_LIST(node) nodes;
    /* Two orders, taken in turn. The second puts facing the right way first: that finds a turn in
     * a lane quickly, but goes astray when parking. */
    heap open[2];
    uint64_t *closed; /* the hashes of expanded cells, by open addressing */
    size_t closed_mask;
} search;

/* The heap in roads/routes.c breaks ties by node; here that would change the ways found. */
static bool put(heap *open, waiting entry) {
    if (!HL_PUSH(*open, entry)) {
        return false;
    }
    uint32_t at = open->count - 1;
    for (; at > 0 && entry.estimate_m < open->items[(at - 1) / 2].estimate_m; at = (at - 1) / 2) {
        open->items[at] = open->items[(at - 1) / 2];
    }
    open->items[at] = entry;
    return true;
}

static waiting take_best(heap *open) {
    waiting *items = open->items;
    waiting best = items[0];
    waiting moved = items[--open->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < open->count; at = child, child = 2 * at + 1) {
        child += child + 1 < open->count && items[child + 1].estimate_m < items[child].estimate_m;
        if (moved.estimate_m <= items[child].estimate_m) {
            break;
        }
        items[at] = items[child];
    }
    items[at] = moved;
    return best;
}

static bool open_node(search *s, node added) {
    double turn_m =
        s->room->radius_m * fabs(hl_turn_between(added.pose.heading, s->to.pose.heading));
    double estimate_m =
        added.cost_m + GREED * (hl_distance(added.pose.point, s->to.pose.point) + turn_m);
    return put(&s->open[0], (waiting){estimate_m, s->nodes.count}) &&
           put(&s->open[1], (waiting){estimate_m + GREED * turn_m, s->nodes.count}) &&
           HL_PUSH(s->nodes, added);
}

/* False if the pose's cell was closed before. */
static bool close_cell(search *s, hl_pose pose) {
    hl_pose root = s->nodes.items[0].pose;
    hl_vec2 local = hl_to_local(root.point, root.heading, pose.point);
    uint64_t key = 0;
    hl_hash_double(&key, floor(local.x / CELL_M + 0.5));
    hl_hash_double(&key, floor(local.y / CELL_M + 0.5));
    hl_hash_double(&key, floor(hl_turn_between(root.heading, pose.heading) * CELLS_A_RADIAN + 0.5));
    key |= 1;
    size_t slot = (size_t)(key >> 32) & s->closed_mask;
    for (; s->closed[slot]; slot = (slot + 1) & s->closed_mask) {
        if (s->closed[slot] == key) {
            return false;
        }
    }
    s->closed[slot] = key;
    return true;
}

/* Opens a stride to each side and straight on, in both gears, cut short at any obstacle. */
static bool expand(search *s, uint32_t index) {
    node parent = s->nodes.items[index];
    double stride_m = HL_FIT_STEP_M * hl_clamp(ceil(s->room->radius_m / 3 / HL_FIT_STEP_M), 2, 20);
    for (int move = 0; move < 6; move++) {
        double gear = move < 3 ? 1 : -1;
        hl_arc arc = {parent.pose, (move % 3 - 1) / s->room->radius_m, gear * stride_m, false};
        arc.length_m = gear * hl_min(stride_m, first_misfit_m(&arc, s->room) - HL_FIT_STEP_M);
        double cost_m = parent.cost_m + hl_driving_cost(parent.length_m, arc.length_m) +
                        (arc.curvature == parent.curvature ? 0 : 0.5);
        if (arc.length_m != 0 && !open_node(s, (node){hl_arc_end(&arc), arc.curvature, arc.length_m,
                                                      cost_m, index, 0})) {
            return false;
        }
    }
    return true;
}

static bool append_branch(search *s, uint32_t leaf, const hl_curve *shot, hl_path *path) {
    node *nodes = s->nodes.items;
    uint32_t kept = path->count;
    for (uint32_t at = leaf; at != 0; at = nodes[at].parent) {
        nodes[nodes[at].parent].child = at;
    }
    for (uint32_t at = 0; at != leaf; at = nodes[at].child) {
        const node *next = &nodes[nodes[at].child];
        if (!append(path, kept, (hl_arc){nodes[at].pose, next->curvature, next->length_m, false})) {
            return false;
        }
    }
    return append_curve(path, kept, shot, nodes[leaf].pose, s->room);
}

static hl_outcome run_search(search *s, hl_pose from, hl_path *path) {
    if (!s->closed || !open_node(s, (node){.pose = from})) {
        return HL_OUT_OF_MEMORY;
    }
    hl_curve shot = {0};
    uint32_t leaf = 0;
    double best_m = INFINITY;
    for (uint32_t left = s->room->effort; left > 0 && s->open[left % 2].count > 0;) {
        waiting next = take_best(&s->open[left % 2]);
        if (next.estimate_m >= best_m) {
            break;
        }
        uint32_t index = next.node;
        node at = s->nodes.items[index];
        if (!close_cell(s, at.pose)) {
            continue;
        }
        left--;
        if (index > 0 && shoot(at.pose, at.length_m, &s->to, s->room, best_m - at.cost_m, &shot)) {
            best_m = at.cost_m + shot.cost_m;
            leaf = index;
        }
        if (!expand(s, index)) {
            return HL_OUT_OF_MEMORY;
        }
    }
    if (leaf == 0) {
        return HL_NO_WAY;
    }
    return append_branch(s, leaf, &shot, path) ? HL_FOUND : HL_OUT_OF_MEMORY;
}

hl_outcome hl_manoeuvre(hl_path *path, hl_pose from, hl_pose to, const hl_room *room) {
    if (!room->fits(room->context, to)) {
        return HL_NO_WAY;
    }
    uint32_t kept = path->count;
    search s = {.room = room, .to = {to, OPEN_FAN}};
    hl_curve curve;
    hl_outcome outcome = HL_NO_WAY;
    if (shoot(from, 0, &s.to, room, INFINITY, &curve)) {
        outcome = append_curve(path, kept, &curve, from, room) ? HL_FOUND : HL_OUT_OF_MEMORY;
    } else if (room->effort > 0) {
        while (s.closed_mask / 2 < room->effort && s.closed_mask < SIZE_MAX / 2) {
            s.closed_mask = 2 * s.closed_mask + 1;
        }
        s.closed = HL_NEW(uint64_t, s.closed_mask + 1);
        outcome = run_search(&s, from, path);
        free(s.closed);
        free(s.nodes.items);
        free(s.open[0].items);
        free(s.open[1].items);
    }
    if (outcome != HL_FOUND) {
        path->count = kept;
    }
    return outcome;
}
