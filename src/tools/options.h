// Splits a command line into options and operands, for the matcher.
#pragma once

#include "model/rule.h"

// An option that the grammar lacks may or may not take the next word. Each of the first few such
// doubts has a bit in `guesses`, set if it does; the later ones share the last bit.
enum { DOUBT_BITS = 4 };

typedef struct {
    const Program *program;
    Options more;     // a rule's own, which win over the program's
    size_t last_free; // options end at the operand with this index; SIZE_MAX for never
    unsigned guesses;
} Grammar;

// Fills in all but the rule and `rest`. Raises `*doubts` to the number of bits that mattered.
Match options_parse(Grammar grammar, Strings argv, unsigned *doubts);

// Whether `given` is the option with this one spelling, by any of its own.
bool option_is(const Match *match, const GivenOption *given, Slice spelling);
// The last time that it is given, unless that switches it off; or NULL.
const GivenOption *option_in_force(const Match *match, Slice spelling);

// Takes the text up to the next `separator` off `rest`. False at the end.
bool next_piece(Slice *rest, char separator, Slice *piece);
