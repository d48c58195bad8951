// What was stopped, added up. Whoever has entries or totals fills a Report; render.h prints it.
#pragma once

#include "record/entry.h"
#include "record/report/tally.h"

#define REPORT_STOPS_KEPT 2000

// Decisions that are alike in all of these, as one row of an SQL `GROUP BY` gives them.
typedef struct {
    const char *day; // "2026-03-01"
    const char *agent;
    const char *rule;    // may be NULL, like the next two
    const char *place;   // see entry_place
    const char *machine; // for a team's report
    Verdict verdict;
    Verdict enforced;
    long long calls;
    double dollars;
    Millis first;
    Millis last;
} ReportGroup;

typedef struct {
    const char *name;
    long long verdicts[VERDICT_BLOCK + 1];
    long long interrupted; // stops that were enforced
    double dollars;
} ReportRow;

typedef enum { BY_DAY, BY_RULE, BY_ENVIRONMENT, BY_AGENT, BY_MACHINE, BY_COUNT } Breakdown;

typedef struct {
    char *json; // the decision's entry, from malloc
    char id[ENTRY_ID_LENGTH + 1];
    Fate fate;
    const char *user;       // who it ran as, or NULL
    const char *allowed_by; // as in an outcome, or NULL
} ReportStop;

// A zeroed one is empty. Its functions may be called between arena marks and releases.
typedef struct {
    ReportRow total;
    Tally by[BY_COUNT]; // of ReportRow
    Millis first;
    Millis last;
    long long fates[FATE_COUNT]; // of the stopped calls
    long long unreadable;        // lines that were passed over

    ReportStop *stops; // a ring of the latest; see report_stop
    size_t stops_seen;
    Tally awaited;   // stops that have no outcome yet
    const char *day; // of the latest entry, which lies between these two times
    Millis day_start;
    Millis day_end;
} Report;

// Counts a decision, keeps it if it was stopped, or ties an outcome to its decision.
void report_add_entry(Report *report, const Entry *entry, const EntryFilter *filter);

// The parts of that, for a source that has added up already. Stops count as their presumed fate
// until report_move_fate says otherwise.
void report_add_group(Report *report, const ReportGroup *group);
void report_move_fate(Report *report, Verdict enforced, Fate fate, long long calls);
// Oldest first. `outcome` may be NULL.
void report_keep_stop(Report *report, const Entry *decision, const Entry *outcome);

// Sorts the days by date and the other rows by their stops. Call it before rendering.
void report_finish(Report *report);

static inline long long row_stops(const ReportRow *row) {
    return row->verdicts[VERDICT_ASK] + row->verdicts[VERDICT_BLOCK];
}
static inline long long row_calls(const ReportRow *row) {
    return row->verdicts[VERDICT_ALLOW] + row_stops(row);
}
// The kept stops, newest first; NULL past the last.
const ReportStop *report_stop(const Report *report, size_t index);
