#include "plot/recordings.h"

#include "compare/game.h"
#include "measure/source.h"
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

/* The components of a rotation have a panel to themselves. Other columns share one if each would
 * fill a fair part of it. */
static bool can_share(const Source *source, size_t a, size_t b) {
    const Recording *file = source->file;
    Extent first = extent_of(file->values[a], file->count);
    Extent second = extent_of(file->values[b], file->count);
    bool turns = rotation_component(file->columns.items[a]) >= 0;
    if (turns || rotation_component(file->columns.items[b]) >= 0) {
        return turns && rotation_component(file->columns.items[b]) >= 0;
    }
    return fmax(first.high, second.high) - fmin(first.low, second.low) <=
           5 * fmin(first.high - first.low, second.high - second.low);
}

static size_t *assign_panels(Plot *plot, const Source *source, Selection columns) {
    size_t *panels = allocate(columns.names.count, sizeof *panels);
    size_t firsts[MAX_PANELS] = {0};
    for (size_t i = 0; i < columns.names.count; i++) {
        size_t own = columns.indexes[i];
        size_t panel = 0;
        while (panel < plot->panels.count && !can_share(source, firsts[panel], own)) {
            panel++;
        }
        if (panel == plot->panels.count && panel < MAX_PANELS) {
            firsts[panel] = own;
            list_add(&plot->panels, columns.names.items[i]);
        } else {
            panel -= panel == MAX_PANELS;
            plot->panels.items[panel] =
                format("%.40s, %.20s", plot->panels.items[panel], columns.names.items[i]);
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

static bool draw_recording(Plot *plot, Source *source, Selection columns, const size_t *panels,
                           bool is_alone, Error *error) {
    const Recording *recording = source->file;
    size_t *indexes = allocate(columns.names.count, sizeof *indexes);
    for (size_t i = 0; i < columns.names.count; i++) {
        if (!source_column(source, columns.names.items[i], &indexes[i], error)) {
            return FAIL(error, "%s: %s (--map COLUMN=NAME renames one, and --columns picks some)",
                        source->name, error->text);
        }
    }
    for (size_t i = plot->is_path; i < columns.names.count; i++) {
        const char *name = plot->is_path ? "path" : columns.names.items[i];
        const char *label =
            is_alone ? name
                     : format("%s, %s", name, recording->name + strlen(folder_of(recording->name)));
        LineStyle style =
            !plot->is_path && is_whole(recording->values[indexes[i]], recording->count)
                ? LINE_STEPS
                : LINE_FRAMES;
        size_t line = plot_add_line(plot, label, panels ? panels[i] : 0, plot->line_count, style);
        draw_rows(&plot->lines[line].data, recording,
                  plot->is_path ? recording->values[indexes[0]] : recording->times,
                  recording->values[indexes[i]]);
    }
    return true;
}

/* The game's runs come first, then the files that the words name, then those of --against. */
static bool open_sources(Request *request, Source **sources, size_t *count, Error *error) {
    Comparison game = {0};
    double wrap = NAN;
    if (!take_wrap(request, &wrap, error) ||
        (request->exec && !record_game(request, &game, error))) {
        return false;
    }
    WordList files = copy_words(request->words);
    for (size_t i = 0; i < request->against.count; i++) {
        list_add(&files, request->against.items[i]);
    }
    request->words = files.words;
    *count = game.run_count + files.count;
    *sources = allocate(*count + 1, sizeof **sources);
    for (size_t i = 0; i == 0 || i < *count; i++) {
        Source *source = *sources + i;
        if (i < game.run_count
                ? !crop_to_window(request, game.runs[i].recording, error) ||
                      !source_of_recording(request, game.runs[i].recording, NULL, source, error)
                : !source_of_file(request, i - game.run_count, wrap, NO_VELOCITIES, source,
                                  error)) {
            return false;
        }
    }
    return true;
}

bool plot_of_files(const Request *request, bool as_path, Plot *plot, Error *error) {
    Request files = *request;
    Source *sources = NULL;
    size_t count = 0;
    if (!open_sources(&files, &sources, &count, error)) {
        return false;
    }
    *plot = plot_new(files.exec ? files.exec : join(files.words, ", "));
    plot->start = INFINITY;
    plot->end = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        plot->start = fmin(plot->start, sources[i].curve->start);
        plot->end = fmax(plot->end, sources[i].curve->end);
    }
    Selection columns = sources->columns;
    if (!plot_choose_axes(plot, as_path, &columns, error) ||
        !plot_has_room(count * columns.names.count, error)) {
        return false;
    }
    const size_t *panels = plot->is_path ? NULL : assign_panels(plot, sources, columns);
    for (size_t i = 0; i < count; i++) {
        if (!draw_recording(plot, &sources[i], columns, panels, count == 1, error)) {
            return false;
        }
    }
    return true;
}
