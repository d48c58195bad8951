// justfiles. Expressions are kept as positions in the text, and read again to be evaluated.
#pragma once

#include "runners/choices.h"

typedef struct {
    const char *name;
    const char *expression; // NULL without one
    bool exported;
    char repeats; // '+' or '*' for a parameter that takes the remaining arguments
} JustBinding;

typedef struct {
    const char *name;
    Strings arguments; // expressions
    bool after;        // follows `&&`
} JustDependency;

typedef struct {
    const char *name;
    const char *path;
    size_t line; // of the body's first line
    bool from_disk;
    const Map *attributes; // by name: the first argument, or ""
    VEC(JustBinding) parameters;
    VEC(JustDependency) dependencies;
    Strings body;
} JustRecipe;

typedef struct {
    Invocation *call; // in the directory where recipes run, with the exported variables
    const Invocation *started;
    Choices *choices;
    const char *path;
    unsigned depth;
    bool broken; // just would refuse it, or it has something that this reader does not know

    VEC(JustBinding) assignments;
    const Map *expressions; // of variables, by name
    const Map *values;
    const Map *arguments; // of the recipe that is running
    const Map *settings;
    const Map *recipes;
    const Map *aliases;
    const Map *modules; // their files, by name
    const Map *imported;
    const Map *finished;
    const JustRecipe *first;
} Justfile;

// expression.c. Each moves `*at` past what it reads. Without `live`, nothing is looked up or run.
const char *just_name(const char **at);
bool just_take(const char **at, const char *token);
const char *just_value(Justfile *file, const char **at, bool live);
const char *just_expression(Justfile *file, const char **at, bool live);
const char *just_variable(Justfile *file, const char *name);

// read.c
void just_read(Justfile *file, const char *path);
