// Which environment an effect reaches.
#pragma once

#include "config/config.h"
#include "model/decision.h"

// The physical directory where the effect acts. It has holes if it is unknown or not ours.
const char *place_directory(const Effect *effect);

// The signals that the effect names, and those that its tool would find for itself.
Signals place_signals(const Effect *effect);

Placement place(const Effect *effect, Signals signals, const Config *config);
