#include "recipes.h"

#include "host/overlay.h"
#include "observer.h"
#include "tools/tools.h"

enum { FUZZ_STEPS = 200000 };

void fuzz_recipes(const char *command, const char *file, Slice text) {
    ArenaMark mark = arena_mark();
    char *environment[] = {"HOME=/fuzz", NULL};
    Host *host = host_open(environment);
    host->steps_left = FUZZ_STEPS;
    overlay_make_directory(host, "/fuzz");
    overlay_write(host, text_concat("/fuzz/", file), stream_exact(text));
    Invocation call = {text_split(command, " "), "/fuzz", host->env, .host = host,
                       .observer = deaf_observer()};
    (void)match_apply(&call, program_match(program_find(call.argv.items[0]), call.argv));
    arena_release(mark);
}
