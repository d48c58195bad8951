// A finished Report as text. `title` says what it covers: "this machine", "the team".
#pragma once

#include "record/report/report.h"

// Safe for a terminal. `heading` may colour a heading, or be NULL.
const char *report_text(const Report *report, const char *title,
                        const char *(*heading)(const char *text));
Json *report_json(const Report *report);
// One page that needs nothing else.
const char *report_html(const Report *report, const char *title);

// Decisions as CSV, a line at a time. No cell can be taken for a formula.
const char *csv_header(void);
const char *csv_line(const Entry *decision, Fate fate, const char *user);

// "1,234,567".
const char *count_text(long long count);
