// The signals in Terraform's configuration, which a saved plan also carries.
#pragma once

#include "terraform/backend.h"

void terraform_backend_signals(const TerraformRun *run, Backend backend, Signals *signals);
// Returns the REACH_ bits of the clouds whose ambient identity the providers would use.
unsigned terraform_provider_signals(const Invocation *call, Module *root, Signals *signals);
