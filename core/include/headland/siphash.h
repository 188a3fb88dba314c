/* SipHash-2-4 (Aumasson and Bernstein, 2012): without the key, nobody can work out the result. */
#ifndef HEADLAND_SIPHASH_H
#define HEADLAND_SIPHASH_H

#include <stddef.h>
#include <stdint.h>

uint64_t hl_siphash(const uint8_t key[16], const uint8_t *bytes, size_t count);

#endif
