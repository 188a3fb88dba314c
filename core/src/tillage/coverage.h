/* How much of a field the strips cover, once and more than once. */
#ifndef HL_TILLAGE_COVERAGE_H
#define HL_TILLAGE_COVERAGE_H

#include "tillage/plot.h"

/* Sets the report's four areas. False when memory runs out. */
bool hl_measure_coverage(const hl_plot *plot, const hl_strips *strips, hl_tillage_report *report);

#endif
