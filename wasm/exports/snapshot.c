#include "exports.h"
#include "headland/siphash.h"

EXPORT(const double *, sim_state, const hl_sim *sim) {
    size_t size;
    const void *state = hl_sim_state(sim, &size);
    return RESULTS(ADDRESS(state), (double)size);
}

EXPORT(bool, sim_restore, hl_sim *sim, const void *state, size_t size) {
    return hl_sim_restore(sim, state, size, fresh_error()) == HL_OK;
}

EXPORT(bool, sim_set_recording, hl_sim *sim, const char *text, size_t length) {
    return hl_sim_set_recording(sim, (hl_text){text, length}, fresh_error()) == HL_OK;
}

EXPORT(const double *, siphash, const uint8_t *key, const uint8_t *bytes, size_t count) {
    uint64_t hash = hl_siphash(key, bytes, count);
    return RESULTS(HALVES(hash));
}
