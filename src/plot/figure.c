#include "plot/figure.h"

#include "base/names.h"

size_t figure_panel(Figure *figure, const char *label) {
    int found = find_name(figure->panels.words, label);
    if (found < 0 && figure->panels.count < MAX_PANELS) {
        list_add(&figure->panels, label);
    }
    return found < 0 ? figure->panels.count - 1 : (size_t)found;
}

bool figure_choose_axes(Figure *figure, bool as_path, Selection *columns, Error *error) {
    figure->is_path = as_path;
    if (figure->is_path && columns->names.count < 2) {
        return FAIL(
            error, "--xy needs two columns, and there is only %s; give a 2-D run, or --columns A,B",
            columns->names.items[0]);
    }
    if (figure->is_path) {
        columns->names.count = 2;
        figure->x_label = columns->names.items[0];
        figure_panel(figure, columns->names.items[1]);
    }
    return true;
}

bool figure_has_room(size_t lines, Error *error) {
    return lines <= MAX_LINES ||
           FAIL(error, "%zu lines are over a picture's limit of %d; draw fewer runs or --columns",
                lines, MAX_LINES);
}

size_t figure_add_line(Figure *figure, const char *label, size_t panel, size_t colour,
                       LineStyle style) {
    APPEND(figure->lines, figure->line_count) =
        (Line){label, panel, colour, style, thinner_start(figure->start, figure->end)};
    return figure->line_count - 1;
}
