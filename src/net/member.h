// What an enrolled machine exchanges with its team.
#pragma once

#include "net/database.h"

typedef struct {
    Job *job;
    const Membership *member;
    PGconn *database;
} Visit;

// net/ship.c. Ships what follows the server's mark, and returns how many entries were new to it.
long long ship_records(const Visit *visit, long long last_seq, const char *last_hash);

// net/approvals.c. Files this machine's requests and collects approvals.
void exchange_approvals(const Visit *visit);
