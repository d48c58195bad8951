// Finds builtins, and reads their options.
#include "shell/builtins/builtins.h"

static BUILTIN(succeed) { return with_code(world, 0); }

static BUILTIN(fail) { return with_code(world, 1); }

// One that changes nothing that is traced.
static BUILTIN(opaque) {
    world_print(world, value_unknown(text_format("$(%s)", command->argv.items[0])));
    return with_code(world, CODE_UNKNOWN);
}

Builtin *builtin_find(const char *name) {
    static const struct {
        char name[10];
        Builtin *run;
    } builtins[] = {
        {".", builtin_source},          {":", builtin_succeed},        {"[", builtin_test},
        {"alias", builtin_alias},       {"bg", builtin_opaque},        {"break", builtin_loop},
        {"builtin", builtin_builtin},   {"caller", builtin_opaque},    {"cd", builtin_cd},
        {"command", builtin_command},   {"complete", builtin_opaque},  {"compopt", builtin_opaque},
        {"compgen", builtin_compgen},   {"continue", builtin_loop},    {"declare", builtin_declare},
        {"dirs", builtin_opaque},       {"disown", builtin_opaque},    {"eval", builtin_eval},
        {"echo", builtin_echo},         {"exec", builtin_exec},        {"exit", builtin_leave},
        {"export", builtin_declare},    {"false", builtin_fail},       {"fg", builtin_opaque},
        {"getopts", builtin_getopts},   {"hash", builtin_hash},        {"help", builtin_opaque},
        {"jobs", builtin_opaque},       {"let", builtin_let},          {"local", builtin_declare},
        {"mapfile", builtin_mapfile},   {"popd", builtin_popd},        {"printf", builtin_printf},
        {"pushd", builtin_pushd},       {"pwd", builtin_pwd},          {"read", builtin_read},
        {"readarray", builtin_mapfile}, {"readonly", builtin_declare}, {"return", builtin_leave},
        {"set", builtin_set},           {"setopt", builtin_opaque},    {"shift", builtin_shift},
        {"shopt", builtin_shopt},       {"source", builtin_source},    {"test", builtin_test},
        {"times", builtin_opaque},      {"trap", builtin_trap},        {"true", builtin_succeed},
        {"type", builtin_type},         {"typeset", builtin_declare},  {"ulimit", builtin_opaque},
        {"umask", builtin_opaque},      {"unalias", builtin_unalias},  {"unset", builtin_unset},
        {"unsetopt", builtin_opaque},   {"wait", builtin_opaque},      {"which", builtin_type},
    };
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (*name == builtins[i].name[0] && text_is(name, builtins[i].name))
            return builtins[i].run;
    return NULL;
}

Flags builtin_flags(Strings argv, const char *valued) {
    Flags flags = {0};
    size_t i = 1;
    while (i < argv.count && argv.items[i][0] == '-' && argv.items[i][1]) {
        const char *word = argv.items[i++];
        if (text_is(word, "--"))
            break;
        for (const char *letter = word + 1; *letter; letter++) {
            bool takes_value = strchr(valued, *letter);
            const char *value = !takes_value ? "" : letter[1] ? letter + 1 : strings_at(argv, i++);
            flags.given = map_put(flags.given, text_prefix(letter, 1), value);
            if (takes_value)
                break;
        }
    }
    flags.operands = strings_from(argv, i);
    return flags;
}
