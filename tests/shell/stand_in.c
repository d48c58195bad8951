// Records how it was called, as one line of $CALL_LOG, and does nothing else. As `bad` it fails,
// and as `say` it prints its first argument. Bytes outside printable ASCII are written as %XX.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void add_field(FILE *log, const char *text) {
    for (const unsigned char *at = (const unsigned char *)(text ? text : ""); *at; at++)
        (void)fprintf(log, *at <= ' ' || *at == '%' || *at > '~' ? "%%%02X" : "%c", *at);
    (void)fputc(' ', log);
}

int main(int count, char **arguments) {
    static char whole_line[1 << 16]; // one write, as the members of a pipeline share the log
    const char *slash = strrchr(arguments[0], '/');
    const char *name = slash ? slash + 1 : arguments[0];
    const char *path = getenv("CALL_LOG");
    char directory[PATH_MAX];
    FILE *log = path ? fopen(path, "a") : NULL;
    if (!log)
        return 125;
    (void)setvbuf(log, whole_line, _IOFBF, sizeof whole_line);
    add_field(log, getenv("LINE_NUMBER"));
    add_field(log, getcwd(directory, sizeof directory));
    add_field(log, getenv("WATCHED"));
    add_field(log, name);
    for (int i = 1; i < count; i++)
        add_field(log, arguments[i]);
    (void)fputc('\n', log);
    if (fclose(log) != 0)
        return 125;
    if (strcmp(name, "say") == 0 && count > 1)
        (void)puts(arguments[1]);
    return strcmp(name, "bad") == 0;
}
