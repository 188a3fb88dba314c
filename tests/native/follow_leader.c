/* Makes car 1 replay the "at_m speed_mps" lines of stdin, one a tick, and prints where car 0 is. */
#include <stdio.h>
#include <string.h>

#include "headland/load.h"
#include "sim/sim.h"

static hl_text text_of(const char *text) { return (hl_text){text, strlen(text)}; }

static void follow(hl_sim *sim, hl_error *error) {
    hl_traffic *traffic = &sim->traffic;
    const hl_car *leader = &traffic->cars[1];
    hl_lane *lane = &traffic->lanes[leader->side][leader->lane];
    char line[100];
    while (fgets(line, sizeof line, stdin)) {
        char *rest;
        uint32_t row = hl_car_row(leader, leader->lane);
        lane->columns[HL_AT][row] = strtod(line, &rest);
        lane->columns[HL_SPEED][row] = strtod(rest, NULL);
        printf("%.6f\n", hl_car_value(traffic, &traffic->cars[0], HL_AT));
        hl_sim_step(sim, 1, error);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: follow_leader SITE_JSON SCENARIO_JSON < leader\n", stderr);
        return 2;
    }
    hl_error error = {0};
    hl_site *site = NULL;
    hl_sim *sim = NULL;
    hl_site_files files = {.site = text_of(argv[1])};
    if (hl_site_load(&files, 2, &site, &error) == HL_OK &&
        hl_sim_load(site, text_of(argv[2]), &sim, &error) == HL_OK) {
        follow(sim, &error);
    } else {
        fprintf(stderr, "%s: %s\n", error.place, error.reason);
    }
    hl_sim_destroy(sim);
    hl_site_destroy(site);
    return error.status == HL_OK ? 0 : 2;
}
