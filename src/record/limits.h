// Limits on spending and pace, which are off until the config sets one.
#pragma once

#include "config/config.h"
#include "model/event.h"

// Counts the event, of any phase, and returns an effect whose `at_least` is the verdict and whose
// `reason` and `next` are whole sentences; or NULL while every limit holds.
const Effect *limits_check(Host *host, const Config *config, const Event *event);
