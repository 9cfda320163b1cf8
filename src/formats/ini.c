#include "formats/ini.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

size_t length_before_comment(const char *line, size_t length) {
    for (size_t i = 0; i < length; i++) {
        bool starts_word = i == 0 || is_blank(line[i - 1]);
        bool opens_section = line[i] == '[' && i == strspn(line, " \t");
        bool opens_quote =
            (line[i] == '"' || line[i] == '\'') && (starts_word || line[i - 1] == '=');
        const char *close =
            opens_section || opens_quote
                ? memchr(line + i + 1, opens_section ? ']' : line[i], length - i - 1)
                : NULL;
        if (close) {
            i = (size_t)(close - line);
        } else if (starts_word &&
                   (line[i] == '#' || line[i] == ';' || starts_with(line + i, "//"))) {
            return i;
        }
    }
    return length;
}

bool ini_parse(const File *file, Ini *ini, Error *error) {
    *ini = (Ini){.lines = NEW_ARRAY()};
    if (!file_check_lines(file, error)) {
        return false;
    }
    size_t number = 1;
    for (const char *at = file->text; *at; number++) {
        size_t length = strcspn(at, "\n");
        size_t used = length_before_comment(at, length);
        IniLine line = {used ? trimmed(at, used) : "", number, false};
        at += length + (at[length] != '\0');
        if (*line.text == '[') {
            if (!ends_with(line.text, "]")) {
                return FAIL(error, "%s: %s has no ] at its end; a section is written [name]",
                            file_place(file->name, number), quoted(line.text));
            }
            line = (IniLine){trimmed(line.text + 1, strlen(line.text) - 2), number, true};
        }
        if (*line.text || line.is_section) {
            APPEND(ini->lines, ini->count) = line;
        }
    }
    return true;
}

const char *unquoted(const char *text) {
    size_t length = strlen(text);
    bool has_quotes = length >= 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text;
    return has_quotes ? trimmed(text + 1, length - 2) : text;
}
