// The parts of an event that several agents spell alike.
#include "agents/adapter.h"
#include "base/path.h"

void reading_fail(Reading *reading, const char *format, ...) {
    if (reading->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    reading->error = text_vformat(format, arguments);
    va_end(arguments);
}

const char *reading_text(Reading *reading, const Json *value, const char *what) {
    const char *text = json_text(value);
    if (value && !text)
        reading_fail(reading, "the event's `%s` is not a string", what);
    else if (text && strlen(text) != json_slice(value).length)
        reading_fail(reading, "the event's `%s` holds a NUL character", what);
    return text;
}

const char *reading_field(Reading *reading, const Json *object, const char *key) {
    return reading_text(reading, json_get(object, key), key);
}

void reading_directory(Reading *reading, const char *given, const char *fallback) {
    Event *event = reading->event;
    if (text_present(fallback) && fallback[0] == '/')
        event->cwd = fallback;
    event->cwd_uncertain = !text_present(given);
    if (text_present(given) && (given[0] == '/' || event->cwd))
        event->cwd = given[0] == '/' ? given : path_join(event->cwd, given);
}

static Phase phase_named(const char *name, bool names_tool) {
    if (!name || text_among(name, "PreToolUse BeforeTool preToolUse"))
        return PHASE_BEFORE;
    if (text_among(name, "PostToolUse AfterTool postToolUse"))
        return PHASE_SUCCEEDED;
    if (text_among(name, "PostToolUseFailure postToolUseFailure"))
        return PHASE_FAILED;
    // A tool call under a name that we do not know is judged rather than waved through.
    bool later = text_starts(name, "Permission") || text_starts(name, "after");
    return names_tool && !later ? PHASE_BEFORE : PHASE_OTHER;
}

const Json *reading_envelope(Reading *reading) {
    const Json *payload = reading->payload;
    Event *event = reading->event;
    event->session = json_get_text(payload, "session_id");
    event->call_id = json_get_text(payload, "tool_use_id");
    event->transcript = json_get_text(payload, "transcript_path");
    event->tool = reading_field(reading, payload, "tool_name");
    event->phase =
        phase_named(reading_field(reading, payload, "hook_event_name"), event->tool != NULL);
    reading_directory(reading, reading_field(reading, payload, "cwd"), NULL);
    return json_get(payload, "tool_input");
}

const Json *reading_unwrap(const Json *arguments) {
    const char *error;
    const Json *inner = json_text(arguments) ? json_parse(json_slice(arguments), &error) : NULL;
    return json_is_object(inner) || json_is_array(inner) ? inner : arguments;
}

bool reading_shows_failure(const char *report, const char *marker) {
    const char *status = NULL;
    while (report && (report = strstr(report, marker)))
        status = report += strlen(marker);
    return status && *status != '0';
}
