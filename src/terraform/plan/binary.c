// The file that `plan -out` writes.
#include <stdlib.h>

#include "terraform/plan/readers.h"
#include "tfplan.pb-c.h"

enum { FORMAT_VERSION = 3, MEMORY_FLOOR = 16 << 20, MEMORY_FACTOR = 8 };

// A message of empty messages would otherwise take a hundred times its size.
static void *allocate(void *allowance, size_t size) {
    size_t *left = allowance;
    if (size > *left)
        return NULL;
    *left -= size;
    return arena_alloc(size);
}

static void leave_to_arena(void *allowance, void *block) {
    (void)allowance;
    (void)block;
}

static Slice slice_of_field(ProtobufCBinaryData field) {
    return field.len ? (Slice){(const char *)field.data, field.len} : slice_of("");
}

static const char *text_of_field(ProtobufCBinaryData field) {
    return slice_text(slice_of_field(field));
}

static Slice packed(const Saved__Value *value) {
    return value ? slice_of_field(value->msgpack) : slice_of("");
}

static const char *address_of(const Saved__Resource *resource) {
    if (resource->address.len)
        return text_of_field(resource->address);
    const char *key = "";
    if (resource->has_text_key)
        key = text_format(
            "[\"%s\"]", text_replace(text_replace(text_of_field(resource->text_key), "\\", "\\\\"),
                                     "\"", "\\\""));
    else if (resource->has_number_key)
        key = text_format("[%lld]", (long long)resource->number_key);
    return text_format("%s%s%s%s.%s%s", text_of_field(resource->module),
                       resource->module.len ? "." : "", resource->mode ? "data." : "",
                       text_of_field(resource->type), text_of_field(resource->name), key);
}

static PlanAction action_of(const Saved__Change *change) {
    static const PlanAction by_code[] = {
        PLAN_KEEP,
        PLAN_CREATE,
        PLAN_READ,
        PLAN_UPDATE,
        PLAN_ACTION_COUNT,
        PLAN_DELETE,
        PLAN_REPLACE,
        PLAN_REPLACE,
        PLAN_FORGET,
        PLAN_FORGET_AND_CREATE,
        PLAN_FORGET_AND_CREATE,
    };
    return change && change->action < COUNT_OF(by_code) ? by_code[change->action]
                                                        : PLAN_ACTION_COUNT;
}

static const char *add_resource(Plan *plan, const Saved__Resource *resource) {
    PlanChange change = {
        .action = action_of(resource->change),
        .address = address_of(resource),
        .previous_address = text_of_field(resource->previous_address),
    };
    size_t count = resource->change ? resource->change->n_values : 0;
    if (count && change.action != PLAN_CREATE)
        change.packed_before = packed(resource->change->values[0]);
    if (count && change.action != PLAN_DELETE && change.action != PLAN_FORGET)
        change.packed_after = packed(resource->change->values[count - 1]);
    const char *problem = plan_add_change(plan, change);
    // OpenTofu 1.11 opens an ephemeral resource with the code that is Terraform's for forgetting.
    if (!problem && change.action == PLAN_FORGET_AND_CREATE &&
        text_starts(LAST(plan->changes).type, "ephemeral."))
        LAST(plan->changes).action = PLAN_KEEP;
    return problem;
}

// No field names the tool. Terraform has written `applyable` or `complete` since 1.8, and OpenTofu
// began with 1.6.
static const char *engine_of(const Saved__File *file) {
    const char *minor = text_after(text_of_field(file->tool_version), "1.");
    long release = minor ? strtol(minor, NULL, 10) : 0;
    if (file->has_applyable || file->has_complete || release < 6)
        return "terraform";
    for (size_t i = 0; i < file->n_resources; i++)
        if (strstr(text_of_field(file->resources[i]->provider), "opentofu.org/"))
            return "tofu";
    return release >= 8 && !file->errored ? "tofu" : NULL;
}

static void read_settings(const Saved__File *file, Plan *plan) {
    const Saved__Store *store = file->state_store ? file->state_store : file->backend;
    if (store) {
        plan->backend = (Backend){text_of_field(store->type), NULL, "in the plan"};
        plan->workspace = store->workspace.len ? text_of_field(store->workspace) : "default";
        if (!plan_unpack(packed(store->config), &plan->backend.settings))
            plan->backend.settings = data_unknown("unreadable settings");
    }
    Data *variables = data_new(DATA_MAP);
    for (size_t i = 0; i < file->n_variables; i++) {
        const char *name = text_of_field(file->variables[i]->name);
        const Data *value = NULL;
        bool readable = plan_unpack(packed(file->variables[i]->value), &value);
        data_put(variables, name, readable ? value : data_unknown(name));
    }
    plan->variables = variables;
}

static const char *read_message(Slice bytes, Plan *plan) {
    size_t allowance = MEMORY_FLOOR + bytes.length * MEMORY_FACTOR;
    allowance = allowance < ARENA_LIMIT / 2 ? allowance : ARENA_LIMIT / 2;
    ProtobufCAllocator allocator = {allocate, leave_to_arena, &allowance};
    const Saved__File *file =
        saved__file__unpack(&allocator, bytes.length, (const uint8_t *)bytes.bytes);
    if (!file)
        return "has a damaged list of changes";
    if (file->version != FORMAT_VERSION)
        return text_format("has format version %llu, which holdshort does not know",
                           (unsigned long long)file->version);
    plan->errored = file->errored;
    plan->engine = engine_of(file);
    read_settings(file, plan);
    for (size_t i = 0; i < file->n_actions; i++)
        PUSH(plan->actions, text_of_field(file->actions[i]->address));
    const char *problem = NULL;
    for (size_t i = 0; i < file->n_resources && !problem; i++)
        problem = add_resource(plan, file->resources[i]);
    return problem;
}

const char *plan_read_binary(Slice bytes, Plan *plan) {
    Members members = {0};
    const char *problem = plan_read_archive(bytes, &members);
    if (problem)
        return problem;
    problem = "is a zip, but not a saved plan";
    FOR_EACH (member, members) {
        const char *module = text_after(member->name, "tfconfig/m-");
        const char *file = module ? text_after(strchr(module, '/'), "/") : NULL;
        if (!module)
            problem = read_message(member->bytes, plan);
        else if (text_present(file))
            plan_add_file(plan, text_prefix(module, strcspn(module, "/")),
                          hcl_parse(file, member->bytes));
    }
    return problem;
}
