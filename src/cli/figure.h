/* Runs become a figure: which lines there are, in which panels, under which names. */
#ifndef SETTLE_CLI_FIGURE_H
#define SETTLE_CLI_FIGURE_H

#include "cli/columns.h"
#include "cli/describe.h"
#include "export/gnuplot.h"

enum { MAX_LINES = 64 };

/* With `at_frames` false, the exact curve is drawn where no way of stepping was asked for. */
bool figure_of_recipe(const Arguments *arguments, bool at_frames, Figure *figure, Error *error);

/* `own` are the command's options that apply to recordings too. */
bool figure_of_files(const Arguments *arguments, OptionSet own, Figure *figure, Error *error);

/* The panel with this label, which is made if it is new. */
size_t figure_panel(Figure *figure, const char *label);

/* With --xy, makes it the path of the first two columns, and keeps only those. */
bool figure_choose_axes(Figure *figure, const Arguments *arguments, Selection *columns,
                        Error *error);

bool figure_has_room(size_t lines, Error *error);

/* Returns its index. */
size_t figure_add_line(Figure *figure, const char *label, size_t panel, size_t colour,
                       LineStyle style);

#endif
