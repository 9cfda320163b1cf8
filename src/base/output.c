#include "base/output.h"

#include "base/cleanup.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 16, MOST_LINKS = 40, PAGE_WIDTH = 80 };

/* The file that a chain of symbolic links ends at, whether or not it exists yet. */
static const char *follow_links(const char *path) {
    char link[4096];
    for (int i = 0; i < MOST_LINKS; i++) {
        ssize_t length = readlink(path, link, sizeof link);
        if (length <= 0) {
            break;
        }
        path = path_in(folder_of(path), copy_text(link, (size_t)length));
    }
    return path;
}

static int open_replacement(Output *out, const char *path, const struct stat *old) {
    if (old && access(path, W_OK) != 0) {
        return -1;
    }
    out->destination = follow_links(path);
    char *temporary = format("%s.settle-XXXXXX", folder_of(out->destination));
    int fd = temporary_create(temporary);
    if (fd >= 0) {
        mode_t mask = umask(0);
        umask(mask);
        fchmod(fd, old ? old->st_mode & 0777 : 0666 & ~mask);
        out->temporary = temporary;
    }
    return fd;
}

static int open_file(Output *out, const char *path) {
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT && *path ? open_replacement(out, path, NULL) : -1;
    }
    /* These name a stream that is already open, whatever file is behind it. */
    bool stream = starts_with(path, "/dev/fd/") || starts_with(path, "/dev/std") ||
                  starts_with(path, "/proc/self/fd/");
    return S_ISREG(old.st_mode) && !stream ? open_replacement(out, path, &old)
                                           : open(path, O_WRONLY | O_APPEND);
}

bool output_open(Output *out, const char *path, Error *error) {
    *out = (Output){.buffer = resize(NULL, BUFFER_SIZE, 1),
                    .capacity = BUFFER_SIZE,
                    .fd = STDOUT_FILENO,
                    .name = "standard output"};
    if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        return true;
    }
    out->name = path;
    out->fd = open_file(out, path);
    if (out->fd < 0) {
        return FAIL(error, "cannot write %s: %s", *path ? path : "''", strerror(errno));
    }
    fcntl(out->fd, F_SETFD, FD_CLOEXEC);
    return true;
}

Output output_to_memory(void) {
    return (Output){.buffer = resize(NULL, 256, 1), .capacity = 256, .fd = -1, .name = "memory"};
}

const char *output_text(Output *memory) {
    *output_room(memory, 1) = '\0';
    return memory->buffer;
}

void output_flush(Output *out) {
    if (out->fd < 0) {
        return;
    }
    for (size_t done = 0; done < out->used && !out->failure;) {
        ssize_t written = write(out->fd, out->buffer + done, out->used - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            out->failure = errno;
        }
    }
    out->flushed = out->flushed || out->used > 0;
    out->used = 0;
}

bool output_close(Output *out, Error *error) {
    output_flush(out);
    if (out->fd != STDOUT_FILENO && close(out->fd) != 0 && !out->failure) {
        out->failure = errno;
    }
    if (out->temporary) {
        if (!out->failure && rename(out->temporary, out->destination) != 0) {
            out->failure = errno;
        }
        (out->failure ? temporary_remove : temporary_keep)(out->temporary);
    }
    return !out->failure || out->failure == EPIPE ||
           FAIL(error, "cannot write %s: %s", out->name, strerror(out->failure));
}

void output_abandon(Output *out) {
    Error ignored;
    out->failure = out->temporary ? ECANCELED : out->failure;
    output_close(out, &ignored);
}

bool output_is_empty(const Output *out) {
    return !out->flushed && out->used == 0;
}

char *output_room(Output *out, size_t size) {
    if (size > out->capacity - out->used) {
        output_flush(out);
    }
    if (size > out->capacity - out->used) {
        out->capacity = 2 * (out->used + size);
        out->buffer = resize(out->buffer, out->capacity, 1);
    }
    return out->buffer + out->used;
}

void put_bytes(Output *out, const void *bytes, size_t size) {
    memcpy(output_room(out, size), bytes, size);
    out->used += size;
}

void put(Output *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

void put_format(Output *out, const char *pattern, ...) {
    for (size_t size = 256;;) {
        va_list arguments;
        va_start(arguments, pattern);
        size_t length = (size_t)vsnprintf(output_room(out, size), size, pattern, arguments);
        va_end(arguments);
        if (length < size) {
            out->used += length;
            return;
        }
        size = length + 1;
    }
}

void put_wrapped(Output *out, const char *text, int indent) {
    for (int column = indent; *text; text += strspn(text, " ")) {
        int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            put_format(out, "\n%*s", indent, "");
            column = indent;
        }
        put_format(out, "%s%.*s", column > indent ? " " : "", length, text);
        column += length + (column > indent);
        text += length;
    }
    put(out, "\n");
}
