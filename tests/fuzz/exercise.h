/* One pass through the core with five texts, of which a fuzzer changes one. */
#ifndef HL_FUZZ_EXERCISE_H
#define HL_FUZZ_EXERCISE_H

#include "headland/load.h"

enum { SITE, SURFACES, CARS, SCENARIO, COMMANDS, TARGET_COUNT };
enum { LONGEST_INPUT = 8192 };

/* Reads tests/fuzz/seeds, from the repository's root, and returns the target of that name. Exits
 * when either fails. */
int read_seeds(const char *target_name, hl_text seeds[TARGET_COUNT]);

/* Loads the site, then runs the commands if they are the target, and else the scenario. Aborts when
 * the core breaks a promise. `hash` is that of the run's last state. */
hl_error exercise(const hl_text texts[TARGET_COUNT], int target, uint64_t *hash);

/* Changes, drops or repeats a few JSON values in place, and returns the new length. */
size_t mutate(char *text, size_t length, size_t capacity, uint64_t seed);

#endif
