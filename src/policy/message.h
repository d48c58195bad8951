// The words of a stop.
#pragma once

#include "model/decision.h"

#define COULD_NOT_CHECK "holdshort could not check this call"

// What would happen, where, how it was reached, and what to do instead.
const char *message_for(const Decision *decision);

// "production (protected): directory envs/prod"
const char *message_placement(const Placement *placement);
