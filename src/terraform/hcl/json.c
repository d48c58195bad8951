// HCL's JSON form, as the same blocks and attributes.
#include "terraform/hcl/internal.h"

// JSON does not tell a block from an attribute. Any key that is not listed reads as an attribute.
static const struct {
    const char *parents;
    const char *types;
    size_t labels;
} block_types[] = {
    {"file", "terraform locals removed remote_state dependencies include", 0},
    {"file", "provider variable module dependency", 1},
    {"file", "resource data", 2},
    {"terraform", "cloud required_providers", 0},
    {"terraform", "backend extra_arguments before_hook after_hook error_hook", 1},
    {"resource removed", "provisioner", 1},
};

static void fill_body(HclBlock *block, const Data *body);

// Each label is one more level of object, and an array may repeat any level.
static void add_blocks(HclBlock *parent, const char *type, Strings labels, size_t wanted,
                       const Data *data) {
    if (data_is(data, DATA_LIST)) {
        FOR_EACH (item, data->items)
            add_blocks(parent, type, labels, wanted, *item);
    } else if (data_is(data, DATA_MAP) && labels.count == wanted) {
        HclBlock *block = NEW(HclBlock);
        *block = (HclBlock){.type = type, .labels = labels, .file = parent->file};
        fill_body(block, data);
        PUSH(parent->blocks, block);
    } else if (data) {
        for (size_t i = 0; i < data->keys.count; i++) {
            Strings longer = strings_from(labels, 0);
            PUSH(longer, data->keys.items[i]);
            add_blocks(parent, type, longer, wanted, data->items.items[i]);
        }
    }
}

static void fill_entry(HclBlock *block, const char *key, const Data *value) {
    for (size_t i = 0; i < COUNT_OF(block_types); i++) {
        if (text_among(*block->type ? block->type : "file", block_types[i].parents) &&
            text_among(key, block_types[i].types)) {
            add_blocks(block, key, (Strings){0}, block_types[i].labels, value);
            return;
        }
    }
    if (!text_is(key, "//"))
        PUSH(block->attributes, (HclAttribute){.name = key, .json = value});
}

static void fill_body(HclBlock *block, const Data *body) {
    for (size_t i = 0; i < body->keys.count; i++)
        fill_entry(block, body->keys.items[i], body->items.items[i]);
}

const HclBlock *hcl_parse_json(const char *file, Slice text) {
    HclBlock *root = NEW(HclBlock);
    *root = (HclBlock){.type = "", .file = file};
    const char *error = NULL;
    DataList bodies = data_select(data_of_json(json_parse(text, &error)), "");
    FOR_EACH (body, bodies)
        fill_body(root, *body);
    if (error)
        root->error = text_format("%s: %s", file, error);
    return root;
}
