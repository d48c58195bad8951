// Devin CLI, from its documents. Its shells keep their directory, and no event says which it is.
#include "agents/adapter.h"

static void read_event(Reading *reading) {
    const Json *arguments = reading_envelope(reading);
    reading_directory(reading, json_get_text(reading->payload, "cwd"),
                      env_get_present(reading->host->env, "DEVIN_PROJECT_DIR"));
    const Json *response = json_get(reading->payload, "tool_response");
    if (reading->event->phase == PHASE_SUCCEEDED && json_get(response, "success") &&
        !json_get_bool(response, "success"))
        reading->event->phase = PHASE_FAILED;
    calls_add(reading, arguments, "mcp__");
}

static Reply reply(const Event *event, Verdict verdict, const char *message, const char *safer) {
    (void)event, (void)verdict, (void)safer;
    return reply_decision("block", message);
}

const Agent agent_devin = {
    .name = "devin",
    .title = "Devin CLI",
    .program = "devin",
    .blocks_if_missing = true,
    .caveat = "Does not say where a command runs, so `unknown_dir` applies.",
    .read = read_event,
    .reply = reply,
    .shell_event = SHELL_EVENT("PreToolUse", "exec"),
    .hooks =
        {
            .format = HOOKS_GROUPED,
            .folder = ".config/devin",
            .user_file = "config.json",
            .project_file = ".devin/hooks.v1.json",
            .bare_project_file = true,
            .takes_comments = true,
            .events = {{"PreToolUse", true, ""}, {"PostToolUse", false, ""}},
            .entry = "{\"type\":\"command\",\"timeout\":30}",
            .guard_tail = " || exit 2",
        },
};
