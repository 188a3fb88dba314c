/* Elementary functions built from +, -, *, / and sqrt alone. The C library's differ in their last
 * bits between platforms, which would split the state hash. Good to a few units in the last place
 * for the moderate arguments used here. */
#ifndef HL_BASE_NUMERIC_H
#define HL_BASE_NUMERIC_H

#include <math.h>

#define HL_PI 3.14159265358979323846
#define HL_RADIANS(degrees) ((degrees) * (HL_PI / 180))
#define HL_DEGREES(radians) ((radians) * (180 / HL_PI))

static inline double hl_min(double a, double b) { return b < a ? b : a; }
static inline double hl_max(double a, double b) { return a < b ? b : a; }

/* NaN gives `low`. */
static inline double hl_clamp(double value, double low, double high) {
    return value > low ? hl_min(value, high) : low;
}

/* Rises from 0 to 1 over [0, 1], level at both ends. */
static inline double hl_smoothstep(double t) { return t * t * (3 - 2 * t); }

double hl_sin(double radians);
double hl_cos(double radians);
double hl_atan2(double y, double x);
double hl_exp(double x);
double hl_log(double x);

/* -1, 0 or 1, for numbers of any type. */
#define HL_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* For qsort. */
int hl_compare_doubles(const void *a, const void *b);

#endif
