// Terraform's values, whether from HCL, a state file or a plan. NULL is null or absent, and every
// getter takes it.
#pragma once

#include "base/json.h"
#include "model/value.h"

#define DATA_MAX_DEPTH 200

typedef enum {
    DATA_TEXT, // also numbers and booleans, which Terraform converts freely; may have holes
    DATA_UNKNOWN,
    DATA_LIST,
    DATA_MAP,
} DataKind;

typedef struct Data Data;
typedef VEC(const Data *) DataList;

struct Data {
    DataKind kind;
    bool missing;     // unknown because a key or a file is not there, which `try` recovers from
    const char *text; // a value; one hole where the kind is unknown
    DataList items;
    Strings keys; // a map's, parallel to `items`; of two equal keys the later counts
};

const Data *data_of_text(const char *text);
const Data *data_of_bool(bool value);
const Data *data_unknown(const char *reason);
const Data *data_missing(const char *reason);
Data *data_new(DataKind kind);
void data_put(Data *map, const char *key, const Data *value);
// The entries of both maps, those of `over` winning. Unknown if either is.
const Data *data_merge(const Data *under, const Data *over);
const Data *data_of_json(const Json *json);

static inline bool data_is(const Data *data, DataKind kind) { return data && data->kind == kind; }
// A part of something unknown is unknown.
const Data *data_get(const Data *map, const char *key);
// NULL for null, a list or a map.
static inline const char *data_text(const Data *data) { return data ? data->text : NULL; }
// NULL also where it is empty.
const char *data_get_text(const Data *map, const char *key);
// What a path such as "ingress.cidr_blocks" leads to, through every list on the way and at its end.
// Nulls are left out.
DataList data_select(const Data *data, const char *path);
// The non-empty texts among those, unknown ones included.
Strings data_select_texts(const Data *data, const char *path);
