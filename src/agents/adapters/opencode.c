// OpenCode has no command hooks, so both sides of this exchange are ours: see embedded/opencode.js.
#include "agents/adapter.h"

static void read_event(Reading *reading) {
    const Json *payload = reading->payload;
    const Json *input = json_get(payload, "input");
    const char *name = reading_field(reading, payload, "event");
    Event *event = reading->event;
    event->session = json_get_text(input, "sessionID");
    event->call_id = json_get_text(input, "callID");
    event->tool = reading_field(reading, input, "tool");
    reading_directory(reading, reading_field(reading, payload, "directory"), NULL);
    bool after = text_is(name, "tool.execute.after");
    const Json *outcome = json_get(json_get(payload, "output"), "metadata");
    if (after)
        event->phase = json_get_number(outcome, "exit") != 0 ? PHASE_FAILED : PHASE_SUCCEEDED;

    calls_add(reading, json_get(after ? input : payload, "args"), "_");
}

static Reply reply(const Event *event, Verdict verdict, const char *message, const char *safer) {
    (void)event, (void)verdict, (void)safer;
    return reply_decision("deny", message);
}

const Agent agent_opencode = {
    .name = "opencode",
    .title = "OpenCode",
    .program = "opencode",
    .tested_version = "1.19.5",
    .blocks_if_missing = true,
    .blocks_on_timeout = true,
    .caveat = "`--pure` starts it without plugins, even managed ones.",
    .read = read_event,
    .directory_key = "workdir",
    .reply = reply,
    .shell_event =
        "{\"event\":\"tool.execute.before\",\"input\":{\"tool\":\"bash\",\"sessionID\":%s},"
        "\"directory\":%s,\"args\":{\"command\":%s}}",
    .hooks =
        {
            .format = HOOKS_PLUGIN,
            .folder = ".config/opencode",
            .user_file = "plugins/holdshort.js",
            .project_file = ".opencode/plugins/holdshort.js",
            .managed_file = SYSTEM_FOLDER("opencode", "opencode") "/holdshort.js",
            .managed_gap = "`opencode --pure` starts without the managed plugin.",
        },
};
