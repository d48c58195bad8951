// The latest few of many entries, kept as text outside the arena.
#pragma once

#include "base/text.h"

// Set `limit`, and leave the rest zeroed.
typedef struct {
    size_t limit;
    size_t seen;
    char **texts;
} Latest;

void latest_add(Latest *latest, Slice text);
static inline size_t latest_count(const Latest *latest) {
    return latest->seen < latest->limit ? latest->seen : latest->limit;
}
// Oldest first.
const char *latest_at(const Latest *latest, size_t index);
void latest_free(Latest *latest);
