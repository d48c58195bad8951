// The rows of `plan-watched`: attributes whose change removes a protection or grants access.
#include <math.h>
#include <stdlib.h>

#include "terraform/rating/subject.h"

enum { WATCH_TYPES, WATCH_PATH, WATCH_TEST, WATCH_RULE, WATCH_MEANING, WATCH_GRANTEES };

static bool any_unknown(DataList values) {
    FOR_EACH (value, values)
        if ((*value)->kind == DATA_UNKNOWN)
            return true;
    return false;
}

static const char *first_match(DataList values, const char *globs) {
    FOR_EACH (value, values)
        if (value_matching(*value, globs))
            return value_matching(*value, globs);
    return NULL;
}

static const Map *texts_of(DataList values) {
    const Map *set = NULL;
    FOR_EACH (value, values)
        set = map_put(set, (*value)->text, *value);
    return set;
}

static bool gains_grantee(const Subject *subject, Strings row) {
    const char *paths = strings_at(row, WATCH_GRANTEES);
    if (!paths)
        return false;
    const Map *known = texts_of(values_at(subject->before, paths));
    DataList grantees = values_at(subject->after, paths);
    FOR_EACH (grantee, grantees)
        if (!map_get(known, (*grantee)->text))
            return true;
    return false;
}

// The evidence shows the rule's own pattern, never the plan's value.
static const char *newly_matching(const Subject *subject, Strings row, const char *globs) {
    const Map *known = texts_of(values_at(subject->before, row.items[WATCH_PATH]));
    DataList after = values_at(subject->after, row.items[WATCH_PATH]);
    bool wider = gains_grantee(subject, row);
    FOR_EACH (value, after) {
        const char *glob = value_matching(*value, globs);
        if (glob && (wider || !map_get(known, (*value)->text)))
            return text_format("%s %s", strpbrk(glob, "*?[") ? "matches" : "becomes", glob);
    }
    return NULL;
}

// Of several, the longest.
static double amount(DataList values, bool zero_is_forever) {
    double longest = zero_is_forever && !values.count ? INFINITY : 0;
    FOR_EACH (value, values) {
        double number = strtod((*value)->text, NULL);
        longest = fmax(longest, zero_is_forever && number <= 0 ? INFINITY : number);
    }
    return longest;
}

static const char *shown_amount(double number) {
    return isinf(number) ? "unlimited" : text_format("%.15g", number);
}

static const char *lowered(DataList before, DataList after, bool zero_is_forever) {
    double was = amount(before, zero_is_forever);
    double will_be = amount(after, zero_is_forever);
    return will_be < was
               ? text_format("drops from %s to %s", shown_amount(was), shown_amount(will_be))
               : NULL;
}

// How the attribute changes for the worse, or NULL.
static const char *worsening(const Subject *subject, Strings row) {
    const char *path = row.items[WATCH_PATH];
    const char *test = row.items[WATCH_TEST];
    const char *globs = text_after(strchr(test, ' '), " ");
    DataList before = values_at(subject->before, path);
    DataList after = values_at(subject->after, path);
    bool also_when_new = text_starts(test, "is");
    if (!also_when_new && !subject->before)
        return NULL;
    const char *held = globs ? first_match(before, globs) : NULL;
    if (text_starts(test, "was ") && !held)
        return NULL;
    if (any_unknown(after)) {
        if (!text_starts(test, "is-surely ") && (text_starts(test, "was ") || !held))
            subject_add_unknown(subject, path);
        if (!also_when_new)
            return NULL;
    }
    if (text_starts(test, "drops"))
        return lowered(before, after, text_is(test, "drops-from-forever"));
    if (!text_starts(test, "was "))
        return newly_matching(subject, row, globs);
    return first_match(after, globs) ? NULL
           : text_is(held, "*")      ? "is removed"
                                     : text_concat("is no longer ", held);
}

void rate_watched(const Subject *subject, Strings row) {
    const char *test = row.items[WATCH_TEST];
    PlanAction action = subject->change->action;
    const char *evidence = NULL;
    if (text_is(test, "deleted")) {
        evidence = action == PLAN_DELETE ? "it is deleted" : NULL;
    } else if (text_starts(test, "destroyed ")) {
        const char *kind = first_match(values_at(subject->before, row.items[WATCH_PATH]),
                                       text_after(test, "destroyed "));
        if (kind && (action == PLAN_DELETE || action == PLAN_REPLACE))
            evidence = text_format("this %s is destroyed", kind);
    } else if (text_is(test, "runs")) {
        evidence = subject->after ? "it runs during apply" : NULL;
    } else if (subject->after) {
        const char *how = worsening(subject, row);
        evidence = how ? text_format("%s %s", row.items[WATCH_PATH], how) : NULL;
    }
    if (evidence)
        subject_add(subject, row.items[WATCH_RULE],
                    text_format("%s, so %s", evidence, row.items[WATCH_MEANING]));
}
