/* The roads that the graph is built from, cut into short pieces so that their bounds are tight. */
#ifndef HL_ROADS_LINES_H
#define HL_ROADS_LINES_H

#include "base/memory.h"
#include "base/report.h"
#include "geom/vec.h"
#include "headland/road_graph.h"

typedef struct hl_line {
    uint32_t road;
    int32_t layer;
    uint32_t first_piece, end_piece;
    double width_m, length_m;
} hl_line;

typedef struct hl_line_piece {
    hl_vec2 a, b;
    double start_m; /* along its line */
    uint32_t line;
} hl_line_piece;

/* The widest first, so that they keep their course where two fuse. */
typedef struct hl_lines {
    HL_LIST(hl_line) lines;
    HL_LIST(hl_line_piece) pieces;
} hl_lines;

/* Fills zeroed `lines`; free them even after a failure. */
bool hl_lines_cut(hl_lines *lines, const hl_road *roads, uint32_t count, hl_error *error);
void hl_lines_free(hl_lines *lines);

/* Places before the start or past the end give the first or last piece, and that end. */
uint32_t hl_lines_piece_at(const hl_lines *lines, uint32_t line, double along_m);
hl_vec2 hl_lines_point_at(const hl_lines *lines, uint32_t line, double along_m);

#endif
