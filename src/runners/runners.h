// Programs that run programs are handlers, named from rules/. These are the ways in for the rest.
#pragma once

#include "config/config.h"

// A command named by a path (`./deploy.sh`, `bin/rails`): follows a script by its `#!` line. False
// where it is missing, compiled or an installed copy of a known tool, and so goes by its name.
bool run_program_file(const Invocation *call, Outcome *outcome);

// One of the config's `wrappers` or `aliases`. False if it is neither.
bool run_configured_wrapper(const Invocation *call, const Config *config, Outcome *outcome);

// For a program that no rule knows: judges a known tool's command line among its arguments.
void run_backstop(const Invocation *call);
