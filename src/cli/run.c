#include "cli/command.h"
#include "plot/draw.h"
#include "plot/runs.h"
#include "run/trajectory.h"

enum { FORMAT_GNUPLOT = ROWS_JSON + 1 };

static Words formats(void) {
    static const char *names[] = {[ROWS_CSV] = "csv",
                                  [ROWS_TSV] = "tsv",
                                  [ROWS_DAT] = "dat",
                                  [ROWS_JSON] = "json",
                                  [FORMAT_GNUPLOT] = "gnuplot"};
    return WORDS_OF(names);
}

static Status run(const Call *call, Output *out, Error *error) {
    Plot plot;
    if (call->format != FORMAT_GNUPLOT) {
        return status_of(write_run(&call->request, (RowFormat)call->format, call->digits,
                                   !has_option(&call->arguments, OPTION_NO_HEADER), out, error));
    }
    if (!plot_of_recipe(&call->request, true, false, &plot, error)) {
        return STATUS_FAILED;
    }
    gnuplot_write(out, &plot, (Canvas){.terminal = TERMINAL_ANY});
    return STATUS_OK;
}

const Command command_run = {
    .name = "run",
    .usage = "RECIPE [NAME=VALUE...]\n--rule TEXT [NAME=VALUE...]",
    .summary = "print a trajectory (the word run is optional)",
    .description = "Steps a recipe, at 60 frames a second unless told otherwise, and prints a row "
                   "for each frame.",
    .example = "run spring smooth-time=0.2 to=10 --at 0.5:to=4 --fps 30",
    .options =
        RUN_OPTIONS | WITH(RULE) | OUTPUT_OPTIONS | WITH(SWEEP) | WITH(DIGITS) | WITH(NO_HEADER),
    .common = WITH(AT) | WITH(DURATION) | WITH(FPS) | WITH(COLUMNS) | OUTPUT_OPTIONS,
    .formats = formats,
    .run = run,
};
