// What the parser's files share. There is no token stream: what a byte means depends on the rule
// that reads it. After an error the input is empty, so every rule returns without further checks.
#pragma once

#include "shell/syntax/syntax.h"

// scan.c
void fail(Parser *p, const char *expected);
bool nest(Parser *p);
static inline void unnest(Parser *p) { p->nesting--; }
unsigned current_line(Parser *p);
// Past any backslash-newline pairs, which vanish even inside an operator or a name.
static inline const char *joined(const char *at) {
    while (at[0] == '\\' && at[1] == '\n')
        at += 2;
    return at;
}
static inline bool ends_word(char byte) { return !byte || strchr(" \t\n;&|()<>", byte); }
// What follows `text` at `at`, or NULL.
const char *after(const char *at, const char *text);
void skip_blanks(Parser *p);
void skip_newlines(Parser *p);
// These three skip blanks first.
bool take(Parser *p, const char *symbol);
bool at_keyword(Parser *p, const char *keyword);
bool take_keyword(Parser *p, const char *keyword);
void expect(Parser *p, const char *symbol);
void expect_keyword(Parser *p, const char *keyword);
// The bracket that closes one opened just before `at`, or NULL.
const char *find_closing(const char *at, char open, char close);
// Whether the `((` just before `at` is arithmetic rather than two subshells.
bool closes_as_arithmetic(const char *at);

// redirects.c
bool take_newline(Parser *p);
void read_documents(Parser *p);
Redirect *parse_redirect(Parser *p);

// words.c
typedef enum {
    IN_WORD,
    IN_REGEX,
    IN_DOUBLE_QUOTES,
    IN_DOCUMENT,
    IN_OPERAND,        // of ${name:-operand}
    IN_QUOTED_OPERAND, // the same within double quotes
    IN_ARITHMETIC,
    IN_SUBSCRIPT,
} Context;

bool at_word(Parser *p);
// Up to the first of `stops` that is neither quoted nor nested, or the context's own end.
Word *parse_word_in(Parser *p, Context context, const char *stops);
Word *parse_word(Parser *p);
// NULL, with nothing taken, where the next word is not one.
Word *parse_assignment(Parser *p);

// expansions.c. Each fills `part`; parse_dollar returns false for a `$` that is only text.
bool parse_dollar(Parser *p, Part *part);
void parse_backquoted(Parser *p, Part *part, bool in_double_quotes);
void parse_substitution(Parser *p, Part *part, PartKind kind);

// commands.c and compound.c
Node *new_node(Parser *p, NodeKind kind);
Node *wrap_node(Parser *p, NodeKind kind, Node *body);
// A group, which may be empty.
Node *parse_list(Parser *p);
Node *parse_command(Parser *p);
// NULL, with nothing taken, where none starts.
Node *parse_compound(Parser *p);
Node *parse_condition(Parser *p);
