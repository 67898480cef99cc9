/* A hash of text that takes a word at a time. Symbols and paths are long, and g_str_hash() would
 * take a tenth of a report's time. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32);
}

static inline uint64_t word_at(const char *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Two lanes, so that one multiplication need not wait for the other. */
static inline uint64_t hash_bytes(uint64_t seed, const char *text, size_t length)
{
    uint64_t even = seed;
    uint64_t odd = length;
    if (length < 8) {
        for (size_t i = 0; i < length; i++)
            odd = odd << 8 | (unsigned char)text[i];
        return hash_mix(hash_mix(even, 0), odd);
    }
    size_t i = 0;
    for (; i + 16 < length; i += 16) {
        even = hash_mix(even, word_at(text + i));
        odd = hash_mix(odd, word_at(text + i + 8));
    }
    even = hash_mix(even, word_at(text + (length < 16 ? 0 : length - 16)));
    odd = hash_mix(odd, word_at(text + length - 8));
    return hash_mix(hash_mix(even, 1), odd);
}

static inline uint64_t hash_text(uint64_t seed, const char *text)
{
    return hash_bytes(seed, text, strlen(text));
}

/* For a GHashTable. */
static inline unsigned hash_string(const void *text)
{
    return (unsigned)hash_text(0, text);
}
