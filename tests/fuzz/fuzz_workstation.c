// The first line is a command, with spaces between its words, and the rest is its standard input.
// It is judged on another machine, so nothing here depends on this one's files or starts git.
#include <stdint.h>

#include "host/host.h"
#include "observer.h"
#include "tools/secrets.h"
#include "tools/tools.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static char *const environment[] = {"HOME=/nonexistent", NULL};
    ArenaMark mark = arena_mark();
    Slice rest = {(const char *)data, size};
    Slice line = {"", 0};
    (void)slice_next_line(&rest, &line);
    Invocation call = {.argv = text_split(slice_text(line), " "),
                       .cwd = "/srv",
                       .input = stream_exact(rest),
                       .site = &(Site){.kind = SITE_REMOTE, .name = "box"},
                       .host = host_open(environment),
                       .observer = deaf_observer()};
    secrets_note(call.host, call.input.data, "input");
    const Program *program = call.argv.count ? program_find(call.argv.items[0]) : NULL;
    if (program &&
        text_among(call.argv.items[0], "git find fd sed grep rg jq vim patch apply_patch "
                                       "curl wget http tar zip rsync cp mv ln dd claude"))
        (void)match_apply(&call, program_match(program, call.argv));
    arena_release(mark);
    return 0;
}
