#include <stdint.h>

#include "cli/dry_run.h"

static int run(const Command *self, Strings arguments) {
    DryRunOptions options = {0};
    Strings operands =
        cli_parse(self, arguments, (CliOption[]){DRY_RUN_OPTIONS(options), {0}}, SIZE_MAX);
    Host *host = cli_host();
    const Event *event = dry_run_event(self, &options, operands);
    const Decision *decision = dry_run_decide(host, &options, event);
    if (options.json)
        dry_run_print_json(decision, false);
    else
        dry_run_print_verdict(host, event, decision);
    return dry_run_exit(decision);
}

const Command command_check = {
    "check",
    GROUP_JUDGE,
    "Judge a command line without running or recording it",
    "Usage: holdshort check [OPTIONS] COMMAND\n"
    "\n"
    "Judges a command line as the hook would. Quote it, or give `-` to read it from standard "
    "input.\n"
    "Exits with 0 for allow, 4 for ask, 3 for block and 2 for an error.\n"
    "\n" DRY_RUN_OPTIONS_HELP "\n"
    "Example:\n"
    "  holdshort check --cwd envs/prod 'terraform destroy'\n",
    run,
};
