// echo, printf, cat, tee and other programs that print what they are given.
#include "runners/output/output.h"
#include "shell/escapes.h"
#include "shell/shell.h"

enum { SEQUENCE_LIMIT = 4096 };

Outcome output_bytes(Slice bytes) { return (Outcome){STATUS_SUCCESS, stream_exact(bytes)}; }

Strings output_lines(Slice bytes) {
    Strings lines = {0};
    while (bytes.length) {
        const char *end = memchr(bytes.bytes, '\n', bytes.length);
        size_t length = end ? (size_t)(end - bytes.bytes) : bytes.length;
        PUSH(lines, slice_text((Slice){bytes.bytes, length}));
        length += end != NULL;
        bytes = (Slice){bytes.bytes + length, bytes.length - length};
    }
    return lines;
}

Outcome output_of_lines(Strings lines) {
    return outcome_printing(lines.count ? text_concat(strings_join(lines, "\n"), "\n") : "");
}

bool output_only_options(const Match *match, const char *spellings) {
    FOR_EACH (given, match->options)
        if (!text_among(given->spelling, spellings) || (given->value && !value_known(given->value)))
            return false;
    return true;
}

static Stream read_one(const Invocation *call, const char *word, AccessKind access) {
    match_report_file(call, access, word);
    if (text_is(word, "-") && call->input.kind == STREAM_NONE)
        return stream_unknown("the input");
    if (text_is(word, "-"))
        return call->input;
    // Most output goes straight to the agent, and then the file need not be read.
    if (!call->captured && !call->piped)
        return stream_unknown(text_format("$(<%s)", word));
    Stream content = files_read_for(call, word).content;
    content.file = content.file ? content.file : files_locate(call, word);
    return content;
}

Stream output_read(const Invocation *call, Strings files, AccessKind access) {
    Stream whole = read_one(call, files.count ? files.items[0] : "-", access);
    for (size_t i = 1; i < files.count; i++) {
        Stream more = read_one(call, files.items[i], access);
        if (whole.data.length <= FILTER_LIMIT && host_spend(call->host, whole.data.length / 256))
            whole = stream_concat(whole, more);
        else
            whole = stream_unknown("$(cat ...)");
    }
    return whole;
}

bool output_filter_input(const Invocation *call, Strings files, Slice *bytes) {
    Stream input = output_read(call, files, ACCESS_SHOW);
    *bytes = input.data;
    return (call->captured || call->piped) && input.kind == STREAM_EXACT &&
           bytes->length <= FILTER_LIMIT && host_spend(call->host, bytes->length / 16);
}

HANDLER(echo) {
    (void)match;
    bool newline = true;
    bool escapes = false;
    Strings words = strings_from(call->argv, 1);
    for (const char *word; (word = strings_at(words, 0)) && *word == '-' && word[1] &&
                           !word[1 + strspn(word + 1, "neE")];
         words = strings_from(words, 1)) {
        while (*++word) {
            newline = newline && *word != 'n';
            escapes = *word == 'n' ? escapes : *word == 'e';
        }
    }
    const char *text = strings_join(words, " ");
    Buffer out = {0};
    if (escapes)
        newline = escapes_decode(&out, text, ESCAPES_ECHO) && newline;
    else
        buffer_add(&out, text);
    buffer_add(&out, newline ? "\n" : "");
    return (Outcome){STATUS_SUCCESS,
                     {value_known(text) ? STREAM_EXACT : STREAM_PARTIAL, buffer_slice(&out)}};
}

HANDLER(printf) {
    (void)match;
    Stream output = shell_printf(call->host, strings_from(call->argv, 1));
    return (Outcome){output.kind == STREAM_EXACT ? STATUS_SUCCESS : STATUS_UNKNOWN, output};
}

HANDLER(cat) {
    Stream content = output_read(call, match->operands, ACCESS_SHOW);
    if (!output_only_options(match, "-u"))
        return (Outcome){0};
    return (Outcome){content.kind == STREAM_EXACT ? STATUS_SUCCESS : STATUS_UNKNOWN, content};
}

HANDLER(tee) {
    Stream content = output_read(call, (Strings){0}, ACCESS_SHOW);
    AccessKind access = match_has(match, "-a") ? ACCESS_APPEND : ACCESS_WRITE;
    FOR_EACH (path, match->operands)
        if (!text_among(*path, "/dev/null /dev/stdout /dev/stderr /dev/tty"))
            effect_report_file(call, (FileAccess){access, *path, .content = content});
    return (Outcome){STATUS_UNKNOWN, content};
}

HANDLER(yes) {
    const char *line = match->operands.count ? strings_join(match->operands, " ") : "y";
    (void)call;
    // Once is enough to see what the lines say, and their number is left open.
    return (Outcome){STATUS_UNKNOWN,
                     stream_of(text_format("%s\n%s", line, value_unknown("$(yes)")))};
}

HANDLER(seq) {
    long long numbers[3] = {1, 1, 1}; // first, step, last
    Strings words = strings_from(call->argv, 1);
    (void)match;
    for (size_t i = 0; i < words.count; i++)
        if (words.count > 3 ||
            !text_to_integer(words.items[i], &numbers[i + 1 == words.count ? 2 : i]))
            return (Outcome){0};
    if (!words.count || !numbers[1] || (!call->captured && !call->piped))
        return (Outcome){0};
    Buffer out = {0};
    long long at = numbers[0];
    for (size_t count = 0; numbers[1] > 0 ? at <= numbers[2] : at >= numbers[2]; count++) {
        if (count == SEQUENCE_LIMIT || !host_spend(call->host, 4)) {
            buffer_add(&out, value_unknown("$(seq ...)"));
            break;
        }
        buffer_format(&out, "%lld\n", at);
        if (__builtin_add_overflow(at, numbers[1], &at))
            break;
    }
    return outcome_printing(buffer_text(&out));
}

HANDLER(truth) {
    (void)match;
    bool succeeds = text_is(invocation_name(call), "true");
    return (Outcome){succeeds ? STATUS_SUCCESS : STATUS_FAILURE, stream_of("")};
}

HANDLER(test) {
    (void)match;
    return (Outcome){shell_test(call), stream_of("")};
}
