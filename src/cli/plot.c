#include "cli/command.h"
#include "cli/figure.h"
#include "cli/subject.h"
#include "cli/tables.h"
#include "io/child.h"
#include "io/cleanup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define OWN_OPTIONS (OUTPUT_OPTIONS | WITH(XY) | WITH(TITLE) | WITH(SIZE))
#define GNUPLOT_TIMEOUT 60.0 /* s */

static Words formats(void) {
    static const char *names[] = {[TERMINAL_TEXT] = "text",
                                  [TERMINAL_PNG] = "png",
                                  [TERMINAL_SVG] = "svg",
                                  [TERMINAL_PDF] = "pdf",
                                  [TERMINAL_ANY] = "gnuplot"};
    return (Words){names, COUNT(names)};
}

static int terminal_width(void) {
    struct winsize size = {0};
    const char *columns = getenv("COLUMNS");
    double width = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
    if (width == 0 && !(columns && parse_number(columns, &width))) {
        width = 80;
    }
    return (int)fmin(fmax(width, 40), 400) - 1;
}

static bool read_canvas(const Arguments *arguments, Canvas *canvas, Error *error) {
    static const Quantity extent = {UNIT_WHOLE, "", 12, 8000, 0};
    const char *path = arguments->values[OPTION_OUTPUT];
    size_t format = 0;
    if (!choose_format(arguments, &format, error)) {
        return false;
    }
    *canvas = (Canvas){.terminal = (Terminal)format};
    if (format == TERMINAL_TEXT && path && !has_option(arguments, OPTION_FORMAT) &&
        strchr(path + strlen(folder_of(path)), '.') && !ends_with(path, ".txt")) {
        return FAIL(error, "-o %s: expected a name that ends in .png, .svg, .pdf or .txt", path);
    }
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

typedef struct {
    double low, high;
    bool whole;
} Spread;

static Spread spread_of(const Recording *recording, size_t column) {
    Spread spread = {INFINITY, -INFINITY, true};
    for (size_t row = 0; row < recording->count; row++) {
        double value = recording->values[column][row];
        spread = (Spread){fmin(spread.low, value), fmax(spread.high, value),
                          spread.whole && value == floor(value)};
    }
    return spread;
}

/* Columns share a panel where each would fill a fair part of it. */
static size_t *assign_panels(Figure *figure, const Recording *recording, Selection columns) {
    size_t *panels = allocate(columns.names.count, sizeof *panels);
    Spread firsts[MAX_PANELS];
    for (size_t i = 0; i < columns.names.count; i++) {
        Spread own = spread_of(recording, columns.indexes[i]);
        size_t panel = 0;
        while (panel < figure->panels.count &&
               fmax(own.high, firsts[panel].high) - fmin(own.low, firsts[panel].low) >
                   5 * fmin(own.high - own.low, firsts[panel].high - firsts[panel].low)) {
            panel++;
        }
        if (panel == figure->panels.count && panel < MAX_PANELS) {
            firsts[panel] = own;
            words_add(&figure->panels, columns.names.items[i]);
        } else {
            panel -= panel == MAX_PANELS;
            figure->panels.items[panel] =
                format("%.40s, %.20s", figure->panels.items[panel], columns.names.items[i]);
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

static bool draw_recording(Figure *figure, Recording *recording, Selection columns,
                           const size_t *panels, bool is_alone, Error *error) {
    const size_t *indexes = NULL;
    if (!load_columns(recording, columns.names, &indexes, error)) {
        return false;
    }
    for (size_t i = figure->is_path; i < columns.names.count; i++) {
        const char *name = figure->is_path ? "path" : columns.names.items[i];
        const char *label =
            is_alone ? name
                     : format("%s, %s", name, recording->name + strlen(folder_of(recording->name)));
        LineStyle style =
            !figure->is_path && spread_of(recording, indexes[i]).whole ? LINE_STEPS : LINE_FRAMES;
        size_t line =
            figure_add_line(figure, label, panels ? panels[i] : 0, figure->line_count, style);
        draw_rows(&figure->lines[line].data, recording,
                  figure->is_path ? recording->values[indexes[0]] : recording->times,
                  recording->values[indexes[i]]);
    }
    return true;
}

static bool figure_of_files(const Arguments *arguments, Figure *figure, Error *error) {
    size_t count = arguments->words.count;
    Recording **recordings = allocate(count + 1, sizeof(void *));
    Selection columns;
    *figure =
        (Figure){join(arguments->words, ", "), "time (s)", .start = INFINITY, .end = -INFINITY};
    for (size_t i = 0; i == 0 || i < count; i++) {
        if (!read_named_recording(arguments, i, &recordings[i], error) ||
            !crop_to_window(arguments, recordings[i], error)) {
            return false;
        }
        figure->start = fmin(figure->start, recordings[i]->times[0]);
        figure->end = fmax(figure->end, recordings[i]->times[recordings[i]->count - 1]);
    }
    if (!check_options(arguments, OWN_OPTIONS | RECORDING_OPTIONS | WITH(WINDOW), "a recording",
                       error) ||
        !select_recorded(arguments, recordings[0], &columns, error) ||
        !figure_choose_axes(figure, arguments, &columns, error) ||
        !figure_has_room(count * columns.names.count, error)) {
        return false;
    }
    const size_t *panels = figure->is_path ? NULL : assign_panels(figure, recordings[0], columns);
    for (size_t i = 0; i < count; i++) {
        if (!draw_recording(figure, recordings[i], columns, panels, count == 1, error)) {
            return false;
        }
    }
    return true;
}

static void put_text_picture(Output *out, Output *picture) {
    for (const char *line = output_text(picture); *line;) {
        line += strspn(line, "\f");
        size_t length = strcspn(line, "\n");
        size_t used = length;
        while (used > 0 && line[used - 1] == ' ') {
            used--;
        }
        put_format(out, "%.*s%s", (int)used, line, used ? "\n" : "");
        line += length + (line[length] != '\0');
    }
}

/* gnuplot says nothing when a disk is full, so it draws to a pipe, and we write the file. */
static bool draw(const Figure *figure, Canvas canvas, Output *out, Error *error) {
    Output script;
    if (!scratch_open(&script, error)) {
        return false;
    }
    temporary_remove(script.name);
    gnuplot_write(&script, figure, canvas);
    output_flush(&script);
    lseek(script.fd, 0, SEEK_SET);
    Child child = {(const char *const[]){"gnuplot", "-d", "/dev/stdin", NULL}, script.fd,
                   .timeout = GNUPLOT_TIMEOUT};
    Error failure = {""};
    bool drew = !script.failure && child_run(&child, &failure);
    if (!output_close(&script, error)) {
        return false;
    }
    if (child.not_found) {
        return FAIL(error, "plot needs gnuplot, which was not found; install it with apt install "
                           "gnuplot-nox or brew install gnuplot");
    }
    if (!drew || child.output.used == 0) {
        return FAIL(error, "gnuplot %s",
                    drew ? format("drew nothing%s", child.complaint) : failure.text);
    }
    if (canvas.terminal == TERMINAL_TEXT) {
        put_text_picture(out, &child.output);
    } else {
        put_bytes(out, child.output.buffer, child.output.used);
    }
    return true;
}

static Status run(const Arguments *arguments, Output *out, Error *error) {
    Canvas canvas;
    Figure figure;
    if (!read_canvas(arguments, &canvas, error) ||
        !(named_recipe(arguments) ? check_options(arguments, ~WITH(WINDOW), "a recipe", error) &&
                                        figure_of_recipe(arguments, false, &figure, error)
                                  : figure_of_files(arguments, &figure, error))) {
        return STATUS_FAILED;
    }
    figure.title =
        has_option(arguments, OPTION_TITLE) ? arguments->values[OPTION_TITLE] : figure.title;
    if (canvas.terminal == TERMINAL_ANY) {
        gnuplot_write(out, &figure, canvas);
        return STATUS_OK;
    }
    return draw(&figure, canvas, out, error) ? STATUS_OK : STATUS_FAILED;
}

const Command command_plot = {
    .name = "plot",
    .usage = "RECIPE [NAME=VALUE...]\nFILE...",
    .summary = "draw a picture, through gnuplot",
    .description = "Draws in the terminal, or to a .png, .svg or .pdf file. Lists after --fps and "
                   "--method overlay runs.",
    .example = "plot decay --method per-frame --fps 30,60,144",
    .options = RUN_OPTIONS | OWN_OPTIONS | WITH(SWEEP) | WITH(WINDOW),
    .formats = formats,
    .run = run,
};
