// Asks a model about one call. The request is the call, redacted already.
#include "base/process.h"
#include "embedded/judge_prompt.txt.h"
#include "net/http.h"
#include "net/net.h"

static void add_message(Json *messages, const char *role, const char *content) {
    Json *message = json_add_object(messages, NULL);
    json_add_text(message, "role", role);
    json_add_text(message, "content", content);
}

static const char *ask_endpoint(const Job *job) {
    const __typeof__(job->config->judge) *judge = &job->config->judge;
    if (!judge->base_url || !judge->model)
        net_fail("judge.base_url and judge.model must be set");
    const char *key =
        judge->api_key_env ? env_get_present(job->host->env, judge->api_key_env) : NULL;
    if (judge->api_key_env && !key)
        net_fail("%s is not set", judge->api_key_env);
    Json *body = json_new_object();
    json_add_text(body, "model", judge->model);
    if (judge->reasoning_effort)
        json_add_text(body, "reasoning_effort", judge->reasoning_effort);
    Json *messages = json_add_array(body, "messages");
    add_message(messages, "system", embedded_judge_prompt_txt);
    add_message(messages, "user", json_compact(job->request));
    const char *url =
        text_concat(judge->base_url,
                    text_ends(judge->base_url, "/") ? "chat/completions" : "/chat/completions");
    Slice response;
    const char *error = http_post(url, body, key, judge->timeout, &response);
    const Json *reply = error ? NULL : json_parse(response, &error);
    if (!reply)
        net_fail("%s", error);
    return json_get_text(json_get(json_at(json_get(reply, "choices"), 0), "message"), "content");
}

static const char *ask_command(const Job *job) {
    const __typeof__(job->config->judge) *judge = &job->config->judge;
    if (!judge->command.count)
        net_fail("judge.command must be set");
    Json *input = json_new_object();
    json_add_text(input, "instructions", embedded_judge_prompt_txt);
    json_add(input, "call", (Json *)job->request);
    // From the home, so that a relative name cannot be the repository's own program.
    ProcessResult result = process_run((Process){.argv = judge->command,
                                                 .directory = job->host->home,
                                                 .input = slice_of(json_compact(input)),
                                                 .timeout_ms = (int)(judge->timeout * 1000)});
    if (result.status != 0)
        net_fail("its command failed: %s",
                 result.failure ? result.failure : text_format("exit status %d", result.status));
    return result.output.bytes;
}

void ask_judge(Job *job) {
    const char *text =
        text_is(job->config->judge.backend, "command") ? ask_command(job) : ask_endpoint(job);
    // Models often put the object in a code fence.
    const char *start = text ? strchr(text, '{') : NULL;
    const char *end = start ? strrchr(start, '}') : NULL;
    const char *error;
    const Json *opinion =
        end ? json_parse((Slice){start, (size_t)(end - start) + 1}, &error) : NULL;
    int verdict = name_index(verdict_names, json_get_text(opinion, "verdict"));
    if (verdict < 0)
        net_fail("its answer holds no verdict");
    json_add_text(job->answer, "verdict", verdict_names.items[verdict]);
    json_add_text(job->answer, "reason", json_get_text(opinion, "reason"));
}
