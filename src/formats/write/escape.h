/* A user's text, spelled so that it stays text wherever it is put. */
#pragma once

#include "base/text.h"

/* Replaces special[i] by spellings[i]. Other control characters and invalid UTF-8 become '?'. */
const char *escaped(const char *text, const char *special, const char *const *spellings);

/* These return a string literal, with its quotes. */
const char *json_string(const char *text);
const char *gnuplot_string(const char *text);

/* These add quotes only where they are needed. */
const char *csv_cell(const char *text);
const char *shell_word(const char *text);

const char *xml_text(const char *text);
const char *github_text(const char *text);
const char *github_property(const char *text);

/* Printable ASCII that can neither end nor continue a comment, in any language that we write. */
const char *comment_text(const char *text);

/* Reduces text to letters, digits and single underscores. */
enum { LONGEST_IDENTIFIER = 60 };
const char *identifier(const char *text);

/* Refuses a name that is not letters, digits and single underscores, starting with a letter. */
bool check_identifier(const char *what, const char *name, Error *error);

/* Formats a number to `digits` significant digits, or as "null" if it is not finite. */
const char *number_text(double value, int digits);
