/* A plot, written as a whole gnuplot script with its data inside. It names no file. */
#pragma once

#include "base/output.h"
#include "plot/plot.h"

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

void gnuplot_write(Output *out, const Plot *plot, Canvas canvas);
