#include "compare/game.h"

#include "base/child.h"
#include "base/cleanup.h"
#include "formats/write/escape.h"
#include "request/recordings.h"
#include "request/track.h"

#include <math.h>
#include <string.h>

#define DEFAULT_TIMEOUT 30.0 /* s */

typedef struct {
    const char *pattern;
    double duration, timeout;
    const char *inputs;
} Game;

/* The recipe's inputs, and after them the parameters that are retuned. */
static const Field **input_fields(const Scenario *scenario, size_t *count) {
    const Field **fields = NEW_ARRAY();
    for (size_t i = 0; i < scenario->recipe->field_count; i++) {
        if (scenario->recipe->fields[i].role != ROLE_PARAMETER) {
            APPEND(fields, *count) = &scenario->recipe->fields[i];
        }
    }
    const Input *input = NULL;
    for (size_t i = 0; (input = timeline_entry(&scenario->played, i)); i++) {
        size_t known = 0;
        while (known < *count && fields[known] != input->field) {
            known++;
        }
        if (known == *count) {
            APPEND(fields, *count) = input->field;
        }
    }
    return fields;
}

/* A null input gives the header. */
static void write_cells(Output *out, const Field *field, int dimensions, const Input *input) {
    int size = !has_axis_columns(field) ? 1 : field->size ? field->size : dimensions;
    for (int axis = 0; axis < size; axis++) {
        const char *cell = !input                  ? input_column(field, axis, size)
                           : input->field != field ? ""
                           : has_axis_columns(field) || field->shape == SHAPE_SCALAR
                               ? exact_text(value_on_axis(input->value, axis))
                               : csv_cell(value_text(field, input->value));
        put_format(out, ",%s", cell);
    }
}

/* As --input reads them: a column for each of the recipe's inputs, and a row for each one given. */
static bool write_inputs(Game *game, const Scenario *scenario, Error *error) {
    Output out;
    if (!scratch_open(&out, error)) {
        return false;
    }
    game->inputs = out.name;
    size_t count = 0;
    const Field **fields = input_fields(scenario, &count);
    put(&out, "t");
    for (size_t i = 0; i < count; i++) {
        write_cells(&out, fields[i], scenario->settings.dimensions, NULL);
    }
    put(&out, "\n");
    for (Cursor cursor = timeline_begin(&scenario->played); isfinite(cursor.time);) {
        MemoryMark mark = memory_mark();
        const Input *input = timeline_next(&scenario->played, &cursor);
        if (input) {
            put_format(&out, "%.15g", cursor.time);
            for (size_t i = 0; i < count; i++) {
                write_cells(&out, fields[i], scenario->settings.dimensions, input);
            }
            put(&out, "\n");
        }
        memory_release(mark);
    }
    return output_close(&out, error);
}

static const char *fill_in(const Game *game, double fps) {
    const char *const blanks[][2] = {
        {"{fps}", exact_text(fps)},
        {"{dt}", exact_text(1 / fps)},
        {"{duration}", exact_text(game->duration)},
        {"{inputs}", game->inputs ? shell_word(game->inputs) : ""},
    };
    Output command = output_to_memory();
    for (const char *at = game->pattern; *at;) {
        size_t i = 0;
        while (i < COUNT(blanks) && !starts_with(at, blanks[i][0])) {
            i++;
        }
        put_bytes(&command, i < COUNT(blanks) ? blanks[i][1] : at,
                  i < COUNT(blanks) ? strlen(blanks[i][1]) : 1);
        at += i < COUNT(blanks) ? strlen(blanks[i][0]) : 1;
    }
    return output_text(&command);
}

static bool record_run(const Request *request, const Game *game, Run *run, Error *error) {
    const char *command = fill_in(game, run->fps);
    const char *name = format("the output at %s", run->label);
    Child child = {(const char *const[]){"/bin/sh", "-c", command, NULL}, -1,
                   .timeout = game->timeout, .folder = request->folder};
    Recording *recording = NULL;
    File file;
    if (!child_run(&child, error)) {
        return FAIL(error, "--exec: at %s, %s %s", run->label, quoted(command), error->text);
    }
    if (child.output.used == 0) {
        return FAIL(error, "--exec: at %s, %s printed nothing; it should print rows such as t,x%s",
                    run->label, quoted(command), child.complaint);
    }
    if (!file_decode(name, child.output.buffer, child.output.used, &file, error) ||
        !parse_recording(request, &file, run->fps, &recording, error) ||
        !recording_crop(recording, -INFINITY, isnan(game->duration) ? INFINITY : game->duration,
                        error)) {
        return FAIL(error, "--exec: %s%s", error->text, child.complaint);
    }
    run->recording = recording;
    return true;
}

bool record_game(const Request *request, Comparison *comparison, Error *error) {
    const Scenario *scenario = comparison->scenario;
    Game game = {request->exec, scenario ? scenario->duration : request->duration,
                 isnan(request->timeout) ? DEFAULT_TIMEOUT : request->timeout, NULL};
    bool wants_inputs = strstr(game.pattern, "{inputs}") != NULL;
    Rates rates;
    if (!requested_rates(request, DEFAULT_RATES, &rates, error)) {
        return false;
    }
    if (rates.count > 1 && !strstr(game.pattern, "{fps}") && !strstr(game.pattern, "{dt}")) {
        return FAIL(
            error,
            "--exec: the command has no {fps} or {dt}, so every run would be the same; add one");
    }
    if (comparison->run_count + rates.count > MAX_RUNS) {
        return FAIL(error, "the rates and files are over the limit of %d runs", MAX_RUNS);
    }
    if (!scenario &&
        (wants_inputs || (isnan(game.duration) && strstr(game.pattern, "{duration}")))) {
        return FAIL(error, "--exec: %s",
                    wants_inputs ? "{inputs} needs a recipe; name one"
                                 : "{duration} needs a recipe or --duration; add one");
    }
    bool is_timed = !isnan(request->duration) || strstr(game.pattern, "{duration}");
    bool recorded = !wants_inputs || write_inputs(&game, scenario, error);
    for (size_t i = 0; recorded && i < rates.count; i++) {
        Run *run = &comparison->runs[comparison->run_count++];
        *run = (Run){.label = timing_label(&rates.items[i]),
                     .fps = rates.items[i].fps,
                     .asked_fps = rates.items[i].fps,
                     .asked_end = is_timed ? game.duration : 0,
                     .is_played = true};
        recorded = record_run(request, &game, run, error);
    }
    if (game.inputs) {
        temporary_remove(game.inputs);
    }
    return recorded;
}
