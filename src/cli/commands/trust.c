#include "config/trust.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/digest.h"
#include "cli/cli.h"
#include "cli/difference.h"
#include "config/config.h"

static bool confirmed(const char *question) {
    const char *answer = cli_prompt(question);
    if (!answer)
        cli_fail("trusting needs a person at a terminal, or --yes. Nothing was changed.");
    return text_among(text_lower(answer), "y yes");
}

// False if the person declined.
static bool review(Host *host, const RepositoryFile *file, bool yes) {
    const char *name = text_printable(host_show_path(host, file->path, NULL));
    bool removed = !file->text.bytes && !file->problem;
    const char *problem = file->problem ? file->problem : config_problem(file->text);
    if (problem)
        cli_fail("%s: %s. It was not trusted.", name, problem);
    if (!removed && file->trusted.bytes && slice_equal(file->text, file->trusted)) {
        printf("%s is already trusted (SHA-256 %s).\n", name, digest_hex(file->text));
        return true;
    }
    printf("%s %s:\n", cli_styled(STYLE_BOLD, name),
           removed               ? "has been removed since it was trusted"
           : file->trusted.bytes ? "differs from its trusted copy"
                                 : "is not trusted yet");
    difference_print(file->trusted, file->text);
    if (!yes && !confirmed(removed ? "Forget the trusted copy? [y/N] " : "Trust it? [y/N] ")) {
        puts("Left as it was.");
        return false;
    }
    problem = trust_file(host, file->path, file->text);
    if (problem)
        cli_fail("%s", problem);
    if (removed)
        printf("Forgot the trusted copy of %s.\n", name);
    else
        printf("Trusted %s (SHA-256 %s).\n", name, digest_hex(file->text));
    return true;
}

static int run(const Command *self, Strings arguments) {
    bool yes = false;
    const CliOption options[] = {{"--yes", .flag = &yes}, {"-y", .flag = &yes}, {0}};
    const char *directory = cli_directory(strings_at(cli_parse(self, arguments, options, 1), 0));
    Host *host = cli_host();
    RepositoryFiles files = trust_survey(host, directory);
    if (!files.count)
        cli_fail("there is no " REPOSITORY_FILE " in or above %s. `holdshort init` writes one.",
                 host_show_path(host, directory, NULL));
    bool all = true;
    FOR_EACH (file, files)
        all &= review(host, file, yes);
    const Config *config = config_for(cli_host(), directory);
    FOR_EACH (note, config->ignored)
        cli_warn("%s", *note);
    return all ? EXIT_SUCCESS : EXIT_PROBLEM;
}

const Command command_trust = {
    "trust",
    GROUP_SET_UP,
    "Review a repository's config and let its lower tiers count",
    "Usage: holdshort trust [--yes] [DIR]\n"
    "\n"
    "Shows how each .holdshort.yaml in or above DIR differs from its trusted copy, and asks "
    "whether\n"
    "to trust it. Until then its standard and disposable labels, rules and trusted commands do "
    "not\n"
    "count, and after an edit the stricter of the file and its copy applies.\n"
    "\n"
    "  --yes   trust without asking\n"
    "\n"
    "Example:\n"
    "  holdshort trust\n",
    run,
};
