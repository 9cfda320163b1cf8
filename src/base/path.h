/* The folders in the names of files. */
#pragma once

/* `path` as seen from `folder`, which is null or ends with a slash. */
const char *path_in(const char *folder, const char *path);
const char *folder_of(const char *path);
