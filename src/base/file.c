#include "base/file.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool too_large(const char *name, Error *error) {
    return FAIL(error, "%s: over the limit of %d MiB for a file; use a part of it", name,
                MAX_FILE_SIZE >> 20);
}

/* Stops early at four NULs in a row, which no text has: decoding will refuse it. */
static bool read_all(int fd, const char *name, char **bytes, size_t *size, Error *error) {
    struct stat status;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > MAX_FILE_SIZE) {
        return too_large(name, error);
    }
    for (size_t capacity = 0; *size < 4 || memcmp(*bytes + *size - 4, "\0\0\0", 4) != 0;) {
        if (*size == capacity) {
            capacity = 2 * capacity + 4096;
            *bytes = resize(*bytes, capacity, 1);
        }
        ssize_t got = read(fd, *bytes + *size, capacity - *size);
        if (got == 0) {
            break;
        }
        if (got < 0 && errno != EINTR) {
            return FAIL(error, "cannot read %s: %s", name, strerror(errno));
        }
        *size += got > 0 ? (size_t)got : 0;
        if (*size > MAX_FILE_SIZE) {
            return too_large(name, error);
        }
    }
    return true;
}

static struct stat replaced; /* its mode is 0 if there is none */

void file_will_replace(const char *path) {
    if (!path || strcmp(path, "-") == 0 || stat(path, &replaced) != 0) {
        replaced.st_mode = 0;
    }
}

/* By its identity, so that neither a link nor a redirection hides it. */
static bool is_kept(int fd, const char *name, Error *error) {
    struct stat status;
    return !S_ISREG(replaced.st_mode) || fstat(fd, &status) != 0 ||
           status.st_dev != replaced.st_dev || status.st_ino != replaced.st_ino ||
           FAIL(error, "-o would replace %s, which this command reads; write to another file",
                name);
}

static const char *name_of(const char *path) {
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

bool file_read_verbatim(const char *path, Verbatim *verbatim, Error *error) {
    static bool stdin_is_spent;
    bool is_stdin = strcmp(path, "-") == 0;
    if (is_stdin && stdin_is_spent) {
        return FAIL(error, "- is given twice, but standard input can be read only once");
    }
    stdin_is_spent = stdin_is_spent || is_stdin;
    int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY);
    if (fd < 0) {
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    }
    const char *name = name_of(path);
    char *bytes = NEW_ARRAY();
    size_t size = 0;
    bool whole = is_kept(fd, name, error) && read_all(fd, name, &bytes, &size, error);
    if (!is_stdin) {
        close(fd);
    }
    return whole && verbatim_decode(name, bytes, size, verbatim, error);
}

static size_t replace_with_ascii(const char *at, size_t left, char *plain) {
    static const struct {
        const char *fancy;
        char plain;
    } spellings[] = {
        {"\r\r\n", '\n'},       {"\r\n", '\n'},        {"\r", '\n'},
        {"\xc2\xa0", ' '},      {"\xe2\x80\xaf", ' '}, {"\xe2\x88\x92", '-'},
        {"\xe2\x80\x9c", '"'},  {"\xe2\x80\x9d", '"'}, {"\xef\xbb\xbf", '\0'},
        {"\xe2\x80\x8b", '\0'}, {"\x1a", '\0'},
    };
    for (size_t i = 0; i < COUNT(spellings); i++) {
        size_t length = strlen(spellings[i].fancy);
        if (length <= left && memcmp(at, spellings[i].fancy, length) == 0) {
            *plain = spellings[i].plain;
            return length;
        }
    }
    return 1;
}

File file_normalize(const char *name, const char *text) {
    size_t size = strlen(text);
    File file = {name, allocate(size + 1, 1)};
    char *end = file.text;
    for (size_t i = 0; i < size; end += *end != '\0') {
        *end = text[i];
        bool plain = (*end >= ' ' && *end <= '~') || *end == '\n' || *end == '\t';
        i += plain ? 1 : replace_with_ascii(text + i, size - i, end);
    }
    return file;
}

bool file_read(const char *path, File *file, Error *error) {
    Verbatim verbatim;
    if (!file_read_verbatim(path, &verbatim, error)) {
        return false;
    }
    *file = file_normalize(name_of(path), verbatim.text);
    return true;
}

bool file_decode(const char *name, const char *bytes, size_t size, File *file, Error *error) {
    Verbatim verbatim;
    if (!verbatim_decode(name, bytes, size, &verbatim, error)) {
        return false;
    }
    *file = file_normalize(name, verbatim.text);
    return true;
}

bool file_check_lines(const File *file, Error *error) {
    size_t number = 1;
    for (const char *line = file->text; *line; number++) {
        size_t length = strcspn(line, "\n");
        if (length > MAX_LINE_LENGTH) {
            return FAIL(error, "%s: over the limit of 1 MiB for a line",
                        file_place(file->name, number));
        }
        line += length + (line[length] != '\0');
    }
    return true;
}

const char *file_place(const char *name, size_t line) {
    return format("%s:%zu", name, line);
}
