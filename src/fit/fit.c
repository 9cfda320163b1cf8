#include "fit/fit.h"

#include "base/names.h"
#include "formats/write/escape.h"
#include "recipe/lookup.h"
#include "run/metadata.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FREE = 8 };

bool choose_unknowns(Fit *fit, Error *error) {
    Model *model = &fit->model;
    model->spec = fit->description.spec;
    const Recipe *recipe = model->spec.settings.recipe;
    WordList defaults = word_list();
    for (const Field *field = recipe->fields; field < recipe->fields + recipe->field_count;
         field++) {
        if (field->flags & FIELD_FITTED && !settings_conflict_with(&model->spec.settings, field)) {
            list_add(&defaults, field->name);
        }
    }
    Words names = fit->options.free.count ? fit->options.free : defaults.words;
    if (names.count == 0 || names.count > MOST_FREE) {
        return FAIL(error, "%s; name 1 to %d parameters with --free",
                    names.count ? "too much is free" : "nothing is left to find", MOST_FREE);
    }
    for (size_t i = 0; i < names.count; i++) {
        const Field *field = NULL;
        if (find_name((Words){names.items, i}, names.items[i]) < 0 &&
            (!require_field(recipe, names.items[i], &field, error) ||
             !model_explore(model, field, error))) {
            return FAIL_AT(error, "--free");
        }
    }
    return true;
}

Curve *round_as_printed(Fit *fit, Error *error) {
    for (Unknown *unknown = fit->model.problem.unknowns;
         unknown < fit->model.problem.unknowns + fit->model.problem.count; unknown++) {
        bool is_zero =
            !unknown->logarithmic && fabs(unknown->value) < 1e-9 * (unknown->high - unknown->low);
        unknown->value =
            fmin(fmax(is_zero ? 0 : strtod(number_text(unknown->value, fit->options.digits), NULL),
                      unknown->least),
                 unknown->most);
    }
    return model_curve(&fit->model, NULL, error);
}

static bool is_found(const Model *model, const Field *field) {
    for (size_t i = 0; i < model->found_count; i++) {
        if (model->found[i].field == field) {
            return true;
        }
    }
    return false;
}

/* What was given and what was found: what another command needs to play the same motion. */
void write_fit(const Fit *fit, bool as_json, Output *out) {
    const Scenario *scenario = &fit->model.scenario;
    Settings result = settings_new(scenario->recipe);
    for (size_t i = 0; i < scenario->settings.count; i++) {
        if (!scenario->settings.items[i].is_default) {
            settings_add(&result, scenario->settings.items[i].field,
                         scenario->settings.items[i].value);
        }
    }
    for (size_t i = 0; i < fit->model.found_count; i++) {
        if (fit->model.found[i].field->role != ROLE_PARAMETER) {
            settings_add(&result, fit->model.found[i].field, fit->model.found[i].value);
        }
    }
    const Timeline *given = &fit->description.spec.timeline;
    bool typed = !fit->description.is_demo && !fit->description.has_track;
    for (size_t i = 0; typed && i < given->single_count; i++) {
        const Input *input = &given->singles[i];
        /* An impulse would happen twice, where these words are added to the user's own. */
        if (input->time == 0 && input->field->role == ROLE_LEVEL &&
            !is_found(&fit->model, input->field)) {
            settings_add(&result, input->field, input->value);
        }
    }
    if (!as_json) {
        put_format(out, "%s\n", join(settings_words(&result), fit->options.separator));
        return;
    }
    JsonWriter json = json_begin_report(out);
    json_text(&json, "recipe", scenario->recipe->name);
    write_json_parameters(&json, &result, NULL);
    json_break(&json, 1);
    if (fit->goals) {
        json_object(&json, "reached");
        for (size_t i = 0; i < fit->options.goals.count; i++) {
            json_number(&json, fit->goals[i].query.text, fit->reached[i], fit->options.digits);
        }
        json_close(&json);
    } else {
        json_number(&json, "rms", fit->rms, fit->options.digits);
        json_number(&json, "lead_in", fit->lead_in, fit->options.digits);
        json_flag(&json, "poor", fit->is_poor);
    }
    json_flag(&json, "passed", fit->met);
    json_finish(&json);
}
