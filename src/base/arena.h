// All memory of one decision comes from one arena, and nothing is freed piecemeal.
#pragma once

#include <stddef.h>

#define ARENA_LIMIT ((size_t)2 << 30)

// Zeroed memory. Never returns NULL: exhaustion calls the handler below.
void *arena_alloc(size_t size) __attribute__((returns_nonnull, malloc));

// Resizes a block, in place where it is the newest. The added bytes are zero.
void *arena_grow(void *block, size_t old_size, size_t new_size) __attribute__((returns_nonnull));

void *arena_copy(const void *source, size_t size) __attribute__((returns_nonnull));

#define NEW(type) ((type *)arena_alloc(sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)arena_alloc(sizeof(type) * (count)))
#define CLONE(pointer) arena_copy((pointer), sizeof(__typeof__(*(pointer))))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Ties something that a library allocated to the arena's lifetime.
void arena_defer(void (*release)(void *), void *object);

// For loops over many records or decisions. Whatever was allocated or *grown* after the mark is
// gone after the release, including what a long-lived Host or cache picked up in between.
typedef struct {
    struct ArenaChunk *chunk;
    size_t used;
    struct ArenaCleanup *cleanups;
} ArenaMark;

ArenaMark arena_mark(void);
void arena_release(ArenaMark mark);

// Totals that outlive such a loop go to a second arena: allocations between these two calls are
// never released. A vector or buffer must do all of its growing on one side.
void arena_keep_begin(void);
void arena_keep_end(void);

// The handler must not return. Without one, exhaustion aborts.
void arena_on_exhaustion(void (*handler)(void));
_Noreturn void arena_exhausted(void);
