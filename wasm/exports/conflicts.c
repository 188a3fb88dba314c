#include "headland/conflicts.h"
#include "exports.h"

EXPORT(const double *, sim_conflicts, const hl_sim *sim) {
    hl_conflict_list list = hl_sim_conflicts(sim);
    return RESULTS(ADDRESS(list.items), list.count, list.lost);
}
