#include "rulegen/emit.h"

#include <ctype.h>

// One array member of the object.
typedef struct {
    const char *type;
    const char *name;
    Strings initializers;
} Pool;

typedef struct {
    const char *symbol;
    Pool programs, rules, options, rows, words;
    Buffer text;
    Buffer *out;
} Object;

static Object object_named(Buffer *out, const char *symbol) {
    return (Object){.symbol = symbol,
                    .programs = {"Program", "programs"},
                    .rules = {"Rule", "rules"},
                    .options = {"Option", "options"},
                    .rows = {"Strings", "rows"},
                    .words = {"const char *", "words"},
                    .out = out};
}

const char *emit_literal(Slice bytes) {
    Buffer out = {0};
    buffer_add_char(&out, '"');
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.bytes[i];
        if (isprint(byte) && !strchr("\"\\?", byte))
            buffer_add_char(&out, (char)byte);
        else
            buffer_format(&out, "\\%03o", byte);
    }
    buffer_add_char(&out, '"');
    return out.bytes;
}

static const char *put_text(Object *object, const char *text) {
    if (!text)
        return "0";
    size_t offset = object->text.length;
    buffer_add_slice(&object->text, (Slice){text, strlen(text) + 1});
    return text_format("%s.text + %zu", object->symbol, offset);
}

// Returns the initializer of a vector over the added items.
static const char *put_items(const Object *object, Pool *pool, Strings initializers) {
    size_t offset = pool->initializers.count;
    if (!initializers.count)
        return "{0}";
    strings_add_all(&pool->initializers, initializers);
    return text_format("{(void *)(%s.%s + %zu), %zu, 0}", object->symbol, pool->name, offset,
                       initializers.count);
}

static const char *put_strings(Object *object, Strings list) {
    Strings items = {0};
    FOR_EACH (text, list)
        PUSH(items, put_text(object, *text));
    return put_items(object, &object->words, items);
}

static const char *put_role(Object *object, Role role) {
    return text_format("{.kind = %d, .signal = %d, .access = %d, .variable = %s}", role.kind,
                       role.signal, role.access, put_text(object, role.variable));
}

static const char *put_options(Object *object, Options options) {
    Strings items = {0};
    FOR_EACH (option, options) {
        const char *spellings = put_text(object, option->spellings);
        PUSH(items, text_format("{%s, %s}", spellings, put_role(object, option->role)));
    }
    return put_items(object, &object->options, items);
}

#define FIELD(source, name, put)                                                                   \
    buffer_format(&out, ".%s = %s, ", #name, put(object, (source)->name))
#define NUMBER(source, name) buffer_format(&out, ".%s = %d, ", #name, (int)(source)->name)

static const char *put_rule(Object *object, const Rule *rule) {
    Buffer out = {0};
    FIELD(rule, id, put_text);
    FIELD(rule, commands, put_strings);
    FIELD(rule, with, put_strings);
    FIELD(rule, without, put_strings);
    NUMBER(rule, by_handler);
    FIELD(rule, options, put_options);
    NUMBER(rule, effect);
    FIELD(rule, reason, put_text);
    FIELD(rule, next, put_text);
    NUMBER(rule, reach);
    FIELD(rule, operands, put_role);
    NUMBER(rule, runs);
    NUMBER(rule, skip);
    NUMBER(rule, remote);
    NUMBER(rule, prints);
    FIELD(rule, selects, put_text);
    FIELD(rule, examples, put_strings);
    FIELD(rule, counter_examples, put_strings);
    FIELD(rule, regex, put_text);
    NUMBER(rule, has_verdict);
    NUMBER(rule, verdict);
    FIELD(rule, only_paths, put_strings);
    FIELD(rule, only_environments, put_strings);
    FIELD(rule, only_agents, put_strings);
    if (rule->handler_name) {
        buffer_format(object->out, "Handler handle_%s;\n", rule->handler_name);
        buffer_format(&out, ".handler = handle_%s", rule->handler_name);
    }
    return text_format("{%s}", out.bytes);
}

static const char *put_program(Object *object, const Program *program) {
    Buffer out = {0};
    FIELD(program, names, put_strings);
    NUMBER(program, syntax);
    NUMBER(program, abbreviations);
    NUMBER(program, leftmost);
    NUMBER(program, partial);
    NUMBER(program, reach);
    FIELD(program, options, put_options);
    Strings rules = {0};
    FOR_EACH (rule, program->rules)
        PUSH(rules, put_rule(object, rule));
    buffer_format(&out, ".rules = %s, ", put_items(object, &object->rules, rules));
    return text_format("{%s.otherwise = %s}", out.bytes, put_rule(object, &program->otherwise));
}

static void define(const Object *object, const char *head_type, const char *head) {
    const Pool *pools[] = {&object->programs, &object->rules, &object->options, &object->rows,
                           &object->words};
    Buffer members = {0};
    Buffer values = {0};
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        Strings items = pools[i]->initializers;
        if (!items.count)
            continue;
        buffer_format(&members, "%s %s[%zu]; ", pools[i]->type, pools[i]->name, items.count);
        buffer_format(&values, "{%s},\n", strings_join(items, ",\n"));
    }
    buffer_format(object->out,
                  "static const struct { %s head; %schar text[%zu]; } %s = {\n%s,\n%s%s};\n\n",
                  head_type, buffer_text(&members), object->text.length + 1, object->symbol, head,
                  buffer_text(&values), emit_literal(buffer_slice(&object->text)));
}

void emit_program(Buffer *out, const char *symbol, const Program *program) {
    Object object = object_named(out, symbol);
    define(&object, "Program", put_program(&object, program));
}

void emit_programs(Buffer *out, const char *symbol, Programs programs) {
    Object object = object_named(out, symbol);
    Strings items = {0};
    FOR_EACH (program, programs)
        PUSH(items, put_program(&object, program));
    define(&object, "Programs", put_items(&object, &object.programs, items));
}

void emit_table(Buffer *out, const char *symbol, Table table) {
    Object object = object_named(out, symbol);
    Strings items = {0};
    FOR_EACH (row, table)
        PUSH(items, put_strings(&object, *row));
    define(&object, "Table", put_items(&object, &object.rows, items));
}
