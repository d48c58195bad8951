// Cursor, from its documents. Only its shell and MCP events enforce an ask, so those calls are
// taken there, and the rest at preToolUse.
#include "agents/adapter.h"

static bool asks_about(const Event *event) {
    const char *name = json_get_text(event->payload, "hook_event_name");
    return !event->payload || text_is(name, "beforeShellExecution") ||
           text_is(name, "beforeMCPExecution");
}

static void read_event(Reading *reading) {
    const Json *payload = reading->payload;
    const Json *arguments = reading_unwrap(reading_envelope(reading));
    const char *name = json_get_text(payload, "hook_event_name");
    Event *event = reading->event;
    event->session = json_get_text(payload, "conversation_id");
    reading_directory(reading, json_get_text(payload, "cwd"),
                      json_text(json_at(json_get(payload, "workspace_roots"), 0)));
    const char *mcp_tool = event->tool ? text_after(event->tool, "MCP:") : NULL;
    if (text_is(name, "beforeMCPExecution")) {
        // This event's `command` starts the server, and is not the call.
        event->phase = PHASE_BEFORE;
        calls_add_mcp(reading, reading_field(reading, payload, "mcp_server_name"), event->tool,
                      arguments);
    } else if (text_is(name, "beforeShellExecution") || text_is(name, "beforeReadFile")) {
        event->phase = PHASE_BEFORE;
        event->tool = text_is(name, "beforeReadFile") ? "Read" : "Shell";
        calls_add_builtin(reading, payload);
    } else if (mcp_tool) {
        calls_add_mcp(reading, NULL, mcp_tool, arguments);
    } else {
        calls_add(reading, arguments, "mcp_");
    }
}

static Reply reply(const Event *event, Verdict verdict, const char *message, const char *safer) {
    (void)event, (void)safer;
    Json *answer = json_new_object();
    json_add_text(answer, "permission", verdict == VERDICT_ASK ? "ask" : "deny");
    json_add_text(answer, "user_message", message);
    json_add_text(answer, "agent_message", message);
    return reply_json(answer);
}

const Agent agent_cursor = {
    .name = "cursor",
    .title = "Cursor",
    .program = "cursor-agent",
    .asks = true,
    .blocks_if_missing = true,
    .blocks_on_timeout = true,
    .caveat = "Asks only about shell and MCP calls; about files, an ask is a block.",
    .read = read_event,
    .directory_key = "working_directory",
    .reply = reply,
    .asks_about = asks_about,
    .no_objection = "{}\n", // under failClosed, silence blocks
    .shell_event =
        "{\"hook_event_name\":\"beforeShellExecution\",\"conversation_id\":%s,\"cwd\":%s,"
        "\"command\":%s}",
    .hooks =
        {
            .format = HOOKS_LISTED,
            .folder = ".cursor",
            .user_file = "hooks.json",
            .project_file = ".cursor/hooks.json",
            .managed_file = SYSTEM_FOLDER("cursor", "Cursor") "/hooks.json",
            .versioned = true,
            .events = {{"beforeShellExecution", true},
                       {"beforeMCPExecution", true},
                       {"preToolUse", true,
                        "Read|Grep|Write|Edit|StrReplace|ApplyPatch|Delete|Task"},
                       {"postToolUse"},
                       {"postToolUseFailure"}},
            .entry = "{\"timeout\":30}",
            .guard_entry = "{\"failClosed\":true}",
        },
};
