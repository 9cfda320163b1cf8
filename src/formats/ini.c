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

bool ini_open(const File *file, IniCursor *cursor, Error *error) {
    *cursor = (IniCursor){file->name, file->text, 1};
    return file_check_lines(file, error);
}

void ini_skip_to(IniCursor *cursor, const char *at) {
    for (; cursor->at < at; cursor->at++) {
        cursor->number += *cursor->at == '\n';
    }
    cursor->at += strcspn(cursor->at, "\n");
}

bool ini_next(IniCursor *cursor, IniLine *line, Error *error) {
    *line = (IniLine){0};
    while (*cursor->at && !line->text) {
        const char *start = cursor->at + strspn(cursor->at, " \t\n");
        ini_skip_to(cursor, start);
        size_t used = length_before_comment(start, (size_t)(cursor->at - start));
        *line = (IniLine){used ? trimmed(start, used) : NULL, cursor->number, *start == '[', start};
    }
    if (!line->text || !line->is_section) {
        return true;
    }
    /* Godot 3 gives each of a node's groups a line of its own, within the heading. */
    const char *end = ends_with(line->text, "=[") ? strstr(cursor->at, "\n]") : NULL;
    if (end) {
        ini_skip_to(cursor, end + 1);
        line->text = format("%s%s", line->text, trimmed(end + 1, (size_t)(cursor->at - end) - 1));
    }
    if (!ends_with(line->text, "]")) {
        return FAIL(error, "%s: %s has no ] at its end; a section is written [name]",
                    file_place(cursor->name, line->number), quoted(line->text));
    }
    line->text = trimmed(line->text + 1, strlen(line->text) - 2);
    return true;
}

bool ini_parse(const File *file, Ini *ini, Error *error) {
    IniCursor cursor;
    IniLine line;
    *ini = (Ini){.lines = NEW_ARRAY()};
    bool is_read = ini_open(file, &cursor, error);
    while (is_read && (is_read = ini_next(&cursor, &line, error)) && line.text) {
        APPEND(ini->lines, ini->count) = line;
    }
    return is_read;
}

const char *unquoted(const char *text) {
    size_t length = strlen(text);
    bool has_quotes = length >= 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text;
    return has_quotes ? trimmed(text + 1, length - 2) : text;
}
