#include "roads/meetings.h"

#include "geom/bounds_tree.h"
#include "geom/segment.h"

#define BRIDGE_JOIN_M 0.5
#define TOUCH_M 1e-6
enum { MOST_MEETINGS = 1000000, MOST_COMPARISONS = 30000000 };

/* The nearest that one line comes to a road's end. */
typedef struct approach {
    uint32_t end;     /* which end this is for, from 1 */
    uint32_t meeting; /* where it is noted */
    double gap_m;
} approach;

typedef struct finder {
    const hl_lines *lines;
    hl_meetings *meetings;
    hl_error *error;
    hl_bounds_tree tree;
    approach *approaches; /* one for each line */
    uint32_t comparisons;
    uint32_t piece; /* being searched from */
    uint32_t end;   /* likewise; the odd ones are starts */
} finder;

static hl_bounds piece_bounds(const void *context, uint32_t item) {
    const hl_line_piece *piece = &((const hl_lines *)context)->pieces.items[item];
    return hl_bounds_grown(hl_segment_bounds(piece->a, piece->b), TOUCH_M);
}

static bool is_too_tangled(finder *find, const hl_line_piece *piece) {
    if (++find->comparisons <= MOST_COMPARISONS && find->meetings->count <= MOST_MEETINGS) {
        return false;
    }
    hl_fail(find->error, HL_LIMIT, "roads",
            "cross or overlap too often for a road graph, whose limit is 1 million meetings and 30 "
            "million close pairs; look for repeated roads, starting with roads[%u]",
            find->lines->lines.items[piece->line].road);
    return true;
}

static double along(const hl_line_piece *piece, hl_vec2 point) {
    return piece->start_m + hl_distance(piece->a, point);
}

static bool note_crossing(void *context, uint32_t item) {
    finder *find = context;
    const hl_line *lines = find->lines->lines.items;
    const hl_line_piece *own = &find->lines->pieces.items[find->piece];
    const hl_line_piece *other = &find->lines->pieces.items[item];
    if (item <= find->piece + (own->line == other->line)) {
        return false;
    }
    if (is_too_tangled(find, own)) {
        return true;
    }
    hl_vec2 point;
    if (lines[own->line].layer != lines[other->line].layer ||
        !hl_segments_cross(own->a, own->b, other->a, other->b, &point)) {
        return false;
    }
    hl_meeting meeting = {
        point, {along(own, point), along(other, point)}, {own->line, other->line}};
    return !HL_PUSH(*find->meetings, meeting);
}

static hl_vec2 end_point(const finder *find) {
    const hl_line_piece *piece = &find->lines->pieces.items[find->piece];
    return find->end % 2 ? piece->a : piece->b;
}

static double reach_m(const hl_line *line) { return hl_max(HL_FUSE_M, line->width_m / 2); }

static bool note_join(void *context, uint32_t item) {
    finder *find = context;
    const hl_line_piece *own = &find->lines->pieces.items[find->piece];
    const hl_line_piece *other = &find->lines->pieces.items[item];
    if (is_too_tangled(find, own)) {
        return true;
    }
    const hl_line *line = &find->lines->lines.items[own->line];
    const hl_line *target = &find->lines->lines.items[other->line];
    hl_vec2 foot = hl_segment_foot(other->a, other->b, end_point(find));
    double gap_m = hl_distance(foot, end_point(find));
    if (line->layer == target->layer ? gap_m >= reach_m(target) : gap_m > BRIDGE_JOIN_M) {
        return false;
    }
    hl_meeting meeting = {foot,
                          {find->end % 2 ? -gap_m : line->length_m + gap_m, along(other, foot)},
                          {own->line, other->line}};
    /* A road joins itself only after going round a loop. */
    if (line == target && fabs(meeting.along_m[0] - meeting.along_m[1]) < 4 * reach_m(line)) {
        return false;
    }
    approach *best = &find->approaches[other->line];
    if (best->end != find->end) {
        *best = (approach){find->end, find->meetings->count, gap_m};
        return !HL_PUSH(*find->meetings, meeting);
    }
    if (gap_m < best->gap_m) {
        best->gap_m = gap_m;
        find->meetings->items[best->meeting] = meeting;
    }
    return false;
}

bool hl_find_meetings(hl_meetings *meetings, const hl_lines *lines, hl_error *error) {
    finder find = {.lines = lines, .meetings = meetings, .error = error};
    find.approaches = HL_NEW(approach, lines->lines.count);
    bool ok = find.approaches &&
              hl_bounds_tree_build(&find.tree, lines->pieces.count, piece_bounds, lines);
    for (; ok && find.piece < lines->pieces.count; find.piece++) {
        ok = !hl_bounds_tree_search(&find.tree, piece_bounds(lines, find.piece), note_crossing,
                                    &find);
    }
    for (find.end = 1; ok && find.end <= 2 * lines->lines.count; find.end++) {
        const hl_line *line = &lines->lines.items[(find.end - 1) / 2];
        const hl_line *widest = lines->lines.items;
        find.piece = find.end % 2 ? line->first_piece : line->end_piece - 1;
        hl_bounds end = {end_point(&find), end_point(&find)};
        ok = !hl_bounds_tree_search(&find.tree, hl_bounds_grown(end, reach_m(widest)), note_join,
                                    &find);
    }
    hl_bounds_tree_free(&find.tree);
    free(find.approaches);
    return ok;
}
