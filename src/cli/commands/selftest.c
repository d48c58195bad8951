#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/json.h"
#include "base/path.h"
#include "base/process.h"
#include "base/yaml.h"
#include "cli/cli.h"
#include "config/config.h"
#include "embedded/scenarios.yaml.h"
#include "policy/message.h"

enum { HOOK_TIMEOUT_MS = 30000, OPEN_DIRECTORIES = 16 };

typedef struct {
    const char *binary;
    const char *home;
    Strings environment;
    bool managed; // its policy holds in the scratch home too, and may be stricter
    bool verbose;
    size_t passed;
    size_t failed;
} Trial;

static const char *scratch;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *where) {
    (void)status, (void)kind, (void)where;
    return remove(path);
}

static void remove_scratch(void) {
    (void)nftw(scratch, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
}

static const char *make_home(const Host *host, const Yaml *files) {
    const char *temporary = env_get_present(host->env, "TMPDIR");
    scratch = mkdtemp(text_concat(temporary ? temporary : "/tmp", "/holdshort-selftest.XXXXXX"));
    if (!scratch || atexit(remove_scratch) != 0)
        cli_fail("cannot make a scratch folder: %s.", strerror(errno));
    const char *home = path_join(cli_directory(scratch), "home");
    for (size_t i = 0; i < files->keys.count; i++) {
        const char *path = path_join(home, files->keys.items[i]->text);
        int error = disk_write(path, slice_of(files->items.items[i]->text), 0644);
        if (error)
            cli_fail("cannot write %s: %s.", path, disk_error(error));
    }
    return home;
}

static ProcessResult run_own(const Trial *trial, const char *folder, Strings argv,
                             const char *input) {
    return process_run((Process){.argv = argv,
                                 .directory = path_join(trial->home, folder),
                                 .environment = trial->environment,
                                 .input = slice_of(input),
                                 .timeout_ms = HOOK_TIMEOUT_MS});
}

// The verdict as Claude Code would read it, or -1 with the cause in `*detail`.
static int ask_hook(const Trial *trial, const char *folder, const char *command,
                    const char **detail) {
    Json *event = json_new_object();
    json_add_text(event, "hook_event_name", "PreToolUse");
    json_add_text(event, "cwd", path_join(trial->home, folder));
    json_add_text(event, "tool_name", "Bash");
    json_add_text(json_add_object(event, "tool_input"), "command", command);
    ProcessResult result =
        run_own(trial, folder, STRINGS(trial->binary, "hook", "claude"), json_compact(event));
    *detail = result.failure ? result.failure : result.errors.bytes;
    if (result.status != 0)
        return -1;
    if (!result.output.length)
        return VERDICT_ALLOW;
    const Json *answer = json_get(json_parse(result.output, detail), "hookSpecificOutput");
    const char *reason = json_get_text(answer, "permissionDecisionReason");
    if (!reason)
        return -1;
    *detail = reason;
    return strstr(reason, COULD_NOT_CHECK)                               ? -1
           : text_is(json_get_text(answer, "permissionDecision"), "ask") ? VERDICT_ASK
                                                                         : VERDICT_BLOCK;
}

static void run_scenario(Trial *trial, const Yaml *scenario) {
    size_t passed = 0;
    size_t count = 0;
    for (int wanted = VERDICT_ALLOW; wanted <= VERDICT_BLOCK; wanted++) {
        Strings commands = yaml_strings(yaml_get(scenario, verdict_names.items[wanted]));
        FOR_EACH (command, commands) {
            const char *detail;
            int found = ask_hook(trial, yaml_get_text(scenario, "in"), *command, &detail);
            bool right = found == wanted || (trial->managed && found > wanted);
            count++;
            passed += right;
            if (!right)
                printf("  %s wanted %s, got %s: %s\n    %s\n", cli_styled(STYLE_BAD, "FAILED"),
                       verdict_names.items[wanted],
                       found < 0 ? "an error" : verdict_names.items[found], *command,
                       text_printable(detail ? detail : ""));
            else if (trial->verbose)
                printf("  %s %s\n", cli_verdict(found), *command);
        }
    }
    printf("%s: %zu of %zu\n", yaml_get_text(scenario, "topic"), passed, count);
    trial->passed += passed;
    trial->failed += count - passed;
}

static int run(const Command *self, Strings arguments) {
    Trial trial = {0};
    (void)cli_parse(self, arguments, (CliOption[]){{"--verbose", .flag = &trial.verbose}, {0}}, 0);
    Host *host = cli_host();
    trial.binary = host_own_binary(host);
    if (!trial.binary)
        cli_fail("cannot find this program's own file.");
    const char *error;
    const Yaml *pack = yaml_parse(slice_of(embedded_scenarios_yaml), &error);
    if (!pack)
        cli_fail("the embedded scenarios are damaged: %s.", error);
    trial.home = make_home(host, yaml_get(pack, "files"));
    const char *path = env_get(host->env, "PATH");
    PUSH(trial.environment, text_concat("HOME=", trial.home));
    PUSH(trial.environment, text_concat("PATH=", path ? path : "/usr/bin:/bin"));

    trial.managed = config_for(host, NULL)->managed;
    if (trial.managed) {
        puts("This machine has a managed policy, so a stricter verdict passes too.");
    } else {
        ProcessResult trusted = run_own(&trial, yaml_get_text(pack, "trust"),
                                        STRINGS(trial.binary, "trust", "--yes"), "");
        if (trusted.status != 0)
            cli_fail("`trust` failed: %s",
                     trusted.failure ? trusted.failure : trusted.errors.bytes);
    }
    const Yaml *scenarios = yaml_get(pack, "scenarios");
    for (size_t i = 0; i < yaml_count(scenarios); i++)
        run_scenario(&trial, yaml_at(scenarios, i));
    printf("%zu passed, %zu failed\n", trial.passed, trial.failed);
    return trial.failed ? EXIT_PROBLEM : EXIT_SUCCESS;
}

const Command command_selftest = {
    "selftest",
    GROUP_SET_UP,
    "Run the embedded scenarios against this binary",
    "Usage: holdshort selftest [--verbose]\n"
    "\n"
    "Builds a scratch home, and sends each embedded scenario to this binary's hook. No command in\n"
    "them is run, and your own config and record are not touched. Exits with 1 if a verdict is "
    "wrong.\n"
    "\n"
    "  --verbose   print every scenario\n"
    "\n"
    "Example:\n"
    "  holdshort selftest\n",
    run,
};
