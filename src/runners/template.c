#include "runners/template.h"

#include <ctype.h>

typedef struct {
    bool shown;
    bool settled; // a branch was taken, or the block as a whole is hidden
} Block;

static const char *lookup(const Template *template, const char *name) {
    const char *value = map_get(template->variables, name);
    const char *variable = text_after(name, "env.");
    return value ? value : env_get(template->env, variable ? variable : name);
}

// Words end at blanks outside quotes, which they keep. Brackets are dropped.
static Strings words_of(const char *text) {
    Strings words = {0};
    while (*(text += strspn(text, " \t\n()"))) {
        size_t length = *text == '|' ? 1 : strcspn(text, " \t\n()|");
        if (strchr("\"`'", *text))
            length = 2 + strcspn(text + 1, text_prefix(text, 1));
        PUSH(words, text_prefix(text, length));
        text += strlen(LAST(words));
    }
    return words;
}

static const char *operand(const Template *template, const char *word) {
    if (strchr("\"`'", word[0]))
        return text_prefix(word + 1, strlen(word) - 1 - (strlen(word) > 1));
    const char *value = lookup(template, word + (word[0] == '.'));
    if (value || isdigit((unsigned char)word[0]))
        return value ? value : word;
    return word[0] == '.' && !strchr(word + 1, '.') ? ""
                                                    : value_unknown(text_format("{{%s}}", word));
}

static bool is_true(const Template *template, const char *value) {
    return !choices_equal(template->choices, value, "");
}

static const char *call_function(const Template *template, const char *name, Strings values) {
    const char *last = LAST(values);
    if (text_is(name, "default") && values.count == 2)
        return is_true(template, last) ? last : values.items[0];
    if (text_among(name, "eq ne") && values.count == 2)
        return choices_equal(template->choices, values.items[0], last) == (name[0] == 'e') ? "true"
                                                                                           : "";
    if (text_is(name, "not") && values.count == 1)
        return is_true(template, last) ? "" : "true";
    if (text_among(name, "quote shellQuote q squote") && values.count == 1)
        return text_shell_quote(last);
    if (text_is(name, "env") && values.count == 1)
        return env_get(template->env, last) ? env_get(template->env, last) : "";
    if (text_is(name, "index") && values.count == 2 && text_is(last, "0"))
        return values.items[0];
    if (text_among(name, "trim toSlash fromSlash toString") && values.count == 1)
        return text_trim(last);
    if (text_is(name, "lower") && values.count == 1 && value_known(last))
        return text_lower(last);
    return value_unknown(text_format("{{%s %s}}", name, strings_join(values, " ")));
}

// pipeline = command ("|" command)*, where each result is the last argument of the next
static const char *evaluate(const Template *template, Strings words) {
    const char *result = NULL;
    for (size_t i = 0; i < words.count && host_spend(template->host, 10); i++) {
        const char *name = words.items[i];
        Strings values = {0};
        while (++i < words.count && !text_is(words.items[i], "|"))
            PUSH(values, operand(template, words.items[i]));
        if (result)
            PUSH(values, result);
        result = values.count ? call_function(template, name, values) : operand(template, name);
    }
    return result ? result : "";
}

const char *template_render(const Template *template, const char *text) {
    VEC(Block) blocks = {0};
    PUSH(blocks, (Block){.shown = true});
    Buffer out = {0};
    for (const char *open, *close; (open = strstr(text, "{{")) && (close = strstr(open, "}}"));) {
        if (!host_spend(template->host, 20 + (size_t)(close - open)))
            return "";
        if (LAST(blocks).shown)
            buffer_add_slice(&out, (Slice){text, (size_t)(open - text)});
        while (open[2] == '-' && out.length && isspace((unsigned char)out.bytes[out.length - 1]))
            buffer_truncate(&out, out.length - 1);
        text = close + 2 + (close[-1] == '-' ? strspn(close + 2, " \t\n") : 0);
        open += 2 + (open[2] == '-');
        close -= close > open && close[-1] == '-';
        Strings words = words_of(text_prefix(open, (size_t)(close - open)));
        const char *keyword = strings_at(words, 0);
        if (text_among(keyword, "if range with"))
            PUSH(blocks, (Block){.settled = !LAST(blocks).shown});
        if (text_among(keyword, "if range with else") && blocks.count > 1) {
            Strings condition = strings_from(words, text_is(keyword, "else") ? 2 : 1);
            Block *block = &LAST(blocks);
            block->shown = !block->settled &&
                           (!condition.count || is_true(template, evaluate(template, condition)));
            block->settled |= block->shown;
        } else if (text_is(keyword, "end")) {
            blocks.count -= blocks.count > 1;
        } else if (LAST(blocks).shown && !text_starts(keyword, "/*")) {
            const char *value =
                text_is(keyword, ".") ? value_unknown("{{.}}") : evaluate(template, words);
            buffer_add(&out, host_spend(template->host, strlen(value) / 4) ? value : "");
        }
    }
    return text_concat(buffer_text(&out), text);
}
