// Growable arrays in the arena. A zeroed one is empty.
#pragma once

#include "base/arena.h"

#define VEC(type)                                                                                  \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

// A capacity of zero marks borrowed items (a constant table, a view of another vector), which the
// first push copies. Two copies of one owning vector must not both be pushed to.
static inline void *vec_room(void *items, size_t count, size_t *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    size_t wanted = count < 2 ? 4 : count * 2;
    void *grown = arena_alloc(wanted * item_size);
    if (count)
        __builtin_memcpy(grown, items, count * item_size);
    *capacity = wanted;
    return grown;
}

// The item may be a compound literal. It is evaluated first, so it may itself push to the vector.
#define PUSH(vec, ...)                                                                             \
    do {                                                                                           \
        __typeof__(*(vec).items) pushed_item = (__VA_ARGS__);                                      \
        (vec).items = vec_room((void *)(vec).items, (vec).count, &(vec).capacity,                  \
                               sizeof(__typeof__(pushed_item)));                                   \
        (vec).items[(vec).count++] = pushed_item;                                                  \
    } while (0)

// Declares `name` as a pointer to each item in turn.
#define FOR_EACH(name, vec)                                                                        \
    for (__typeof__(*(vec).items) *(name) = (vec).items;                                           \
         (name) && (size_t)((name) - (vec).items) < (vec).count; (name)++)

#define LAST(vec) ((vec).items[(vec).count - 1])
