/* Changed bytes seldom stay JSON, so these changes keep the syntax and reach what lies behind it.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "exercise.h"

static uint32_t below(uint64_t *seed, size_t count) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 33) % count);
}

/* The comma or bracket that ends the value or member beginning at `at`. */
static size_t end_of(const char *text, size_t length, size_t at) {
    for (int depth = 0; at < length; at++) {
        depth += (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
        if (depth < 0 || (depth == 0 && text[at] == ',')) {
            break;
        }
    }
    return at;
}

static void change_value(char *value, size_t size, uint64_t *seed) {
    static const char *const odd[] = {"null", "true",   "false",  "\"\"",  "[]",   "{}",   "0",
                                      "1",    "-1",     "0.5",    "0.1",   "2",    "40",   "360",
                                      "1000", "1e-300", "100000", "1e300", "1e10", "1e999"};
    static const double factors[] = {0, -1, 0.01, 0.25, 0.5, 1.0000001, 2, 4, 10, 50};
    char *end;
    double number = strtod(value, &end);
    uint32_t way = end == value ? 0 : below(seed, 4);
    if (way == 0) {
        (void)snprintf(value, size, "%s", odd[below(seed, sizeof odd / sizeof *odd)]);
    } else if (way == 1) {
        (void)snprintf(value, size, "%.10g", number + below(seed, 41) - 20);
    } else {
        double factor = factors[below(seed, sizeof factors / sizeof *factors)];
        (void)snprintf(value, size, "%.10g", number * factor);
    }
}

static size_t mutate_once(char *text, size_t length, size_t capacity, uint64_t *seed) {
    size_t at = below(seed, length);
    while (at < length && !strchr(":,[", text[at])) {
        at++;
    }
    bool is_after_comma = at < length && text[at] == ',';
    do {
        at++;
    } while (at < length && isspace((unsigned char)text[at]));
    if (at >= length) {
        return length;
    }
    size_t end = end_of(text, length, at);
    char piece[LONGEST_INPUT];
    (void)snprintf(piece, sizeof piece, "%.*s", (int)(end - at), text + at);
    if (is_after_comma && (strchr("\"{[", *piece) || below(seed, 16) == 0)) {
        while (text[at] != ',') {
            at--;
        }
        if (below(seed, 2)) {
            *piece = '\0';
        } else {
            (void)snprintf(piece, sizeof piece, "%.*s", (int)(end - at), text + at);
            end = at;
        }
    } else if (!strchr("\"{[", *piece) || below(seed, 8) == 0) {
        change_value(piece, sizeof piece, seed);
    }
    size_t size = strlen(piece);
    if (at + size + length - end > capacity) {
        return length;
    }
    memmove(text + at + size, text + end, length - end);
    memcpy(text + at, piece, size); // NOLINT(bugprone-not-null-terminated-result)
    return at + size + length - end;
}

size_t mutate(char *text, size_t length, size_t capacity, uint64_t seed) {
    below(&seed, 1);
    for (uint32_t left = 1 + below(&seed, 4); left > 0 && length > 0; left--) {
        length = mutate_once(text, length, capacity, &seed);
    }
    return length;
}
