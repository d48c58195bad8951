#include "terraform/module.h"

#include "base/path.h"
#include "host/files.h"
#include "terraform/plan/plan.h"
#include "terraform/unit.h"

// In a map of settings, this key stands for every name.
#define ANY_NAME ""

const HclBlock *hcl_read(Host *host, const char *path) {
    FileText text = files_read(host, path, FOLLOWED_FILE_LIMIT);
    if (text.status == READ_MISSING)
        return NULL;
    const char *name = path_name(path);
    if (text.status != READ_OK) {
        HclBlock *unread = NEW(HclBlock);
        *unread = (HclBlock){"", .file = name, .error = text_format("%s %s", name, text.problem)};
        return unread;
    }
    const char *key = text_format("hcl:%p:%s", (const void *)text.content.data.bytes, name);
    const HclBlock *file = host_recall(host, key);
    if (!file) {
        (void)host_spend(host, text.content.data.length / 8);
        host_remember(host, key, file = hcl_parse(name, text.content.data));
    }
    return file;
}

static void add_settings_file(Host *host, Data *all, const char *path) {
    const HclBlock *file = hcl_read(host, path);
    if (!file || file->error) {
        data_put(all, ANY_NAME, data_unknown(path_name(path)));
        return;
    }
    HclScope literal = {.host = host};
    const Data *values = hcl_block_data(&literal, file);
    for (size_t i = 0; i < values->keys.count; i++)
        data_put(all, values->keys.items[i], values->items.items[i]);
}

// A value on the command line is a plain string, unless it is written as a list or a map.
static const Data *given_value(Host *host, const char *text) {
    HclScope literal = {.host = host};
    return *text == '[' || *text == '{'
               ? hcl_evaluate(&literal, &(HclAttribute){.source = slice_of(text)})
               : data_of_text(text);
}

const Data *settings_data(Host *host, Settings settings) {
    Data *all = data_new(DATA_MAP);
    FOR_EACH (setting, settings) {
        const char *name = text_prefix(setting->text, strcspn(setting->text, "="));
        const char *value = text_after(setting->text + strlen(name), "=");
        if (setting->is_file)
            add_settings_file(host, all, setting->text);
        else if (!value_known(name))
            data_put(all, ANY_NAME, data_unknown(name));
        else if (value)
            data_put(all, name, given_value(host, value));
    }
    return all;
}

const Data *settings_get(const Data *settings, const char *name) {
    if (data_is(settings, DATA_UNKNOWN))
        return settings;
    for (size_t i = settings ? settings->keys.count : 0; i--;)
        if (text_is(settings->keys.items[i], name) || text_is(settings->keys.items[i], ANY_NAME))
            return settings->items.items[i];
    return NULL;
}

static const Data *given_variables(const TerraformRun *run) {
    if (run->plan && run->plan->variables)
        return run->plan->variables;
    Settings settings = {0};
    Strings names = files_list(run->host, run->directory);
    FOR_EACH (name, names)
        if (text_among(*name, "terraform.tfvars terraform.tfvars.json"))
            PUSH(settings, (Setting){true, path_join(run->directory, *name)});
    FOR_EACH (name, names)
        if (text_ends(*name, ".auto.tfvars") || text_ends(*name, ".auto.tfvars.json"))
            PUSH(settings, (Setting){true, path_join(run->directory, *name)});
    FOR_EACH (setting, run->variables)
        PUSH(settings, *setting);
    return settings_data(run->host, settings);
}

static const Data *root_variable(Module *module, const char *name) {
    const TerraformRun *run = module->run;
    if (!module->given)
        module->given = given_variables(run);
    (void)host_spend(run->host, module->given->keys.count / 4);
    const Data *value = settings_get(module->given, name);
    const char *inherited = env_get(run->env, text_concat("TF_VAR_", name));
    if (!value && inherited)
        value = given_value(run->host, inherited);
    return value || !run->unit ? value : data_get(run->unit->inputs, name);
}

static bool variable(Module *module, const char *name, const Data **value) {
    if (module->parent) {
        module->parent->scope.depth += module->scope.depth;
        *value = hcl_value(&module->parent->scope, module->call, name);
        module->parent->scope.depth -= module->scope.depth;
    } else {
        *value = root_variable(module, name);
    }
    if (*value)
        return true;
    const HclAttribute *fallback = hcl_attribute(map_get(module->declared, name), "default");
    *value = hcl_evaluate(&(HclScope){.host = module->scope.host}, fallback);
    return fallback != NULL;
}

static bool lookup(HclScope *scope, const char *root, const char *name, const Data **value) {
    Module *module = (Module *)scope;
    if (text_is(root, "var"))
        return variable(module, name, value);
    if (text_is(root, "local"))
        return hcl_locals_get(&module->locals, scope, name, value);
    if (text_among(root, "terraform tofu") && text_among(name, "workspace env"))
        *value = data_of_text(terraform_workspace(module->run).value);
    else if (text_is(root, "path"))
        *value = data_of_text(text_is(name, "module") ? scope->directory : module->run->directory);
    else
        return false;
    return *value != NULL;
}

// The name without its extension; or NULL for a file that is no configuration.
static const char *stem_of(const char *name, bool tofu) {
    static const char *const extensions[] = {".tf", ".tf.json", ".tofu", ".tofu.json"};
    for (size_t i = 0; *name != '.' && i < (tofu ? 4U : 2U); i++)
        if (text_ends(name, extensions[i]))
            return text_prefix(name, strlen(name) - strlen(extensions[i]));
    return NULL;
}

static bool is_override(const char *name) {
    const char *stem = stem_of(name, true);
    return stem && (text_is(stem, "override") || text_ends(stem, "_override"));
}

static const char *identity_of(Module *module, const HclBlock *block) {
    HclScope literal = {.host = module->scope.host};
    const char *alias = data_text(hcl_value(&literal, block, "alias"));
    return text_format("%s %s %s", block->type, strings_join(block->labels, " "),
                       alias ? alias : "");
}

// Attributes replace their namesakes, and nested blocks all those of their type.
static const HclBlock *overridden(const HclBlock *base, const HclBlock *override) {
    HclBlock *merged = CLONE(base);
    merged->attributes.capacity = 0;
    FOR_EACH (attribute, override->attributes)
        PUSH(merged->attributes, *attribute);
    merged->blocks = (HclBlocks){override->blocks.items, override->blocks.count, 0};
    FOR_EACH (nested, base->blocks)
        if (!hcl_block(override, (*nested)->type))
            PUSH(merged->blocks, *nested);
    return merged;
}

static void apply_override(Module *module, const HclBlock *block) {
    // Of two `terraform` or `locals` blocks the later counts as it is.
    if (block->labels.count && host_spend(module->scope.host, module->body.blocks.count * 8)) {
        const char *identity = identity_of(module, block);
        FOR_EACH (base, module->body.blocks) {
            if (text_is((*base)->type, block->type) &&
                text_is(identity_of(module, *base), identity)) {
                (void)host_spend(module->scope.host,
                                 (*base)->attributes.count +
                                     (*base)->blocks.count * (block->blocks.count + 1));
                *base = overridden(*base, block);
                return;
            }
        }
    }
    PUSH(module->body.blocks, block);
}

Module *module_of(const TerraformRun *run, HclBlocks files) {
    Module *module = NEW(Module);
    *module = (Module){.scope = {.host = run->host, .lookup = lookup}, .run = run};
    FOR_EACH (file, files) {
        module->problem = module->problem ? module->problem : (*file)->error;
        if (!is_override((*file)->file))
            FOR_EACH (block, (*file)->blocks)
                PUSH(module->body.blocks, *block);
    }
    FOR_EACH (file, files)
        if (is_override((*file)->file))
            FOR_EACH (block, (*file)->blocks)
                apply_override(module, *block);
    (void)host_spend(run->host, module->body.blocks.count);
    FOR_EACH (block, module->body.blocks)
        if (text_is((*block)->type, "locals"))
            hcl_locals_add(&module->locals, *block);
        else if (text_is((*block)->type, "variable") && (*block)->labels.count)
            module->declared = map_put(module->declared, (*block)->labels.items[0], *block);
    return module;
}

static void read_files(const TerraformRun *run, const char *directory, HclBlocks *files) {
    Strings names = files_list(run->host, directory);
    FOR_EACH (name, names) {
        const char *stem = stem_of(*name, run->tofu);
        const char *path = path_join(directory, *name);
        if (!stem || files_stat(run->host, path).kind == FILE_DIRECTORY)
            continue;
        const char *twin = text_concat(stem, text_ends(*name, ".json") ? ".tofu.json" : ".tofu");
        bool shadowed = run->tofu && !text_is(twin, *name) &&
                        files_stat(run->host, path_join(directory, twin)).kind == FILE_REGULAR;
        const HclBlock *file = shadowed ? NULL : hcl_read(run->host, path);
        if (file)
            PUSH(*files, file);
    }
}

static Module *module_read(const TerraformRun *run, const char *directory) {
    HclBlocks files = {0};
    read_files(run, directory, &files);
    Module *module = module_of(run, files);
    module->scope.directory = directory;
    return module;
}

Module *module_root(const TerraformRun *run) {
    if (!run->unit)
        return module_read(run, run->directory);
    HclBlocks files = {0};
    if (run->unit->source)
        read_files(run, run->unit->source, &files);
    read_files(run, run->directory, &files);
    FOR_EACH (file, run->unit->generated)
        PUSH(files, *file);
    Module *module = module_of(run, files);
    module->scope.directory = run->unit->source ? run->unit->source : run->directory;
    return module;
}

static Module *module_in_plan(const TerraformRun *run, const char *key) {
    const HclBlocks *files = map_get(run->plan->modules, key);
    if (!files)
        return NULL;
    Module *module = module_of(run, *files);
    module->key = key;
    return module;
}

Module *module_of_plan(const TerraformRun *run) {
    return run->plan && !run->plan->is_json ? module_in_plan(run, "") : NULL;
}

static Module *local_module(Module *parent, const HclBlock *call) {
    const char *source = data_text(hcl_value(&parent->scope, call, "source"));
    if (!value_known(source) || !(text_starts(source, "./") || text_starts(source, "../")))
        return NULL;
    const char *directory = path_join(parent->scope.directory, source);
    return module_read(parent->run, files_resolve(parent->scope.host, directory));
}

Module *module_child(Module *parent, const HclBlock *call) {
    const char *name = strings_join(call->labels, ".");
    Module *child =
        !parent->key
            ? local_module(parent, call)
            : module_in_plan(parent->run,
                             *parent->key ? text_format("%s.%s", parent->key, name) : name);
    if (child) {
        child->parent = parent;
        child->call = call;
    }
    return child;
}
