// The msgpack in which a saved plan holds its values.
#include <msgpack.h>

#include "terraform/plan/readers.h"

enum { VALUE_LIMIT = 16 << 20 };

static const char *text_of(const msgpack_object *object) {
    const msgpack_object_union *via = &object->via;
    switch (object->type) {
    case MSGPACK_OBJECT_STR:
        return via->str.size ? slice_text((Slice){via->str.ptr, via->str.size}) : "";
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        return text_format("%llu", (unsigned long long)via->u64);
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return text_format("%lld", (long long)via->i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        return text_format("%.17g", via->f64);
    default:
        return NULL;
    }
}

// The library bounds the depth.
static const Data *convert(const msgpack_object *object) {
    const msgpack_object_union *via = &object->via;
    if (object->type == MSGPACK_OBJECT_BOOLEAN)
        return data_of_bool(via->boolean);
    if (object->type == MSGPACK_OBJECT_EXT)
        return data_unknown("(known after apply)");
    if (object->type == MSGPACK_OBJECT_MAP) {
        Data *map = data_new(DATA_MAP);
        for (size_t i = 0; i < via->map.size; i++) {
            const char *key = text_of(&via->map.ptr[i].key);
            data_put(map, key ? key : "", convert(&via->map.ptr[i].val));
        }
        return map;
    }
    if (object->type != MSGPACK_OBJECT_ARRAY)
        return data_of_text(text_of(object));
    // A value of dynamic type comes after its type, which is the only use of binary data.
    if (via->array.size == 2 && via->array.ptr[0].type == MSGPACK_OBJECT_BIN)
        return convert(&via->array.ptr[1]);
    Data *list = data_new(DATA_LIST);
    for (size_t i = 0; i < via->array.size; i++)
        PUSH(list->items, convert(&via->array.ptr[i]));
    return list;
}

bool plan_unpack(Slice packed, const Data **value) {
    *value = NULL;
    if (!packed.length || packed.length > VALUE_LIMIT)
        return !packed.length;
    msgpack_unpacked unpacked;
    msgpack_unpacked_init(&unpacked);
    size_t used = 0;
    bool whole = msgpack_unpack_next(&unpacked, packed.bytes, packed.length, &used) ==
                 MSGPACK_UNPACK_SUCCESS;
    if (whole)
        *value = convert(&unpacked.data);
    msgpack_unpacked_destroy(&unpacked);
    return whole;
}
