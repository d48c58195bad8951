// `hook install` and `hook remove`, and the parts of them that `init` and `doctor` share.
#pragma once

#include "agents/settings/hooks.h"
#include "cli/cli.h"

// `arguments` start at "install" or "remove".
int hook_settings_command(const Command *self, Strings arguments);

// Fails with the nearest name where there is no such agent.
const Agent *hook_settings_agent(const char *name);
// Whether its program is on PATH or its folder is in the home.
bool hook_settings_agent_present(const Host *host, const Agent *agent);
// The top of the repository around `directory`, or else the directory.
const char *hook_settings_project(Host *host, const char *directory);

// Installs, and prints what it did. False where the settings had to be left alone.
bool hook_settings_install(Host *host, HookSite site, const char *program);
bool hook_settings_remove(Host *host, HookSite site);
