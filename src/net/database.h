// The team's PostgreSQL. Values travel as parameters, never in a statement's text. Any error ends
// the operation.
#pragma once

#include <libpq-fe.h>

#include "net/net.h"

// The schema that this release writes and reads.
#define SCHEMA_VERSION 1

PGconn *database_connect(const char *url);
// The same, and fails unless the schema is there and is this release's.
PGconn *database_open(const char *url);

// For people: the request's `url`, or HOLDSHORT_TEAM_URL, or the config's, or this machine's own.
const char *database_url(const Job *job);

// The arena owns the result. A NULL parameter is SQL's.
const PGresult *database_query(PGconn *database, const char *statement, Strings parameters);
#define QUERY(database, statement, ...) database_query(database, statement, STRINGS(__VA_ARGS__))
// Several statements, with no parameters.
const PGresult *database_script(PGconn *database, const char *statements);

// NULL for SQL's, and past the last row.
const char *cell_text(const PGresult *rows, int row, int column);
long long cell_integer(const PGresult *rows, int row, int column);
// One object for each row, with the columns' names as keys.
void rows_to_json(const PGresult *rows, Json *array);

// An array parameter, an item at a time. NULL is SQL's.
void array_add(Buffer *array, const char *item);
const char *array_finish(Buffer *array);

// This machine's enrolment.
typedef struct {
    const char *url;
    const char *name;
    const char *token;
    const char *team;
    const char *public_key;
} Membership;

// NULL where it is in no team.
const Membership *membership_load(const Host *host);
