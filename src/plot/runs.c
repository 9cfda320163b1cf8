#include "plot/runs.h"

#include "base/progress.h"
#include "compare/gather.h"
#include "measure/rotation.h"
#include "motion/quaternion.h"
#include "recipe/lookup.h"
#include "request/describe.h"
#include "request/stepping.h"

#include <math.h>
#include <string.h>

#define MOST_STOPS (2 * SETTLE_MAX_WORK)

enum { MOST_MARKS = 80, MOST_LABELS = 12, SMOOTH_STEPS = 600, LONGEST_TITLE = 72 };

/* One run's lines: one for each column, or a single path. */
typedef struct {
    Plot *plot;
    Selection columns;
    size_t first_line;
} Plotter;

/* `values` has every column of the recipe. */
static void draw(const Plotter *plotter, double time, const double *values) {
    const size_t *columns = plotter->columns.indexes;
    Line *lines = plotter->plot->lines + plotter->first_line;
    bool is_path = plotter->plot->is_path;
    for (size_t i = 0; i < (is_path ? 1 : plotter->columns.names.count); i++) {
        Dot dot = is_path ? (Dot){values[columns[0]], values[columns[1]]}
                          : (Dot){time, values[columns[i]]};
        if (isfinite(dot.x) && isfinite(dot.y)) {
            thinner_add(&lines[i].data, time, dot);
        }
    }
}

static bool draw_frames(const Plotter *plotter, Runner runner, const Timing *timing, Error *error) {
    Frames frames = frames_start(timing, runner.scenario->duration);
    for (double time = 0; frames_next(&frames, &time);) {
        double values[MAX_COLUMNS];
        if (!runner_advance(&runner, time)) {
            report_blow_up(runner.loop.method, timing, time, error);
            return false;
        }
        runner.scenario->recipe->read(&runner.state, values);
        draw(plotter, time, values);
        if (frames.index % PROGRESS_INTERVAL == 0) {
            progress_report(time / frames.duration);
        }
    }
    return true;
}

static void draw_instant(const Plotter *plotter, Curve *curve, double time, bool targets) {
    double values[MAX_COLUMNS];
    curve->scenario->recipe->read(curve_state(curve, time), values);
    draw(plotter, time, targets ? curve_trend(curve, time)->target : values);
}

/* Stops on both sides of each corner, and twice a stride between, so that no peak is cut. */
static bool draw_curve(const Plotter *plotter, const Scenario *scenario, bool targets,
                       Error *error) {
    Curve *curve = curve_of_scenario(scenario);
    double most = MOST_STOPS * reading_share(scenario->recipe);
    if (!targets && curve_count_strides(curve, most) > most) {
        return FAIL(error, "the curve swings too often to draw; shorten --duration");
    }
    double time = 0;
    draw_instant(plotter, curve, 0, targets);
    for (size_t stops = 1; time < curve->end; stops++) {
        bool corner = false;
        double until = fmin(time + 2 * curve->end / SMOOTH_STEPS, curve->end);
        double stop = targets ? fmin(until, curve->reader.next.time)
                              : curve_next_stop(curve, time, until, &corner);
        draw_instant(plotter, curve, (time + stop) / 2, targets);
        if (corner || targets) {
            draw_instant(plotter, curve, fmax((time + stop) / 2, stop - 3 * SETTLE_INSTANT),
                         targets);
        }
        draw_instant(plotter, curve, stop, targets);
        time = stop;
        if (stops % PROGRESS_INTERVAL == 0) {
            progress_report(time / curve->end);
        }
    }
    return true;
}

static const Column *column_of(const Scenario *scenario, const Plotter *plotter, size_t position) {
    return &scenario->recipe->columns[plotter->columns.indexes[position]];
}

/* Colours tell runs apart if there are several, and columns if not. */
static void add_lines(Plotter *plotter, const Scenario *scenario, Words run_name, size_t run,
                      LineStyle style) {
    Plot *plot = plotter->plot;
    size_t count = plot->is_path ? 1 : plotter->columns.names.count;
    plotter->first_line = plot->line_count;
    for (size_t i = 0; i < count; i++) {
        const Column *column = column_of(scenario, plotter, i);
        size_t sharers = 0;
        size_t rank = 0;
        for (size_t j = 0; j < count; j++) {
            bool shares =
                strcmp(column_label(column_of(scenario, plotter, j)), column_label(column)) == 0;
            sharers += shares;
            rank += shares && j < i;
        }
        const char *label = plot->is_path ? "path" : column->name;
        if (run_name.count > 0) {
            label =
                sharers > 1 ? format("%s, %s", label, join(run_name, ", ")) : join(run_name, ", ");
        }
        if (style == LINE_TARGET) {
            label = rank == 0 ? "target" : NULL;
        }
        bool steps = style != LINE_TARGET && !plot->is_path && column->flags & COLUMN_WHOLE;
        size_t panel = plot_panel(plot, plot->is_path ? plotter->columns.names.items[1]
                                                      : column_label(column));
        plot_add_line(plot, label, panel, run_name.count ? run * sharers + rank : i,
                      steps ? LINE_STEPS : style);
    }
}

static const char *brief_text(const Input *input) {
    Value value = input->value;
    for (int i = 0; i < value.count && input->field->shape == SHAPE_ROTATION; i++) {
        value.at[i] = round(100 * value.at[i]) / 100;
    }
    return value_text(input->field, value);
}

static void add_marks(Plot *plot, const Timeline *timeline) {
    const char *previous = "";
    size_t labels = 0;
    for (Cursor cursor = timeline_begin(timeline); isfinite(cursor.time);) {
        double time = cursor.time;
        const Input *first = timeline_next(timeline, &cursor);
        while (timeline_next(timeline, &cursor)) {
        }
        if (plot->mark_count == MOST_MARKS || labels > MOST_LABELS) { /* marks would bury it */
            plot->mark_count = 0;
            return;
        }
        if (first && time > 0 && !first->slides) {
            const char *label = format("%s=%.24s", first->field->name, brief_text(first));
            APPEND(plot->marks, plot->mark_count) =
                (Mark){time, strcmp(label, previous) != 0 ? label : NULL};
            labels += strcmp(label, previous) != 0;
            previous = label;
        }
    }
}

/* A list of points, such as a menu's buttons, is the ground that a path runs over. */
static void add_places(Plot *plot, const Settings *settings) {
    Line *line = NULL;
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++) {
        if (item->field->shape == SHAPE_LIST) {
            size_t index =
                line ? plot->line_count - 1
                     : plot_add_line(plot, item->field->name, 0, plot->line_count, LINE_PLACES);
            line = &plot->lines[index];
            APPEND(line->data.dots, line->data.count) = (Dot){item->value.at[0], item->value.at[1]};
        }
    }
}

static const char *title_of(const Request *request, const Recipe *recipe) {
    WordList parts = copy_words(request->words);
    parts.items[0] = request->rule ? join(split(request->rule, '\n'), " ") : parts.items[0];
    const char *words = join(parts.words, " ");
    if (request->words.count == 1 && !request->rule) {
        return format("%s: %s", recipe->name, recipe->summary);
    }
    return strlen(words) > LONGEST_TITLE ? format("%.*s...", LONGEST_TITLE, words) : words;
}

static bool draw_runs(Plotter *plotter, const Description *description, const Stepping *stepping,
                      bool at_frames, Error *error) {
    size_t per_scenario = stepping->method_count * stepping->timing_count;
    Scenario scenario;
    for (size_t run = 0; run < description->sweep.count * per_scenario; run++) {
        const Timing *timing = &stepping->timings[run % stepping->timing_count];
        const Method *method = stepping->methods[run % per_scenario / stepping->timing_count];
        if (!build_run(description, run / per_scenario, &scenario, error) ||
            !check_stepping(stepping, &scenario, error)) {
            return false;
        }
        if (at_frames) {
            warn_of_slow_frames(stepping, &scenario);
        }
        WordList name = word_list();
        if (description->sweep.field) {
            list_add(&name, sweep_label(description, run / per_scenario));
        }
        if (stepping->method_count > 1) {
            list_add(&name, method->name);
        }
        if (stepping->timing_count > 1) {
            list_add(&name, timing_label(timing));
        }
        add_lines(plotter, &scenario, name.words, run, at_frames ? LINE_FRAMES : LINE_CURVE);
        if (!(at_frames ? draw_frames(plotter, runner_start(&scenario, method, stepping->polls),
                                      timing, error)
                        : draw_curve(plotter, &scenario, false, error))) {
            return false;
        }
    }
    return true;
}

static void drop_empty_lines(Plot *plot) {
    size_t kept = 0;
    for (size_t i = 0; i < plot->line_count; i++) {
        thinner_finish(&plot->lines[i].data);
        if (plot->lines[i].data.count > 0) {
            plot->lines[kept++] = plot->lines[i];
        }
    }
    plot->line_count = kept;
}

/* Adds what the runs are seen against: the inputs, and the target. */
static void finish_plot(Plotter *plotter, const Scenario *scenario, bool with_target) {
    Error unused;
    if (plotter->plot->is_path) {
        add_places(plotter->plot, &scenario->settings);
    } else {
        add_marks(plotter->plot, &scenario->timeline);
    }
    if (with_target) {
        add_lines(plotter, scenario, (Words){0}, 0, LINE_TARGET);
        draw_curve(plotter, scenario, true, &unused);
    }
    drop_empty_lines(plotter->plot);
}

bool plot_of_recipe(const Request *request, bool at_frames, bool as_path, Plot *plot,
                    Error *error) {
    Description description;
    Scenario scenario;
    Stepping stepping;
    Plotter plotter = {.plot = plot};
    if (!describe_run(request, &description, error) ||
        !build_run(&description, 0, &scenario, error) ||
        !read_stepping(request, "60", &scenario, &stepping, error) ||
        !select_columns(request, &scenario, NO_VELOCITIES, &plotter.columns, error)) {
        return false;
    }
    *plot = plot_new(title_of(request, scenario.recipe));
    plot->end = scenario.duration;
    size_t runs = description.sweep.count * stepping.method_count * stepping.timing_count;
    at_frames = at_frames || request->names_stepping;
    if (!plot_choose_axes(plot, as_path, &plotter.columns, error) ||
        !plot_has_room(runs * (plot->is_path ? 1 : plotter.columns.names.count), error) ||
        !draw_runs(&plotter, &description, &stepping, at_frames, error)) {
        return false;
    }
    const Field *swept = description.sweep.field;
    finish_plot(&plotter, &scenario, !swept || swept->role != ROLE_LEVEL);
    note_surprises(&description);
    return true;
}

/* A game that logs only a rotation's four components gets the recipe's angle as well. */
static void add_angle(Selection *columns, const Recipe *recipe) {
    if (find_selected(*columns, "qx") >= 0 && find_selected(*columns, ANGLE_COLUMN) < 0) {
        selection_add(columns, ANGLE_COLUMN, (size_t)find_name(column_names(recipe), ANGLE_COLUMN));
    }
}

/* The angle from the rotation among `values` to the recipe's target. */
static double angle_to_go(const Plotter *plotter, Curve *exact, double time, const double *values) {
    size_t first = plotter->columns.indexes[find_selected(plotter->columns, "qx")];
    double turn[4];
    quaternion_between(turn, values + first, curve_trend(exact, fmax(time, 0))->target + first);
    return quaternion_angle(turn);
}

static void draw_recording(const Plotter *plotter, const Comparison *comparison, const Run *run) {
    const Recording *recording = run->recording;
    Curve *exact = curve_of_scenario(comparison->scenario);
    for (size_t row = 0; row < recording->count; row++) {
        double time = recording->times[row];
        double values[MAX_COLUMNS] = {0};
        for (size_t i = 0; i < plotter->columns.names.count; i++) {
            values[plotter->columns.indexes[i]] = i < comparison->names.count
                                                      ? recording->values[run->columns[i]][row]
                                                      : angle_to_go(plotter, exact, time, values);
        }
        draw(plotter, time, values);
    }
}

bool plot_of_game(const Request *request, bool as_path, Plot *plot, Error *error) {
    Comparison comparison = {0};
    Diagnosis diagnosis;
    Plotter plotter = {plot, selection_new(), 0};
    if (!run_comparison(request, &comparison, &diagnosis, error)) {
        return false;
    }
    const Scenario *scenario = comparison.scenario;
    for (size_t i = 0; i < comparison.names.count; i++) {
        selection_add(&plotter.columns, comparison.names.items[i], comparison.columns[i]);
    }
    add_angle(&plotter.columns, scenario->recipe);
    *plot = plot_new(title_of(request, scenario->recipe));
    plot->end = scenario->duration;
    if (!plot_choose_axes(plot, as_path, &plotter.columns, error) ||
        !plot_has_room((comparison.run_count + 1) * (as_path ? 1 : plotter.columns.names.count),
                       error)) {
        return false;
    }
    add_lines(&plotter, scenario, split("exact", ','), 0, LINE_CURVE);
    if (!draw_curve(&plotter, scenario, false, error)) {
        return false;
    }
    for (size_t i = 0; i < comparison.run_count; i++) {
        add_lines(&plotter, scenario, (Words){&comparison.runs[i].label, 1}, i + 1, LINE_FRAMES);
        draw_recording(&plotter, &comparison, &comparison.runs[i]);
    }
    finish_plot(&plotter, scenario, true);
    return true;
}
