/* fail_allocations TARGET STRIDE   Runs the seeds again and again, failing one allocation each
 * time: every STRIDE-th in turn. Prints how many were failed, and on stderr each that went
 * unreported. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "exercise.h"

static unsigned long made, doomed;

static bool is_granted(void) {
    if (++made != doomed) {
        return true;
    }
    errno = ENOMEM;
    return false;
}

/* The linker's --wrap chooses these names. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__wrap_malloc(size_t size) { return is_granted() ? __real_malloc(size) : NULL; }
void *__wrap_calloc(size_t count, size_t size) {
    return is_granted() ? __real_calloc(count, size) : NULL;
}
void *__wrap_realloc(void *old, size_t size) {
    return is_granted() ? __real_realloc(old, size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

int main(int argc, char **argv) {
    hl_text texts[TARGET_COUNT];
    int target = read_seeds(argc == 3 ? argv[1] : NULL, texts);
    unsigned long stride = strtoul(argv[2], NULL, 10);
    uint64_t hash = 0;
    hl_error error = exercise(texts, target, &hash);
    if (error.status != HL_OK || stride == 0) {
        fprintf(stderr, "%s: %s: %s\n", error.file, error.place, error.reason);
        return 2;
    }
    unsigned long total = made;
    unsigned long failed = 0;
    int status = 0;
    for (doomed = 1; doomed <= total; doomed += stride, failed++) {
        made = 0;
        error = exercise(texts, target, &hash);
        if (error.status != HL_NO_MEMORY) {
            fprintf(stderr, "allocation %lu: %s\n", doomed, error.status ? error.reason : "ran");
            status = 1;
        }
    }
    printf("%lu\n", failed);
    return status;
}
