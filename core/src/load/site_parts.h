/* The parts of a site's files, each read into the site. */
#ifndef HL_LOAD_SITE_PARTS_H
#define HL_LOAD_SITE_PARTS_H

#include "load/json_geometry.h"
#include "site/site.h"

void hl_read_roads(hl_site *site, const hl_json *root, hl_geometry_reader *reader);
void hl_read_surfaces(hl_site *site, const hl_json *root, hl_geometry_reader *reader,
                      double cell_m);
/* After the layers. */
void hl_read_places(hl_site *site, const hl_json *root);
/* Appends to `beats`; call hl_beats_free even after a failure. */
void hl_read_beats(const hl_json *list, hl_beats *beats);
/* The heights and pixels come from other files, which the caller decodes. */
void hl_read_terrain(hl_site *site, const hl_json *root);
void hl_read_photo(hl_photo *photo, const hl_json *root);
void hl_read_car_models(hl_site *site, const hl_json *root);

#endif
