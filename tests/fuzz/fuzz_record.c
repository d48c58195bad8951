// Reads the input as lines of a record, and as text to redact, and renders all that it yields.
#include <stdint.h>
#include <stdlib.h>

#include "record/redact.h"
#include "record/report/render.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *plain(const char *text) { return text; }

static void require_harmless(const char *text) {
    if (strpbrk(text, "\x1B\x07\x7F"))
        abort();
}

static void read_line(Report *report, Slice line) {
    const Entry *entry = entry_parse(line);
    const Entry *summary = entry_parse_summary(line);
    if (summary && summary->kind == ENTRY_DECISION)
        report_add_decision(report, summary);
    if (!entry || entry->kind != ENTRY_DECISION)
        return;
    bool exact;
    const Event *event = entry_event(entry, &exact);
    FOR_EACH (step, event->steps)
        if (step->kind == STEP_SHELL ? !step->text : !step->path && !step->argv.count)
            abort();
    require_harmless(csv_line(entry));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ArenaMark mark = arena_mark();
    Slice rest = {(const char *)data, size};
    Strings words = text_split(slice_text(rest), " ");
    (void)redact(slice_text(rest));
    for (size_t i = 0; i < words.count && i < 20; i++)
        (void)redact_word(words, i);

    Report report = report_new("the input");
    report.stops.limit = 4;
    for (Slice line; slice_next_line(&rest, &line);)
        read_line(&report, line);
    report_finish(&report);
    require_harmless(report_text(&report, plain));
    const char *json = report_json(&report, NULL);
    const char *error;
    require_harmless(json);
    if (!json_parse(slice_of(json), &error) && !strstr(error, "too deep"))
        abort();
    report_free(&report);
    arena_release(mark);
    return 0;
}
