/* Recordings become a figure. */
#include "compare/game.h"
#include "plot/figure.h"
#include "request/recordings.h"

#include <math.h>
#include <string.h>

static bool is_whole(const double *values, size_t count) {
    size_t row = 0;
    while (row < count && values[row] == floor(values[row])) {
        row++;
    }
    return row == count;
}

/* Columns share a panel where each would fill a fair part of it. */
static size_t *assign_panels(Figure *figure, const Recording *recording, Selection columns) {
    size_t *panels = allocate(columns.names.count, sizeof *panels);
    Extent firsts[MAX_PANELS] = {0};
    for (size_t i = 0; i < columns.names.count; i++) {
        Extent own = extent_of(recording->values[columns.indexes[i]], recording->count);
        size_t panel = 0;
        while (panel < figure->panels.count &&
               fmax(own.high, firsts[panel].high) - fmin(own.low, firsts[panel].low) >
                   5 * fmin(own.high - own.low, firsts[panel].high - firsts[panel].low)) {
            panel++;
        }
        if (panel == figure->panels.count && panel < MAX_PANELS) {
            firsts[panel] = own;
            list_add(&figure->panels, columns.names.items[i]);
        } else {
            panel -= panel == MAX_PANELS;
            figure->panels.items[panel] =
                format("%.40s, %.20s", figure->panels.items[panel], columns.names.items[i]);
        }
        panels[i] = panel;
    }
    return panels;
}

static void draw_rows(Thinner *line, const Recording *recording, const double *xs,
                      const double *ys) {
    for (size_t row = 0; row < recording->count; row++) {
        thinner_add(line, recording->times[row], (Dot){xs[row], ys[row]});
    }
    thinner_finish(line);
}

static bool draw_recording(Figure *figure, Recording *recording, Selection columns,
                           const size_t *panels, bool is_alone, Error *error) {
    const size_t *indexes = NULL;
    if (!load_columns(recording, columns.names.words, &indexes, error)) {
        return false;
    }
    for (size_t i = figure->is_path; i < columns.names.count; i++) {
        const char *name = figure->is_path ? "path" : columns.names.items[i];
        const char *label =
            is_alone ? name
                     : format("%s, %s", name, recording->name + strlen(folder_of(recording->name)));
        LineStyle style =
            !figure->is_path && is_whole(recording->values[indexes[i]], recording->count)
                ? LINE_STEPS
                : LINE_FRAMES;
        size_t line =
            figure_add_line(figure, label, panels ? panels[i] : 0, figure->line_count, style);
        draw_rows(&figure->lines[line].data, recording,
                  figure->is_path ? recording->values[indexes[0]] : recording->times,
                  recording->values[indexes[i]]);
    }
    return true;
}

bool figure_of_files(const Request *request, bool as_path, Figure *figure, Error *error) {
    Comparison game = {0};
    if (request->exec && !record_game(request, &game, error)) {
        return false;
    }
    size_t count = request->exec ? game.run_count : request->words.count;
    Recording **recordings = allocate(count + 1, sizeof(void *));
    Selection columns;
    *figure = figure_new(request->exec ? request->exec : join(request->words, ", "));
    figure->start = INFINITY;
    figure->end = -INFINITY;
    for (size_t i = 0; i == 0 || i < count; i++) {
        recordings[i] = request->exec ? game.runs[i].recording : NULL;
        if ((!request->exec && !read_named_recording(request, i, &recordings[i], error)) ||
            !crop_to_window(request, recordings[i], error)) {
            return false;
        }
        figure->start = fmin(figure->start, recordings[i]->times[0]);
        figure->end = fmax(figure->end, recordings[i]->times[recordings[i]->count - 1]);
    }
    if (!select_recorded(request, recordings[0], &columns, error) ||
        !figure_choose_axes(figure, as_path, &columns, error) ||
        !figure_has_room(count * columns.names.count, error)) {
        return false;
    }
    const size_t *panels = figure->is_path ? NULL : assign_panels(figure, recordings[0], columns);
    for (size_t i = 0; i < count; i++) {
        if (!draw_recording(figure, recordings[i], columns, panels, count == 1, error)) {
            return false;
        }
    }
    return true;
}
