// A value is a C string that may hold holes, each standing for text that is unknown and naming why.
// A hole is made of control characters that mean nothing to any grammar, so it survives being
// concatenated, piped, written to a file, split at `=` or `/` and parsed again as shell or SQL:
// `--profile=$X` still has a known option name, and `/tmp/$X` a known directory.
// A value that is one of a small set never gets this far: the tracer follows each possibility.
#pragma once

#include "base/text.h"

// Starts a hole. The bytes 0x10 to 0x1F that follow spell its reason.
#define VALUE_HOLE '\x01'

// A value that is one hole. The reason is how a message shows it: "$REGION", "$(curl ...)".
const char *value_unknown(const char *reason);
// A hole that stands for credentials from `source`: all of them, or some.
const char *value_secret(const char *source, bool whole);
// The first such hole in the text, or NULL.
const char *value_find_secret(Slice text);

static inline bool value_known(const char *value) { return value && !strchr(value, VALUE_HOLE); }
bool values_known(Strings values);

// The text before the first hole.
const char *value_known_prefix(const char *value);
// Given a pointer to a hole, the text after it.
const char *value_skip_hole(const char *hole);
// Whether some filling of the holes makes the value equal to `text`.
bool value_could_be(const char *value, const char *text);
// With each hole replaced by its reason. Anything shown or stored goes through this.
const char *value_show(const char *value);
// A command line for people: words shown and quoted, and the whole cut to `limit` bytes.
const char *values_show(Strings words, size_t limit);

typedef enum {
    STREAM_NONE,    // nothing is connected: the agent's own standard input
    STREAM_EXACT,   // these very bytes, which may be binary
    STREAM_PARTIAL, // text with holes; just one hole where nothing is known
} StreamKind;

// What flows through a pipe, or what a file holds. `data` ends in a NUL unless the kind is NONE.
typedef struct {
    StreamKind kind;
    Slice data;
    // The file that it is a plain copy of, as a physical path, or NULL.
    const char *file;
} Stream;

Stream stream_exact(Slice bytes);
Stream stream_of(const char *value);
Stream stream_unknown(const char *reason);
Stream stream_concat(Stream first, Stream second);
bool stream_equal(Stream a, Stream b);
// As a value. NULs are dropped, as a shell drops them. NONE gives "".
const char *stream_value(Stream stream);
