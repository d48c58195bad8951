#include "recipes.h"

#include "host/overlay.h"
#include "tools/tools.h"

enum { FUZZ_STEPS = 200000 };

static Outcome ignore_run(Observer *self, const Invocation *call) {
    (void)self;
    (void)call;
    return (Outcome){0};
}

static void ignore_effect(Observer *self, const Effect *effect) {
    (void)self;
    (void)effect;
}

static void ignore_file(Observer *self, const Invocation *call, const FileAccess *access) {
    (void)self;
    (void)call;
    (void)access;
}

void fuzz_recipes(const char *command, const char *file, Slice text) {
    ArenaMark mark = arena_mark();
    char *environment[] = {"HOME=/fuzz", NULL};
    Observer observer = {ignore_run, ignore_effect, ignore_file};
    Host *host = host_open(environment);
    host->steps_left = FUZZ_STEPS;
    overlay_make_directory(host, "/fuzz");
    overlay_write(host, text_concat("/fuzz/", file), stream_exact(text));
    Invocation call = {text_split(command, " "), "/fuzz", host->env, .host = host,
                       .observer = &observer};
    (void)match_apply(&call, program_match(program_find(call.argv.items[0]), call.argv));
    arena_release(mark);
}
