#include "formats/table/css_table.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "formats/json.h"
#include "formats/table/points.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { MAX_POINTS = 1000000 };

static const char opening[] = "linear(";

typedef struct {
    TextPlace first;   /* just inside the first linear(); null if there is none */
    size_t rival_line; /* of one that differs from it, or 0 */
    bool has_rows;
} Survey;

/* Moves past blanks and comments. */
static void skip_space(TextPlace *place) {
    for (bool in_comment = false; *place->at; place->at++) {
        if (starts_with(place->at, in_comment ? "*/" : "/*")) {
            in_comment = !in_comment;
            place->at++;
        } else if (*place->at == '\n') {
            place->line++;
        } else if (!in_comment && !is_blank(*place->at)) {
            return;
        }
    }
}

/* The linear() in "@supports (animation-timing-function: linear(0, 1))" only probes the browser. */
static Survey survey(const char *text) {
    Survey found = {0};
    TextPlace place = {text, 1};
    size_t depth = 0;
    size_t last_line = 0;
    bool probes = false;
    for (skip_space(&place); *place.at && !found.has_rows; place.at++, skip_space(&place)) {
        const char *at = place.at;
        found.has_rows = depth == 0 && place.line > last_line && starts_with_number_cell(at);
        last_line = place.line;
        depth += *at == '(';
        depth -= *at == ')' && depth > 0;
        probes = *at != '{' && (probes || starts_with(at, "@supports"));
        if (probes || strncasecmp(at, opening, strlen(opening)) != 0 ||
            (at > text && (isalnum((unsigned char)at[-1]) || strchr("-_", at[-1])))) {
            continue;
        }
        at += strlen(opening);
        if (!found.first.at) {
            found.first = (TextPlace){at, place.line};
        } else if (!found.rival_line && strncmp(at, found.first.at, strcspn(at, ")") + 1) != 0) {
            found.rival_line = place.line;
        }
    }
    return found;
}

bool holds_css_table(const File *file) {
    Survey found = survey(file->text);
    return found.first.at && !found.has_rows;
}

/* A stop is a number with up to two percentages, either before it or after it. */
static bool read_stop(TextPlace *place, Points *points) {
    double output = NAN;
    double inputs[2] = {NAN, NAN};
    size_t count = 0;
    size_t before = 0;
    for (skip_space(place); !strchr(",)", *place->at); skip_space(place)) {
        double number = 0;
        const char *end = scan_number(place->at, &number);
        if (!end || end[-1] == '.' || !isfinite(number) ||
            (*end == '%' ? count == 2 || before > 0 : !isnan(output))) {
            return false;
        }
        if (*end == '%') {
            inputs[count++] = number / 100;
        } else {
            output = number;
            before = count;
        }
        place->at = end + (*end == '%');
    }
    for (size_t i = 0; i == 0 || i < count; i++) {
        APPEND(points->items, points->count) = (Point){inputs[i], output, place->line};
    }
    return !isnan(output) && *place->at;
}

/* The ends default to 0 and 1, no input is below an earlier one, and the rest are spread evenly. */
static void place_points(Points points) {
    Point *items = points.items;
    items[0].input = isnan(items[0].input) ? 0 : items[0].input;
    for (size_t known = 0, i = 1; i < points.count; i++) {
        if (isnan(items[i].input) && i + 1 < points.count) {
            continue;
        }
        double from = items[known].input;
        items[i].input = fmax(from, isnan(items[i].input) ? 1 : items[i].input);
        for (size_t j = known + 1; j < i; j++) {
            items[j].input =
                from + (items[i].input - from) * (double)(j - known) / (double)(i - known);
        }
        known = i;
    }
}

/* Past either end, the segment at that end goes on. */
static Point point_at(Points points, double input) {
    const Point *b = points.items + 1;
    while (b + 1 < points.items + points.count && b->input <= input) {
        b++;
    }
    const Point *a = b - 1;
    double share = b->input > a->input ? (input - a->input) / (b->input - a->input) : 1;
    return (Point){input, a->output + share * (b->output - a->output), b->line};
}

/* The stops from 0 to 1, with a point at each end. */
static Points within_unit(Points stops) {
    Points rows = {NEW_ARRAY(), 0};
    for (const Point *stop = stops.items; stop < stops.items + stops.count; stop++) {
        if (rows.count == 0 && stop->input > 0) {
            APPEND(rows.items, rows.count) = point_at(stops, 0);
        }
        if (stop->input >= 0 && stop->input <= 1) {
            APPEND(rows.items, rows.count) = *stop;
        }
    }
    if (rows.count == 0) {
        APPEND(rows.items, rows.count) = point_at(stops, 0);
    }
    if (rows.items[rows.count - 1].input < 1) {
        APPEND(rows.items, rows.count) = point_at(stops, 1);
    }
    return rows;
}

bool css_table_parse(const File *file, Table *table, Error *error) {
    Survey found = survey(file->text);
    TextPlace place = found.first;
    if (!place.at) {
        return FAIL(error, "%s: found no linear() in it", file->name);
    }
    if (found.rival_line) {
        return FAIL(
            error,
            "%s: it has several linear() curves, as on lines %zu and %zu; keep one to a file",
            file->name, place.line, found.rival_line);
    }
    Points points = {NEW_ARRAY(), 0};
    size_t stops = 0;
    do {
        if (!read_stop(&place, &points)) {
            return FAIL(error,
                        "%s: expected a stop of linear(), a number and up to two percentages as in "
                        "0.5 25%%, and then ',' or ')'; found %s",
                        file_place(file->name, place.line),
                        *place.at ? quoted(copy_text(place.at, strcspn(place.at, "\n")))
                                  : "its end");
        }
        if (points.count > MAX_POINTS) {
            return FAIL(error, "%s: linear() is over the limit of 1e6 stops", file->name);
        }
        stops++;
    } while (*place.at++ == ',');
    if (stops < 2) {
        return FAIL(error, "%s: linear() needs two stops or more",
                    file_place(file->name, place.line));
    }
    place_points(points);
    table_of_points(table, within_unit(points));
    return true;
}
