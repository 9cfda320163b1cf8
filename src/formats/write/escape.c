#include "formats/write/escape.h"

#include "base/output.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const char *escaped(const char *text, const char *special, const char *const *spellings) {
    Output out = output_to_memory();
    while (*text) {
        const char *found = strchr(special, *text);
        size_t length = utf8_length(text);
        if (found) {
            put(&out, spellings[found - special]);
        } else if (length == 0 || (unsigned char)*text < ' ' || *text == 0x7f) {
            put(&out, "?");
        } else {
            put_bytes(&out, text, length);
        }
        text += length ? length : 1;
    }
    return output_text(&out);
}

const char *json_string(const char *text) {
    static const char *const spellings[] = {"\\\"", "\\\\", "\\n", "\\t"};
    return format("\"%s\"", escaped(text, "\"\\\n\t", spellings));
}

/* In double quotes gnuplot runs `commands` and expands @macros, but not when spelled in octal. */
const char *gnuplot_string(const char *text) {
    static const char *const spellings[] = {"\\134", "\\140", "\\100", "\\\"", " "};
    return format("\"%s\"", escaped(text, "\\`@\"\n", spellings));
}

/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
const char *csv_cell(const char *text) {
    static const char *const spellings[] = {"\"\""};
    const char *cell = escaped(text, "\"", spellings);
    if (*cell && strchr("=+-@", *cell)) {
        cell = format("'%s", cell);
    }
    return strpbrk(cell, "\",;") ? format("\"%s\"", cell) : cell;
}

const char *shell_word(const char *text) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (*text && !text[strspn(text, plain)]) {
        return text;
    }
    Output out = output_to_memory();
    for (put(&out, "'"); *text; text++) {
        put_bytes(&out, *text == '\'' ? "'\\''" : text, *text == '\'' ? 4 : 1);
    }
    put(&out, "'");
    return output_text(&out);
}

const char *xml_text(const char *text) {
    static const char *const spellings[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#10;"};
    return escaped(text, "&<>\"\n", spellings);
}

static const char *const github_spellings[] = {"%25", "%0D", "%0A", "%3A", "%2C"};

const char *github_text(const char *text) {
    return escaped(text, "%\r\n", github_spellings);
}

const char *github_property(const char *text) {
    return escaped(text, "%\r\n:,", github_spellings);
}

/* A backslash or the trigraph ??/ would join the next line; a star could close a block comment. */
const char *comment_text(const char *text) {
    char *safe = copy_text(text, strlen(text));
    for (char *c = safe; *c; c++) {
        if ((unsigned char)*c < ' ' || (unsigned char)*c > '~' || strchr("\\*?<", *c)) {
            *c = '_';
        }
    }
    return safe;
}

const char *identifier(const char *text) {
    char *name = copy_text(text, strnlen(text, LONGEST_IDENTIFIER));
    char *end = name;
    for (const char *c = name; *c; c++) {
        if (isalnum((unsigned char)*c)) {
            *end++ = *c;
        } else if (end > name && end[-1] != '_') {
            *end++ = '_';
        }
    }
    end[end > name && end[-1] == '_' ? -1 : 0] = '\0';
    return name;
}

bool check_identifier(const char *what, const char *name, Error *error) {
    return (isalpha((unsigned char)*name) && strcmp(identifier(name), name) == 0) ||
           FAIL(error,
                "%s: got %s, expected up to %d letters, digits and single underscores, with a "
                "letter first",
                what, quoted(name), LONGEST_IDENTIFIER);
}

const char *number_text(double value, int digits) {
    return isfinite(value) ? format("%.*g", digits, value + 0.0) : "null";
}
