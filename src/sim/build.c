#include "sim/build.h"

#include "recipe/lookup.h"
#include "sim/duration.h"
#include "sim/physics.h"
#include "sim/retune.h"
#include "sim/runner.h"

#include <math.h>

static bool is_overridden(const Field *field, const Setting *overrides, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (overrides[i].field == field) {
            return true;
        }
    }
    return false;
}

static void merge_settings(Settings *settings, const Spec *spec, const Setting *overrides,
                           size_t count) {
    for (size_t i = 0; i < spec->settings.count; i++) {
        const Setting *given = &spec->settings.items[i];
        if (!is_overridden(given->field, overrides, count)) {
            settings_add(settings, given->field, given->value);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (overrides[i].field->role == ROLE_PARAMETER) {
            settings_add(settings, overrides[i].field, overrides[i].value);
        }
    }
}

static bool agree_on_size(Setting *first, const Field *field, Value value, Error *error) {
    if (!states_dimensions(field, value)) {
        return true;
    }
    if (!first->field) {
        *first = (Setting){field, value, false};
    }
    return first->value.count == value.count ||
           FAIL(error, "%s=%s and %s=%s differ in length; give every vector the same dimensions",
                first->field->name, value_text(first->field, first->value), field->name,
                value_text(field, value));
}

static bool find_dimensions(Settings *settings, const Spec *spec, const Setting *overrides,
                            size_t count, Error *error) {
    Setting first = {0};
    bool agreed = true;
    for (size_t i = 0; agreed && i < settings->count; i++) {
        agreed = agree_on_size(&first, settings->items[i].field, settings->items[i].value, error);
    }
    for (size_t i = 0; agreed && i < count; i++) {
        agreed = agree_on_size(&first, overrides[i].field, overrides[i].value, error);
    }
    const Input *input = NULL;
    for (size_t i = 0; agreed && (input = timeline_entry(&spec->timeline, i)); i++) {
        agreed = agree_on_size(&first, input->field, input->value, error);
    }
    int unstated = settings->recipe->dimensions ? settings->recipe->dimensions : 3;
    settings->dimensions = first.field ? first.value.count : unstated;
    return agreed;
}

static bool is_set_at_start(const Timeline *timeline, const Field *field) {
    const Input *input = NULL;
    for (size_t i = 0; (input = timeline_entry(timeline, i)); i++) {
        if (input->field == field && input->time <= SETTLE_INSTANT) {
            return true;
        }
    }
    return false;
}

/* Defaults and overrides come first at time 0, then the spec's inputs in their own order. */
static void merge_inputs(Scenario *scenario, const Timeline *given, const Setting *overrides,
                         size_t count) {
    Timeline *timeline = &scenario->timeline;
    for (size_t i = 0; i < scenario->recipe->field_count; i++) {
        const Field *field = &scenario->recipe->fields[i];
        Value value;
        if (field->flags & FIELD_PRESET && !is_set_at_start(given, field) &&
            !is_overridden(field, overrides, count) &&
            default_value(field, scenario->settings.dimensions, 0, &value)) {
            timeline_add(timeline, 0, field, value);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (overrides[i].field->role != ROLE_PARAMETER) {
            timeline_add(timeline, 0, overrides[i].field, overrides[i].value);
        }
    }
    size_t ahead = timeline->single_count;
    for (size_t i = 0; i < given->single_count; i++) {
        Input input = given->singles[i];
        input.order += ahead;
        if (input.time > 0 || !is_overridden(input.field, overrides, count)) {
            APPEND(timeline->singles, timeline->single_count) = input;
        }
    }
    for (size_t i = 0; i < given->repeat_count; i++) {
        Repeat repeat = given->repeats[i];
        repeat.first.order += ahead;
        APPEND(timeline->repeats, timeline->repeat_count) = repeat;
    }
}

/* Plays the run once, unseen, so that what it cannot do is refused before any output. */
static bool rehearse(Scenario *scenario, double until, Error *error) {
    Runner runner = runner_start(scenario, exact_method(scenario->recipe), false);
    bool played = runner_advance(&runner, until);
    scenario->cost +=
        INTEGRATOR_COST * (played || runner.refused ? runner_work(&runner) : SETTLE_MAX_WORK);
    if (played) {
        return true;
    }
    if (runner.refused) {
        return FAIL(error, "%s=%s at %.9g s takes %s out of its range; see settle help %s",
                    runner.refused->field->name,
                    value_text(runner.refused->field, runner.refused->value), runner.time,
                    scenario->recipe->name, scenario->recipe->name);
    }
    return FAIL(error,
                "this run needs over the limit of %g million integrator steps; shorten "
                "--duration or slow the motion",
                SETTLE_MAX_WORK / 1e6);
}

static bool start_state(Scenario *scenario, Error *error) {
    Definition definition = {0};
    if (!scenario->recipe->define(&definition, &scenario->settings, error)) {
        return false;
    }
    APPEND(scenario->definitions, scenario->definition_count) = definition;
    /* The ranges of the fields should have made a refusal by the library impossible. */
    return scenario->recipe->start(&scenario->start, &definition) ||
           FAIL(error, "these parameters are too extreme");
}

bool scenario_build(Scenario *scenario, const Spec *spec, const Setting *overrides, size_t count,
                    Error *error) {
    const Recipe *recipe = spec->settings.recipe;
    *scenario = (Scenario){.recipe = recipe,
                           .settings = settings_new(recipe),
                           .timeline = timeline_new(),
                           .definitions = NEW_ARRAY(),
                           .physics = spec->physics,
                           .known_until = INFINITY};
    merge_settings(&scenario->settings, spec, overrides, count);
    if (!find_dimensions(&scenario->settings, spec, overrides, count, error) ||
        !settings_complete(&scenario->settings, error) || !start_state(scenario, error)) {
        return false;
    }
    merge_inputs(scenario, &spec->timeline, overrides, count);
    bool open_ended = isnan(spec->duration);
    scenario->open_ended = open_ended;
    scenario->leaves_out_inputs = timeline_last(&spec->timeline) > spec->duration + SETTLE_INSTANT;
    timeline_prepare(&scenario->timeline, open_ended ? MAX_DURATION : spec->duration);
    scenario->end = open_ended ? timeline_last(&scenario->timeline) : spec->duration;
    scenario->duration = scenario->end;
    scenario->played = scenario->timeline;
    double longest = open_ended ? restless_duration(scenario->end, spec->at_least) : spec->duration;
    if ((spec->physics.fps > 0 && !play_physics(scenario, longest, error)) ||
        !define_retunes(scenario, error)) {
        return false;
    }
    if (open_ended) {
        if (!rehearse(scenario, scenario->duration, error)) {
            return false;
        }
        choose_duration(scenario, spec->at_least);
    }
    return (open_ended && !recipe->work) || rehearse(scenario, scenario->duration, error);
}
