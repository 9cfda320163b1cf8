#include "formats/table/godot_table.h"

#include "base/memory.h"
#include "base/quantity.h"
#include "formats/ini.h"
#include "formats/table/points.h"

#include <math.h>
#include <string.h>

/* A straight line between rows is off by h^2 / 8 times the second derivative: for a segment that
 * rises by 1 between flat ends, 7e-7 at 1024 rows. */
enum { ROWS_PER_SEGMENT = 1024, MOST_POINTS = 1000 };

/* How Godot saves each point. The modes only tell its editor how to keep the slopes. */
enum { POINT_X, POINT_Y, LEFT_SLOPE, RIGHT_SLOPE, LEFT_MODE, RIGHT_MODE, NUMBERS_PER_POINT };
enum { MIN_DOMAIN = 2, MAX_DOMAIN = 3 }; /* in _limits */

typedef struct {
    double *items;
    size_t count;
} Numbers;

bool is_godot_file(const File *file) {
    const char *at = file->text + strspn(file->text, " \t\n");
    while (*at == ';') {
        at += strcspn(at, "\n");
        at += strspn(at, " \t\n");
    }
    return starts_with(at, "[gd_resource") || starts_with(at, "[gd_scene");
}

/* The numbers of a list, whose vectors are opened. There are none if it holds anything else. */
static Numbers numbers_of(const IniLine *line) {
    Numbers numbers = {NEW_ARRAY(), 0};
    const char *at = line ? line->start + strcspn(line->start, "=") : "]";
    while (*(at += strspn(at, "=[(), \t\n")) != ']') {
        double number = 0;
        const char *end = scan_number(at, &number);
        if (starts_with(at, "Vector2")) {
            at += strlen("Vector2");
        } else if (end && isfinite(number)) {
            APPEND(numbers.items, numbers.count) = number;
            at = end;
        } else {
            return (Numbers){0};
        }
    }
    return numbers;
}

static bool find_curve(const File *file, const IniLine **data, const IniLine **limits,
                       Error *error) {
    Ini ini;
    if (!ini_parse(file, &ini, error)) {
        return false;
    }
    bool in_curve = false;
    for (const IniLine *line = ini.lines; line < ini.lines + ini.count; line++) {
        if (line->is_section) { /* The first heading has the type of the section [resource]. */
            in_curve = strstr(strcmp(line->text, "resource") == 0 ? ini.lines->text : line->text,
                              " type=\"Curve\"");
        } else if (in_curve && starts_with(line->text, "_limits")) {
            *limits = line;
        } else if (in_curve && starts_with(line->text, "_data")) {
            if (*data) {
                return FAIL(error,
                            "%s: it has several curves, as on lines %zu and %zu; save the one that "
                            "you mean as a .tres of its own",
                            file->name, (*data)->number, line->number);
            }
            *data = line;
        }
    }
    return *data || FAIL(error,
                         "%s: it is a file of Godot's, but has no Curve with points; to take "
                         "values from it, use --params",
                         file->name);
}

/* The cubic with the values and slopes of its two ends, as Curve.sample() has it. */
static void add_segment(Points *rows, const double *a, const double *b, size_t line) {
    double width = b[POINT_X] - a[POINT_X];
    for (int i = 0; width > 0 && i < ROWS_PER_SEGMENT; i++) {
        double u = (double)i / ROWS_PER_SEGMENT;
        double value = a[POINT_Y] + (b[POINT_Y] - a[POINT_Y]) * u * u * (3 - 2 * u) +
                       width * u * (1 - u) * (a[RIGHT_SLOPE] * (1 - u) - b[LEFT_SLOPE] * u);
        APPEND(rows->items, rows->count) = (Point){a[POINT_X] + width * u, value, line};
    }
    if (width <= 0) { /* a jump */
        APPEND(rows->items, rows->count) = (Point){a[POINT_X], a[POINT_Y], line};
    }
}

bool godot_table_parse(const File *file, Table *table, Error *error) {
    const IniLine *data = NULL;
    const IniLine *limits = NULL;
    if (!find_curve(file, &data, &limits, error)) {
        return false;
    }
    Numbers points = numbers_of(data);
    Numbers domain = numbers_of(limits);
    if (points.count == 0 || points.count % NUMBERS_PER_POINT != 0 ||
        points.count / NUMBERS_PER_POINT > MOST_POINTS) {
        return FAIL(error, "%s: expected 1 to %d points, each a Vector2, two slopes and two modes",
                    file_place(file->name, data->number), MOST_POINTS);
    }
    const double *first = points.items;
    const double *last = first + points.count - NUMBERS_PER_POINT;
    double start = domain.count > MAX_DOMAIN ? domain.items[MIN_DOMAIN] : 0;
    double end = domain.count > MAX_DOMAIN ? domain.items[MAX_DOMAIN] : 1;
    Points rows = {NEW_ARRAY(), 0};
    /* Outside its points a curve holds their values. */
    if (start < first[POINT_X]) {
        APPEND(rows.items, rows.count) = (Point){start, first[POINT_Y], data->number};
    }
    for (const double *point = first; point < last; point += NUMBERS_PER_POINT) {
        add_segment(&rows, point, point + NUMBERS_PER_POINT, data->number);
    }
    APPEND(rows.items, rows.count) = (Point){last[POINT_X], last[POINT_Y], data->number};
    if (end > last[POINT_X]) {
        APPEND(rows.items, rows.count) = (Point){end, last[POINT_Y], data->number};
    }
    table_of_points(table, rows);
    return true;
}
