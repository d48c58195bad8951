// Shared by the files of hcl/.
#pragma once

#include "terraform/hcl/hcl.h"

typedef struct {
    const char *at;
    const char *end;
    unsigned depth;
    const char *error; // the first one sticks, and moves `at` to the end
    const char *error_at;
} Cursor;

static inline Cursor cursor_over(Slice text) {
    return (Cursor){.at = text.bytes, .end = text.bytes + text.length};
}
static inline char cursor_peek(const Cursor *cursor) {
    return (char)(cursor->at < cursor->end ? *cursor->at : '\0');
}
bool cursor_sees(const Cursor *cursor, const char *text);
bool cursor_take(Cursor *cursor, const char *text);
void cursor_fail(Cursor *cursor, const char *error);
// Blanks and comments.
void cursor_skip_space(Cursor *cursor, bool newlines);
// NULL where none starts here.
const char *cursor_identifier(Cursor *cursor);
// Up to a comma, an unmatched closing bracket or, unless `multiline`, the end of the line.
Slice cursor_expression(Cursor *cursor, bool multiline);
// From the opening quote, or from `<<`. Each returns the template between the delimiters.
Slice cursor_quoted(Cursor *cursor);
Slice cursor_heredoc(Cursor *cursor);
// After `${` or `%{`: what is inside, leaving the cursor past the closing brace.
Slice cursor_interpolation(Cursor *cursor);
// After a backslash.
void cursor_escape(Cursor *cursor, Buffer *out);

const HclBlock *hcl_parse_json(const char *file, Slice text);
// The functions that Terraform and Terragrunt share. False for any other.
bool hcl_builtin(HclScope *scope, const char *function, DataList arguments, const Data **value);
