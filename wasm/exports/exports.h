/* The module's flat surface. Only numbers cross it: handles and arrays are addresses, and a call
 * with several results leaves them in one shared table. */
#ifndef HL_EXPORTS_H
#define HL_EXPORTS_H

#include "headland/load.h"

/* Declares and begins the definition of a function that JavaScript sees as `name`. */
#ifdef __wasm__
#define EXPORT_AS(name) __attribute__((used, export_name(#name)))
#else
#define EXPORT_AS(name)
#endif
#define EXPORT(type, name, ...)                                                                    \
    type hl_export_##name(__VA_ARGS__);                                                            \
    EXPORT_AS(name) type hl_export_##name(__VA_ARGS__)

/* Cleared, for a call that may fail; JavaScript reads it when the call says so. */
hl_error *fresh_error(void);
/* Sets that error, and returns NULL. */
void *out_of_memory(void);

/* Copies a struct or array of up to 128 doubles to the shared table, and returns the table. */
const double *results_from(const void *doubles, size_t bytes);
#define RESULTS(...) results_from((const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}))
#define ADDRESS(pointer) ((double)(uintptr_t)(pointer))
#define HALVES(bits) (double)(uint32_t)((bits) >> 32), (double)(uint32_t)(bits)

#endif
