#include "plot/plot.h"

#include "base/names.h"

Plot plot_new(const char *title) {
    return (Plot){title, "time (s)", word_list(), .lines = NEW_ARRAY(), .marks = NEW_ARRAY()};
}

size_t plot_panel(Plot *plot, const char *label) {
    int found = find_name(plot->panels.words, label);
    if (found < 0 && plot->panels.count < MAX_PANELS) {
        list_add(&plot->panels, label);
    }
    return found < 0 ? plot->panels.count - 1 : (size_t)found;
}

bool plot_choose_axes(Plot *plot, bool as_path, Selection *columns, Error *error) {
    plot->is_path = as_path;
    if (plot->is_path && columns->names.count < 2) {
        return FAIL(
            error, "--xy needs two columns, and there is only %s; give a 2-D run, or --columns A,B",
            columns->names.items[0]);
    }
    if (plot->is_path) {
        columns->names.count = 2;
        plot->x_label = columns->names.items[0];
        plot_panel(plot, columns->names.items[1]);
    }
    return true;
}

bool plot_has_room(size_t lines, Error *error) {
    return lines <= MAX_LINES ||
           FAIL(error, "%zu lines are over a plot's limit of %d; draw fewer runs or --columns",
                lines, MAX_LINES);
}

size_t plot_add_line(Plot *plot, const char *label, size_t panel, size_t colour, LineStyle style) {
    APPEND(plot->lines, plot->line_count) =
        (Line){label, panel, colour, style, thinner_start(plot->start, plot->end)};
    return plot->line_count - 1;
}
