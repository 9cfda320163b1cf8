#include "cli/command.h"
#include "compare/gather.h"
#include "plot/draw.h"
#include "plot/recordings.h"
#include "plot/runs.h"

#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define OWN_OPTIONS (OUTPUT_OPTIONS | WITH(XY) | WITH(TITLE) | WITH(SIZE))

static Words formats(void) {
    static const char *names[] = {[TERMINAL_TEXT] = "text",
                                  [TERMINAL_PNG] = "png",
                                  [TERMINAL_SVG] = "svg",
                                  [TERMINAL_PDF] = "pdf",
                                  [TERMINAL_ANY] = "gnuplot"};
    return WORDS_OF(names);
}

static int terminal_width(void) {
    const char *columns = getenv("COLUMNS");
    double width = 0;
#ifdef TIOCGWINSZ
    struct winsize size = {0};
    width = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
#endif
    if (width == 0 && !(columns && parse_number(columns, &width))) {
        width = 80;
    }
    return (int)fmin(fmax(width, 40), 400) - 1;
}

static bool read_canvas(const Arguments *arguments, size_t format, Canvas *canvas, Error *error) {
    static const Quantity extent = {UNIT_WHOLE, "", 12, 8000, 0};
    const char *path = arguments->values[OPTION_OUTPUT];
    *canvas = (Canvas){.terminal = (Terminal)format};
    if (!has_option(arguments, OPTION_SIZE)) {
        canvas->width = format == TERMINAL_TEXT && !path ? terminal_width() : 0;
        return true;
    }
    Words sides = split(arguments->values[OPTION_SIZE], 'x');
    double size[2] = {0};
    if (sides.count != 2) {
        return FAIL(error, "--size: got %s, expected WIDTHxHEIGHT, such as 800x450",
                    quoted(arguments->values[OPTION_SIZE]));
    }
    bool valid = quantity_parse(&extent, "--size", sides.items[0], &size[0], error) &&
                 quantity_parse(&extent, "--size", sides.items[1], &size[1], error);
    *canvas = (Canvas){canvas->terminal, valid ? (int)size[0] : 0, valid ? (int)size[1] : 0};
    return valid;
}

static bool make_plot(const Call *call, Plot *plot, Error *error) {
    const Arguments *arguments = &call->arguments;
    const Request *request = &call->request;
    bool as_path = has_option(arguments, OPTION_XY);
    if (!has_any_option(arguments, WITH(EXEC) | WITH(AGAINST))) {
        return check_options(arguments, ~WITH(TIMEOUT), "a plot with no --exec or --against",
                             error) &&
               check_source_options(arguments, request, OWN_OPTIONS, error) &&
               (named_recipe(request) ? plot_of_recipe(request, false, as_path, plot, error)
                                      : plot_of_files(request, as_path, plot, error));
    }
    bool has_recipe = named_recipe(request) != NULL;
    OptionSet allowed =
        OWN_OPTIONS | RECORDING_OPTIONS | (has_recipe ? SCENARIO_OPTIONS : WITH(WINDOW)) |
        (request->exec ? EXEC_OPTIONS : 0) | (request->exec && has_recipe ? 0 : AGAINST_OPTIONS);
    return check_options(arguments, allowed, request->exec ? "--exec" : "--against", error) &&
           (has_recipe ? plot_of_game : plot_of_files)(request, as_path, plot, error);
}

static Status run(const Call *call, Output *out, Error *error) {
    const Arguments *arguments = &call->arguments;
    Canvas canvas;
    Plot plot;
    if (!read_canvas(arguments, call->format, &canvas, error) || !make_plot(call, &plot, error)) {
        return STATUS_FAILED;
    }
    plot.title = has_option(arguments, OPTION_TITLE) ? arguments->values[OPTION_TITLE] : plot.title;
    if (canvas.terminal == TERMINAL_ANY) {
        gnuplot_write(out, &plot, canvas);
        return STATUS_OK;
    }
    return status_of(plot_draw(&plot, canvas, out, error));
}

const Command command_plot = {
    .name = "plot",
    .usage = "RECIPE [NAME=VALUE...]\n--rule TEXT [NAME=VALUE...]\nFILE...",
    .summary = "draw a picture, through gnuplot",
    .description =
        "Draws in the terminal, or to a .png, .svg or .pdf file. Lists after --fps and "
        "--method overlay runs, and --against or --exec draws your game over the exact curve.",
    .example = "plot decay --method per-frame --fps 30,60,144",
    .options = RUN_OPTIONS | OWN_OPTIONS | WITH(RULE) | WITH(SWEEP) | WITH(WINDOW) | EXEC_OPTIONS |
               AGAINST_OPTIONS,
    .common = WITH(AT) | WITH(FPS) | WITH(METHOD) | WITH(SWEEP) | OUTPUT_OPTIONS,
    .option_help = {[OPTION_FPS] = "draw the frames at this rate, or at each of a list"},
    .formats = formats,
    .run = run,
};
