#include "plot/recordings.h"

#include "compare/game.h"
#include "plot/overlay.h"
#include "sim/rotation.h"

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
static bool can_share(const Recording *file, size_t a, size_t b) {
    RotationColumns rotation;
    Extent first = extent_of(file->values[a], file->count);
    Extent second = extent_of(file->values[b], file->count);
    bool turns = recorded_rotation(file, a, &rotation);
    if (turns || recorded_rotation(file, b, &rotation)) {
        return turns && recorded_rotation(file, b, &rotation);
    }
    return fmax(first.high, second.high) - fmin(first.low, second.low) <=
           5 * fmin(first.high - first.low, second.high - second.low);
}

static size_t *assign_panels(Plot *plot, const Recording *file, Selection columns) {
    size_t *panels = allocate(columns.names.count, sizeof *panels);
    size_t firsts[MAX_PANELS] = {0};
    for (size_t i = 0; i < columns.names.count; i++) {
        size_t own = columns.indexes[i];
        size_t panel = 0;
        while (panel < plot->panels.count && !can_share(file, firsts[panel], own)) {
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

static void draw_recording(Plot *plot, const Recording *recording, Selection columns,
                           const size_t *panels, bool is_alone) {
    size_t *indexes = allocate(columns.names.count, sizeof *indexes);
    for (size_t i = 0; i < columns.names.count; i++) {
        indexes[i] = overlay_column(recording, columns.names.items[i]);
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
}

/* The game's runs come first, then the files that the words name, then those of --against. */
static bool open_recordings(Request *request, Overlay *overlay, Error *error) {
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
    overlay->count = game.run_count + files.count;
    overlay->items = allocate(overlay->count + 1, sizeof(Recording *));
    for (size_t i = 0; i == 0 || i < overlay->count; i++) {
        if (i < game.run_count) {
            overlay->items[i] = game.runs[i].recording;
        } else if (!read_named_recording(request, i - game.run_count, &overlay->items[i], error)) {
            return false;
        }
        if (!crop_to_window(request, overlay->items[i], error)) {
            return false;
        }
    }
    return overlay_load(request, wrap, overlay, error);
}

bool plot_of_files(const Request *request, bool as_path, Plot *plot, Error *error) {
    Request files = *request;
    Overlay overlay;
    if (!open_recordings(&files, &overlay, error)) {
        return false;
    }
    *plot = plot_new(files.exec ? files.exec : join(files.words, ", "));
    plot->start = INFINITY;
    plot->end = -INFINITY;
    for (size_t i = 0; i < overlay.count; i++) {
        const Recording *recording = overlay.items[i];
        plot->start = fmin(plot->start, recording->times[0]);
        plot->end = fmax(plot->end, recording->times[recording->count - 1]);
    }
    Selection columns = overlay.columns;
    if (!plot_choose_axes(plot, as_path, &columns, error) ||
        !plot_has_room(overlay.count * columns.names.count, error)) {
        return false;
    }
    const size_t *panels = plot->is_path ? NULL : assign_panels(plot, *overlay.items, columns);
    for (size_t i = 0; i < overlay.count; i++) {
        draw_recording(plot, overlay.items[i], columns, panels, overlay.count == 1);
    }
    return true;
}
