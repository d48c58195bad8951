#include "base/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"

enum { SMALL_INPUT = 2 << 10, LARGE_RESERVE = 33 << 20 };

static int read_all(int descriptor, size_t expected, size_t limit, Slice *bytes) {
    Buffer buffer = {0};
    (void)buffer_reserve(&buffer, expected + 1);
    for (;;) {
        // A pipe's size is unknown. Untouched pages cost nothing, while each doubling would copy.
        if (buffer.length + 1 == buffer.capacity)
            (void)buffer_reserve(&buffer, buffer.length < 64 << 10 ? 1
                                          : limit < LARGE_RESERVE  ? limit
                                                                   : LARGE_RESERVE);
        ssize_t count =
            read(descriptor, buffer.bytes + buffer.length, buffer.capacity - buffer.length - 1);
        if (count < 0 && errno != EINTR)
            return errno;
        buffer.length += count > 0 ? (size_t)count : 0;
        if (buffer.length > limit)
            return EFBIG;
        if (count == 0) {
            *bytes = buffer_slice(&buffer);
            return 0;
        }
    }
}

int disk_read_descriptor(int descriptor, size_t limit, Slice *bytes) {
    return read_all(descriptor, SMALL_INPUT, limit, bytes);
}

int disk_read(const char *path, size_t limit, Slice *bytes, struct stat *status) {
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (descriptor < 0)
        return errno;
    struct stat own;
    status = status ? status : &own;
    int error = fstat(descriptor, status) != 0 ? errno
                : S_ISDIR(status->st_mode)     ? EISDIR
                : !S_ISREG(status->st_mode)    ? EINVAL
                : (size_t)status->st_size > limit
                    ? EFBIG
                    : read_all(descriptor, (size_t)status->st_size, limit, bytes);
    close(descriptor);
    return error;
}

int disk_write_descriptor(int descriptor, Slice bytes) {
    while (bytes.length) {
        ssize_t count = write(descriptor, bytes.bytes, bytes.length);
        if (count < 0 && errno != EINTR)
            return errno;
        if (count > 0)
            bytes = (Slice){bytes.bytes + count, bytes.length - (size_t)count};
    }
    return 0;
}

int disk_make_directories(const char *path, mode_t mode) {
    if (mkdir(path, mode) == 0 || errno == EEXIST)
        return 0;
    if (errno != ENOENT || text_is(path, path_parent(path)))
        return errno;
    int error = disk_make_directories(path_parent(path), mode);
    return error ? error : mkdir(path, mode) == 0 || errno == EEXIST ? 0 : errno;
}

int disk_write(const char *path, Slice bytes, mode_t mode) {
    char target[PATH_MAX];
    path = realpath(path, target) ? target : path;
    int error = disk_make_directories(path_parent(path), mode & 0044 ? 0755 : 0700);
    if (error)
        return error;
    char *draft = text_concat(path, ".XXXXXX");
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return errno;
    struct stat old;
    if (stat(path, &old) == 0) {
        mode = old.st_mode & 07777;
        if (geteuid() == 0 && fchown(descriptor, old.st_uid, old.st_gid) != 0)
            error = errno;
    }
    error = error ? error : disk_write_descriptor(descriptor, bytes);
    if (!error && (fchmod(descriptor, mode) || fsync(descriptor) || rename(draft, path)))
        error = errno;
    close(descriptor);
    if (error)
        unlink(draft);
    return error;
}

Strings disk_list(const char *directory) {
    Strings names = {0};
    DIR *stream = opendir(directory);
    if (!stream)
        return names;
    for (const struct dirent *entry; (entry = readdir(stream));)
        if (!text_is(entry->d_name, ".") && !text_is(entry->d_name, ".."))
            PUSH(names, text_copy(entry->d_name));
    closedir(stream);
    strings_sort(names);
    return names;
}

const char *disk_error(int error) {
    return error == EINVAL  ? "it is not a regular file"
           : error == EFBIG ? "it is too large"
                            : strerror(error);
}
