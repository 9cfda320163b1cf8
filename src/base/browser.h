/* Shows a page in the user's browser. */
#pragma once

#include "base/error.h"

/* Saves the page under this file name in a new private folder of TMPDIR. It is left there, since
 * a browser reads it again at each reload. */
bool save_page(const char *name, const char *html, const char **path, Error *error);

/* Tries the commands of BROWSER, then xdg-open and open, with no shell. False if all fail. */
bool open_in_browser(const char *path);
