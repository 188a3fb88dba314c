/* Where roads cross, and where one ends at another. */
#ifndef HL_ROADS_MEETINGS_H
#define HL_ROADS_MEETINGS_H

#include "roads/lines.h"

/* Nodes closer than this fuse. */
#define HL_FUSE_M 4.5

/* A road that stops short meets the other before its own start or past its own end. */
typedef struct hl_meeting {
    hl_vec2 point;
    double along_m[2];
    uint32_t lines[2];
} hl_meeting;

typedef HL_LIST(hl_meeting) hl_meetings;

/* Appends the crossings, then the ends that join. */
bool hl_find_meetings(hl_meetings *meetings, const hl_lines *lines, hl_error *error);

#endif
