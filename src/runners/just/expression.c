#include <ctype.h>

#include "base/path.h"
#include "runners/just/just.h"

const char *just_name(const char **at) {
    const char *start = *at + strspn(*at, " \t");
    const char *end = start;
    if (!isalpha((unsigned char)*end) && *end != '_')
        return NULL;
    while (isalnum((unsigned char)*end) || *end == '_' || *end == '-')
        end++;
    *at = end;
    return text_prefix(start, (size_t)(end - start));
}

bool just_take(const char **at, const char *token) {
    const char *start = *at + strspn(*at, " \t");
    while (text_starts(start, "\\\n"))
        start += 2 + strspn(start + 2, " \t");
    *at = start;
    if (!text_starts(start, token))
        return false;
    *at += strlen(token);
    return true;
}

// Within brackets, lines do not matter.
static bool take_inside(const char **at, const char *token) {
    *at += strspn(*at, " \t\n");
    return just_take(at, token);
}

static const char *unindented(const char *text) {
    text += *text == '\n';
    const char *indent = text_concat("\n", text_prefix(text, strspn(text, " \t")));
    return text_replace(text + strlen(indent) - 1, indent, "\n");
}

static const char *read_quoted(Justfile *file, const char **at) {
    char quote = **at;
    const char *mark =
        (*at)[1] == quote && (*at)[2] == quote ? text_prefix(*at, 3) : text_prefix(*at, 1);
    Buffer out = {0};
    for (*at += strlen(mark); **at && !text_starts(*at, mark); ++*at) {
        char byte = **at;
        if (quote == '"' && byte == '\\' && (*at)[1]) {
            byte = *++*at;
            if (byte == '\n')
                continue;
            byte = byte == 'n' ? '\n' : byte == 't' ? '\t' : byte == 'r' ? '\r' : byte;
        }
        buffer_add_char(&out, byte);
    }
    file->broken |= !just_take(at, mark);
    (void)host_spend(file->call->host, out.length / 8);
    return mark[1] ? unindented(buffer_text(&out)) : buffer_text(&out);
}

static const char *output_of(Justfile *file, const char *script, Strings arguments) {
    Invocation *shell =
        launch_recipe(file->call, script, arguments, launch_origin(file->call, file->path, 0));
    shell->captured = true;
    shell->depth += file->depth;
    const char *output = choices_output(file->choices, shell);
    return text_prefix(output, strlen(output) - text_ends(output, "\n"));
}

static const char *call_without_arguments(const Justfile *file, const char *name) {
    if (text_among(name, "justfile_directory justfile_dir source_directory source_dir"))
        return path_parent(file->path);
    if (text_among(name, "justfile source_file"))
        return file->path;
    if (text_starts(name, "invocation_dir"))
        return file->started->cwd;
    if (text_starts(name, "home_dir"))
        return env_get(file->call->env, "HOME");
    return text_is(name, "just_executable") ? "just" : text_is(name, "os_family") ? "unix" : NULL;
}

// NULL where the result is not known.
static const char *call_function(Justfile *file, const char *name, Strings arguments) {
    if (!arguments.count)
        return call_without_arguments(file, name);
    const char *first = arguments.items[0];
    if (text_among(name, "env env_var env_var_or_default")) {
        const char *value = env_get(file->call->env, first);
        return value ? value : strings_at(arguments, 1);
    }
    if (text_is(name, "shell"))
        return output_of(file, first, strings_from(arguments, 1));
    if (text_is(name, "quote"))
        return text_format("'%s'", text_replace(first, "'", "'\\''"));
    if (text_among(name, "require which"))
        return first;
    if (text_is(name, "join"))
        return strings_join(arguments, "/");
    if (!values_known(arguments))
        return NULL;
    if (text_is(name, "replace") && arguments.count == 3 &&
        host_spend(file->call->host, strlen(first) * strlen(arguments.items[2]) / 16))
        return text_replace(first, arguments.items[1], arguments.items[2]);
    if (text_among(name, "absolute_path canonicalize"))
        return path_clean(path_join(file->call->cwd, first));
    if (text_is(name, "path_exists"))
        return files_stat(file->call->host, files_locate(file->call, first)).kind ? "true"
                                                                                  : "false";
    return text_is(name, "trim")             ? text_trim(first)
           : text_is(name, "lowercase")      ? text_lower(first)
           : text_is(name, "clean")          ? path_clean(first)
           : text_is(name, "file_name")      ? path_name(first)
           : text_starts(name, "parent_dir") ? path_parent(first)
                                             : NULL;
}

const char *just_variable(Justfile *file, const char *name) {
    const char *value = map_get(file->arguments, name);
    value = value ? value : map_get(file->values, name);
    const char *expression = map_get(file->expressions, name);
    if (value || !expression)
        return value ? value : value_unknown(name);
    const Map *arguments = file->arguments;
    file->arguments = NULL;
    file->values = map_put(file->values, name, value_unknown(name)); // ends a cycle
    value = just_expression(file, &expression, true);
    file->values = map_put(file->values, name, value);
    file->arguments = arguments;
    return value;
}

// value = string | backtick | name | name "(" expression,* ")" | "(" expression ")"
const char *just_value(Justfile *file, const char **at, bool live) {
    if (just_take(at, "(")) {
        *at += strspn(*at, " \t\n");
        const char *value = just_expression(file, at, live);
        file->broken |= !take_inside(at, ")");
        return value;
    }
    // x'...' expands variables and f'...' expressions.
    bool prefixed = (**at == 'x' || **at == 'f') && ((*at)[1] == '\'' || (*at)[1] == '"');
    *at += prefixed;
    if (**at && strchr("'\"`", **at)) {
        bool runs = **at == '`';
        const char *text = read_quoted(file, at);
        if (prefixed && strpbrk(text, "$~{"))
            return value_unknown(text);
        return runs && live ? output_of(file, text, (Strings){0}) : text;
    }
    const char *name = just_name(at);
    file->broken |= !name;
    if (!name || **at != '(')
        return name && live ? just_variable(file, name) : "";
    Strings arguments = {0};
    for (++*at; !file->broken && !take_inside(at, ")"); (void)take_inside(at, ","))
        PUSH(arguments, just_expression(file, at, live));
    const char *result = live ? call_function(file, name, arguments) : "";
    return result ? result
                  : value_unknown(text_format("%s(%s)", name, strings_join(arguments, ",")));
}

static const char *read_block(Justfile *file, const char **at, bool live) {
    file->broken |= !take_inside(at, "{");
    *at += strspn(*at, " \t\n");
    const char *value = just_expression(file, at, live);
    file->broken |= !take_inside(at, "}");
    return value;
}

// conditional = "if" expression ("==" | "!=" | "=~" | "!~") expression block "else" (block |
// conditional)
static const char *read_conditional(Justfile *file, const char **at, bool live) {
    const char *left = just_expression(file, at, live);
    (void)take_inside(at, "");
    const char *sign = text_prefix(*at, 2);
    file->broken |= !text_among(sign, "== != =~ !~");
    *at += strlen(sign);
    const char *right = just_expression(file, at, live);
    if (text_ends(sign, "~"))
        right = value_unknown(right);
    bool holds = live && choices_equal(file->choices, left, right) == (sign[0] == '=');
    const char *yes = read_block(file, at, holds);
    file->broken |= !take_inside(at, "else");
    bool chained = text_starts(*at + strspn(*at, " \t\n"), "if");
    *at += strspn(*at, " \t\n");
    const char *no = (chained ? just_expression : read_block)(file, at, live && !holds);
    return holds ? yes : no;
}

// expression = conditional | "/"? value (("+" | "/" | "&&" | "||") expression)?
static const char *read_expression(Justfile *file, const char **at, bool live) {
    const char *start = *at;
    if (text_is(just_name(at), "if"))
        return read_conditional(file, at, live);
    *at = start;
    if (just_take(at, "/"))
        return text_concat("/", just_expression(file, at, live));
    const char *left = just_value(file, at, live);
    start = *at;
    (void)take_inside(at, "");
    const char *sign = text_prefix(*at, **at == '+' || **at == '/' ? 1 : 2);
    if (!text_among(sign, "+ / && ||")) {
        *at = start;
        return left;
    }
    *at += strlen(sign);
    *at += strspn(*at, " \t\n");
    if (!sign[1])
        return text_concat(text_concat(left, sign[0] == '/' ? "/" : ""),
                           just_expression(file, at, live));
    bool goes_on = live && choices_equal(file->choices, left, "") == (sign[0] == '|');
    const char *right = just_expression(file, at, goes_on);
    return goes_on ? right : left;
}

const char *just_expression(Justfile *file, const char **at, bool live) {
    file->broken = file->broken || !launch_may_nest(file->call, file->call->depth + file->depth);
    if (file->broken)
        return value_unknown("{{...}}");
    file->depth++;
    const char *value = read_expression(file, at, live);
    file->depth--;
    return host_spend(file->call->host, strlen(value) / 4) ? value : "";
}
