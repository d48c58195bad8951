// Where the state is kept.
#pragma once

#include "terraform/module.h"

typedef struct {
    const char *type;     // "s3"; NULL where there is none
    const Data *settings; // read with settings_get
    const char *source;   // "main.tf:2"
} Backend;

// What the configuration and the run's -backend-config say.
Backend backend_declared(Module *root);
// What `init` recorded. Its type is a hole where that cannot be read.
Backend backend_initialised(const TerraformRun *run);
// After an `init` of this line that may be refused: the backend that would then stay.
Backend backend_before_init(const TerraformRun *run);
// Does what `init` would, for the rest of the line. Unless `forced`, it cannot change a backend.
void backend_initialise(const TerraformRun *run, bool forced);

// A partial backend, with what it leaves open taken from another of its type.
Backend backend_completed(Backend partial, Backend other);
static inline bool backend_is_remote(Backend backend) {
    return backend.type && !text_is(backend.type, "local");
}
// A remote backend as "s3://bucket/key", without credentials. What is not set is a hole.
Signal backend_signal(Backend backend);
// Whether both are known to keep the state in different places.
bool backends_differ(Backend a, Backend b);
// For messages.
const char *backend_show(Backend backend);
