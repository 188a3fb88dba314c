/* fuzz_seeded TARGET COUNT   The fuzzer's changes without its guidance, for any compiler.
 * Prints each input's number before it runs, then its status. Input 0 is the seed itself. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "exercise.h"

int main(int argc, char **argv) {
    hl_text texts[TARGET_COUNT];
    int target = read_seeds(argc == 3 ? argv[1] : NULL, texts);
    hl_text seed = texts[target];
    for (unsigned long number = 0; number < strtoul(argv[2], NULL, 10); number++) {
        char changed[LONGEST_INPUT];
        memcpy(changed, seed.bytes, seed.length);
        size_t length = number ? mutate(changed, seed.length, sizeof changed, number) : seed.length;
        /* No spare byte, so that ASan sees any read past the end. */
        char *exact = malloc(length);
        if (!exact) {
            return 2;
        }
        texts[target] = (hl_text){memcpy(exact, changed, length), length};
        printf("%lu ", number);
        fflush(stdout);
        uint64_t hash = 0;
        hl_error error = exercise(texts, target, &hash);
        printf("%s\n", error.status == HL_OK ? "ran" : "refused");
        free(exact);
    }
    return 0;
}
