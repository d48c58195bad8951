// The `{{...}}` templates of Task (Go's) and mise (Tera's), as far as commands commonly use them.
#pragma once

#include "runners/choices.h"

typedef struct {
    Host *host;
    Choices *choices;
    const Map *variables; // by name, without Go's leading dot
    Env env;
} Template;

// Whatever is not understood becomes a hole.
const char *template_render(const Template *template, const char *text);
