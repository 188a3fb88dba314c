/* What can be added to a run that is under way. */
#include "headland/player.h"
#include "load/scenario_parts.h"
#include "sim/sim.h"

hl_status hl_sim_add_object(hl_sim *sim, hl_text text, hl_error *error) {
    hl_json_file file = {"object", error, NULL};
    hl_json root = hl_json_open(&file, text);
    hl_read_object(&sim->scenario, &root, *sim->tick);
    hl_ground_find_least_braking(&sim->ground);
    hl_json_close(&file);
    return error->status;
}

hl_status hl_sim_add_player(hl_sim *sim, hl_text text, hl_error *error) {
    hl_json_file file = {"player", error, NULL};
    hl_json root = hl_json_open(&file, text);
    hl_player_start start = hl_read_player(&root, true);
    if (hl_sim_has_called_player(sim)) {
        hl_json_fail(&root, HL_INVALID, "has already joined this run");
    }
    if (hl_json_ok(&root)) {
        start.from_tick = *sim->tick;
        sim->scenario.player = start;
        hl_player_admit(&sim->player, *sim->tick);
    }
    hl_json_close(&file);
    return error->status;
}

static void free_recording(hl_scenario *scenario) {
    free(scenario->commands.items);
    free(scenario->objects.items);
    hl_shapes_free(&scenario->objects.shapes);
}

hl_status hl_sim_set_recording(hl_sim *sim, hl_text text, hl_error *error) {
    hl_json_file file = {"recording", error, NULL};
    hl_json root = hl_json_open(&file, text);
    hl_scenario next = sim->scenario; /* borrows every other list */
    next.commands = (hl_commands){0};
    next.objects = (hl_surface_objects){0};
    hl_read_drive(&next, &root);
    hl_read_objects(&next, &root);
    if (hl_json_ok(&root)) {
        free_recording(&sim->scenario);
        sim->scenario = next;
        sim->player.state->commands_begun = 0;
        hl_ground_find_least_braking(&sim->ground);
    } else {
        free_recording(&next);
    }
    hl_json_close(&file);
    return error->status;
}
