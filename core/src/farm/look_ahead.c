/* Vehicles keep clear of each other by right of way. Anyone else they have to see. */
#include "farm/vehicles.h"
#include "farm/workers.h"

#define PLAYER_MARGIN_M 0.15
#define WORKER_MARGIN_M 0.35

typedef struct outlook {
    hl_farm *farm;
    uint32_t tick;
    hl_box box; /* where the vehicle will be */
    int32_t obstacle;
} outlook;

static void note_stranger(void *context, uint32_t body) {
    outlook *view = context;
    view->obstacle = body >= view->farm->fleet.vehicles.count ? 0 : view->obstacle;
}

static void note_obstacle(void *context, uint32_t index) {
    outlook *view = context;
    hl_farm *farm = view->farm;
    const hl_body *body = &farm->crowd->bodies[index];
    if (index < farm->fleet.vehicles.count) {
        return;
    }
    bool is_worker = body->kind == HL_WORKER;
    if (is_worker) {
        hl_worker_shoo(farm, index - farm->fleet.vehicles.count, &view->box, view->tick);
    }
    hl_box near = hl_box_grown(view->box, is_worker ? WORKER_MARGIN_M : PLAYER_MARGIN_M);
    if (hl_boxes_overlap(&near, &body->box) &&
        (view->obstacle < 0 || (int32_t)index < view->obstacle)) {
        view->obstacle = (int32_t)index;
    }
}

void hl_look_ahead(hl_farm *farm, uint32_t index, double ahead_m, uint32_t tick) {
    hl_vehicle *vehicle = &farm->vehicles[index];
    const hl_body *body = &farm->crowd->bodies[index];
    hl_filter filter = {(int32_t)index, body->layer, false};
    outlook view = {farm, tick, body->box, -1};
    vehicle->clear_m = INFINITY;
    vehicle->obstacle = -1;
    hl_box around = hl_box_grown(body->box, ahead_m + 2 * HL_WAVING_MARGIN_M);
    hl_crowd_visit(farm->crowd, &around, filter, note_stranger, &view);
    if (view.obstacle < 0) {
        return;
    }
    view.obstacle = -1;
    const hl_track *track = hl_vehicle_track(farm, index);
    double end_m = hl_min(vehicle->at_m + ahead_m, hl_min(track->length_m, vehicle->granted_m));
    uint32_t arc = vehicle->arc;
    for (double at_m = vehicle->at_m; at_m < end_m;) {
        at_m = hl_min(at_m + HL_LOOK_STEP_M, end_m);
        view.box = hl_chassis_box(&farm->fleet.vehicles.items[index].chassis,
                                  hl_track_pose(track, &arc, at_m));
        hl_box wide = hl_box_grown(view.box, HL_WAVING_MARGIN_M);
        hl_crowd_visit(farm->crowd, &wide, filter, note_obstacle, &view);
        if (view.obstacle >= 0 && vehicle->obstacle < 0) {
            vehicle->obstacle = view.obstacle;
            vehicle->clear_m = at_m - HL_STAND_OFF_M;
        }
    }
}
