// The user's own config file.
#pragma once

#include "host/host.h"

// The file that is read: ours, or applygate's where only that exists. It may be missing.
const char *config_user_file(Host *host);

// Sets `mode` there and keeps every other byte; writes a commented file if there is none.
// Returns NULL, or a sentence that says why it failed.
const char *config_set_mode(Host *host, bool observe);
