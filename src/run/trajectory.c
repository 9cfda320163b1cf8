#include "run/trajectory.h"

#include "base/names.h"
#include "base/progress.h"
#include "request/describe.h"
#include "rule/recipe.h"
#include "run/metadata.h"
#include "sim/runner.h"

typedef struct {
    Description description;
    Scenario first;
    Stepping stepping;
    Selection slots;
} Job;

Selection with_time(Selection columns) {
    Selection slots = selection_new();
    selection_add(&slots, "t", TIME_SLOT);
    for (size_t i = 0; i < columns.names.count; i++) {
        selection_add(&slots, columns.names.items[i], columns.indexes[i]);
    }
    return slots;
}

RowWriter trajectory_start(Output *out, RowFormat format, int digits, const Recipe *recipe,
                           Selection slots) {
    RowWriter writer = rows_start(out, format, slots.names.words, SLOT_COUNT, digits);
    for (size_t i = 0; i < slots.names.count; i++) {
        size_t slot = writer.columns[i].slot = slots.indexes[i];
        if (slot < TIME_SLOT && recipe->columns[slot].flags & COLUMN_WHOLE) {
            writer.columns[i].digits = ALL_DIGITS;
        }
    }
    return writer;
}

bool trajectory_write(RowWriter *writer, const Scenario *scenario, const Stepping *stepping,
                      double swept, Error *error) {
    Runner runner = runner_start(scenario, stepping->methods[0], stepping->polls);
    Frames frames = frames_start(stepping->timings, scenario->duration);
    for (double time = 0; !writer->out->failure && frames_next(&frames, &time);) {
        if (!runner_advance(&runner, time)) {
            report_blow_up(runner.loop.method, frames.timing, time, error);
            return false;
        }
        double *slots = rows_add(writer);
        scenario->recipe->read(&runner.state, slots);
        slots[TIME_SLOT] = time;
        slots[SWEEP_SLOT] = swept;
        if (frames.index % PROGRESS_INTERVAL == 0) {
            progress_report(time / scenario->duration);
        }
    }
    return true;
}

static void put_first(Selection *selection, const char *name, size_t slot) {
    if (find_name(selection->names.words, name) >= 0) {
        return;
    }
    Selection longer = selection_new();
    selection_add(&longer, name, slot);
    for (size_t i = 0; i < selection->names.count; i++) {
        selection_add(&longer, selection->names.items[i], selection->indexes[i]);
    }
    *selection = longer;
}

/* The sweep's column and time lead, unless --columns puts them elsewhere. */
static bool choose_slots(const Request *request, Job *job, Error *error) {
    const char *swept = job->description.sweep.field ? sweep_column(&job->description) : NULL;
    Selection named = with_time(scenario_columns(&job->first, NAMED_COLUMNS));
    if (swept) {
        put_first(&named, swept, SWEEP_SLOT);
    }
    if (!pick_columns(request, named, with_time(scenario_columns(&job->first, ALL_COLUMNS)),
                      &job->slots, error)) {
        return false;
    }
    if (swept) {
        put_first(&job->slots, swept, SWEEP_SLOT);
    }
    return true;
}

static bool prepare(const Request *request, Job *job, Error *error) {
    if (!describe_run(request, &job->description, error) ||
        !build_run(&job->description, 0, &job->first, error) ||
        !read_one_stepping(request, &job->first, &job->stepping, error) ||
        !choose_slots(request, job, error)) {
        return false;
    }
    warn_of_slow_frames(&job->stepping, &job->first);
    bool each_matters = job->stepping.methods[0]->objection || job->first.recipe->too_fast;
    for (size_t i = 1; each_matters && i < job->description.sweep.count; i++) {
        MemoryMark mark = memory_mark();
        Scenario scenario;
        if (!build_run(&job->description, i, &scenario, error) ||
            !check_stepping(&job->stepping, &scenario, error)) {
            return false;
        }
        warn_of_slow_frames(&job->stepping, &scenario);
        memory_release(mark);
    }
    return true;
}

static JsonWriter write_json_head(const Job *job, Output *out) {
    const Field *swept = job->description.sweep.field;
    JsonWriter json = json_begin_report(out);
    json_text(&json, "recipe", job->first.recipe->name);
    if (rule_of_recipe(job->first.recipe)) {
        json_text(&json, "rule", rule_of_recipe(job->first.recipe)->tokens.text);
    }
    json_text(&json, "method", job->stepping.methods[0]->name);
    json_number(&json, "fps", job->stepping.timings->fps, 9);
    json_number(&json, "duration", job->first.duration, EXACT_DIGITS);
    json_break(&json, 1);
    if (job->first.physics.fps > 0) {
        json_number(&json, "physics_fps", job->first.physics.fps, 9);
        json_flag(&json, "physics_blend", job->first.physics.blends);
        json_break(&json, 1);
    }
    if (swept) {
        json_text(&json, "sweep", swept->name);
        json_break(&json, 1);
    }
    write_json_parameters(&json, &job->first.settings, swept);
    json_break(&json, 1);
    write_json_inputs(&json, &job->first.timeline, swept);
    return json;
}

bool write_run(const Request *request, RowFormat format, int digits, bool with_header, Output *out,
               Error *error) {
    Job job;
    if (!prepare(request, &job, error)) {
        return false;
    }
    note_surprises(&job.description);
    const Sweep *sweep = &job.description.sweep;
    RowWriter writer = trajectory_start(out, format, digits, job.first.recipe, job.slots);
    JsonWriter json = format == ROWS_JSON ? write_json_head(&job, out) : (JsonWriter){0};
    writer.json = &json;
    if (format == ROWS_JSON || with_header) {
        rows_write_header(&writer);
    }
    bool stable = true;
    for (size_t i = 0; stable && i < sweep->count && !out->failure; i++) {
        MemoryMark mark = memory_mark();
        Scenario scenario = job.first;
        rows_break(&writer);
        stable = (i == 0 || build_run(&job.description, i, &scenario, error)) &&
                 trajectory_write(&writer, &scenario, &job.stepping,
                                  sweep->field ? sweep->values[i] : 0, error);
        memory_release(mark);
    }
    rows_finish(&writer);
    return stable;
}
