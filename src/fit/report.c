#include "fit/report.h"

#include "formats/write/json_writer.h"
#include "run/metadata.h"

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
            !model_found(&fit->model, input->field)) {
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
        json_texts(&json, "undetermined", fit->undetermined);
    }
    json_flag(&json, "passed", fit->met);
    json_finish(&json);
}
