// A rule's patterns and conditions, held against words that may be unknown.
#pragma once

#include "model/rule.h"

typedef enum { FIT_NO, FIT_MAYBE, FIT_YES } Fit;

// Against the leading words. `*taken` is how many the pattern covers.
Fit pattern_fit(const char *pattern, Strings words, size_t *taken);
// A quick test that needs no parse: false if argv lacks the words of the pattern, in order.
bool pattern_may_occur(const char *pattern, Strings argv);
// Of the rule's `with` and `without` together.
Fit conditions_fit(const Rule *rule, const Match *match);
