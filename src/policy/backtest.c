#include "policy/backtest.h"

#include "base/disk.h"
#include "base/path.h"
#include "host/files.h"
#include "record/describe.h"
#include "record/report/render.h"

enum { MOST_PRINTED = 25, COMMAND_WIDTH = 100 };

const char *backtest_draft_problem(const char *draft) {
    Slice text;
    int error = disk_read(draft, CONFIG_FILE_LIMIT, &text, NULL);
    return error ? disk_error(error) : config_problem(text);
}

bool backtest_vanished(const Event *event) {
    struct stat status;
    return stat(event->cwd, &status) != 0;
}

static VerdictChange change_of(Verdict before, Verdict after) {
    return before == VERDICT_ALLOW  ? NEWLY_STOPPED
           : after == VERDICT_ALLOW ? NEWLY_ALLOWED
           : after > before         ? NOW_STRICTER
                                    : NOW_LOOSER;
}

static void add_change(Backtest *backtest, const Event *event, const char *id,
                       const Decision *before, const Decision *after) {
    Json *shown = json_new_object();
    describe_text(shown, "command", event->summary);
    describe_text(shown, "cwd", event->cwd);
    VerdictChange change = change_of(before->verdict, after->verdict);
    const char *key = text_format("%d%d%s", before->verdict, after->verdict, json_compact(shown));
    ChangedCall *call = TALLY_ROW(&backtest->changes[change], key, ChangedCall);
    backtest->changed[change]++;
    if (call->calls++)
        return;
    const Action *deciding = (after->verdict > before->verdict ? after : before)->deciding;
    call->command = text_kept(json_get_text(shown, "command"));
    call->cwd = text_kept(json_get_text(shown, "cwd"));
    call->rule = text_kept(deciding ? deciding->effect.rule : NULL);
    call->id = text_kept(id);
    call->before = before->verdict;
    call->after = after->verdict;
}

void backtest_add(Backtest *backtest, const Event *event, const char *id) {
    Host *host = host_open(backtest->environment);
    if (backtest->scope && !path_within(files_resolve(host, event->cwd), backtest->scope)) {
        backtest->elsewhere++;
        return;
    }
    Host *drafted = host_open(backtest->environment);
    config_use_draft(drafted, backtest->draft);
    const Decision *before = policy_decide(host, event);
    const Decision *after = policy_decide(drafted, event);
    backtest->judged++;
    backtest->vanished += backtest_vanished(event);
    if (before->verdict != after->verdict)
        add_change(backtest, event, id, before, after);
}

void backtest_add_entry(Backtest *backtest, const Entry *decision) {
    bool exact;
    long long judged = backtest->judged;
    backtest_add(backtest, entry_event(decision, &exact), decision->id);
    backtest->partial += !exact && backtest->judged > judged;
}

static int compare_calls(const void *a, const void *b) {
    const ChangedCall *first = *(const ChangedCall *const *)a;
    const ChangedCall *second = *(const ChangedCall *const *)b;
    int order = (first->calls < second->calls) - (first->calls > second->calls);
    return order ? order : strcmp(first->key, second->key);
}

Json *backtest_json(Backtest *backtest) {
    static const char *const keys[] = {"newly_stopped", "newly_allowed", "stricter", "looser"};
    Json *json = json_new_object();
    json_add_integer(json, "version", 1);
    json_add_text(json, "draft", backtest->draft);
    json_add_text(json, "scope", backtest->scope);
    json_add_integer(json, "calls", backtest->judged);
    json_add_integer(json, "elsewhere", backtest->elsewhere);
    json_add_integer(json, "vanished", backtest->vanished);
    json_add_integer(json, "partial", backtest->partial);
    for (size_t change = 0; change < VERDICT_CHANGES; change++) {
        Json *calls = json_add_array(json, keys[change]);
        tally_sort(&backtest->changes[change], compare_calls);
        FOR_EACH (row, backtest->changes[change].rows) {
            const ChangedCall *call = *row;
            Json *item = json_add_object(calls, NULL);
            json_add_text(item, "command", call->command);
            json_add_text(item, "cwd", call->cwd);
            json_add_text(item, "before", verdict_names.items[call->before]);
            json_add_text(item, "after", verdict_names.items[call->after]);
            json_add_text(item, "rule", call->rule);
            json_add_integer(item, "calls", call->calls);
            json_add_text(item, "id", call->id);
        }
    }
    return json;
}

static void add_changes(Buffer *out, const Host *host, Tally *changes) {
    tally_sort(changes, compare_calls);
    for (size_t i = 0; i < changes->rows.count && i < MOST_PRINTED; i++) {
        const ChangedCall *call = changes->rows.items[i];
        buffer_format(out, "  %6s  %s\n          %s -> %s, %s, in %s\n", count_text(call->calls),
                      line_text(call->command, COMMAND_WIDTH), verdict_names.items[call->before],
                      verdict_names.items[call->after], line_text(call->rule, COMMAND_WIDTH),
                      line_text(host_show_path(host, call->cwd, NULL), COMMAND_WIDTH));
    }
    if (changes->rows.count > MOST_PRINTED)
        buffer_format(out, "  and %zu more; --json lists them all\n",
                      changes->rows.count - MOST_PRINTED);
}

const char *backtest_text(Backtest *backtest, const char *(*heading)(const char *text)) {
    static const char *const titles[] = {"Newly stopped", "Newly let through",
                                         "Blocked instead of asked", "Asked instead of blocked"};
    const Host *host = host_open(backtest->environment);
    Buffer out = {0};
    buffer_format(&out, "Judged %s with the present config and with %s.\n",
                  count_of(backtest->judged, "call"),
                  text_printable(host_show_path(host, backtest->draft, NULL)));
    if (backtest->elsewhere)
        buffer_format(&out, "Left out %s outside %s; --everywhere applies the draft there too.\n",
                      count_of(backtest->elsewhere, "call"),
                      text_printable(host_show_path(host, backtest->scope, NULL)));
    if (backtest->vanished)
        buffer_format(&out, "For %s the directory is gone, so no file there could be read.\n",
                      count_of(backtest->vanished, "call"));
    if (backtest->partial)
        buffer_format(&out, "For %s the record lacks a secret or a file's content.\n",
                      count_of(backtest->partial, "call"));
    for (size_t change = 0; change < VERDICT_CHANGES; change++) {
        if (change >= NOW_STRICTER && !backtest->changed[change])
            continue;
        buffer_format(&out, "\n%s: %s\n", heading(titles[change]),
                      count_of(backtest->changed[change], "call"));
        add_changes(&out, host, &backtest->changes[change]);
    }
    return out.bytes;
}
