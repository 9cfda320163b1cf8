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

bool file_read(const char *path, File *file, Error *error) {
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
    const char *name = is_stdin ? "stdin" : path;
    char *bytes = NEW_ARRAY();
    size_t size = 0;
    bool whole = is_kept(fd, name, error) && read_all(fd, name, &bytes, &size, error);
    if (!is_stdin) {
        close(fd);
    }
    return whole && file_decode(name, bytes, size, file, error);
}

/* Only names and numbers are read, so a character beyond U+FFFF may become question marks. */
static const char *from_utf16(const unsigned char *bytes, size_t *size, size_t high) {
    char *text = allocate(*size / 2 + 1, 3);
    char *end = text;
    for (size_t i = 0; i + 1 < *size; i += 2) {
        unsigned code = (unsigned)bytes[i + high] << 8 | bytes[i + 1 - high];
        end += utf8_write(end, code);
    }
    *size = (size_t)(end - text);
    return text;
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

bool file_decode(const char *name, const char *bytes, size_t size, File *file, Error *error) {
    const unsigned char *first = (const unsigned char *)bytes;
    if (size >= 2 && ((first[0] == 0xff && first[1] == 0xfe) || (first[0] && !first[1]))) {
        bytes = from_utf16(first, &size, 1);
    } else if (size >= 2 && ((first[0] == 0xfe && first[1] == 0xff) || (!first[0] && first[1]))) {
        bytes = from_utf16(first, &size, 0);
    }
    if (size > 0 && memchr(bytes, '\0', size)) {
        return FAIL(error, "%s: this is not text; save it as CSV or plain text", name);
    }
    *file = (File){name, allocate(size + 1, 1)};
    char *end = file->text;
    for (size_t i = 0; i < size; end += *end != '\0') {
        *end = bytes[i];
        bool plain = (*end >= ' ' && *end <= '~') || *end == '\n' || *end == '\t';
        i += plain ? 1 : replace_with_ascii(bytes + i, size - i, end);
    }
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

const char *path_in(const char *folder, const char *path) {
    return folder && *path != '/' && strcmp(path, "-") != 0 ? format("%s%s", folder, path) : path;
}

const char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return copy_text(path, slash ? (size_t)(slash - path) + 1 : 0);
}
