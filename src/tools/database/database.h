// Which database a command reaches.
#pragma once

#include "model/rule.h"

// A zeroed one is the default database on this machine. All texts are values.
typedef struct {
    const char *host; // one or several with commas between; never a user or a password
    const char *name;
    const char *file;        // physical, where the database is one file
    const char *source;      // "--host", "DATABASE_URL", "config/database.yml"
    const char *dialect;     // a row of the `sql-dialects` table, where it is known
    bool settled;            // an address named it whole, so no later source adds to it
    bool throwaway;          // in memory or in a temporary folder
    const Effect *placed_by; // for a cloud's database: takes this one's reach and signals instead
    Signals signals;         // besides its own, such as a stage
} Database;

// The variables that a tool sees: its environment, then the .env files that it loads.
typedef struct {
    const Invocation *call;
    Strings dotenv_files; // the first wins
} DatabaseVariables;

const char *database_variable(const DatabaseVariables *variables, const char *name);

// Each fills in only what is still missing, so sources are offered in their order of precedence.
void database_offer_host(Database *database, const char *host, const char *source);
void database_offer_file(Database *database, const Invocation *call, const char *word);
// A URL, a JDBC, Go or PDO data source, a list of key=value pairs, or a bare name.
void database_offer_address(Database *database, const Invocation *call, const char *address,
                            const char *source);
// A framework's or client's settings file, in any of their formats. Settings in `section` come
// first; unless `section_only`, those outside every stage's section follow. False if it is missing.
bool database_offer_settings(Database *database, const DatabaseVariables *variables,
                             const char *word, const char *section, bool section_only);

// As the `database-tools` table says that this tool, or this rule of it, finds its database.
Database database_of_tool(const Invocation *call, const Match *match);
// The one that code in the call's directory most likely uses.
Database database_of_project(const Invocation *call);

// What the table's field for this tool names: options' values, operands and variables.
Strings database_tool_values(const Invocation *call, const Match *match, const char *field);
// The field itself: "-c --command 1*" as words.
Strings database_tool_field(const Match *match, const char *field);

// Places the effect at the database and reports it, unless the database is a throwaway.
void database_report(const Database *database, Effect effect);
void database_report_loss(const Database *database, const Invocation *call, const char *rule,
                          const char *reason);
void database_report_write(const Database *database, const Invocation *call, const char *rule);
