/* Runs become a figure: which lines there are, in which panels, under which names. */
#pragma once

#include "plot/gnuplot.h"
#include "request/columns.h"
#include "request/describe.h"

enum { MAX_LINES = 64 };

/* With `at_frames` false, the exact curve is drawn where no way of stepping was asked for. */
bool figure_of_recipe(const Request *request, bool at_frames, bool as_path, Figure *figure,
                      Error *error);

/* The exact curve, and over it the user's game, from --against or --exec. */
bool figure_of_port(const Request *request, bool as_path, Figure *figure, Error *error);

/* Recordings alone: those that the request names, or the runs of its --exec. */
bool figure_of_files(const Request *request, bool as_path, Figure *figure, Error *error);

bool draw_picture(const Figure *figure, Canvas canvas, Output *out, Error *error);

/* The panel with this label, which is made if it is new. */
size_t figure_panel(Figure *figure, const char *label);

/* With `as_path`, makes it the path of the first two columns, and keeps only those. */
bool figure_choose_axes(Figure *figure, bool as_path, Selection *columns, Error *error);

bool figure_has_room(size_t lines, Error *error);

/* Returns its index. */
size_t figure_add_line(Figure *figure, const char *label, size_t panel, size_t colour,
                       LineStyle style);
