// On agents that cannot ask, a person can release one identical call.
#pragma once

#include "config/config.h"
#include "model/decision.h"
#include "model/event.h"

typedef struct {
    const char *id;          // to give to `holdshort approve`; NULL if no request could be stored
    const char *approved_by; // set where an approval was waiting; it is now used up
} Approval;

// For a decision that asks, with `approvals` on: uses up its approval, or stores a request for one.
Approval approval_claim(Host *host, const Config *config, const Event *event,
                        const Decision *decision);
