// The way to holdshort-net, the separate program that holds all network code. It takes an
// operation's name as its argument and a JSON request as its input, and answers in JSON.
#pragma once

#include "base/json.h"
#include "host/host.h"

// NULL with `*error` set where it failed.
Json *network_call(Host *host, const char *operation, const Json *request, double seconds,
                   const char **error);

// Starts an operation that takes no request, and neither waits for it nor shares a stream with it.
void network_start(Host *host, const char *operation);
