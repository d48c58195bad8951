// A file of recipes may branch on what is unknown, such as `$(shell uname)`. It is then read once
// for each way that its conditions can turn out.
#pragma once

#include "runners/launch.h"

typedef struct {
    const char *given; // 'y' or 'n' for each of the first conditions met
    char otherwise;
    Buffer made;
    const Map *answers;  // by condition, so that a repeated one keeps its answer
    const Map *outcomes; // of commands that an earlier reading ran
} Choices;

// Calls `read` for each way, and leaves the overlay as any one of them might.
void choices_explore(const Invocation *call, void (*read)(void *context, Choices *choices),
                     void *context);

// Whether two values are equal in this reading.
bool choices_equal(Choices *choices, const char *a, const char *b);

// invocation_run, unless an earlier reading ran the same command on the same files. `variables` is
// any text that differs wherever the command's environment does.
Outcome choices_run(Choices *choices, const Invocation *call, const char *variables);
// What a captured shell prints in this reading: `command -v tofu || echo terraform` has two.
const char *choices_output(Choices *choices, const Invocation *call);
