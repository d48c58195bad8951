// The opt-in checks that ask the network, through holdshort-net.
#include "base/glob.h"
#include "base/path.h"
#include "host/files.h"
#include "host/network.h"
#include "policy/judge.h"
#include "terraform/run.h"

// Together they stay inside the 25 s that a decision has.
enum { WAIT_SECONDS = 5, MOST_CALLS = 2, STATE_LIMIT = 64 << 20 };

// Only these come from the judged line. Any other could make the tool run the repository's code
// (AWS_CONFIG_FILE) or send credentials elsewhere (AWS_ENDPOINT_URL).
#define IDENTITY_VARIABLES                                                                         \
    "AWS_PROFILE AWS_DEFAULT_PROFILE AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN"

static Json *new_request(const Invocation *call) {
    Json *request = json_new_object();
    json_add_number(request, "seconds", WAIT_SECONDS);
    Json *variables = json_add_object(request, "variables");
    Strings names = text_split(IDENTITY_VARIABLES, " ");
    FOR_EACH (name, names)
        json_add_text(variables, *name, env_get(call->env, *name));
    return request;
}

// Each question is asked once in a decision. NULL where there is no answer.
static const Json *ask(Host *host, const char *operation, const Json *request) {
    const char *key = text_format("live:%s:%s", operation, json_compact(request));
    const Json *const *known = host_recall(host, key);
    if (!known) {
        const char *error;
        const Json *answer = host->network_calls++ < MOST_CALLS
                                 ? network_call(host, operation, request, WAIT_SECONDS + 1, &error)
                                 : NULL;
        host_remember(host, key, known = CLONE(&answer));
    }
    return *known;
}

bool judge_live_identity(const Effect *effect, Signals *signals) {
    if (effect->kind == EFFECT_READ || !(effect->reach & (REACH_AWS | REACH_TERRAFORM)) ||
        effect->call->site)
        return false;
    Json *request = new_request(effect->call);
    const Signal *named = signals_find(effect->signals, SIGNAL_AWS_PROFILE);
    if (named)
        json_add_text(request, "profile", named->value);
    const char *account = json_get_text(ask(effect->call->host, "identity", request), "account");
    if (!account)
        return false;
    const Signal *profile = signals_find(*signals, SIGNAL_AWS_PROFILE);
    signals->capacity = 0; // the offline action keeps its own
    PUSH(*signals, (Signal){.kind = SIGNAL_AWS_ACCOUNT,
                            .value = account,
                            .source = "as AWS says",
                            .owner = profile ? profile->value : NULL});
    return true;
}

static const char *state_difference(const Json *local, const Json *remote) {
    const char *lineage = json_get_text(remote, "lineage");
    double serial = json_get_number(local, "serial");
    double remote_serial = json_get_number(remote, "serial");
    if (!text_is(json_get_text(local, "lineage"), lineage))
        return "is from another lineage than the remote state";
    return serial == remote_serial ? NULL
                                   : text_format("is at serial %.0f, and the remote state at %.0f",
                                                 serial, remote_serial);
}

static const Json *remote_state(const Effect *effect) {
    const TerraformRun *run = effect->terraform;
    Json *request = new_request(effect->call);
    json_add_text(request, "directory", run->directory);
    json_add_bool(request, "tofu", run->tofu);
    Json *variables = json_get(request, "variables");
    json_add_text(variables, "TF_WORKSPACE", terraform_workspace(run).value);
    json_add_text(variables, "TF_DATA_DIR", run->data_directory);
    const Json *state = ask(run->host, "state", request);
    return json_get_text(state, "lineage") ? state : NULL;
}

bool judge_live_state(Effect *effect, Signals signals) {
    const TerraformRun *run = effect->terraform;
    if (!run || !effect->preflight || effect->call->site || !signals_find(signals, SIGNAL_BACKEND))
        return false;
    size_t before = effect->findings.count;
    effect->findings.capacity = 0;
    Strings names = files_list(run->host, run->directory);
    FOR_EACH (name, names) {
        if (!glob_match("*.tfstate*", *name))
            continue;
        const char *error;
        FileText file = files_read(run->host, path_join(run->directory, *name), STATE_LIMIT);
        const Json *local = file.status == READ_OK ? json_parse(file.content.data, &error) : NULL;
        const Json *remote = json_get_text(local, "lineage") ? remote_state(effect) : NULL;
        const char *difference = remote ? state_difference(local, remote) : NULL;
        if (difference)
            PUSH(
                effect->findings,
                (Finding){"state-lineage", SEVERITY_HIGH, *name, difference,
                          "Ask a person which state is the true one, before anything is applied."});
    }
    return effect->findings.count > before;
}
