// Reads the input as each agent's event, and answers it.
#include <stdint.h>
#include <stdlib.h>

#include "agents/agents.h"
#include "base/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool step_is_whole(const Step *step) {
    if (step->kind == STEP_SHELL)
        return step->text != NULL;
    return step->kind == STEP_ARGV ? step->argv.count > 0 : step->path != NULL;
}

static void try_agent(const Agent *agent, Slice input) {
    char *environment[] = {"HOME=/nonexistent", NULL};
    const char *error = NULL;
    const Event *event = agent_read_event(agent, host_open(environment), "/", input, &error);
    if (event ? event->cwd[0] != '/' || !event->tool || !event->summary : !error)
        abort();
    for (size_t i = 0; event && i < event->steps.count; i++)
        if (!step_is_whole(&event->steps.items[i]))
            abort();
    // Whatever the message holds, a stop must reach the agent as one.
    Reply reply = agent_reply(agent, event, VERDICT_ASK, event ? event->summary : error, "true");
    if (reply.exit_status != 2 && !json_parse_strict(slice_of(reply.output), &error))
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ArenaMark mark = arena_mark();
    Strings names = agent_names();
    FOR_EACH (name, names)
        try_agent(agent_find(*name), (Slice){(const char *)data, size});
    arena_release(mark);
    return 0;
}
