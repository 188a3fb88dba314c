/* libFuzzer's entry points. HEADLAND_FUZZ_TARGET names the text that it changes. */
#include <stdlib.h>

#include "exercise.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static hl_text texts[TARGET_COUNT];
static int target = -1;

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    return seed % 4 == 0 ? LLVMFuzzerMutate(data, size, capacity)
                         : mutate((char *)data, size, capacity, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (target < 0) {
        target = read_seeds(getenv("HEADLAND_FUZZ_TARGET"), texts);
    }
    uint64_t hash = 0;
    texts[target] = (hl_text){(const char *)data, size};
    exercise(texts, target, &hash);
    return 0;
}
