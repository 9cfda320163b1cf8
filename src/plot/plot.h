/* A plot: which lines there are, in which panels, under which names. runs.c and recordings.c fill
 * one in, thin.c keeps its lines short, gnuplot.c writes it as a script, and draw.c runs that. */
#pragma once

#include "plot/thin.h"
#include "request/columns.h"

enum { MAX_PANELS = 8, MAX_LINES = 64 };

typedef enum {
    LINE_CURVE,
    LINE_FRAMES, /* with a point at each row */
    LINE_STEPS,
    LINE_TARGET,
    LINE_PLACES, /* points alone */
} LineStyle;

typedef struct {
    const char *label; /* null: not in the legend */
    size_t panel, colour;
    LineStyle style;
    Thinner data;
} Line;

typedef struct {
    double time;
    const char *label;
} Mark;

typedef struct {
    const char *title, *x_label;
    WordList panels; /* the label of each one's y axis */
    Line *lines;
    size_t line_count;
    Mark *marks;
    size_t mark_count;
    double start, end;
    bool is_path; /* y against x, at equal scales */
} Plot;

/* An empty plot, with time on its x axis. */
Plot plot_new(const char *title);

/* The panel with this label, which is made if it is new. */
size_t plot_panel(Plot *plot, const char *label);

/* With `as_path`, makes it the path of the first two columns, and keeps only those. */
bool plot_choose_axes(Plot *plot, bool as_path, Selection *columns, Error *error);

bool plot_has_room(size_t lines, Error *error);

/* Returns its index. */
size_t plot_add_line(Plot *plot, const char *label, size_t panel, size_t colour, LineStyle style);
