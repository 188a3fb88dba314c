/* Planning how a tractor works a field. */
#ifndef HEADLAND_TILLAGE_H
#define HEADLAND_TILLAGE_H

#include "headland/path.h"
#include "headland/site.h"
#include "headland/status.h"

enum { HL_MAX_TILLAGE_VERTICES = 20000, HL_MAX_TILLAGE_LINES = 20000 };

/* The implement is a bar across the rear axle's line. */
typedef struct hl_tillage_settings {
    double implement_width_m;
    uint32_t passes; /* 0 works the whole field */
    double turning_radius_m;
    double length_m, width_m; /* of the tractor's box */
    double wheelbase_m;       /* the box's centre is half of it ahead of the rear axle */
    double working_mps, turning_mps;
} hl_tillage_settings;

typedef struct hl_tillage_report {
    double field_m2, covered_m2, missed_m2, doubled_m2;
    double working_m, turning_m; /* driven with the implement down, and up */
    double time_s;
    double m2_a_second; /* covered */
    double efficiency;  /* that rate over the implement's width times its working speed */
    double passes, headland_rounds;
} hl_tillage_report;

/* Fills empty shapes with one polygon: a field of the site, with the buildings, water and woods
 * near it as further holes, which may overlap its edge. False when memory runs out. */
bool hl_tillage_ground(const hl_site *site, uint32_t field, hl_shapes *ground);

/* Fills an empty path that starts and ends close to `entrance`, a point on the field's edge, and
 * keeps the tractor and its lowered implement inside the field. The path stays empty, with HL_OK,
 * where the field is too small to work. Free the path's items even after a failure. */
hl_status hl_tillage_plan(const hl_shapes *fields, uint32_t field, hl_vec2 entrance,
                          const hl_tillage_settings *settings, hl_path *path, hl_error *error);

/* What a path achieves in the field. Fails, as planning does, on senseless settings, too many
 * vertices or too little memory. */
hl_status hl_tillage_measure(const hl_shapes *fields, uint32_t field,
                             const hl_tillage_settings *settings, const hl_path *path,
                             hl_tillage_report *report, hl_error *error);

/* A stretch of a path with the implement down. */
typedef struct hl_strip {
    double from_m, to_m; /* driven since the path's start, in either gear */
    uint32_t first_pose, pose_count;
} hl_strip;

/* All zeros is an empty list. A straight strip has two poses, and a bend one every three degrees.
 */
typedef struct hl_strips {
    hl_strip *items;
    uint32_t count, capacity;
    struct {
        hl_pose *items;
        uint32_t count, capacity;
    } poses;
} hl_strips;

/* Appends the path's strips. False when memory runs out. */
bool hl_tillage_strips(const hl_path *path, hl_strips *strips);
void hl_strips_free(hl_strips *strips);

#endif
