#include "formats/table/cells.h"

#include "base/memory.h"

#include <string.h>

bool is_comment(const char *line) {
    line += strspn(line, " \t");
    line += *line == '"';
    if (*line != '#') {
        return starts_with(line, "//");
    }
    size_t marks = strspn(line, "#");
    if (marks >= 4 && line[marks] && strchr(",;\t", line[marks]) &&
        strcspn(line, "0123456789") < strcspn(line, "\n")) {
        return false;
    }
    const char *end = line + 1 + strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return !(end > line + 1 && (*end == '!' || *end == '?')) && !starts_with(line, "#N/A");
}

bool holds_no_data(const char *line) {
    if (is_digit(*line)) {
        return false;
    }
    char first = line[strspn(line, " \t,;|\"")];
    return first == '\n' || first == '\0' || is_comment(line);
}

void next_line(TextPlace *place) {
    const char *end = strchr(place->at, '\n');
    *place = (TextPlace){end ? end + 1 : place->at + strlen(place->at), place->line + 1};
}

static bool ends_cell(char c, char delimiter) {
    return c == delimiter || c == '\n' || c == '\0' || (delimiter == ' ' && c == '\t');
}

static const char *skip_blanks(const char *at, char delimiter) {
    while (*at == ' ' || (*at == '\t' && delimiter != '\t')) {
        at++;
    }
    return at;
}

size_t split_record(TextPlace *place, char delimiter, char **store) {
    const char *at = skip_blanks(place->at, delimiter);
    char *end = *store;
    size_t count = 0;
    for (bool more = true; more; count++) {
        char *start = end;
        if (*at == '"') {
            for (at = skip_blanks(at + 1, '\n'); *at != '"' || at[1] == '"'; at++) {
                if (!*at) {
                    return 0;
                }
                place->line += *at == '\n';
                at += *at == '"';
                *end++ = *at;
            }
            at++;
        }
        while (!ends_cell(*at, delimiter)) {
            *end++ = *at++;
        }
        while (end > start && is_blank(end[-1])) {
            end--;
        }
        *end++ = '\0';
        more = *at && *at != '\n';
        at = more ? skip_blanks(at + 1, delimiter) : at;
        more = more && (delimiter != ' ' || (*at && *at != '\n'));
    }
    *place = (TextPlace){at + (*at != '\0'), place->line + 1};
    *store = end;
    return count;
}

Words cells_of(const char *line, char delimiter) {
    size_t length = strcspn(line, "\n");
    TextPlace place = {copy_text(line, length), 0};
    char *store = allocate(length + 3, 1);
    const char *cell = store;
    size_t count = split_record(&place, delimiter, &store);
    if (count == 0) { /* the quoted cell goes on in the next line */
        place.at = format("%s\"", place.at);
        count = split_record(&place, delimiter, &store);
    }
    WordList cells = word_list();
    for (size_t left = count; left > 0; left--) {
        if (delimiter == ' ' && cells.count && (*cell == '(' || *cell == '[') &&
            cells.count < MAX_TABLE_COLUMNS) {
            cells.items[cells.count - 1] = format("%.200s %s", cells.items[cells.count - 1], cell);
        } else {
            list_add(&cells, cell);
        }
        cell += strlen(cell) + 1;
    }
    return cells.words;
}

bool looks_numeric(const char *cell) {
    return strpbrk(cell, "0123456789") && !cell[strspn(cell, "0123456789+-.,eE%")];
}

size_t count_numeric(Words cells) {
    size_t count = 0;
    for (size_t i = 0; i < cells.count; i++) {
        count += looks_numeric(cells.items[i]);
    }
    return count;
}

size_t filled_width(Words cells) {
    while (cells.count > 0 && !*cells.items[cells.count - 1]) {
        cells.count--;
    }
    return cells.count;
}
