// Cline. It hands the model's arguments on unchecked, and heeds only JSON on standard output.
#include "agents/adapter.h"

static void read_event(Reading *reading) {
    const Json *payload = reading->payload;
    const Json *result = json_get(payload, "tool_result");
    const Json *call = result ? result : json_get(payload, "tool_call");
    const Json *after = json_get(payload, "postToolUse");
    const Json *digest = after ? after : json_get(payload, "preToolUse");
    const char *session = json_get_text(json_get(payload, "sessionContext"), "rootSessionId");
    const char *name = json_get_text(payload, "hookName");
    Event *event = reading->event;
    event->session = session ? session : json_get_text(payload, "taskId");
    event->call_id = json_get_text(call, "id");
    if (result || after) {
        const Json *output = json_get(result, "output");
        bool failed = after && !json_get_bool(after, "success");
        for (size_t i = 0; i < json_count(output); i++)
            failed |= json_get(json_at(output, i), "error") != NULL;
        event->phase = failed ? PHASE_FAILED : PHASE_SUCCEEDED;
    } else if (name && !call && !digest && !text_among(name, "tool_call PreToolUse")) {
        event->phase = PHASE_OTHER;
    }
    // The CLI runs commands where it starts the hook. An event with only the digest is the editor
    // extension's, whose terminal may be anywhere.
    if (call) {
        event->tool = reading_field(reading, call, "name");
        calls_add(reading, reading_unwrap(json_get(call, "input")), "__");
        return;
    }
    const Json *arguments = json_get(digest, "parameters");
    event->tool = reading_field(reading, digest, "toolName");
    reading_directory(reading, NULL, json_text(json_at(json_get(payload, "workspaceRoots"), 0)));
    if (text_is(event->tool, "use_mcp_tool"))
        calls_add_mcp(reading, reading_field(reading, arguments, "server_name"),
                      reading_field(reading, arguments, "tool_name"),
                      json_get(arguments, "arguments"));
    else
        calls_add(reading, arguments, "__");
}

// Replacing the command would let the run go on, but any version that ignored that would run it.
static Reply reply(const Event *event, Verdict verdict, const char *message, const char *safer) {
    (void)event, (void)verdict, (void)safer;
    Json *answer = json_new_object();
    json_add_bool(answer, "cancel", true);
    json_add_text(answer, "errorMessage", message);
    return reply_json(answer);
}

const Agent agent_cline = {
    .name = "cline",
    .title = "Cline CLI",
    .program = "cline",
    .tested_version = "3.0.76",
    .blocks_if_missing = true,
    .caveat = "A block ends the whole run, and the model is not told why.",
    .read = read_event,
    .reply = reply,
    .shell_event = "{\"hookName\":\"tool_call\",\"taskId\":%s,\"workspaceRoots\":[%s],"
                   "\"tool_call\":{\"name\":\"run_commands\",\"input\":{\"commands\":[%s]}}}",
    .hooks =
        {
            .format = HOOKS_SCRIPTS,
            .folder = ".cline",
            .folder_variable = "CLINE_DIR",
            .user_file = "hooks",
            .project_file = ".clinerules/hooks",
            .events = {{"PreToolUse", true}, {"PostToolUse"}},
            .guard_tail = " || echo '{\"cancel\":true,\"errorMessage\":\"" HOOK_DID_NOT_RUN "\"}'",
        },
};
