// What `show -json` prints, and the two kinds of plan file that are JSON themselves.
#include "terraform/plan/readers.h"

static const struct {
    const char *words;
    PlanAction action;
} actions[] = {
    {"no-op", PLAN_KEEP},
    {"open", PLAN_KEEP},
    {"read", PLAN_READ},
    {"create", PLAN_CREATE},
    {"update", PLAN_UPDATE},
    {"delete", PLAN_DELETE},
    {"delete create", PLAN_REPLACE},
    {"create delete", PLAN_REPLACE},
    {"forget", PLAN_FORGET},
    {"forget create", PLAN_FORGET_AND_CREATE},
    {"create forget", PLAN_FORGET_AND_CREATE},
};

static const char *joined(const Json *texts) {
    return strings_join(data_select_texts(data_of_json(texts), ""), " ");
}

static PlanAction action_of(const Json *change) {
    const char *words = joined(json_get(change, "actions"));
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        if (text_is(actions[i].words, words))
            return actions[i].action;
    return PLAN_ACTION_COUNT;
}

const Data *plan_json_value(const Json *value, const Json *unknown) {
    if (json_object_is_type(unknown, json_type_boolean) && json_object_get_boolean(unknown))
        return data_unknown("(known after apply)");
    if (json_is_array(value) && json_is_array(unknown)) {
        Data *list = data_new(DATA_LIST);
        for (size_t i = 0; i < json_count(value) || i < json_count(unknown); i++)
            PUSH(list->items, plan_json_value(json_at(value, i), json_at(unknown, i)));
        return list;
    }
    if (!json_is_object(value) || !json_is_object(unknown))
        return data_of_json(value);
    Data *map = data_new(DATA_MAP);
    Strings keys = json_keys(value);
    Strings unknown_keys = json_keys(unknown);
    FOR_EACH (key, unknown_keys)
        if (!json_get(value, *key))
            PUSH(keys, *key);
    FOR_EACH (key, keys)
        data_put(map, *key, plan_json_value(json_get(value, *key), json_get(unknown, *key)));
    return map;
}

static HclBlock *add_block(HclBlock *parent, const char *type, const char *label) {
    HclBlock *block = NEW(HclBlock);
    *block = (HclBlock){.type = type, .file = parent->file};
    if (label)
        PUSH(block->labels, label);
    PUSH(parent->blocks, block);
    return block;
}

// Of an expression only its first reference is kept, which is all that rating asks about.
static void add_expressions(HclBlock *block, const Json *expressions) {
    Strings names = json_keys(expressions);
    FOR_EACH (name, names) {
        const Json *expression = json_get(expressions, *name);
        for (size_t i = 0; i < json_count(expression); i++)
            add_expressions(add_block(block, *name, NULL), json_at(expression, i));
        const Json *references = json_get(expression, "references");
        // One reference is listed twice: with its attribute, and without.
        const char *source = json_count(references) <= 2 ? json_text(json_at(references, 0)) : NULL;
        if (json_is_object(expression))
            PUSH(block->attributes, (HclAttribute){*name, slice_of(source ? source : "unknown")});
    }
}

static void add_resource(HclBlock *file, const Json *resource) {
    const char *type = json_get_text(resource, "type");
    const char *name = json_get_text(resource, "name");
    if (!type || !name)
        return;
    bool data = text_is(json_get_text(resource, "mode"), "data");
    HclBlock *block = add_block(file, data ? "data" : "resource", type);
    PUSH(block->labels, name);
    add_expressions(block, json_get(resource, "expressions"));
    const Json *provisioners = json_get(resource, "provisioners");
    for (size_t i = 0; i < json_count(provisioners); i++) {
        const char *kind = json_get_text(json_at(provisioners, i), "type");
        HclBlock *provisioner = add_block(block, "provisioner", kind);
        // This form leaves out whether it runs on create or on destroy.
        PUSH(provisioner->attributes, (HclAttribute){"when", slice_of("unknown")});
    }
}

static void add_module(Plan *plan, const char *key, const Json *module) {
    HclBlock *file = NEW(HclBlock);
    *file = (HclBlock){.type = "", .file = "the plan"};
    const Json *resources = json_get(module, "resources");
    for (size_t i = 0; i < json_count(resources); i++)
        add_resource(file, json_at(resources, i));
    plan_add_file(plan, key, file);
    const Json *calls = json_get(module, "module_calls");
    Strings names = json_keys(calls);
    FOR_EACH (name, names)
        add_module(plan, *key ? text_format("%s.%s", key, *name) : *name,
                   json_get(json_get(calls, *name), "module"));
}

static const char *why_no_plan(const Json *json) {
    if (json_get(json, "encrypted_data"))
        return "is encrypted, so its changes cannot be seen";
    if (json_get(json, "remote_plan_format"))
        return "only points to a plan that a remote service holds";
    const char *version = json_get_text(json, "format_version");
    const Json *changes = json_get(json, "resource_changes");
    if (changes ? !json_is_array(changes) : !version || !json_get(json, "planned_values"))
        return "is JSON, but not what `show -json` prints for a plan";
    if (version && !text_starts(version, "0.") && !text_starts(version, "1."))
        return "has a JSON format version that holdshort does not know";
    return NULL;
}

const char *plan_read_json(Slice bytes, Plan *plan) {
    Slice text = slice_trim(slice_skip_bom(bytes));
    if (!text.length)
        return "is empty";
    if (text.bytes[0] != '{')
        return "is neither a saved plan nor the UTF-8 output of `show -json`";
    const char *error = NULL;
    const Json *json = json_parse(bytes, &error);
    if (!json)
        return text_format("is truncated or is not one JSON document (%s)", error);
    const char *problem = why_no_plan(json);
    plan->is_json = true;
    plan->errored = json_get_bool(json, "errored");
    const Json *changes = json_get(json, "resource_changes");
    for (size_t i = 0; i < json_count(changes) && !problem; i++) {
        const Json *entry = json_at(changes, i);
        problem =
            plan_add_change(plan, (PlanChange){
                                      .action = action_of(json_get(entry, "change")),
                                      .address = json_get_text(entry, "address"),
                                      .previous_address = json_get_text(entry, "previous_address"),
                                      .json = json_get(entry, "change"),
                                  });
    }
    const Json *invocations = json_get(json, "action_invocations");
    for (size_t i = 0; i < json_count(invocations); i++) {
        const char *address = json_get_text(json_at(invocations, i), "address");
        PUSH(plan->actions, address ? address : "");
    }
    add_module(plan, "", json_get(json_get(json, "configuration"), "root_module"));
    return problem;
}
