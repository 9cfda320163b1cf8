#include "base/path.h"

#include "base/text.h"

#include <string.h>

const char *path_in(const char *folder, const char *path) {
    return folder && *path != '/' && strcmp(path, "-") != 0 ? format("%s%s", folder, path) : path;
}

const char *folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return copy_text(path, slash ? (size_t)(slash - path) + 1 : 0);
}
