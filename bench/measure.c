// Runs commands in turn, round after round, and prints what each run cost as a whole process.
//
// Standard input has one job a line, with tabs between: LABEL DIRECTORY INPUT_FILE PROGRAM ARG...
// The output has one run a line: LABEL JOB CPU_MICROSECONDS WALL_MICROSECONDS PEAK_KIB STATUS
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/disk.h"

#ifdef __APPLE__
extern char **environ;
#define PEAK_UNIT 1024
#else
#define PEAK_UNIT 1
#endif

static long long microseconds(struct timeval time) {
    return time.tv_sec * 1000000LL + time.tv_usec;
}

static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static void run_job(Strings job, size_t number) {
    if (job.count < 5 || chdir(job.items[1]) != 0) {
        (void)fprintf(stderr, "measure: job %zu is incomplete, or its directory is missing\n",
                      number);
        exit(EXIT_FAILURE);
    }
    int input = open(job.items[2], O_RDONLY | O_CLOEXEC);
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, nowhere, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, nowhere, STDERR_FILENO);
    long long start = now();
    pid_t child;
    int status;
    struct rusage usage;
    if (input < 0 ||
        posix_spawn(&child, job.items[3], &actions, NULL, (char *const *)job.items + 3, environ) ||
        wait4(child, &status, 0, &usage) < 0) {
        (void)fprintf(stderr, "measure: cannot run %s\n", job.items[3]);
        exit(EXIT_FAILURE);
    }
    printf("%s %zu %lld %lld %ld %d\n", job.items[0], number,
           microseconds(usage.ru_utime) + microseconds(usage.ru_stime), now() - start,
           usage.ru_maxrss / PEAK_UNIT, WIFEXITED(status) ? WEXITSTATUS(status) : -1);
    posix_spawn_file_actions_destroy(&actions);
    close(input);
    close(nowhere);
}

int main(int argc, char **argv) {
    long long rounds = 1;
    Slice jobs;
    if ((argc > 1 && !text_to_integer(argv[1], &rounds)) ||
        disk_read_descriptor(STDIN_FILENO, ARENA_LIMIT / 4, &jobs) != 0) {
        (void)fputs("Usage: measure [ROUNDS] < JOBS\n", stderr);
        return EXIT_FAILURE;
    }
    while (rounds-- > 0) {
        Slice rest = jobs;
        size_t number = 0;
        for (Slice line; slice_next_line(&rest, &line);) {
            // A child's peak memory starts from its parent's, so this process stays small.
            ArenaMark mark = arena_mark();
            Strings job = text_split(slice_text(line), "\t");
            PUSH(job, NULL);
            run_job(job, number++);
            arena_release(mark);
        }
    }
    return EXIT_SUCCESS;
}
