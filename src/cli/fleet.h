// The `--team` side of report, verify, scan and approve. A NULL `url` means HOLDSHORT_TEAM_URL, or
// the config's `team.url`, or this machine's own login.
#pragma once

#include "cli/cli.h"
#include "record/report/report.h"

typedef struct {
    bool wanted;
    const char *url;
} FleetOptions;

// clang-format off
#define FLEET_OPTIONS(given) {"--team", .flag = &(given).wanted}, {"--url", .value = &(given).url}
// clang-format on

#define FLEET_HELP                                                                                 \
    "  --team           use the team's record, which needs an admin's login\n"                     \
    "  --url URL        that login; else HOLDSHORT_TEAM_URL, or the config's team.url\n"

// A URL alone asks for the team too.
static inline bool fleet_wanted(FleetOptions given) { return given.wanted || given.url; }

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
