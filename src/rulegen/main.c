// The build step: `rulegen OUTPUT.c FILE.yaml...` checks the rule files and writes them as C.
#include <stdio.h>
#include <stdlib.h>

#include "base/disk.h"
#include "base/glob.h"
#include "rulegen/emit.h"
#include "tools/built_in.h"
#include "tools/load.h"

#define RULE_FILE_LIMIT ((size_t)4 << 20)

typedef VEC(Strings) Rows;

typedef struct {
    const char *file; // being read
    Buffer out;
    unsigned symbols;
    const Map *owners; // of each program name and rule id, the file that has it
    const Map *index;  // program name to symbol
    const Map *tables; // name to Rows
    Strings patterns, programs, presets;
} Generator;

PRINTF_LIKE(2, 3) _Noreturn static void fail(const Generator *generator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)fprintf(stderr, "%s: %s\n", generator->file, text_vformat(format, arguments));
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static const char *new_symbol(Generator *generator) {
    return text_format("object%u", generator->symbols++);
}

static const char *entry(const char *name, const char *symbol) {
    return text_format("{%s, &%s.head}", emit_literal(slice_of(name)), symbol);
}

static void claim(Generator *generator, const char *what, const char *name) {
    const char *key = text_format("%s '%s'", what, name);
    const char *owner = map_get(generator->owners, key);
    if (owner)
        fail(generator, "the %s is already in %s", key, owner);
    generator->owners = map_put(generator->owners, key, generator->file);
}

// A rule without an id of its own goes by its program's name.
static void claim_rule(Generator *generator, const Program *program, const Rule *rule) {
    if (!text_is(rule->id, program->names.items[0]))
        claim(generator, "rule", rule->id);
}

static void add_programs(Generator *generator, const Yaml *list) {
    Programs programs = {0};
    const char *error;
    if (!rules_load_built_in(list, &programs, &error))
        fail(generator, "%s", error);
    FOR_EACH (program, programs) {
        const char *symbol = new_symbol(generator);
        emit_program(&generator->out, symbol, program);
        PUSH(generator->programs, entry(program->names.items[0], symbol));
        FOR_EACH (name, program->names) {
            claim(generator, "program", *name);
            bool pattern = glob_is_pattern(*name) && !text_among(*name, "[ [[");
            if (pattern || strlen(*name) >= INDEX_NAME_SIZE)
                PUSH(generator->patterns, entry(*name, symbol));
            else
                generator->index = map_put(generator->index, *name, symbol);
        }
        claim_rule(generator, program, &program->otherwise);
        FOR_EACH (rule, program->rules)
            claim_rule(generator, program, rule);
    }
}

static void add_preset(Generator *generator, const char *name, const Yaml *list) {
    Programs programs = {0};
    const char *error;
    if (!rules_load(list, &programs, &error))
        fail(generator, "%s", error);
    claim(generator, "preset", name);
    const char *symbol = new_symbol(generator);
    emit_programs(&generator->out, symbol, programs);
    PUSH(generator->presets, entry(name, symbol));
}

static void add_cells(const Generator *generator, Strings *row, const Yaml *node) {
    if (node->kind == YAML_MAP)
        fail(generator, "line %zu: a cell must be text; quote it", node->line);
    if (node->kind != YAML_LIST)
        PUSH(*row, node->text);
    FOR_EACH (item, node->items)
        add_cells(generator, row, *item);
}

static void add_table(Generator *generator, const char *name, const Yaml *table) {
    if (table->kind != YAML_LIST && table->kind != YAML_MAP)
        fail(generator, "line %zu: the table '%s' must be a list or a map", table->line, name);
    const Rows *earlier = map_get(generator->tables, name);
    Rows *rows = earlier ? CLONE(earlier) : NEW(Rows);
    for (size_t i = 0; i < table->items.count; i++) {
        const Yaml *item = table->items.items[i];
        Strings row = {0};
        if (table->kind == YAML_MAP)
            PUSH(row, table->keys.items[i]->text);
        if (table->kind == YAML_LIST || item->kind != YAML_NULL)
            add_cells(generator, &row, item);
        if (!row.count)
            fail(generator, "line %zu: an empty row", item->line);
        PUSH(*rows, row);
    }
    generator->tables = map_put(generator->tables, name, rows);
}

static void add_each(Generator *generator, const Yaml *map,
                     void (*add)(Generator *, const char *, const Yaml *)) {
    if (map->kind != YAML_MAP)
        fail(generator, "line %zu: expected a map of names", map->line);
    for (size_t i = 0; i < map->keys.count; i++)
        add(generator, map->keys.items[i]->text, map->items.items[i]);
}

static void add_section(Generator *generator, const char *key, const Yaml *section) {
    if (text_is(key, "programs"))
        add_programs(generator, section);
    else if (text_is(key, "tables"))
        add_each(generator, section, add_table);
    else if (text_is(key, "presets"))
        add_each(generator, section, add_preset);
    else if (!text_is(key, "shared")) // a place for anchors
        fail(generator, "line %zu: unknown key '%s'; did you mean '%s'?", section->line, key,
             text_nearest(key, STRINGS("programs", "tables", "presets", "shared")));
}

static void add_file(Generator *generator) {
    Slice text;
    int problem = disk_read(generator->file, RULE_FILE_LIMIT, &text, NULL);
    if (problem)
        fail(generator, "%s", disk_error(problem));
    const char *error;
    const Yaml *root = yaml_parse(text, &error);
    if (!root)
        fail(generator, "%s", error);
    add_each(generator, root, add_section);
}

static Strings sorted_keys(const Map *map) {
    Strings keys = map_keys(map);
    strings_sort(keys);
    return keys;
}

// Defines the array, and returns the member of BuiltIn that points to it.
static const char *member(Buffer *out, const char *type, const char *name, Strings entries) {
    if (!entries.count)
        return "";
    buffer_format(out, "static const %s all_%s[] = {\n%s};\n\n", type, name,
                  strings_join(entries, ",\n"));
    return text_format(".%s = {all_%s, %zu, 0},\n", name, name, entries.count);
}

static void finish(Generator *generator) {
    Buffer *out = &generator->out;
    Strings tables = {0};
    Strings names = sorted_keys(generator->tables);
    FOR_EACH (name, names) {
        const Rows *rows = map_get(generator->tables, *name);
        const char *symbol = new_symbol(generator);
        emit_table(out, symbol, (Table){rows->items, rows->count, 0});
        PUSH(tables, entry(*name, symbol));
    }
    Strings index = {0};
    names = sorted_keys(generator->index);
    FOR_EACH (name, names)
        PUSH(index, entry(*name, map_get(generator->index, *name)));
    Buffer members = {0};
    buffer_add(&members, member(out, "IndexedProgram", "index", index));
    buffer_add(&members, member(out, "Named", "patterns", generator->patterns));
    buffer_add(&members, member(out, "Named", "programs", generator->programs));
    buffer_add(&members, member(out, "Named", "tables", tables));
    buffer_add(&members, member(out, "Named", "presets", generator->presets));
    buffer_format(out, "const BuiltIn built_in = {\n%s};\n", buffer_text(&members));
}

int main(int count, char **arguments) {
    Generator generator = {.file = "rulegen"};
    if (count < 3)
        fail(&generator, "usage: rulegen OUTPUT.c FILE.yaml...");
    buffer_add(&generator.out, "// Written by rulegen.\n#include \"tools/built_in.h\"\n\n");
    for (int i = 2; i < count; i++) {
        generator.file = arguments[i];
        add_file(&generator);
    }
    finish(&generator);
    generator.file = arguments[1];
    int problem = disk_write(generator.file, buffer_slice(&generator.out), 0644);
    if (problem)
        fail(&generator, "%s", disk_error(problem));
    return EXIT_SUCCESS;
}
