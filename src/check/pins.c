#include "check/pins.h"

#include "base/progress.h"
#include "check/doubts.h"
#include "measure/rotation.h"
#include "sim/build.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NUDGE 0.01      /* of a value */
#define NOTICEABLE 2e-5 /* of a range: the least effect that is worth a pin */
#define MARGIN 5e-4     /* of a range, at most */

enum { LEAST_PROBES = 400, MOST_NUDGED_INPUTS = 16 };

typedef struct {
    const Source *source;
    TakenValues taken;
    double step; /* between the round times that are probed, in s */
    int probes;
    WordList metrics, lines;
} Pins;

static double round_down(double amount) {
    return pow(10, floor(log10(amount)));
}

static double probe_time(const Pins *pins, int index) {
    return strtod(format("%.6g", pins->step * index), NULL);
}

/* The value is given to a tenth of the margin. A metric that is pinned already gains the remark,
 * and the new margin. */
static void pin(Pins *pins, const char *metric, double value, double margin, const char *unit,
                const char *shows) {
    margin = round_down(fmax(fmax(margin, 1e-10 * fabs(value)), 1e-9));
    const char *line = format("%s = %.12g%s +- %g%s", metric,
                              round(10 * value / margin) * margin / 10 + 0.0, unit, margin, unit);
    size_t at = 0;
    while (at < pins->metrics.count && strcmp(pins->metrics.items[at], metric) != 0) {
        at++;
    }
    if (at == pins->metrics.count) {
        list_add(&pins->metrics, metric);
        list_add(&pins->lines, line);
    }
    const char *remark = strstr(pins->lines.items[at], "  # shows");
    if (shows) {
        pins->lines.items[at] = remark ? format("%s, %s", pins->lines.items[at], shows)
                                       : format("%s  # shows %s", line, shows);
    }
}

static void pin_value(Pins *pins, size_t column, double time, double margin, const char *shows) {
    Curve *curve = pins->source->curve;
    pin(pins, format("%s(%.6g)", curve_column_name(curve, column), time),
        curve_value(curve, column, time), margin, "", shows);
}

/* Pins the column where it has done a share of all its travel, so while it is on its way. */
static void pin_on_the_way(Pins *pins, size_t column, double share, double margin) {
    double *travel = allocate((size_t)pins->probes + 1, sizeof *travel);
    double before = curve_value(pins->source->curve, column, 0);
    for (int i = 1; i <= pins->probes; i++) {
        double value = curve_value(pins->source->curve, column, pins->step * i);
        travel[i] = travel[i - 1] + fabs(value - before);
        before = value;
    }
    int at = 0;
    while (travel[at] < share * travel[pins->probes]) {
        at++;
    }
    if (at > 0) {
        pin_value(pins, column, probe_time(pins, at), margin, NULL);
    }
}

/* Where a column starts and ends is what the run line says, so neither is pinned. */
static void pin_column(Pins *pins, const char *name, size_t column) {
    ColumnMetrics metrics = {pins->source->curve, column, .band = DEFAULT_BAND};
    bool is_first = pins->lines.count == 0;
    if (!column_moves(&metrics)) {
        return;
    }
    double range =
        measure_metric(&metrics, METRIC_MAX).value - measure_metric(&metrics, METRIC_MIN).value;
    double settle_time = measure_metric(&metrics, METRIC_SETTLE_TIME).value;
    double overshoot = measure_metric(&metrics, METRIC_OVERSHOOT).value;
    RotationColumns rotation;
    name = curve_rotation(metrics.curve, column, &rotation) ? ANGLE_COLUMN : name;
    if (settle_time > 0) {
        pin(pins, format("%s.settle-time", name), 1e3 * settle_time, fmin(10 * settle_time, 1),
            "ms", NULL);
    }
    if (overshoot > 1e-3) {
        pin(pins, format("%s.overshoot", name), 100 * overshoot, 0.01, "%", NULL);
    }
    pin_on_the_way(pins, column, 0.3, MARGIN * range);
    if (is_first) {
        pin_on_the_way(pins, column, 0.8, MARGIN * range);
    }
}

typedef struct {
    size_t column;
    int probe;
    double size, share; /* in the column's units, and as a share of its range */
} Effect;

/* Where two runs differ most, in the columns that do not switch: a pin there is least fragile. */
static Effect greatest_effect(const Pins *pins, const Scenario *other) {
    const Scenario *scenario = &pins->source->scenario;
    Curve *curves[] = {curve_of_scenario(scenario), curve_of_scenario(other)};
    Effect greatest = {0};
    for (size_t column = 0; column < scenario->recipe->column_count; column++) {
        Effect effect = {column, 0, 0, 0};
        double low = INFINITY;
        double high = -INFINITY;
        if (scenario->recipe->columns[column].flags & (COLUMN_VELOCITY | COLUMN_ON_REQUEST) ||
            !scenario_has_column(scenario, column) || curve_column_is_whole(curves[0], column)) {
            continue;
        }
        for (int i = 0; i <= pins->probes; i++) {
            double time = probe_time(pins, i);
            double value = curve_value(curves[0], column, time);
            double size = fabs(curve_value(curves[1], column, time) - value);
            effect = size > effect.size ? (Effect){column, i, size, 0} : effect;
            low = fmin(low, value);
            high = fmax(high, value);
        }
        /* A column of the target itself would pin the input, and not what comes of it. */
        bool is_main = scenario->recipe->columns[column].flags & COLUMN_MAIN;
        effect.share = effect.size / fmax(high - low, 1e-9);
        bool main_shows = greatest.share > 10 * NOTICEABLE &&
                          scenario->recipe->columns[greatest.column].flags & COLUMN_MAIN;
        greatest = effect.share > greatest.share && (is_main || !main_shows) ? effect : greatest;
    }
    return greatest;
}

/* The usual metrics can all miss a value, so it gets a line where a nudge to it shows most.
 * `number` lies within the spec, and is put back. */
static bool pin_nudged(Pins *pins, const Spec *spec, const Field *field, double *number) {
    double given = *number;
    Effect effect = {0};
    for (int side = -1; side <= 1 && effect.share < NOTICEABLE; side += 2) {
        MemoryMark mark = memory_mark();
        Scenario scenario;
        Error error;
        *number = given + side * NUDGE * (given == 0 ? 1 : fabs(given));
        if (quantity_allows(field->quantity, *number) &&
            scenario_build(&scenario, spec, NULL, 0, &error)) {
            effect = greatest_effect(pins, &scenario);
        }
        memory_release(mark);
    }
    *number = given;
    if (effect.share >= NOTICEABLE) {
        pin_value(pins, effect.column, probe_time(pins, effect.probe),
                  effect.size * fmin(0.2, MARGIN / effect.share), field->name);
    }
    return effect.share >= NOTICEABLE;
}

static void pin_field(Pins *pins, const Spec *spec, const Field *field, Value *value) {
    bool shows = false;
    if (field->shape == SHAPE_CHOICE || field->shape == SHAPE_ROTATION ||
        field->quantity->unit >= UNIT_WHOLE) {
        return;
    }
    for (int axis = 0; axis < value->count; axis++) {
        shows = pin_nudged(pins, spec, field, &value->at[axis]) || shows;
    }
    if (!shows) {
        note("a small change of %s would not show in this run; give inputs that bring it out",
             field->name);
    }
}

static bool is_tuned(const Pins *pins, const Field *field) {
    for (size_t i = 0; i < pins->taken.count; i++) {
        if (pins->taken.items[i].field == field) {
            return true;
        }
    }
    return false;
}

static void *copy_of(const void *items, size_t count, size_t size) {
    void *copy = allocate(count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

/* Each parameter that was given, and whatever else comes from the tuning file. */
static void pin_given(Pins *pins) {
    Spec spec = pins->source->description.spec;
    Timeline *inputs = &spec.timeline;
    size_t nudged = 0;
    spec.duration = pins->source->scenario.duration;
    spec.settings.items = copy_of(spec.settings.items, spec.settings.count, sizeof(Setting));
    inputs->singles = copy_of(inputs->singles, inputs->single_count, sizeof(Input));
    inputs->repeats = copy_of(inputs->repeats, inputs->repeat_count, sizeof(Repeat));
    for (Setting *given = spec.settings.items; given < spec.settings.items + spec.settings.count;
         given++) {
        const Field *field = given->field;
        if (is_tuned(pins, field) ||
            ((field->shape == SHAPE_SCALAR || field->flags & FIELD_PER_AXIS) &&
             !(field->flags & FIELD_START))) {
            pin_field(pins, &spec, field, &given->value);
        }
    }
    for (size_t i = 0; i < inputs->single_count + inputs->repeat_count; i++) {
        Input *input = i < inputs->single_count ? &inputs->singles[i]
                                                : &inputs->repeats[i - inputs->single_count].first;
        if (is_tuned(pins, input->field) && nudged++ < MOST_NUDGED_INPUTS) {
            pin_field(pins, &spec, input->field, &input->value);
        }
    }
}

Words choose_pins(const Source *source, TakenValues taken) {
    double end = source->curve->end;
    double step = round_down(fmax(end, 1e-9) / LEAST_PROBES);
    Pins pins = {source, taken, step, (int)(end / step), word_list(), word_list()};
    for (size_t i = 0; i < source->columns.names.count; i++) {
        pin_column(&pins, source->columns.names.items[i], source->columns.indexes[i]);
    }
    pin_given(&pins);
    return pins.lines.words;
}
