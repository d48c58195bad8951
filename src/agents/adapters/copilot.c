// GitHub Copilot CLI. A hook from Claude Code's settings gets Claude Code's envelope instead.
#include "agents/adapter.h"

static const Json *read_own_envelope(Reading *reading) {
    const Json *payload = reading->payload;
    Event *event = reading->event;
    event->session = json_get_text(payload, "sessionId");
    event->tool = reading_field(reading, payload, "toolName");
    reading_directory(reading, reading_field(reading, payload, "cwd"), NULL);
    const Json *result = json_get(payload, "toolResult");
    bool failed = !text_is(json_get_text(result, "resultType"), "success") ||
                  reading_shows_failure(json_get_text(result, "textResultForLlm"),
                                        " completed with exit code ");
    if (result)
        event->phase = failed ? PHASE_FAILED : PHASE_SUCCEEDED;
    else if (!event->tool && json_get(payload, "stopReason"))
        event->phase = PHASE_OTHER;
    return json_get(payload, "toolArgs");
}

static bool in_claude_style(const Json *payload) { return json_get(payload, "hook_event_name"); }

static void read_event(Reading *reading) {
    const Json *arguments =
        in_claude_style(reading->payload) ? reading_envelope(reading) : read_own_envelope(reading);
    calls_add(reading, reading_unwrap(arguments), "-");
}

static Reply reply(const Event *event, Verdict verdict, const char *message, const char *safer) {
    (void)safer;
    Json *permission = reply_permission(verdict, message);
    return event && in_claude_style(event->payload) ? reply_hook_specific(permission)
                                                    : reply_json(permission);
}

const Agent agent_copilot = {
    .name = "copilot",
    .title = "Copilot CLI",
    .program = "copilot",
    .tested_version = "1.0.102",
    .asks = true,
    .blocks_if_missing = true,
    .caveat = "Skips a project's hooks in a folder that is not trusted.",
    .read = read_event,
    .search_lists_only = calls_output_mode_lists,
    .reply = reply,
    .shell_event =
        "{\"sessionId\":%s,\"cwd\":%s,\"toolName\":\"bash\",\"toolArgs\":{\"command\":%s}}",
    .hooks =
        {
            .format = HOOKS_LISTED,
            .folder = ".copilot",
            .folder_variable = "COPILOT_HOME",
            .user_file = "hooks/holdshort.json",
            .project_file = ".github/hooks/holdshort.json",
            .managed_file = "/etc/github-copilot/policy.d/holdshort.json",
            .versioned = true,
            .events = {{"preToolUse", true}, {"postToolUse"}},
            .command_key = "bash",
            .entry = "{\"type\":\"command\",\"timeoutSec\":30}",
        },
};
