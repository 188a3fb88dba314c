/* How a call fails, and the limits past which input is refused. */
#ifndef HEADLAND_STATUS_H
#define HEADLAND_STATUS_H

enum {
    HL_MAX_SIDE_M = 20000,
    HL_MAX_COORDINATE_M = 100000,
    HL_MAX_POLYGONS = 200000,
    HL_MAX_VERTICES = 5000000,
    HL_MAX_HEIGHT_SIDE = 8193,
    HL_MAX_AGENTS = 100000,
    HL_MAX_RUN_S = 86400,
    HL_MAX_JSON_DEPTH = 64,
};

typedef enum hl_status { HL_OK, HL_INVALID, HL_LIMIT, HL_NO_MEMORY, HL_VERSION } hl_status;

/* Zero it before a call. It keeps the first failure; `file` and `place` may stay empty. */
typedef struct hl_error {
    hl_status status;
    char file[32];
    char place[160];
    char reason[320];
} hl_error;

#endif
