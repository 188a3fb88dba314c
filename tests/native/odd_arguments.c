/* Calls that only a C program can make, since the library checks its arguments first. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "headland/road_graph.h"
#include "headland/scenario.h"

static int nearest_link_to_infinity(void) {
    hl_road_graph graph;
    hl_vec2 foot;
    hl_road_graph_build(&graph, NULL, 0, &(hl_error){0});
    printf("%d\n", hl_road_graph_nearest_link(&graph, (hl_vec2){INFINITY, INFINITY}, &foot));
    hl_road_graph_free(&graph);
    return 0;
}

static int nan_controls(void) {
    hl_commands commands = {0};
    bool ok = hl_commands_add(&commands, 0, NAN, NAN, 0.5);
    for (const hl_command *at = commands.items; ok && at < commands.items + commands.count; at++) {
        printf("%d %d %d\n", at->throttle, at->steer, at->brake);
    }
    free(commands.items);
    return !ok;
}

static int trips_freed_twice(void) {
    hl_scenario scenario = hl_scenario_defaults();
    scenario.trips.items = calloc(1, sizeof(hl_trip_settings));
    scenario.trips.count = scenario.trips.items != NULL;
    hl_trip_list_free(&scenario.trips);
    printf("%u\n", scenario.trips.count);
    hl_scenario_free(&scenario);
    return 0;
}

int main(int argc, char **argv) {
    const char *name = argc == 2 ? argv[1] : "";
    return strcmp(name, "link") == 0       ? nearest_link_to_infinity()
           : strcmp(name, "controls") == 0 ? nan_controls()
           : strcmp(name, "trips") == 0    ? trips_freed_twice()
                                           : 2;
}
