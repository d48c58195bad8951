#include <stdlib.h>

#include "cli/plans/review.h"
#include "policy/saved_plan.h"

static int choice(const char *option, const char *given, Strings choices) {
    int index = name_index(choices, given);
    if (index < 0)
        cli_fail("%s takes %s, not '%s'.", option, strings_join(choices, ", "),
                 text_printable(given));
    return index;
}

static int run(const Command *self, Strings arguments) {
    static void (*const printers[])(const Review *) = {review_print_text, review_print_json,
                                                       review_print_markdown, review_print_sarif};
    const char *cwd = NULL;
    const char *tier = NULL;
    const char *fail_on = "ask";
    const char *format = "text";
    bool trust = false;
    bool json = false;
    bool markdown = false;
    bool sarif = false;
    CliOption options[] = {{"--cwd", .value = &cwd},
                           {"--tier", .value = &tier},
                           {"--fail-on", .value = &fail_on},
                           {"--format", .value = &format},
                           {"--json", .flag = &json},
                           {"--markdown", .flag = &markdown},
                           {"--sarif", .flag = &sarif},
                           {"--trust-config", .flag = &trust},
                           {0}};
    Strings operands = cli_parse(self, arguments, options, 1);
    if (!operands.count)
        cli_fail("plan-check needs a plan, as in: holdshort plan-check tfplan");
    if (json + markdown + sarif + !text_is(format, "text") > 1)
        cli_fail("choose one of --json, --markdown, --sarif and --format.");
    format = json ? "json" : markdown ? "markdown" : sarif ? "sarif" : format;
    int printer = choice("--format", format, STRINGS("text", "json", "markdown", "sarif"));
    int least_failing =
        VERDICT_ASK + choice("--fail-on", fail_on, STRINGS("ask", "block", "never"));
    int chosen_tier = tier ? choice("--tier", tier, tier_names) : -1;

    Host *host = cli_host();
    if (trust)
        config_trust_everything(host);
    Review review = review_plan(host, operands.items[0], cwd, (Strings){0});
    if (tier)
        review.action = saved_plan_in_tier(&review.action, (Tier)chosen_tier);
    printers[printer](&review);
    Verdict verdict = review.action.verdict;
    return (int)verdict >= least_failing ? cli_verdict_exit(verdict) : EXIT_SUCCESS;
}

const Command command_plan_check = {
    "plan-check",
    GROUP_PLANS,
    "Rate a saved Terraform or OpenTofu plan",
    "Usage: holdshort plan-check [OPTIONS] FILE\n"
    "\n"
    "Rates a plan from `plan -out`, or the output of `show -json`; `-` is standard input. It "
    "starts\n"
    "no provider. Exits with 0 for allow, 4 for ask, 3 for block and 2 for an error.\n"
    "\n"
    "  --cwd DIR        the folder that the plan would be applied in\n"
    "  --tier TIER      judge it as protected, standard, disposable or unplaced\n"
    "  --trust-config   trust the repository's .holdshort.yaml for this run, as CI needs to\n"
    "  --fail-on WHEN   the mildest verdict that fails: ask (default), block or never\n"
    "  --format FORMAT  text (default), json, markdown or sarif; also --json, --markdown, --sarif\n"
    "\n"
    "Example:\n"
    "  holdshort plan-check --tier protected --fail-on block tfplan\n",
    run,
};
