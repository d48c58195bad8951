#include "terraform/rating/subject.h"

#include <stdlib.h>

#include "base/glob.h"

enum { RULE_ID, RULE_SEVERITY, RULE_TITLE, RULE_NEXT };

void rating_add(Rating *rating, const char *rule, const char *address, const char *evidence) {
    Table rules = rating->table("plan-rules");
    FOR_EACH (row, rules) {
        if (text_is(row->items[RULE_ID], rule)) {
            PUSH(rating->findings,
                 (Finding){rule, (Severity)name_index(severity_names, row->items[RULE_SEVERITY]),
                           address, evidence, row->items[RULE_NEXT]});
            return;
        }
    }
    abort(); // a rule that no table holds is a bug, and a crash fails closed
}

void subject_add(const Subject *subject, const char *rule, const char *evidence) {
    Findings findings = subject->rating->findings;
    for (size_t i = findings.count; i-- && findings.items[i].address == subject->change->address;)
        if (text_is(findings.items[i].evidence, evidence))
            return;
    rating_add(subject->rating, rule, subject->change->address, evidence);
}

static const HclAttribute *expression_in(const HclBlock *block, const char *path) {
    const char *name = text_prefix(path, strcspn(path, "."));
    const char *rest = text_after(path + strlen(name), ".");
    const HclAttribute *found = hcl_attribute(block, name);
    for (size_t i = 0; !found && i < block->blocks.count; i++) {
        const HclBlock *nested = block->blocks.items[i];
        if (text_is(nested->type, "dynamic") && text_is(strings_at(nested->labels, 0), name))
            found = hcl_attribute(nested, "for_each");
        else if (text_is(nested->type, name))
            found = rest ? expression_in(nested, rest) : nested->attributes.items;
    }
    return found;
}

const HclAttribute *subject_expression(const Subject *subject, const char *path) {
    return subject->block ? expression_in(subject->block, path) : NULL;
}

void subject_add_unknown(const Subject *subject, const char *path) {
    // Without the configuration, an update is the only sign that someone set it.
    if (subject->block ? subject_expression(subject, path) != NULL
                       : subject->change->action == PLAN_UPDATE)
        subject_add(subject, "plan.unknown-value", text_concat(path, " is not known until apply"));
}

DataList values_at(const Data *data, const char *paths) {
    DataList values = {0};
    Strings each = text_split(paths, " ");
    FOR_EACH (path, each) {
        DataList found = data_select(data, *path);
        FOR_EACH (item, found) {
            const Data *value = *item;
            if (text_present(value->text))
                PUSH(values, value);
            for (size_t i = 0; i < value->keys.count; i++) {
                const char *text = data_text(value->items.items[i]);
                PUSH(values,
                     data_of_text(text_format("%s=%s", value->keys.items[i], text ? text : "")));
            }
        }
    }
    return values;
}

const char *value_matching(const Data *value, const char *globs) {
    if (!data_is(value, DATA_TEXT))
        return NULL;
    const char *text = text_lower(value->text);
    Strings each = text_split(globs, "|");
    FOR_EACH (glob, each)
        if (glob_match(text_lower(text_trim(*glob)), text))
            return text_trim(*glob);
    return NULL;
}
