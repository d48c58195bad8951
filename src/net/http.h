#pragma once

#include "base/json.h"

// Posts JSON, with `bearer` as its token if there is one. Redirects are not followed. Returns why
// it failed, or NULL; `*response`, if asked for, is then the body.
const char *http_post(const char *url, const Json *body, const char *bearer, double seconds,
                      Slice *response);
