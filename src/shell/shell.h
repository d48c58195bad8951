// Traces bash without running it.
#pragma once

#include "model/invocation.h"

typedef struct {
    const char *text;   // a value: holes in it are unknown words
    const char *name;   // for origins such as "deploy.sh:7"; NULL for a line or a `-c` string
    const char *zero;   // $0 and BASH_SOURCE; NULL for the shell's name
    Strings arguments;  // $1 and on
    bool from_disk;     // it was on disk already, so what cannot be resolved is foreign code
    bool exit_on_error; // `sh -e`
} Script;

// Traces the script in a new shell that has the directory, variables, input and site of `shell`.
// Each command that it reaches goes to invocation_run as a child of `shell`, and each redirection
// to effect_report_file. The host's overlay is left as the script would leave it.
Outcome shell_trace(const Invocation *shell, const Script *script);
