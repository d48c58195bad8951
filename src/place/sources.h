// Each finds one kind of identity as its tool would: flags (already in `signals`), then variables,
// then the tool's own files. It adds nothing where there is no identity at all.
#pragma once

#include "model/effect.h"

void aws_signals(const Invocation *call, Signals *signals);
void kubernetes_signals(const Invocation *call, Signals *signals);
void gcp_signals(const Invocation *call, Signals *signals);
void azure_signals(const Invocation *call, Signals *signals);

// Workspace, backend and provider blocks. Returns the REACH_ bits of the clouds whose ambient
// identity the configuration would use; those are looked up next.
unsigned terraform_signals(const Effect *effect, const char *directory, Signals *signals);
