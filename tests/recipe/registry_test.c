/* What every recipe must do. These walk the registry, so a new recipe gets them for free. */
#include "../harness.h"

#include "base/names.h"
#include "compare/lockstep.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"
#include "sim/build.h"

#include <string.h>

#define EACH_RECIPE(recipe)                                                                        \
    for (const Recipe *const *each = recipes, *(recipe) = NULL;                                    \
         each < recipes + recipe_count && ((recipe) = *each); each++)

enum { ROUNDS = 12 };

static Spec spec_lasting(const Recipe *recipe, double duration) {
    Spec spec = spec_new(recipe);
    spec.duration = duration;
    return spec;
}

static Value random_value(const Field *field, int dimensions) {
    const Quantity *quantity = field->quantity;
    Value value = {field->size ? field->size : field->shape == SHAPE_VECTOR ? dimensions : 1, {0}};
    double size = quantity->unit == UNIT_SECONDS ? 0.2 : 8;
    for (int i = 0; i < value.count; i++) {
        double number = random_between(fmax(quantity->min, -size), fmin(quantity->max, size));
        bool whole = quantity->unit == UNIT_WHOLE || quantity->unit == UNIT_FLAG;
        value.at[i] = whole ? round(number) : number;
    }
    return value;
}

/* Half of the inputs fall on round times, where they tie with frames and thresholds. */
static double random_time(void) {
    return random_below(2) ? random_between(0, 2.5) : random_below(50) / 20.0;
}

static const char *add_input(Spec *spec, const char *words, double time, const Field *field,
                             Value value) {
    timeline_add(&spec->timeline, time, field, value);
    return format("%s --at %.9g:%s=%s", words, time, field->name, value_text(field, value));
}

static const char *add_random_inputs(Spec *spec) {
    const Recipe *recipe = spec->settings.recipe;
    int dimensions = 1 + random_below(3);
    const char *words = recipe->name;
    while (spec->timeline.single_count < 8) {
        const Field *field = &recipe->fields[random_below((int)recipe->field_count)];
        double time = random_time();
        if (field->role != ROLE_PARAMETER) {
            words = add_input(spec, words, time, field, random_value(field, dimensions));
        }
    }
    return words;
}

static Scenario *random_scenario(const Recipe *recipe) {
    Spec spec = spec_lasting(recipe, 3);
    Scenario *scenario = allocate(1, sizeof *scenario);
    Error error;
    context(add_random_inputs(&spec));
    CHECK(scenario_build(scenario, &spec, NULL, 0, &error));
    return scenario;
}

static Value random_parameter(const Field *field) {
    if (field->shape == SHAPE_CHOICE) {
        return scalar_value(random_below((int)field->choices.count));
    }
    Value value = random_value(field, 1);
    value.count = field->size ? field->size : 1;
    for (int i = 0; i < value.count; i++) {
        double number = field->typical[0] > 0 ? random_scale(field->typical[0], field->typical[1])
                        : field->typical[1] > 0
                            ? random_between(field->typical[0], field->typical[1])
                        : field->quantity->max > 1 && field->size < 4 ? random_scale(1, 100)
                                                                      : random_between(0.05, 0.95);
        value.at[i] = field->quantity->unit == UNIT_WHOLE ? round(number) : number;
    }
    return value;
}

/* Random inputs, and two retunes of one parameter, each with whatever it has to stand beside.
 * Values that conflict with the other parameters are drawn again. */
static Scenario *retuned_scenario(const Recipe *recipe, const Field *field) {
    Scenario *scenario = allocate(1, sizeof *scenario);
    Error error = {""};
    for (int draw = 0; draw < 200; draw++) {
        Spec spec = spec_lasting(recipe, 3);
        const char *words = add_random_inputs(&spec);
        for (int retune = 0; retune < 2; retune++) {
            double time = random_time();
            const Field *other = NULL;
            for (size_t i = 0; (other = recipe_field(recipe, i)); i++) {
                bool is_part = other->groups && other->groups == field->groups &&
                               !fields_conflict(recipe, other, field);
                bool is_needed =
                    (field->beside && same_name(field->beside, other->name)) ||
                    (other->beside && !(other->flags & FIELD_DEPENDS) && field->groups);
                if (other == field || is_part || is_needed) {
                    words = add_input(&spec, words, time, other, random_parameter(other));
                }
            }
        }
        context(words);
        if (scenario_build(scenario, &spec, NULL, 0, &error)) {
            return scenario;
        }
    }
    context(error.text);
    CHECK(false);
    return random_scenario(recipe);
}

static void check_same(const Recipe *recipe, const State *a, const State *b, double bound) {
    double first[MAX_COLUMNS];
    double second[MAX_COLUMNS];
    recipe->read(a, first);
    recipe->read(b, second);
    for (size_t i = 0; i < recipe->column_count; i++) {
        bool whole = recipe->columns[i].flags & COLUMN_WHOLE;
        CHECK_NEAR(first[i], second[i], whole ? 0 : bound * fmax(1, fabs(second[i])));
    }
}

static void a_step_of_zero_changes_nothing(void) {
    EACH_RECIPE(recipe) {
        for (size_t i = 0; i < ROUNDS * recipe->method_count; i++) {
            const Method *method = &recipe->methods[i % recipe->method_count];
            Runner runner = runner_start(random_scenario(recipe), exact_method(recipe), false);
            runner_advance(&runner, i < recipe->method_count ? 0 : random_between(0, 3));
            State after = runner.state;
            CHECK(method->step(&after, 0));
            check_same(recipe, &after, &runner.state, 0);
        }
    }
}

static void a_bad_step_is_refused_and_changes_nothing(void) {
    static const double bad[] = {-0.1, NAN, INFINITY, -INFINITY, 1e300};
    EACH_RECIPE(recipe) {
        for (size_t i = 0; i < COUNT(bad); i++) {
            Runner runner = runner_start(random_scenario(recipe), exact_method(recipe), false);
            runner_advance(&runner, random_between(0, 3));
            State after = runner.state;
            CHECK(!exact_method(recipe)->step(&after, bad[i]));
            CHECK(exact_method(recipe)->step(&after, 0.1) &&
                  exact_method(recipe)->step(&runner.state, 0.1));
            check_same(recipe, &after, &runner.state, 0);
        }
    }
}

static void a_step_split_anywhere_equals_the_whole(void) {
    EACH_RECIPE(recipe) {
        for (int i = 0; i < 4 * ROUNDS; i++) {
            Runner runner = runner_start(random_scenario(recipe), exact_method(recipe), false);
            runner_advance(&runner, random_between(0, 2.5));
            State whole = runner.state;
            State parts = runner.state;
            double a = random_scale(1e-6, 2);
            double b = random_scale(1e-6, 2);
            CHECK(exact_method(recipe)->step(&whole, a + b) &&
                  exact_method(recipe)->step(&parts, a) && exact_method(recipe)->step(&parts, b));
            check_same(recipe, &parts, &whole, 1e-9);
        }
    }
}

static void an_hour_in_one_step_equals_an_hour_of_frames(void) {
    EACH_RECIPE(recipe) {
        Runner once = runner_start(random_scenario(recipe), exact_method(recipe), false);
        Runner often = once;
        CHECK(runner_advance(&once, 3600));
        for (int frame = 1; frame <= 3600 * 7; frame++) {
            runner_advance(&often, frame / 7.0);
        }
        check_same(recipe, &often.state, &once.state, 1e-9);
    }
}

static void check_rates_agree(const Scenario *scenario, int round) {
    static const double rates[] = {7, 30, 59.94, 144, 165, 1000};
    const Recipe *recipe = scenario->recipe;
    size_t columns[MAX_COLUMNS];
    Hitch hitch = {random_between(0, 2), random_between(0.1, 0.7)};
    Timing timings[COUNT(rates)];
    Comparison comparison = {scenario, exact_method(recipe), .names.count = recipe->column_count,
                             .columns = columns, .run_count = COUNT(rates)};
    for (size_t i = 0; i < MAX_COLUMNS; i++) {
        columns[i] = i;
    }
    for (size_t i = 0; i < COUNT(rates); i++) {
        timings[i] = (Timing){rates[i], .jitter = round % 2 ? 0.6 : 0, .seed = random_bits(),
                              .hitches = &hitch, .hitch_count = round % 3 == 0};
        comparison.runs[i] = (Run){.fps = rates[i], .timing = &timings[i]};
    }
    compare_in_lockstep(&comparison);
    CHECK(!comparison_unstable(&comparison));
    CHECK_NEAR(comparison_divergence(&comparison).found.size, 0, 1e-9);
    CHECK_NEAR(comparison_error(&comparison).found.size, 0, 1e-9);
}

static void random_inputs_at_uneven_rates_stay_within_the_bound(void) {
    EACH_RECIPE(recipe) {
        for (int round = 0; round < ROUNDS; round++) {
            check_rates_agree(random_scenario(recipe), round);
        }
    }
}

static void every_parameter_is_retuned_within_the_bound(void) {
    EACH_RECIPE(recipe) {
        const Field *field = NULL;
        for (size_t i = 0; (field = recipe_field(recipe, i)); i++) {
            for (int round = 1;
                 round <= 3 && field->role == ROLE_PARAMETER && !(field->flags & FIELD_START);
                 round += 2) {
                Scenario *scenario = retuned_scenario(recipe, field);
                CHECK(scenario->definition_count > 1);
                check_rates_agree(scenario, round);
            }
        }
    }
}

/* At one instant there is no state to carry over, so it must be as if it had been given. */
static void a_retune_before_any_motion_equals_the_parameter(void) {
    EACH_RECIPE(recipe) {
        for (const Field *field = recipe->fields; field < recipe->fields + recipe->field_count;
             field++) {
            if (!(field->flags & FIELD_FITTED)) {
                continue;
            }
            /* Less of it, so that what starts full is cut to the new bound. */
            Value value = scalar_value(field->typical[0] * 2);
            Spec given = spec_lasting(recipe, 3);
            Spec retuned = spec_lasting(recipe, 3);
            settings_add(&given.settings, field, value);
            timeline_add(&retuned.timeline, 0, field, value);
            context(format("%s=%g in %s", field->name, value.at[0], add_random_inputs(&given)));
            for (size_t i = 0; i < recipe->field_count; i++) {
                if (recipe->fields[i].flags & FIELD_PRESET) {
                    Value start =
                        random_value(&recipe->fields[i], given.timeline.singles[0].value.count);
                    timeline_add(&given.timeline, 0, &recipe->fields[i], start);
                }
            }
            for (const Input *input = given.timeline.singles;
                 input < given.timeline.singles + given.timeline.single_count; input++) {
                timeline_add(&retuned.timeline, input->time, input->field, input->value);
            }
            Scenario a;
            Scenario b;
            Error error;
            if (CHECK(scenario_build(&a, &given, NULL, 0, &error) &&
                      scenario_build(&b, &retuned, NULL, 0, &error))) {
                double time = random_between(1, 3);
                check_same(recipe, curve_state(curve_of_scenario(&a), time),
                           curve_state(curve_of_scenario(&b), time), 1e-9);
            }
        }
    }
}

/* Within a span the slopes must integrate to the values: no corner or jump goes unannounced. */
static void check_span(Curve *curve, size_t column, Span span) {
    enum { PARTS = 128 };
    double width = (span.end.time - span.start.time) / PARTS;
    double sum = span.start.slope + span.end.slope;
    double steepest = 0;
    for (int i = 1; i < PARTS; i++) {
        double slope = curve_point(curve, column, span.start.time + i * width).slope;
        sum += (i % 2 ? 4 : 2) * slope;
        steepest = fmax(steepest, fabs(slope));
    }
    CHECK_NEAR(sum * width / 3, span.end.value - span.start.value, 0.1 * steepest * width + 1e-6);
}

static void slopes_and_corners_agree_with_the_values(void) {
    EACH_RECIPE(recipe) {
        for (int round = 0; round < 4; round++) {
            Curve *curve = curve_of_scenario(random_scenario(recipe));
            for (size_t column = 0; column < recipe->column_count; column++) {
                /* A speed is a length, so it has a crease wherever the motion turns round. */
                bool smooth = !curve_column_is_whole(curve, column) &&
                              !same_name(recipe->columns[column].name, "speed");
                for (double time = 0; time < 3 && smooth;) {
                    Span span = curve_span(curve, column, time, 3);
                    check_span(curve, column, span);
                    time = span.end.time;
                }
            }
        }
    }
}

static void it_comes_to_rest_where_its_outlook_says(void) {
    EACH_RECIPE(recipe) {
        for (int round = 0; round < ROUNDS; round++) {
            Curve *curve = curve_of_scenario(random_scenario(recipe));
            Outlook outlook = curve_outlook(curve);
            for (size_t i = 0; i < recipe->column_count; i++) {
                if (!isnan(outlook.rest[i])) {
                    CHECK_NEAR(curve_value(curve, i, 200), outlook.rest[i], 1e-6);
                }
            }
        }
    }
}

/* Some bounds cannot stand beside the other defaults. Returns what the refusal must say, or null.
 */
static const char *expected_refusal(const Recipe *recipe, const Field *field, double outward) {
    static const struct {
        const char *recipe, *fields;
        int side; /* -1 for the lower bound only, 1 for the upper, 0 for both */
        const char *reason;
    } refusals[] = {
        {"decay leash fling", "factor lerp", 0, "needs the frame rate"},
        {"spring rotate zoom", "mass damping", 0, "only beside stiffness"},
        {"spring rotate zoom", "holden.damping-ratio unreal.damping-ratio", 0, "has no default"},
        {"spring rotate zoom", "harmonica.angular-frequency harmonica.damping-ratio", 0,
         "has no default"},
        {"orbit", "min-pitch", 1, "at most max-pitch"},
        {"orbit", "max-pitch", -1, "at most max-pitch"},
        {"chase", "velocity", 0, "at most max-speed"},
        {"healthbar", "from", 1, "at most max"},
        {"healthbar", "delay", 1, "at least delay"},
        {"healthbar", "max-delay", -1, "at least delay"},
        {"heartbeat", "width", 1, "bumps overlap"},
        {"heartbeat", "gap", 0, "bumps overlap"},
        {"ease", "bezier", 0, "both from 0 to 1"},
    };
    for (size_t i = 0; i < COUNT(refusals); i++) {
        if (find_name(split(refusals[i].recipe, ' '), recipe->name) >= 0 &&
            find_name(split(refusals[i].fields, ' '), field->name) >= 0 &&
            refusals[i].side != (outward > 0 ? -1 : 1)) {
            return refusals[i].reason;
        }
    }
    return NULL;
}

static void check_bound(const Recipe *recipe, const Field *field, double bound, bool open,
                        double outward) {
    double inside = open ? nextafter(bound, -outward) : bound;
    CHECK(quantity_allows(field->quantity, inside));
    CHECK(!quantity_allows(field->quantity, nextafter(inside, outward)));
    Spec spec = spec_lasting(recipe, 0.5);
    Setting extreme = {
        field, {field->size ? field->size : 1, {inside, inside, inside, inside}}, false};
    Scenario scenario;
    Error error = {""};
    context(format("%s %s=%g", recipe->name, field->name, inside));
    const char *reason = expected_refusal(recipe, field, outward);
    if (!scenario_build(&scenario, &spec, &extreme, 1, &error)) {
        context(error.text);
        CHECK(reason && strstr(error.text, reason));
        return;
    }
    CHECK(!reason);
    Runner runner = runner_start(&scenario, exact_method(recipe), false);
    for (int frame = 0; frame <= 5; frame++) {
        double values[MAX_COLUMNS];
        CHECK(runner_advance(&runner, frame / 10.0));
        recipe->read(&runner.state, values);
        for (size_t i = 0; i < recipe->column_count; i++) {
            CHECK(isfinite(values[i]));
        }
    }
}

static void every_field_works_at_its_bounds_and_is_refused_past_them(void) {
    EACH_RECIPE(recipe) {
        const Field *field = NULL;
        for (size_t i = 0; (field = recipe_field(recipe, i)); i++) {
            const Quantity *range = field->quantity;
            if (field->shape != SHAPE_CHOICE) {
                check_bound(recipe, field, range->min, range->open_ends & ABOVE_MIN, -INFINITY);
                check_bound(recipe, field, range->max, range->open_ends & BELOW_MAX, INFINITY);
            }
        }
    }
}

static void descriptors_are_consistent(void) {
    EACH_RECIPE(recipe) {
        CHECK(scenario_of(recipe->example)->recipe == recipe);
        CHECK(scenario_of(recipe->name)->duration > 0);
        CHECK(recipe->column_count <= MAX_COLUMNS && exact_method(recipe));
        for (const Field *field = recipe->fields; field < recipe->fields + recipe->field_count;
             field++) {
            Value value;
            CHECK(find_field(recipe, field->name) == field);
            CHECK(!field->fallback || default_value(field, 1, 0, &value));
            CHECK(!field->beside || find_field(recipe, field->beside));
            CHECK(!field->otherwise || find_field(recipe, field->otherwise));
            CHECK(!field->term.name || recipe->conversion);
            CHECK(!field->velocity || find_field(recipe, field->velocity));
        }
        for (size_t i = 0; i < recipe->column_count; i++) {
            CHECK(!recipe->columns[i].group.starts ||
                  find_field(recipe, recipe->columns[i].group.starts));
            CHECK(!recipe->columns[i].group.follows ||
                  find_field(recipe, recipe->columns[i].group.follows));
        }
    }
}

const Test tests[] = {
    TEST(a_step_of_zero_changes_nothing),
    TEST(a_bad_step_is_refused_and_changes_nothing),
    TEST(a_step_split_anywhere_equals_the_whole),
    TEST(an_hour_in_one_step_equals_an_hour_of_frames),
    TEST(random_inputs_at_uneven_rates_stay_within_the_bound),
    TEST(every_parameter_is_retuned_within_the_bound),
    TEST(a_retune_before_any_motion_equals_the_parameter),
    TEST(slopes_and_corners_agree_with_the_values),
    TEST(it_comes_to_rest_where_its_outlook_says),
    TEST(every_field_works_at_its_bounds_and_is_refused_past_them),
    TEST(descriptors_are_consistent),
    {NULL, NULL},
};
