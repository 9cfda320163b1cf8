#include "check/game.h"

#include "check/curve.h"
#include "compare/columns.h"
#include "compare/game.h"
#include "compare/gather.h"
#include "compare/recorded.h"
#include "compare/verdict.h"
#include "formats/write/escape.h"
#include "request/recordings.h"

#include <math.h>
#include <string.h>

/* Starts a baseline that was written from a game's output. */
#define GAME_MARK "# A recording of the game"

static bool steps_its_own_way(const Request *request) {
    const Timing *frames = &request->unevenness;
    return strcmp(join(request->methods, ","), "exact") != 0 || request->frame_log ||
           request->input_timing == INPUT_TIMING_FRAME || frames->jitter > 0 || frames->tick > 0 ||
           frames->hitch_count > 0;
}

bool play_game(const SectionRun *run, Comparison *game, Error *error) {
    const Section *section = run->section;
    Diagnosis diagnosis = {0};
    Request request;
    *game = (Comparison){.time_tolerance = section->time_tolerance, .takes_extras = true};
    if (run->source.file || steps_its_own_way(&run->request)) {
        return FAIL(error, "exec: the game makes its own frames, so the run beside it must be a "
                           "recipe, with no option for stepping such as --method or --jitter");
    }
    if (!request_at_rates(run, &request, error)) {
        return false;
    }
    request.exec = section->exec;
    request.timeout = section->timeout;
    bool is_lone_run = section->run.count == 0 && request.fps.count == 1;
    return (is_lone_run ? record_game(&request, game, error)
                        : run_comparison(&request, game, &diagnosis, error)) ||
           blame_key("--exec", "exec", error);
}

/* A section may measure its game and keep its recipe's rows too. Their file shows that by having
 * just the recipe's columns, and no mark. */
bool is_game_baseline(const SectionRun *run, const Claim *claim) {
    if (claim->kind != CLAIM_BASELINE || !run->section->exec) {
        return false;
    }
    File file;
    Error unused;
    return !run->source.scenario.recipe || !has_metric(run->section) ||
           !file_read(claim->path, &file, &unused) ||
           !starts_with(file.text, format("t,%s\n", join(baseline_columns(run).names.words, ",")));
}

/* Compares each run of the game with a baseline's text. */
static bool compare_change(const SectionRun *run, const Comparison *game, const File *file,
                           Comparison *change, Error *error) {
    Request request = run->request;
    double end = game->scenario ? game->scenario->duration : request.duration;
    Recording *baseline = NULL;
    if (starts_with(file->text, GAME_MARK)) {
        request.renames.count = 0; /* it was written with the new names */
    }
    if (game->run_count == MAX_RUNS) {
        return FAIL(error, "rates: a baseline leaves room for %d at most", MAX_RUNS - 1);
    }
    if (!parse_recording(&request, file, 0, &baseline, error) ||
        !recording_crop(baseline, -INFINITY, isnan(end) ? INFINITY : end, error)) {
        return false;
    }
    double period = game->scenario ? settings_period(&game->scenario->settings) : 0;
    *change = (Comparison){.time_tolerance = game->time_tolerance,
                           .wrap = period > 0 ? period : NAN,
                           .run_count = game->run_count + 1};
    memcpy(change->runs, game->runs, sizeof game->runs);
    change->runs[game->run_count] =
        (Run){baseline->name, recording_fps(baseline), .recording = baseline, .is_baseline = true};
    return select_compared(&request, change, error) && compare_recordings(change, NULL, error);
}

/* With no tolerance, any difference that shows is a change. */
static Verdict judge_change(const Section *section, const Comparison *change,
                            Judgement *judgement) {
    bool is_limited = has_key(section, KEY_TOLERANCE);
    *judgement =
        judge(change, (Limits){is_limited ? section_tolerance(section) : NO_LIMIT, NO_LIMIT});
    return judgement->is_faulty               ? VERDICT_FAIL
           : judgement->missing               ? VERDICT_ERROR
           : is_limited || judgement->is_same ? VERDICT_PASS
                                              : VERDICT_FAIL;
}

static const char *change_text(const Comparison *change, const Judgement *judgement) {
    Worst worst = judgement->worst;
    return format("%s differs by %s at t=%.6g s, between %s", compared_name(change, worst.column),
                  difference_text(change, worst), worst.time, pair_text(change, worst));
}

Verdict check_game_baseline(const SectionRun *run, const Comparison *game, const Claim *claim,
                            Error *message) {
    Comparison change;
    Judgement judgement;
    File file;
    if (!baseline_exists(claim, message)) {
        return VERDICT_FAIL;
    }
    if (!file_read(claim->path, &file, message) ||
        !compare_change(run, game, &file, &change, message)) {
        return VERDICT_ERROR;
    }
    Verdict verdict = judge_change(run->section, &change, &judgement);
    if (verdict == VERDICT_FAIL) {
        error_set(message, "%s" UPDATE_ADVICE, change_text(&change, &judgement));
    } else if (verdict == VERDICT_ERROR) {
        error_set(message, "%s: no verdict: %s", claim->path, judgement.missing);
    } else {
        error_set(message, "%s agrees with the game, to %.3g", claim->path,
                  comparison_divergence(&change).upper.size);
    }
    return verdict;
}

/* Cells stay as the game printed them, since their digits are part of the bounds. */
static void write_recording(Output *out, const Run *run) {
    const Recording *recording = run->recording;
    put_format(out, GAME_MARK " at %s, which settle check --update replaces.\nt", run->label);
    for (size_t i = 0; i < recording->columns.count; i++) {
        put_format(out, ",%s", csv_cell(recording->columns.items[i]));
    }
    for (size_t row = 0; row < recording->count; row++) {
        MemoryMark mark = memory_mark();
        put_format(out, "\n%s", exact_text(recording->times[row]));
        for (size_t i = 0; i < recording->columns.count; i++) {
            const Table *table = &recording->table;
            const char *cell = table_cell(table, recording->skipped + row, recording->sources[i]);
            double number = NAN;
            Error unused;
            bool is_plain = !table->decimal_commas && parse_number(cell, &number);
            if (!is_plain &&
                table_number(table, recording->skipped + row, recording->sources[i], &number,
                             &unused) &&
                !isnan(number)) {
                cell = exact_text(number);
            }
            put_format(out, ",%s", csv_cell(cell));
        }
        memory_release(mark);
    }
    put(out, "\n");
}

/* The fastest run is kept, since the most others share its instants. A game that died or stood
 * still must not replace a good baseline, so the new one is tried first. */
Verdict update_game_baseline(const SectionRun *run, const Comparison *game, const Claim *claim,
                             Error *message) {
    const Run *fastest = ranked_run(game, game->run_count - 1);
    Output fresh = output_to_memory();
    Comparison change;
    Judgement judgement;
    File file;
    write_recording(&fresh, fastest);
    const char *text = output_text(&fresh);
    if (!file_decode(claim->path, copy_text(text, fresh.used), fresh.used, &file, message) ||
        !compare_change(run, game, &file, &change, message)) {
        return VERDICT_ERROR;
    }
    Verdict verdict = judge_change(run->section, &change, &judgement);
    if (verdict == VERDICT_FAIL) {
        error_set(message,
                  "%s is not written, since the game depends on the frame rate: %s; keep one rate, "
                  "as with rates = 60, or raise the tolerance",
                  claim->path, change_text(&change, &judgement));
    } else if (verdict == VERDICT_ERROR) {
        error_set(message, "%s is not written: %s", claim->path, judgement.missing);
    }
    return verdict == VERDICT_PASS ? save_baseline(claim, &fresh, message) : VERDICT_ERROR;
}
