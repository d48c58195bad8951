// A finished Report as text.
#pragma once

#include "record/report/report.h"

// Safe for a terminal. `heading` may colour a heading.
const char *report_text(const Report *report, const char *(*heading)(const char *text));
// One line, safe for a terminal, with the kept stops as `stops`. `more` holds further fields, or
// is NULL.
const char *report_json(const Report *report, const Json *more);
// One page that needs nothing else.
const char *report_html(const Report *report);

// Decisions as CSV, a line at a time. No cell can be taken for a formula.
const char *csv_header(void);
const char *csv_line(const Entry *decision);

// "1,234,567".
const char *count_text(long long count);
// "1 call", "2 calls".
const char *count_of(long long count, const char *noun);
// Shortened to one line that is safe for a terminal. NULL gives "-".
const char *line_text(const char *text, size_t limit);
