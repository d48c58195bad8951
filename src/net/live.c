// Asks the user's own aws and terraform what only the network knows.
#include "base/process.h"
#include "net/net.h"

enum { STATE_LIMIT = 256 << 20 };

// This process's own variables, with the request's in their place; a null one is unset.
static Strings environment_for(const Job *job) {
    Env env = env_with(job->host->env, "CHECKPOINT_DISABLE", "1");
    const Json *variables = json_get(job->request, "variables");
    Strings changed = json_keys(variables);
    FOR_EACH (name, changed)
        env = env_with(env, *name, json_get_text(variables, *name));
    Strings pairs = {0};
    Strings names = env_names(env);
    FOR_EACH (name, names)
        PUSH(pairs, text_format("%s=%s", *name, env_get(env, *name)));
    return pairs;
}

static Json *run_engine(const Job *job, Strings argv, const char *directory) {
    const char *chosen = map_get(job->config->plan_gate.engines, argv.items[0]);
    argv.items[0] = chosen ? chosen : argv.items[0];
    ProcessResult result =
        process_run((Process){.argv = argv,
                              .directory = directory,
                              .environment = environment_for(job),
                              .timeout_ms = (int)(json_get_number(job->request, "seconds") * 1000),
                              .output_limit = STATE_LIMIT});
    const char *error = result.failure ? result.failure : text_shorten(result.errors.bytes, 300);
    Json *printed = result.status == 0 ? json_parse(result.output, &error) : NULL;
    if (!printed)
        net_fail("%s: %s", argv.items[0], error);
    return printed;
}

void live_identity(Job *job) {
    Strings argv = STRINGS("aws", "sts", "get-caller-identity", "--output", "json");
    const char *profile = json_get_text(job->request, "profile");
    if (profile)
        PUSH(argv, text_concat("--profile=", profile));
    json_add_text(job->answer, "account", json_get_text(run_engine(job, argv, "/"), "Account"));
}

void live_state(Job *job) {
    const char *engine = json_get_bool(job->request, "tofu") ? "tofu" : "terraform";
    const Json *state =
        run_engine(job, STRINGS(engine, "state", "pull"), json_get_text(job->request, "directory"));
    json_add_text(job->answer, "lineage", json_get_text(state, "lineage"));
    json_add_integer(job->answer, "serial", (long long)json_get_number(state, "serial"));
}
