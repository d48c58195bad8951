#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
extern char **environ;
#endif

enum { STREAMS = 3, READ_SIZE = 16 << 10, DEFAULT_OUTPUT_LIMIT = 64 << 20 };

static long long now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (long long)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static char *const *terminated(Strings list) {
    Strings copy = strings_from(list, 0);
    PUSH(copy, NULL);
    return (char *const *)copy.items;
}

// Leaves our ends of the child's three standard streams in `ours`.
static int spawn(const Process *process, struct pollfd ours[STREAMS], pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int theirs[STREAMS] = {-1, -1, -1};
    int error = 0;
    for (int stream = 0; stream < STREAMS && !error; stream++) {
        int ends[2];
        if (pipe(ends) != 0) {
            error = errno;
            break;
        }
        (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        ours[stream] =
            (struct pollfd){.fd = ends[stream == 0], .events = stream ? POLLIN : POLLOUT};
        theirs[stream] = ends[stream != 0];
        (void)fcntl(ours[stream].fd, F_SETFL, O_NONBLOCK);
        posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
    }
    if (process->directory)
        posix_spawn_file_actions_addchdir_np(&actions, process->directory);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    if (!error)
        error = posix_spawnp(
            child, process->argv.items[0], &actions, &attributes, terminated(process->argv),
            process->environment.count ? terminated(process->environment) : environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (int stream = 0; stream < STREAMS; stream++)
        if (theirs[stream] >= 0)
            close(theirs[stream]);
    return error;
}

static void hang_up(struct pollfd *stream) {
    if (stream->fd >= 0)
        close(stream->fd);
    stream->fd = -1;
}

static void feed(struct pollfd *stream, Slice *input) {
    ssize_t count = input->length ? write(stream->fd, input->bytes, input->length) : 0;
    if (count > 0)
        *input = (Slice){input->bytes + count, input->length - (size_t)count};
    if (!input->length || (count < 0 && errno != EAGAIN && errno != EINTR))
        hang_up(stream);
}

static void drain(struct pollfd *stream, Buffer *into) {
    ssize_t count = read(stream->fd, buffer_reserve(into, READ_SIZE), READ_SIZE);
    if (count > 0)
        into->length += (size_t)count;
    else if (count == 0 || (errno != EAGAIN && errno != EINTR))
        hang_up(stream);
}

// Returns why the child must be killed, or NULL once it has ended.
static const char *attend(const Process *process, pid_t child, struct pollfd streams[STREAMS],
                          Buffer captured[STREAMS], int *status) {
    long long deadline = now_ms() + process->timeout_ms;
    size_t limit = process->output_limit ? process->output_limit : DEFAULT_OUTPUT_LIMIT;
    Slice input = process->input;
    for (;;) {
        bool silent = streams[1].fd < 0 && streams[2].fd < 0;
        if (silent && waitpid(child, status, WNOHANG) != 0)
            return NULL;
        long long left = deadline - now_ms();
        if (left <= 0)
            return text_format("no answer in %g s", process->timeout_ms / 1000.0);
        if (poll(streams, STREAMS, silent ? 1 : (int)left) <= 0)
            continue;
        if (streams[0].revents)
            feed(&streams[0], &input);
        for (int stream = 1; stream < STREAMS; stream++) {
            if (streams[stream].revents)
                drain(&streams[stream], &captured[stream]);
            if (captured[stream].length > limit)
                return "it printed too much";
        }
    }
}

ProcessResult process_run(Process process) {
    struct pollfd streams[STREAMS] = {{.fd = -1}, {.fd = -1}, {.fd = -1}};
    Buffer captured[STREAMS] = {{0}};
    ProcessResult result = {.status = -1};
    void (*on_broken_pipe)(int) = signal(SIGPIPE, SIG_IGN);
    pid_t child = 0;
    int error = spawn(&process, streams, &child);
    int status = -1;
    result.failure = error ? strerror(error) : attend(&process, child, streams, captured, &status);
    if (!error && result.failure) {
        kill(-child, SIGKILL);
        waitpid(child, &status, 0);
    } else if (!error) {
        result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    for (int stream = 0; stream < STREAMS; stream++)
        hang_up(&streams[stream]);
    (void)signal(SIGPIPE, on_broken_pipe);
    result.output = buffer_slice(&captured[1]);
    result.errors = buffer_slice(&captured[2]);
    return result;
}
