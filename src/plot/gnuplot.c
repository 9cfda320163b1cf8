#include "plot/gnuplot.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "formats/write/escape.h"
#include "formats/write/rows.h"

#include <math.h>
#include <string.h>

enum { MOST_POINTS_SHOWN = 200, MOST_LEGEND_ENTRIES = 24 };

/* Okabe and Ito's colours, which stay distinct for the colour-blind, less the faint yellow. */
static const char *const colours[] = {"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                                      "#E69F00", "#56B4E9", "#000000"};

static Canvas with_size(Canvas canvas, const Plot *plot) {
    int panels = (int)plot->panels.count;
    bool text = canvas.terminal == TERMINAL_TEXT || canvas.terminal == TERMINAL_ANY;
    if (canvas.width == 0) {
        canvas.width = text ? 79 : 960;
    }
    if (canvas.height == 0) {
        canvas.height = text ? 12 + 11 * panels : plot->is_path ? 640 : 340 + 160 * panels;
    }
    return canvas;
}

static void write_terminal(Output *out, Canvas canvas) {
    const char *pixels = format("%d,%d", canvas.width, canvas.height);
    const char *inches = format("%.2fin,%.2fin", canvas.width / 96.0, canvas.height / 96.0);
    const char *const commands[] = {
        [TERMINAL_TEXT] = format("set terminal dumb size %s\n", pixels),
        [TERMINAL_PNG] = format("set terminal pngcairo size %s font \"sans,12\"\n", pixels),
        [TERMINAL_SVG] = format(
            "set terminal svg size %s font \"sans-serif,15\" background \"white\"\n", pixels),
        [TERMINAL_PDF] = format("set terminal pdfcairo size %s font \"sans,16\"\n", inches),
        [TERMINAL_ANY] =
            format("if (GPVAL_TERM eq \"unknown\") { set terminal dumb size %s }\n", pixels),
    };
    put(out, commands[canvas.terminal]);
}

static void write_style(Output *out) {
    put(out, "in_text = (GPVAL_TERM eq \"dumb\")\n"
             "set termoption noenhanced\n"
             "set border 3 linecolor \"#555555\"\n"
             "set tics nomirror textcolor \"#333333\"\n"
             "set key reverse Left samplen 2 outside right top\n"
             "if (in_text) { set tics scale 0; set lmargin 12; set key below }\n"
             "if (!in_text) { set tics out; set grid ytics linetype 1 linecolor \"#e8e8e8\" }\n");
}

static void write_data(Output *out, const Plot *plot) {
    RowWriter writer = rows_start(out, ROWS_DAT, split("x,y", ','), 2, 12);
    for (size_t index = 0; index < plot->line_count; index++) {
        const Thinner *data = &plot->lines[index].data;
        put_format(out, "$line%zu << END\n", index);
        for (size_t i = 0; i < data->count; i++) {
            double *row = rows_add(&writer);
            row[0] = data->dots[i].x;
            row[1] = data->dots[i].y;
        }
        rows_flush(&writer);
        put(out, "END\n");
    }
}

static Extent panel_range(const Plot *plot, size_t panel, bool of_x) {
    Extent range = {INFINITY, -INFINITY};
    for (const Line *line = plot->lines; line < plot->lines + plot->line_count; line++) {
        for (size_t i = 0; line->panel == panel && i < line->data.count; i++) {
            double value = of_x ? line->data.dots[i].x : line->data.dots[i].y;
            range = (Extent){fmin(range.low, value), fmax(range.high, value)};
        }
    }
    return range;
}

/* The range gets a margin and is never empty, because gnuplot refuses a flat range. */
static void write_range(Output *out, char axis, Extent range, double at_least) {
    double middle = (range.low + range.high) / 2;
    double size = fmax(range.high - range.low, at_least);
    double half =
        size > 1e-9 * fabs(middle) && size > 1e-200 ? 0.56 * size : fmax(1, 0.1 * fabs(middle));
    put_format(out, "set %crange [%.12e:%.12e]\n", axis, middle - half, middle + half);
}

static bool holds_steps_only(const Plot *plot, size_t panel) {
    for (size_t i = 0; i < plot->line_count; i++) {
        if (plot->lines[i].panel == panel && plot->lines[i].style != LINE_STEPS) {
            return false;
        }
    }
    return true;
}

static void write_axes(Output *out, const Plot *plot, size_t panel) {
    Extent y = panel_range(plot, panel, false);
    put_format(out, "if (!in_text) { set ylabel %s }\n", gnuplot_string(plot->panels.items[panel]));
    if (plot->is_path) {
        Extent x = panel_range(plot, panel, true);
        write_range(out, 'x', x, (y.high - y.low) / 2);
        write_range(out, 'y', y, (x.high - x.low) / 2);
        put(out, "if (!in_text) { set size ratio -1 }\n");
        return;
    }
    write_range(out, 'y', y, 0);
    double end = plot->end > plot->start ? plot->end : plot->start + 1;
    put_format(out, "set xrange [%.12e:%.12e]\n", plot->start, end);
    /* About four ticks, at round numbers: gnuplot's own choice crowds a low panel. */
    double rough = (y.high - y.low) / (plot->panels.count > 1 ? 4.5 : 7);
    if (rough > 1e-9 * fabs(y.high) && rough > 1e-200) {
        double decade = pow(10, floor(log10(rough)));
        double step = decade * (rough <= decade       ? 1
                                : rough <= 2 * decade ? 2
                                : rough <= 5 * decade ? 5
                                                      : 10);
        put_format(out, "set ytics %e\n", holds_steps_only(plot, panel) ? fmax(step, 1) : step);
    } else {
        put(out, "set ytics autofreq\n");
    }
}

/* A label is left out where it would run into the one before. */
static void write_marks(Output *out, const Plot *plot, Canvas canvas) {
    double letter = (plot->end - plot->start) * 8 / (canvas.width > 300 ? canvas.width - 260 : 700);
    double free_from[2] = {plot->start, plot->start};
    for (size_t i = 0; i < plot->mark_count; i++) {
        const Mark *mark = &plot->marks[i];
        put_format(out,
                   "set arrow from %.9e, graph 0 to %.9e, graph (in_text ? 0.05 : 1) nohead back "
                   "dashtype 3 linecolor \"#999999\"\n",
                   mark->time, mark->time);
        int row = mark->time >= free_from[0] ? 0 : 1;
        if (mark->label && mark->time >= free_from[row]) {
            put_format(out,
                       "if (!in_text) { set label %s at %.9e, graph 1 offset 0,%.1f font \",%d\" "
                       "textcolor \"#555555\" }\n",
                       gnuplot_string(mark->label), mark->time, 0.5 + 0.8 * row,
                       canvas.terminal == TERMINAL_PNG ? 9 : 12);
            free_from[row] = mark->time + letter * (double)(strlen(mark->label) + 1);
        }
    }
}

static const char *line_style(const Line *line, bool in_text) {
    const char *shape = line->style == LINE_STEPS    ? "steps"
                        : line->style == LINE_PLACES ? "points"
                                                     : "lines";
    if (in_text) {
        return line->style == LINE_TARGET ? "dots"
                                          : format("%s linetype %zu", shape, line->colour + 1);
    }
    const char *pen = format("linecolor \"%s\"", colours[line->colour % COUNT(colours)]);
    size_t palette_cycle = line->colour / COUNT(colours);
    if (line->style == LINE_TARGET) {
        return format("lines %s dashtype 2", pen);
    }
    if (line->style == LINE_PLACES) {
        return format("points %s pointtype 6 pointsize 2 linewidth 2", pen);
    }
    if (line->style == LINE_FRAMES && line->data.count <= MOST_POINTS_SHOWN) {
        return format("linespoints %s linewidth 1.5 pointtype %zu pointsize 0.5", pen,
                      5 + 2 * ((line->colour + 1) % 5));
    }
    return format("%s %s linewidth 2.2 dashtype %zu", shape, pen,
                  palette_cycle ? 3 + palette_cycle % 3 : 1);
}

/* Targets go first, so that the curves are drawn over them. */
static void write_plot(Output *out, const Plot *plot, size_t panel, bool in_text) {
    const char *separator = in_text ? "if (in_text) { plot " : "if (!in_text) { plot ";
    size_t entries = 0;
    for (size_t turn = 0; turn < 2 * plot->line_count; turn++) {
        size_t index = turn % plot->line_count;
        const Line *line = &plot->lines[index];
        if (line->panel == panel && (line->style == LINE_TARGET) == (turn == index)) {
            bool listed = line->label && entries++ < MOST_LEGEND_ENTRIES;
            put_format(out, "%s$line%zu using 1:2 with %s title %s", separator, index,
                       line_style(line, in_text), gnuplot_string(listed ? line->label : ""));
            separator = ", \\\n         ";
        }
    }
    put(out, " }\n");
}

static size_t longest_label(const Plot *plot) {
    size_t longest = 6;
    for (size_t i = 0; i < plot->line_count; i++) {
        size_t length = plot->lines[i].label ? strlen(plot->lines[i].label) : 0;
        longest = length > longest && length <= 40 ? length : longest;
    }
    return longest;
}

void gnuplot_write(Output *out, const Plot *plot, Canvas canvas) {
    size_t panels = plot->panels.count;
    canvas = with_size(canvas, plot);
    put(out, "# Made by settle. Draw it with: gnuplot -p FILE\nset encoding utf8\n");
    write_terminal(out, canvas);
    write_style(out);
    write_data(out, plot);
    put_format(out, "set title %s offset 0,(in_text ? 0 : %.1f)\n", gnuplot_string(plot->title),
               plot->mark_count ? 1.3 : 0);
    write_marks(out, plot, canvas);
    put_format(out, "if (!in_text) { set lmargin 11; set rmargin %zu; set tmargin 5 }\n",
               longest_label(plot) + 9);
    if (panels > 1) {
        put_format(out,
                   "if (in_text) { set multiplot layout %zu,1 } else { set multiplot layout %zu,1 "
                   "margins char 11, char %zu, char 4, char 5 spacing char 1.2 }\n"
                   "if (!in_text) { set format x \"\" }\n",
                   panels, panels, longest_label(plot) + 9);
    }
    for (size_t panel = 0; panel < panels; panel++) {
        if (panel + 1 == panels) {
            put_format(out, "set format x\nset xlabel %s\n", gnuplot_string(plot->x_label));
        }
        write_axes(out, plot, panel);
        write_plot(out, plot, panel, true);
        write_plot(out, plot, panel, false);
        put(out, "unset title\nunset label\n");
    }
    put(out, panels > 1 ? "unset multiplot\n" : "");
}
