#include "request/describe.h"

#include "base/names.h"
#include "base/progress.h"
#include "base/warnings.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"
#include "request/track.h"
#include "request/tuning.h"
#include "sim/build.h"

#include <assert.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#define MOST_LIKELY_RADIANS 6.3 /* a whole turn, rounded up */

static bool is_no_file(const char *word, const char *expected, Error *error) {
    return !strchr(word, '.') || access(word, F_OK) != 0 ||
           FAIL(error,
                "%s is a file, where %s is expected; name it after --against, --input or --params",
                quoted(word), expected);
}

/* Splits NAME=VALUE and finds the name. */
static bool split_assignment(const Recipe *recipe, const char *word, const Field **field,
                             const char **text, Error *error) {
    const char *equals = strchr(word, '=');
    if (!equals) {
        const Field *meant = find_field(recipe, word);
        if (!meant && !is_no_file(word, "NAME=VALUE", error)) {
            return false;
        }
        return FAIL(error, "%s: expected NAME=VALUE with no blanks, such as %s=0.5", quoted(word),
                    meant ? meant->name : recipe->fields[0].name);
    }
    const char *name = trimmed(word, (size_t)(equals - word));
    *text = trimmed(equals + 1, strlen(equals + 1));
    return (find_field(recipe, name) || is_no_option(name, *text, error)) &&
           require_field(recipe, name, field, error);
}

/* More than a whole turn is allowed, but it is more often a number of degrees. */
static void doubt_angles(const Field *field, const char *text) {
    Words parts = split(vector_inside(text), ',');
    bool is_angle = field->shape == SHAPE_ROTATION ? parts.count == 3
                                                   : field->shape == SHAPE_SCALAR &&
                                                         strcmp(field->quantity->label, "rad") == 0;
    double angle = 0;
    for (size_t i = 0; is_angle && i < parts.count; i++) {
        if (parse_number(parts.items[i], &angle) && fabs(angle) > MOST_LIKELY_RADIANS) {
            warning("%s: %g is in radians; if you mean %gdeg, write the deg", field->name, angle,
                    angle);
            return;
        }
    }
}

static bool read_assignment(const Recipe *recipe, Tuning *tuning, const char *word,
                            Setting *setting, Error *error) {
    const char *text = NULL;
    if (!split_assignment(recipe, word, &setting->field, &text, error)) {
        return false;
    }
    doubt_angles(setting->field, text);
    return tuning_parse(tuning, setting->field, text, &setting->value, error);
}

static bool read_repeat(Spec *spec, const char *when, Setting input, Error *error) {
    Series series;
    if (!parse_series(&quantity_wait, "--at", when, &series, error) ||
        !quantity_check(&quantity_time, "--at: the step", series.step, error)) {
        return false;
    }
    if (spec->timeline.repeat_count == MAX_REPEATS) {
        return FAIL(error, "--at: over the limit of %d ranges; use --input", MAX_REPEATS);
    }
    timeline_repeat(&spec->timeline, (Input){series.from, input.field, .value = input.value},
                    series.step, (size_t)fmin(series.count, MAX_INPUTS + 1));
    return true;
}

static bool read_timed_input(Spec *spec, Tuning *tuning, const char *text, Error *error) {
    size_t length = strcspn(text, ":=");
    Setting input = {0};
    double time = 0;
    if (text[length] != ':') {
        return FAIL(error, "--at: got %s, expected T:NAME=VALUE, such as 0.5:to=2", quoted(text));
    }
    if (!read_assignment(spec->settings.recipe, tuning, text + length + 1, &input, error)) {
        return FAIL_AT(error, "--at");
    }
    if (input.field->flags & FIELD_START) {
        return FAIL(error, "--at: %s is a start value, so it cannot change later; write %s=%s",
                    input.field->name, input.field->name, value_text(input.field, input.value));
    }
    const char *when = trimmed(text, length);
    if (strstr(when, "..")) {
        return read_repeat(spec, when, input, error);
    }
    if (!quantity_parse(&quantity_wait, "--at", when, &time, error)) {
        return false;
    }
    timeline_add(&spec->timeline, time, input.field, input.value);
    return true;
}

static bool read_sweep_values(Sweep *sweep, const char *text, Error *error) {
    const Field *field = sweep->field;
    Words parts = split(text, ',');
    Series series = {.count = (double)parts.count};
    bool is_series = strstr(text, "..") != NULL;
    if (is_series && !parse_series(field->quantity, field->name, text, &series, error)) {
        return false;
    }
    if (series.count > MAX_SWEEP) {
        return FAIL(error, "%.0f values are over the limit of %d; take a longer step", series.count,
                    MAX_SWEEP);
    }
    sweep->count = (size_t)series.count;
    sweep->values = allocate(sweep->count, sizeof(double));
    for (size_t i = 0; i < sweep->count; i++) {
        const char *item =
            is_series ? exact_text(series_value(&series, (double)i)) : parts.items[i];
        if (!quantity_parse(field->quantity, field->name, item, &sweep->values[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_sweep(const Request *request, const Recipe *recipe, Sweep *sweep, Error *error) {
    Words given = request->sweeps;
    const char *text = NULL;
    sweep->count = 1;
    if (given.count != 1) {
        return given.count == 0 || FAIL(error, "--sweep is given twice; sweep one name at a time");
    }
    if (!split_assignment(recipe, given.items[0], &sweep->field, &text, error)) {
        return FAIL_AT(error, "--sweep");
    }
    if (sweep->field->shape == SHAPE_CHOICE || sweep->field->size > 1) {
        return FAIL(error, "--sweep: %s is not a single number, so it cannot be swept",
                    sweep->field->name);
    }
    return read_sweep_values(sweep, text, error) || FAIL_AT(error, "--sweep");
}

static void add_value(Spec *spec, const Setting *setting) {
    if (setting->field->role == ROLE_PARAMETER) {
        settings_add(&spec->settings, setting->field, setting->value);
    } else {
        timeline_add(&spec->timeline, 0, setting->field, setting->value);
    }
}

/* The command line wins over the file for a whole group, and a mass goes with its stiffness. */
static bool is_outranked(const Field *field, const Settings *typed, const Field *swept) {
    const Recipe *recipe = typed->recipe;
    if (field->role == ROLE_IMPULSE) {
        return false;
    }
    const Field *leader =
        field->flags & FIELD_DEPENDS && !field->groups ? find_field(recipe, field->beside) : NULL;
    return settings_conflict_with(typed, field) ||
           (swept && fields_conflict(recipe, swept, field)) ||
           (leader && leader != swept && !settings_find(typed, leader) &&
            is_outranked(leader, typed, swept));
}

/* What is outranked must be replaced whole, or a part of it would fall back to a default. */
static bool check_outranked(const Settings *filed, const Settings *typed, const Field *swept,
                            Error *error) {
    unsigned covered = swept ? swept->groups : 0;
    for (size_t i = 0; i < typed->count; i++) {
        covered |= typed->items[i].field->groups;
    }
    for (size_t i = 0; i < filed->count; i++) {
        const Field *field = filed->items[i].field;
        if (field->groups & ~covered && is_outranked(field, typed, swept)) {
            return FAIL(error,
                        "--params: %s sets speed and damping together, and the command line "
                        "replaces only one; give both, or use the file's own names",
                        field->name);
        }
    }
    return true;
}

static bool read_values(const Request *request, Tuning *tuning, Description *description,
                        Error *error) {
    Spec *spec = &description->spec;
    Settings typed = settings_new(spec->settings.recipe);
    Settings filed = settings_new(typed.recipe);
    for (size_t i = 1; i < request->words.count; i++) {
        Setting setting = {0};
        if (!read_assignment(typed.recipe, tuning, request->words.items[i], &setting, error)) {
            return false;
        }
        settings_add(&typed, setting.field, setting.value);
    }
    tuning->picked = tuning->picked || strstr(join(request->timed_inputs, " "), "@");
    if (!tuning_settings(tuning, &filed, error) ||
        !check_outranked(&filed, &typed, description->sweep.field, error)) {
        return false;
    }
    for (size_t i = 0; i < filed.count; i++) {
        if (!is_outranked(filed.items[i].field, &typed, description->sweep.field)) {
            add_value(spec, &filed.items[i]);
        }
    }
    for (size_t i = 0; i < typed.count; i++) {
        add_value(spec, &typed.items[i]);
    }
    return true;
}

static bool read_timed_inputs(Spec *spec, Tuning *tuning, Words texts, Error *error) {
    for (size_t i = 0; i < texts.count; i++) {
        if (!read_timed_input(spec, tuning, texts.items[i], error)) {
            return false;
        }
    }
    return timeline_count(&spec->timeline) <= MAX_INPUTS ||
           FAIL(error, "over the limit of 1e7 inputs; repeat them less often");
}

/* Parameters that conflict are left for the scenario to refuse. */
static void warn_of_doubts(const Settings *given) {
    Settings complete = settings_new(given->recipe);
    Error ignored;
    for (size_t i = 0; i < given->count; i++) {
        settings_add(&complete, given->items[i].field, given->items[i].value);
    }
    const char *doubt = given->recipe->doubt && settings_complete(&complete, &ignored)
                            ? given->recipe->doubt(&complete)
                            : NULL;
    if (doubt) {
        warning("%s", doubt);
    }
}

bool describe_as_given(const Request *request, Description *description, Error *error) {
    const Recipe *recipe = named_recipe(request);
    if (request->words.count == 0) {
        return FAIL(error, "name a recipe, such as spring; settle list shows them all");
    }
    if (!recipe) {
        const char *typed = request->words.items[0];
        const char *hint = recipe_hint(recipe_names(), typed);
        return is_no_file(typed, "a recipe", error) &&
               FAIL(error, "%s is not a recipe; %s", quoted(typed),
                    hint ? hint : "settle list shows them all");
    }
    if (request->rule && !request->rule_recipe) {
        return FAIL(error, "--rule takes the place of a recipe; leave out %s", recipe->name);
    }
    *description = (Description){.spec = spec_new(recipe)};
    Spec *spec = &description->spec;
    Tuning tuning;
    spec->physics = request->physics;
    spec->duration = request->duration;
    description->has_inputs = description->has_track = request->track != NULL;
    if (!read_sweep(request, recipe, &description->sweep, error) ||
        !tuning_open(request, &tuning, error) ||
        !read_values(request, &tuning, description, error)) {
        return false;
    }
    warn_of_doubts(&spec->settings);
    return read_track(request, spec, &description->skipped, error) &&
           read_timed_inputs(spec, &tuning, request->timed_inputs, error);
}

static bool sets_the_scene(const Field *field) {
    return field && (field->role != ROLE_PARAMETER || field->flags & FIELD_START);
}

static const char *widened_input(const Recipe *recipe, const char *text, int dimensions) {
    Words sides = split(text, '=');
    const Field *field = find_field(recipe, split(sides.items[0], ':').items[1]);
    Value value;
    Error error;
    return field_parse(field, sides.items[1], &value, &error)
               ? format("%s=%s", sides.items[0],
                        value_text(field, value_filling(field, value, dimensions)))
               : text;
}

Words demo_inputs(const Settings *given) {
    WordList inputs = copy_words(split(given->recipe->demo, ' '));
    for (const Setting *item = given->items; item < given->items + given->count; item++) {
        for (size_t i = 0; states_dimensions(item->field, item->value) && i < inputs.count; i++) {
            inputs.items[i] = widened_input(given->recipe, inputs.items[i], item->value.count);
        }
    }
    return inputs.words;
}

void add_demo(Description *description) {
    Spec *spec = &description->spec;
    const char *demo = spec->settings.recipe->demo;
    bool wanted = demo && !description->has_inputs && timeline_count(&spec->timeline) == 0 &&
                  !sets_the_scene(description->sweep.field);
    for (size_t i = 0; i < spec->settings.count; i++) {
        wanted = wanted && !sets_the_scene(spec->settings.items[i].field);
    }
    Error error;
    description->is_demo =
        wanted && read_timed_inputs(spec, &(Tuning){0}, demo_inputs(&spec->settings), &error);
    assert(description->is_demo == wanted);
}

/* Builds each run of a sweep, to check it and to learn the longest duration. */
static bool check_sweep(Description *description, Error *error) {
    double longest = 0;
    for (size_t i = 0; i < description->sweep.count; i++) {
        MemoryMark mark = memory_mark();
        Scenario scenario;
        if (!build_run(description, i, &scenario, error)) {
            return false;
        }
        longest = fmax(longest, scenario.duration);
        memory_release(mark);
    }
    description->spec.duration = longest;
    return true;
}

bool describe_run(const Request *request, Description *description, Error *error) {
    if (!describe_as_given(request, description, error)) {
        return false;
    }
    add_demo(description);
    description->spec.at_least = hitches_end(&request->unevenness);
    /* A run that is made longer has more work to do, so it is checked a second time. */
    bool lengthened = isnan(description->spec.duration);
    return !description->sweep.field ||
           (check_sweep(description, error) && (!lengthened || check_sweep(description, error)));
}

void note_surprises(const Description *description) {
    const Spec *spec = &description->spec;
    const char *name = spec->settings.recipe->name;
    if (description->skipped.count > 0) {
        note("--input: skipped %s, which %s has no input for", listed(description->skipped, "and"),
             name);
    }
    if (description->is_demo) {
        note("no input was given, so %s plays its demo (settle help %s shows it)", name, name);
    } else if (timeline_last(&spec->timeline) > spec->duration + SETTLE_INSTANT) {
        note("the inputs after --duration %.9g are left out", spec->duration);
    }
}

bool build_run(const Description *description, size_t index, Scenario *scenario, Error *error) {
    const Sweep *sweep = &description->sweep;
    if (!sweep->field) {
        return scenario_build(scenario, &description->spec, NULL, 0, error);
    }
    Setting swept = {sweep->field, scalar_value(sweep->values[index]), false};
    return scenario_build(scenario, &description->spec, &swept, 1, error) ||
           FAIL_AT(error, format("--sweep %s", sweep_label(description, index)));
}

const char *sweep_label(const Description *description, size_t index) {
    const Sweep *sweep = &description->sweep;
    return format("%s=%.9g", sweep->field->name, sweep->values[index]);
}

const char *sweep_column(const Description *description) {
    const Recipe *recipe = description->spec.settings.recipe;
    const char *name = description->sweep.field->name;
    for (size_t i = 0; i < recipe->column_count; i++) {
        if (same_name(recipe->columns[i].name, name)) {
            return format("sweep-%s", name);
        }
    }
    return name;
}
