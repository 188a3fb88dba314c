/* A field's tillage as a track, steering clear of what stands in the field. */
#include "farm/fleet.h"

#define WORK_PIECE_M 30.0

hl_tillage_settings hl_scenario_tillage_settings(const hl_scenario *scenario) {
    hl_chassis tractor = hl_tractor_chassis(&scenario->tractor);
    return (hl_tillage_settings){
        .implement_width_m = scenario->farm.implement_width_m,
        .passes = scenario->farm.passes,
        .turning_radius_m = tractor.radius_m,
        .length_m = HL_TRACTOR_LENGTH_M,
        .width_m = HL_TRACTOR_WIDTH_M,
        .wheelbase_m = tractor.wheelbase_m,
        .working_mps = tractor.working_mps,
        .turning_mps = hl_min(tractor.road_mps, 2),
    };
}

hl_outcome hl_fleet_field_work(hl_fleet *fleet, uint32_t field, uint32_t *work) {
    for (*work = 0; *work < fleet->works.count; ++*work) {
        if (fleet->works.items[*work].field == (int32_t)field) {
            return fleet->works.items[*work].track.path.count > 0 ? HL_FOUND : HL_NO_WAY;
        }
    }
    if (!HL_PUSH(fleet->works, (hl_errand_work){.field = (int32_t)field})) {
        return HL_OUT_OF_MEMORY;
    }
    hl_track *track = &fleet->works.items[*work].track;
    hl_tillage_settings settings = hl_scenario_tillage_settings(fleet->scenario);
    hl_chassis tractor = hl_tractor_chassis(&fleet->scenario->tractor);
    hl_shapes ground = {0};
    hl_error error = {0};
    bool ok = hl_tillage_ground(fleet->site, field, &ground) &&
              hl_tillage_plan(&ground, 0, fleet->site->fields[field].entrance, &settings,
                              &track->path, &error) != HL_NO_MEMORY;
    hl_shapes_free(&ground);
    if (!ok || error.status != HL_OK || track->path.count == 0) {
        track->path.count = 0;
        return ok ? HL_NO_WAY : HL_OUT_OF_MEMORY;
    }
    return hl_track_finish(track, &tractor, settings.turning_mps, WORK_PIECE_M) ? HL_FOUND
                                                                                : HL_OUT_OF_MEMORY;
}
