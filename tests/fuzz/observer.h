#pragma once

#include "model/invocation.h"

// Follows nothing and judges nothing, so no command that an input reaches goes anywhere.
Observer *deaf_observer(void);
