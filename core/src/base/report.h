/* Filling in errors and collecting warnings. */
#ifndef HL_BASE_REPORT_H
#define HL_BASE_REPORT_H

#include <stdarg.h>

#include "headland/status.h"

#define HL_PRINTF(at, first) __attribute__((format(printf, at, first)))

/* These keep an earlier failure, and return the status that `error` ends up with. */
hl_status hl_fail(hl_error *error, hl_status status, const char *place, const char *format, ...)
    HL_PRINTF(4, 5);
hl_status hl_vfail(hl_error *error, hl_status status, const char *place, const char *format,
                   va_list arguments) HL_PRINTF(4, 0);
hl_status hl_fail_memory(hl_error *error);

typedef struct hl_warnings {
    char text[4096];
} hl_warnings;

/* Adds a line. Once the text is full, it ends by saying that there are more. */
void hl_warn(hl_warnings *warnings, const char *format, ...) HL_PRINTF(2, 3);

#endif
