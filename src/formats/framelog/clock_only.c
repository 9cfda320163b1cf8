#include "formats/framelog/clock_only.h"

#include "base/memory.h"
#include "base/names.h"

#include <math.h>

#define LONG_FRAME 0.2       /* s; rows this far apart are more likely samples than frames */
#define LONGEST_NUMBERED 3.0 /* s, the same where the frames are numbered */

enum { FEWEST_GROWING = 6 };

void recognize_running_clock(FrameLog *log) {
    if (log->clock.index >= 0 || log->count < FEWEST_GROWING) {
        return;
    }
    for (size_t i = 1; i < log->count; i++) {
        if (length_of(log, i) <= length_of(log, i - 1)) {
            return;
        }
    }
    /* A test's list of ever slower frames stays within what a frame can be. */
    if (length_of(log, 0) > 0 &&
        length_of(log, log->count - 1) / log->lengths.per_second <= 2 * LONG_FRAME) {
        return;
    }
    log->clock = log->lengths;
    log->lengths.index = -1;
    for (size_t i = 0; i < log->count; i++) {
        log->frames[i].time = length_of(log, i);
        log->frames[i].length = 0;
    }
}

static double frame_at_fps(const FrameLog *log, size_t i) {
    return log->frames[i].fps > 0 ? 1 / log->frames[i].fps : 0;
}

/* The frames since the row before, by a column that numbers them. It is 1 if there is none. */
static double frames_since(const FrameLog *log, int column, size_t i) {
    double before = 0;
    double now = 0;
    Error ignored;
    bool is_numbered =
        column >= 0 &&
        table_number(log->table, log->frames[i - 1].row, (size_t)column, &before, &ignored) &&
        table_number(log->table, log->frames[i].row, (size_t)column, &now, &ignored);
    return is_numbered && now > before + 1 ? now - before : 1;
}

static int find_frame_numbers(const Table *table) {
    static const char *const names[] = {"frame",      "frames",     "framenumber",
                                        "framecount", "frameindex", "frameid"};
    for (size_t i = 0; i < table->columns.count; i++) {
        if (find_name(WORDS_OF(names), table->columns.items[i]) >= 0) {
            return (int)i;
        }
    }
    return -1;
}

/* The first row only starts the clock, and so does one where the clock starts again. */
static bool take_steps(FrameLog *log, Error *error) {
    int numbers = find_frame_numbers(log->table);
    int clock = log->clock.index;
    LoggedFrame *frames = allocate(log->count, sizeof *frames);
    size_t count = 0;
    for (size_t i = 1; i < log->count; i++) {
        if (step_to(log, i) > 0) {
            frames[count] = log->frames[i];
            frames[count++].length = step_to(log, i) / frames_since(log, numbers, i);
        }
    }
    size_t stalls = log->count - 1 - count;
    if (count == 0 || 5 * stalls > count) {
        return FAIL(error,
                    "%s: it has no frame lengths, and its clock %s does not advance in %zu of %zu "
                    "rows; log a finer clock, or if that column has the lengths, use %s",
                    log->table->name, log_column_name(log, clock), stalls + 1, log->count,
                    map_option(log, clock, log->clock.per_second == 1e3 ? "dt_ms" : "dt"));
    }
    log->frames = frames;
    log->count = count;
    double usual = log_median(log, length_of);
    bool is_confirmed = within_factor(usual, log_median(log, frame_at_fps), AGREEMENT);
    if (!is_confirmed && usual >= (numbers >= 0 ? LONGEST_NUMBERED : LONG_FRAME)) {
        return FAIL(error,
                    "%s: it has no frame lengths, and its rows are %.4g s apart, too far for "
                    "frames; if the clock is in milliseconds, use %s, or else log each frame's dt",
                    log->table->name, usual, map_option(log, clock, "time_ms"));
    }
    list_add(log->notes, format("the frame lengths are the steps of its clock, column %s",
                                log_column_name(log, clock)));
    return true;
}

bool lengths_from_clock(FrameLog *log, Error *error) {
    double step = log_median(log, step_to);
    double frame = log_median(log, frame_at_fps);
    if (!log->clock.unit_is_stated && within_factor(step / 1e3, frame, AGREEMENT)) {
        log->clock.per_second = 1e3;
    }
    for (size_t i = 0; i < log->count; i++) {
        log->frames[i].time /= log->clock.per_second;
        log->frames[i].length = frame_at_fps(log, i);
    }
    /* Rows that do not come at their own frame rate are samples of that rate. */
    bool has_every_frame =
        frame == 0 || within_factor(step / log->clock.per_second, frame, AGREEMENT);
    return !has_every_frame || take_steps(log, error);
}
