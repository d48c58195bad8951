// The `--team` side of report, verify, scan and approve. A NULL `url` means HOLDSHORT_TEAM_URL, or
// the config's `team.url`, or this machine's own login.
#pragma once

#include "cli/cli.h"
#include "record/report/report.h"

// Runs an operation of holdshort-net, adding `url` to the request, and fails if it does.
Json *fleet_call(Host *host, const char *operation, const char *url, Json *request);

bool fleet_member(const Host *host);

// Call report_finish afterwards.
void fleet_fill_report(Host *host, const char *url, const EntryFilter *filter, Report *report);

// The arena is released after each call of `use`.
void fleet_each_decision(Host *host, const char *url, const EntryFilter *filter,
                         void (*use)(const Entry *decision, const char *machine, void *context),
                         void *context);

// These print, and return the exit status. `from` is the first entry to compare, and a NULL `id`
// lists the requests that wait.
int fleet_verify(Host *host, const char *url, bool json, double quiet_days, long long from);
int fleet_approve(Host *host, const char *url, const char *id);
int fleet_sync(Host *host);
