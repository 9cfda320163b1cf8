/* Tells other people's code, and a machine's, from the game's own. Each function returns the reason
 * to ignore something, or null. */
#pragma once

/* `parent` is empty or ends with a slash. */
const char *foreign_folder(const char *parent, const char *name);
const char *foreign_file_name(const char *name);
const char *foreign_text(const char *name, const char *text);
