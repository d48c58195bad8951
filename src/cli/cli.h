// What the subcommands share. Only cli/ prints or exits.
#pragma once

#include "host/host.h"
#include "model/decision.h"

enum { EXIT_PROBLEM = 1, EXIT_ERROR = 2, EXIT_BLOCK = 3, EXIT_ASK = 4 };

typedef enum { GROUP_JUDGE, GROUP_SET_UP, GROUP_PLANS, GROUP_RECORD, GROUP_TEAM } CommandGroup;

// cli/commands/NAME.c defines `const Command command_NAME`, and the build lists them all.
typedef struct Command {
    const char *name;
    CommandGroup group;
    const char *summary; // one line of `holdshort --help`
    const char *help;    // "Usage: ...", its options, and "Example:"
    int (*run)(const struct Command *self, Strings arguments);
} Command;

// Set one of `flag`, `value` and `values`.
typedef struct {
    const char *name; // "--json"
    bool *flag;
    const char **value;
    Strings *values;
} CliOption;

// Returns the operands. `options` ends with a zeroed entry. Prints the help and exits on `--help`,
// and fails on an unknown option or on more than `most` operands.
Strings cli_parse(const Command *command, Strings arguments, const CliOption *options, size_t most);

// Prints "holdshort: ..." and exits with EXIT_ERROR.
_Noreturn void cli_fail(const char *format, ...) PRINTF_LIKE(1, 2);
void cli_warn(const char *format, ...) PRINTF_LIKE(1, 2);

// A new host for this process's environment.
Host *cli_host(void);
// Physical. `given` may be relative, or NULL for the current directory. Fails unless it exists.
const char *cli_directory(const char *given);

// One trimmed line from a person, or NULL where standard input is no terminal or has ended.
const char *cli_prompt(const char *question);

typedef enum { STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_WARNING, STYLE_BAD } Style;
// Coloured only where standard output is a terminal and NO_COLOR is not set.
const char *cli_styled(Style style, const char *text);
// The verdict's name, in its colour.
const char *cli_verdict(Verdict verdict);
int cli_verdict_exit(Verdict verdict);
