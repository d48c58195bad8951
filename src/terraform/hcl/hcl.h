// HCL in its native and JSON forms. Blocks are parsed at once, and expressions only when asked for.
#pragma once

#include "host/host.h"
#include "terraform/data.h"

typedef struct {
    const char *name;
    Slice source;     // the expression, in the native form
    const Data *json; // or its value in the JSON form, where each string is a template
} HclAttribute;

typedef struct HclBlock HclBlock;
typedef VEC(const HclBlock *) HclBlocks;

struct HclBlock {
    const char *type; // "" for a whole file
    Strings labels;
    VEC(HclAttribute) attributes;
    HclBlocks blocks;
    const char *file;
    unsigned line;     // 0 in the JSON form
    const char *error; // a whole file's: "main.tf:3: ..."; what came before it is kept
};

// A name that ends in `.json` selects the JSON form.
const HclBlock *hcl_parse(const char *file, Slice text);

// The last of that name or type, or NULL. `block` may be NULL.
const HclAttribute *hcl_attribute(const HclBlock *block, const char *name);
const HclBlock *hcl_block(const HclBlock *block, const char *type);
HclBlocks hcl_blocks(const HclBlock *block, const char *type);
// "main.tf:3"
const char *hcl_origin(const HclBlock *block);

// What names and functions mean. Either callback may be NULL, and returns false for what it does
// not know, which is then unknown.
typedef struct HclScope HclScope;
struct HclScope {
    Host *host;
    bool (*lookup)(HclScope *scope, const char *root, const char *name, const Data **value);
    bool (*call)(HclScope *scope, const char *function, DataList arguments, const Data **value);
    const char *directory; // for `file()`; NULL where files are not to be read
    unsigned depth;
};

// What cannot be computed is unknown. NULL for null, and where `attribute` is NULL.
const Data *hcl_evaluate(HclScope *scope, const HclAttribute *attribute);
static inline const Data *hcl_value(HclScope *scope, const HclBlock *block, const char *name) {
    return hcl_evaluate(scope, hcl_attribute(block, name));
}
// As a map, in which each nested block is a list under its type.
const Data *hcl_block_data(HclScope *scope, const HclBlock *block);
// The argument lists of each call to `function` in the block, however deep in an expression.
DataList hcl_calls(HclScope *scope, const HclBlock *block, const char *function);

// Named expressions that are each evaluated once, such as locals. A cycle is unknown.
typedef struct {
    const Map *attributes;
    const Map *values;
} HclLocals;

void hcl_locals_add(HclLocals *locals, const HclBlock *block);
bool hcl_locals_get(HclLocals *locals, HclScope *scope, const char *name, const Data **value);
