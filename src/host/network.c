#include "host/network.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include "base/path.h"
#include "base/process.h"

#define PROGRAM "holdshort-net"

// Beside this program and never from PATH, which a repository can add to.
static const char *program_path(Host *host) {
    const char *own = host_own_binary(host);
    return path_join(path_parent(own ? own : "/usr/bin/holdshort"), PROGRAM);
}

Json *network_call(Host *host, const char *operation, const Json *request, double seconds,
                   const char **error) {
    const char *program = program_path(host);
    ProcessResult result = process_run((Process){.argv = STRINGS(program, operation),
                                                 .input = slice_of(json_compact(request)),
                                                 .timeout_ms = (int)(seconds * 1000)});
    Json *answer = result.failure ? NULL : json_parse(result.output, error);
    if (answer)
        *error = json_get_text(answer, "error");
    else
        *error = text_format("%s failed: %s", program,
                             result.failure ? result.failure : text_trim(result.errors.bytes));
    return *error ? NULL : answer;
}

void network_start(Host *host, const char *operation) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    posix_spawn_file_actions_addchdir_np(&actions, "/");
    // In a session of its own, an agent that ends the hook's process group does not end it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    const char *argv[] = {program_path(host), operation, NULL};
    pid_t child;
    (void)posix_spawn(&child, argv[0], &actions, &attributes, (char *const *)argv,
                      host->env.inherited);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
}
