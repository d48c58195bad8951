// `gh api` and `glab api`: a request to the hosting service.
#include "host/files.h"
#include "tools/graphql.h"
#include "tools/tools.h"

// `-F name=@FILE` sends the file, and `--input FILE` is the whole body.
static Strings request_parts(const Invocation *call, const Match *match) {
    Strings parts = match_values(match, "--raw-field");
    Strings fields = match_values(match, "--field");
    FOR_EACH (field, fields) {
        const char *file = text_after(strchr(*field, '='), "=@");
        if (!file) {
            PUSH(parts, *field);
            continue;
        }
        match_report_file(call, ACCESS_SEND, file);
        Stream content = text_is(file, "-") ? call->input : files_read_for(call, file).content;
        PUSH(parts,
             text_concat(text_prefix(*field, (size_t)(file - *field) - 1), stream_value(content)));
    }
    const char *body = match_value(match, "--input");
    if (body)
        PUSH(parts,
             stream_value(text_is(body, "-") ? call->input : files_read_for(call, body).content));
    return parts;
}

HANDLER(forge_api) {
    const char *method = match_value(match, "--method");
    const char *endpoint = match->rest.count ? match->rest.items[0] : "";
    bool deletes = method && value_could_be(text_lower(method), "delete");
    bool forces = false;
    Strings parts = request_parts(call, match);
    FOR_EACH (part, parts) {
        bool is_query = text_starts(*part, "query=") || text_starts(text_trim(*part), "{");
        deletes =
            deletes || (is_query && text_ends(endpoint, "graphql") && graphql_deletion(*part));
        forces = forces || (text_is(*part, "force=true") && strstr(endpoint, "git/refs"));
    }
    if (deletes || forces)
        match_report(call, match, deletes ? "gh.api-delete" : "gh.api-force");
    return match_apply_data(call, match);
}
