/* Sites and runs from the text of their JSON files. */
#ifndef HEADLAND_LOAD_H
#define HEADLAND_LOAD_H

#include "headland/sim.h"

/* UTF-8, with no terminator needed. NULL bytes stand for a file that is absent. */
typedef struct hl_text {
    const char *bytes;
    size_t length;
} hl_text;

typedef struct hl_site_files {
    hl_text site, surface_polygons, npc_cars;
} hl_site_files;

/* The texts are only read. Destroy the site, which is NULL after a failure. `cell_m` is as for
 * hl_surface_map_build. Where the site's terrain has columns, hl_site_attach_heights completes the
 * load. */
hl_status hl_site_load(const hl_site_files *files, double cell_m, hl_site **site, hl_error *error);

/* Takes over `heights_m`, which comes from malloc, even when it fails. */
hl_status hl_site_attach_heights(hl_site *site, float *heights_m, size_t count, hl_error *error);

/* The same for the orthophoto's pixels, after any heights. */
hl_status hl_site_attach_photo(hl_site *site, uint8_t *rgba, size_t pixels, hl_error *error);

/* Reads only a scenario's "profiles" and "colour", which leaves nothing to free. */
hl_status hl_palette_load(hl_text text, hl_scenario *scenario, hl_error *error);

/* As hl_sim_create, from a scenario file, every value of which is checked. */
hl_status hl_sim_load(const hl_site *site, hl_text text, hl_sim **sim, hl_error *error);

/* The "edits" of a scenario file, into an empty list. Free it even after a failure. */
hl_status hl_edits_load(hl_text text, hl_edits *edits, hl_error *error);

/* Add to a run at its present tick: one item of a scenario's "objects", or its "player" object. */
hl_status hl_sim_add_object(hl_sim *sim, hl_text text, hl_error *error);
hl_status hl_sim_add_player(hl_sim *sim, hl_text text, hl_error *error);

/* Puts a scenario file's "player", "commands" and "objects" in place of the run's, or on failure
 * changes nothing. Follow it with hl_sim_restore, of a state that they lead to. */
hl_status hl_sim_set_recording(hl_sim *sim, hl_text text, hl_error *error);

#endif
