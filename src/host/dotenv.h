// .env files, in the form that the dotenv libraries and Docker Compose share.
#pragma once

#include "host/files.h"

// `env` with the assignments of `text`. A variable that is set already stays, unless `override`.
Env dotenv_parse(Env env, const char *text, bool override);

// The same for a file as `call` would find it. A missing one changes nothing. Where its content is
// not known, the variables that choose an account or a database become unknown.
Env dotenv_load(const Invocation *call, const char *word, Env env, bool override);

// Replaces $NAME, ${NAME}, ${NAME:-default} and $$. A variable that is not set is unknown.
const char *dotenv_expand(Env env, const char *text);
