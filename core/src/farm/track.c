#include "farm/track.h"

#define MARGIN_M 0.2
#define PIECE_RADIANS 0.15
#define CORNERING_MPS2 1.0
#define REVERSING_MPS 1.5

static void set_paces(hl_track *track, const hl_chassis *chassis, double top_mps) {
    const hl_arc *arcs = track->path.items;
    for (uint32_t i = 0; i < track->path.count; i++) {
        double speed_mps = arcs[i].is_working ? chassis->working_mps : top_mps;
        speed_mps = hl_min(speed_mps, sqrt(CORNERING_MPS2 / hl_max(fabs(arcs[i].curvature), 1e-9)));
        speed_mps = arcs[i].length_m < 0 ? hl_min(speed_mps, REVERSING_MPS) : speed_mps;
        double to_m = track->length_m + fabs(arcs[i].length_m);
        track->paces[i] = (hl_pace){track->length_m, to_m, speed_mps, 0};
        track->length_m = to_m;
    }
    for (uint32_t i = track->path.count - 1; i > 0; i--) {
        const hl_pace *next = &track->paces[i];
        double stoppable_mps = sqrt(next->exit_mps * next->exit_mps +
                                    2 * HL_EASY_BRAKING_MPS2 * (next->to_m - next->from_m));
        bool same_gear = (arcs[i].length_m < 0) == (arcs[i - 1].length_m < 0);
        track->paces[i - 1].exit_mps = same_gear ? hl_min(next->top_mps, stoppable_mps) : 0;
    }
}

static hl_box swept_box(const hl_chassis *chassis, const hl_arc *arc, double from_m, double to_m) {
    hl_box swept = hl_chassis_box(chassis, hl_arc_pose(arc, (from_m + to_m) / 2));
    for (int end = 0; end < 2; end++) {
        hl_box box = hl_chassis_box(chassis, hl_arc_pose(arc, end ? to_m : from_m));
        hl_vec2 local = hl_box_local(&swept, box.centre);
        swept.half.x = hl_max(swept.half.x, fabs(local.x) + hl_box_reach(&box, swept.heading));
        swept.half.y =
            hl_max(swept.half.y, fabs(local.y) + hl_box_reach(&box, hl_right_of(swept.heading)));
    }
    return hl_box_grown(swept, MARGIN_M);
}

static bool cut_arc(hl_track *track, const hl_chassis *chassis, uint32_t index, double piece_m) {
    const hl_arc *arc = &track->path.items[index];
    const hl_pace *pace = &track->paces[index];
    double length_m = fabs(arc->length_m);
    double shares = hl_max(length_m / piece_m, length_m * fabs(arc->curvature) / PIECE_RADIANS);
    uint32_t count = (uint32_t)shares + 1;
    for (uint32_t i = 1; i <= count; i++) {
        hl_piece piece = {
            .box =
                swept_box(chassis, arc, arc->length_m * (i - 1) / count, arc->length_m * i / count),
            .to_m = i < count ? pace->from_m + length_m * i / count : pace->to_m,
        };
        if (!HL_PUSH(track->pieces, piece)) {
            return false;
        }
    }
    return true;
}

static hl_bounds piece_bounds(const void *context, uint32_t piece) {
    return hl_box_bounds(&((const hl_track *)context)->pieces.items[piece].box);
}

bool hl_track_finish(hl_track *track, const hl_chassis *chassis, double top_mps, double piece_m) {
    track->paces = HL_NEW(hl_pace, track->path.count);
    if (!track->paces) {
        return false;
    }
    set_paces(track, chassis, top_mps);
    for (uint32_t i = 0; i < track->path.count; i++) {
        if (!cut_arc(track, chassis, i, piece_m)) {
            return false;
        }
    }
    return hl_bounds_tree_build(&track->tree, track->pieces.count, piece_bounds, track);
}

void hl_track_free(hl_track *track) {
    free(track->path.items);
    free(track->paces);
    free(track->pieces.items);
    hl_bounds_tree_free(&track->tree);
    *track = (hl_track){0};
}

hl_pose hl_track_pose(const hl_track *track, uint32_t *arc, double at_m) {
    while (*arc + 1 < track->path.count && track->paces[*arc].to_m <= at_m) {
        ++*arc;
    }
    const hl_arc *current = &track->path.items[*arc];
    double into_m = at_m - track->paces[*arc].from_m;
    return hl_arc_pose(current, current->length_m < 0 ? -into_m : into_m);
}

typedef struct meeting {
    const hl_track *track;
    const hl_piece *piece;
    uint32_t first, lowest;
} meeting;

static bool note_meeting(void *context, uint32_t index) {
    meeting *found = context;
    const hl_piece *a = found->piece;
    const hl_piece *b = &found->track->pieces.items[index];
    if (index >= found->first && (a->layer == b->layer || a->is_ramp || b->is_ramp) &&
        hl_boxes_overlap(&a->box, &b->box)) {
        found->lowest = index < found->lowest ? index : found->lowest;
    }
    return false;
}

uint32_t hl_track_meeting(const hl_track *track, uint32_t first, const hl_piece *piece) {
    meeting found = {track, piece, first, HL_NO_PIECE};
    hl_bounds_tree_search(&track->tree, hl_box_bounds(&piece->box), note_meeting, &found);
    return found.lowest;
}

bool hl_tracks_meet(const hl_track *a, const hl_track *b) {
    bool may_meet = hl_bounds_meet(hl_track_bounds(a), hl_track_bounds(b));
    for (uint32_t i = 0; may_meet && i < a->pieces.count; i++) {
        if (hl_track_meeting(b, 0, &a->pieces.items[i]) != HL_NO_PIECE) {
            return true;
        }
    }
    return false;
}
