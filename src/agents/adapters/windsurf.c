// Windsurf's Cascade, from its documents. The action's name is the phase and the tool together.
#include "agents/adapter.h"

static void read_event(Reading *reading) {
    const char *action = reading_field(reading, reading->payload, "agent_action_name");
    const Json *details = json_get(reading->payload, "tool_info");
    Event *event = reading->event;
    if (!action)
        return;
    const char *before = text_after(action, "pre_");
    event->session = json_get_text(reading->payload, "trajectory_id");
    event->tool = before ? before : text_after(action, "post_");
    event->phase = before ? PHASE_BEFORE : PHASE_SUCCEEDED;
    reading_directory(reading, reading_field(reading, details, "cwd"), NULL);
    if (text_is(event->tool, "mcp_tool_use"))
        calls_add_mcp(reading, reading_field(reading, details, "mcp_server_name"),
                      reading_field(reading, details, "mcp_tool_name"),
                      json_get(details, "mcp_tool_arguments"));
    else if (!calls_add_builtin(reading, details))
        event->phase = PHASE_OTHER;
}

static Reply reply(const Event *event, Verdict verdict, const char *message, const char *safer) {
    (void)event, (void)verdict, (void)safer;
    return (Reply){"", text_concat(message, "\n"), 2};
}

const Agent agent_windsurf = {
    .name = "windsurf",
    .title = "Windsurf",
    .program = "windsurf",
    .blocks_if_missing = true,
    .caveat = "The JetBrains plugin reads project and managed hooks, but not the user hook.",
    .read = read_event,
    .reply = reply,
    .shell_event = "{\"agent_action_name\":\"pre_run_command\",\"trajectory_id\":%s,"
                   "\"tool_info\":{\"cwd\":%s,\"command_line\":%s}}",
    .hooks =
        {
            .format = HOOKS_LISTED,
            .folder = ".codeium/windsurf",
            .user_file = "hooks.json",
            .project_file = ".windsurf/hooks.json",
            .managed_file = SYSTEM_FOLDER("windsurf", "Windsurf") "/hooks.json",
            .events = {{"pre_run_command", true},
                       {"pre_write_code", true},
                       {"pre_read_code", true},
                       {"pre_mcp_tool_use", true},
                       {"post_run_command"},
                       {"post_write_code"},
                       {"post_read_code"},
                       {"post_mcp_tool_use"}},
            .guard_entry = "{\"show_output\":true}",
            .guard_tail = " || exit 2",
        },
};
