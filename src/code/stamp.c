#include "code/stamp.h"

#include "base/file.h"
#include "base/text.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#define STAMP_REMARK "Once you change this file, settle will not overwrite it."

/* FNV-1a. Editors add and drop line ends at the end of a file, so those do not count. */
static unsigned long checksum(const char *text) {
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == '\n') {
        length--;
    }
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    }
    return hash;
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

/* It is of the text as file_read will give it, in which line ends and a BOM leave no trace. */
static const char *stamp_for(const char *text) {
    File file = {.text = copy_text(text, strlen(text))};
    Error ignored;
    file_decode("", text, strlen(text), &file, &ignored);
    const char *opener = starts_with(text, "/*") ? " *" : copy_text(text, strcspn(text, " "));
    return format("%s Checksum %08lx. " STAMP_REMARK "\n", opener, checksum(file.text));
}

const char *stamped(const char *text) {
    const char *rest = next_line(text);
    return format("%.*s%s%s", (int)(rest - text), text, stamp_for(text), rest);
}

static bool is_as_written(const char *text) {
    const char *stamp = next_line(text);
    const char *unstamped = format("%.*s%s", (int)(stamp - text), text, next_line(stamp));
    return starts_with(stamp, stamp_for(unstamped));
}

static const char *objection(const File *file) {
    if (strstr(file->text, STAMP_REMARK)) {
        return "has been changed since settle wrote it";
    }
    return strstr(file->text, "settle code ")
               ? "has no checksum (settle 1.1 wrote none) and may hold changes of yours"
               : "was not written by settle";
}

bool may_replace(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return true;
    }
    File file;
    file_will_replace(NULL);
    bool is_text = file_read(path, &file, error);
    file_will_replace(path);
    return (is_text && is_as_written(file.text)) ||
           FAIL(error,
                "%s %s, so it is kept. Write to another name and merge the two, or delete it if "
                "you do not need it",
                path, is_text ? objection(&file) : "cannot be read as text");
}
