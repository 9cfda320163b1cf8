/* A figure, written as a whole gnuplot script with its data inside. It names no file. */
#pragma once

#include "base/output.h"
#include "base/text.h"
#include "plot/thin.h"

enum { MAX_PANELS = 8 };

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
} Figure;

/* An empty figure, with time on its x axis. */
Figure figure_new(const char *title);

typedef enum {
    TERMINAL_TEXT,
    TERMINAL_PNG,
    TERMINAL_SVG,
    TERMINAL_PDF,
    TERMINAL_ANY, /* gnuplot's window, or text if it has none */
} Terminal;

typedef struct {
    Terminal terminal;
    int width, height; /* characters or pixels; 0 for the default */
} Canvas;

void gnuplot_write(Output *out, const Figure *figure, Canvas canvas);
