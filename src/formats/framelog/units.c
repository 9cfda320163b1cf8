#include "formats/framelog/units.h"

#include "base/memory.h"
#include "base/names.h"

#include <math.h>

/* Real frames lie between these, which are a factor of 1000 apart, so only one unit can fit. */
#define SHORTEST_LIKELY 5e-4 /* s */
#define LONGEST_LIKELY 0.5   /* s */
#define LONGEST_MEAN 3.0     /* s; beyond it, they are surely milliseconds */

#define SAME_UNIT 2.0   /* A clock within this factor of the frames keeps pace with them. */
#define WORST_FRAME 8.0 /* A sample may give its worst frame, beside its mean rate. */

enum { MANY_FRAMES = 20 }; /* so many slow ones are not hitches, but a fast game's milliseconds */

static const double units[] = {1, 1e3, 1e6, 1e9};

static double frames_at_own_rate(const FrameLog *log, size_t i) {
    return log->frames[i].length * log->frames[i].fps;
}

/* A game may log the rate of each frame, which the median tests, or a smoothed one, which only the
 * mean can. */
bool agrees_with_fps(const FrameLog *log, double per_second, double factor) {
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < log->count; i++) {
        sum += frames_at_own_rate(log, i);
        count += frames_at_own_rate(log, i) > 0;
    }
    return count > 0 && (within_factor(log_median(log, frames_at_own_rate), per_second, factor) ||
                         within_factor(sum / count, per_second, factor));
}

static bool unit_by_fps(FrameLog *log) {
    double factor = log->clock.index >= 0 ? WORST_FRAME : AGREEMENT;
    for (size_t i = 0; i < COUNT(units); i++) {
        if ((!log->lengths.unit_is_stated || units[i] == log->lengths.per_second) &&
            agrees_with_fps(log, units[i], factor)) {
            log->lengths.per_second = units[i];
            return true;
        }
    }
    return false;
}

/* Looks for units in which the clock keeps pace with the frames: the usual ones if they do, and
 * else those that give frames of a likely length. A sampled log has none, and keeps the usual ones.
 */
static bool units_by_clock(FrameLog *log, bool length_is_known) {
    double step = log_median(log, step_to);
    double length = log_median(log, length_of);
    TimeColumn *lengths = &log->lengths;
    if (within_factor(step / log->clock.per_second, length / lengths->per_second, SAME_UNIT)) {
        return true;
    }
    for (size_t i = 0; i < COUNT(units); i++) {
        double seconds = length / units[i];
        bool may_be = length_is_known ? units[i] == lengths->per_second
                                      : seconds >= SHORTEST_LIKELY && seconds < LONGEST_LIKELY;
        for (size_t j = 0; may_be && j < COUNT(units); j++) {
            if ((!log->clock.unit_is_stated || units[j] == log->clock.per_second) &&
                within_factor(step / units[j], seconds, SAME_UNIT)) {
                lengths->per_second = units[i];
                log->clock.per_second = units[j];
                return true;
            }
        }
    }
    return false;
}

/* MangoHud's "elapsed" is in nanoseconds, and was once in microseconds, as its frames then were. */
static void take_mangohud_clock(FrameLog *log) {
    Words names = log->table->columns;
    if (log->clock.index == find_name(names, "elapsed") && !log->clock.unit_is_stated &&
        find_name(names, "fps") >= 0 && find_name(names, "frametime") >= 0) {
        bool is_old = log->lengths.per_second == 1e6 &&
                      log_median(log, step_to) / 1e9 < log_median(log, length_of) / 1e6 / SAME_UNIT;
        log->clock.per_second = is_old ? 1e6 : 1e9;
    }
}

static double fps_of(const FrameLog *log, size_t i) {
    return log->frames[i].fps;
}

/* A sample's rate counts all of its frames, where its length may be the worst one's. */
static void take_rates(FrameLog *log) {
    for (size_t i = 0; i < log->count; i++) {
        log->frames[i].length = fps_of(log, i) > 0 ? 1 / fps_of(log, i) : length_of(log, i);
    }
    list_add(log->notes, format("its frame lengths differ from its rate %s, which is used",
                                log_column_name(log, log->fps_column)));
}

/* For a unit that is only the usual one. */
static bool check_likely(const FrameLog *log, bool keeps_pace, Error *error) {
    double mean = 0;
    for (size_t i = 0; i < log->count; i++) {
        mean += length_of(log, i) / (double)log->count;
    }
    int column = log->lengths.index;
    if (log->lengths.per_second > 1 && !keeps_pace && mean > 0 && mean < SHORTEST_LIKELY) {
        return FAIL(error, "%s: its frames average %g ms; if they are seconds, use %s, or else %s",
                    log->table->name, 1e3 * mean, map_option(log, column, "dt"),
                    map_option(log, column, "dt_ms"));
    }
    bool is_too_slow = mean >= LONGEST_MEAN ||
                       (log->count >= MANY_FRAMES && log_median(log, length_of) >= LONGEST_LIKELY);
    return !is_too_slow ||
           FAIL(error, "%s: its frames average %g s; name their unit, as with %s for %s",
                log->table->name, mean,
                map_option(log, column,
                           mean < 1e3 && log->lengths.per_second == 1 ? "dt_ms" : "dt_us"),
                mean < 1e3 && log->lengths.per_second == 1 ? "milliseconds" : "microseconds");
}

bool convert_to_seconds(FrameLog *log, Error *error) {
    bool by_fps = unit_by_fps(log);
    bool is_known = by_fps || log->lengths.unit_is_stated;
    take_mangohud_clock(log);
    bool keeps_pace = log->clock.index >= 0 && units_by_clock(log, is_known);
    for (size_t i = 0; i < log->count; i++) {
        log->frames[i].length /= log->lengths.per_second;
        log->frames[i].time /= log->clock.per_second;
    }
    if (!by_fps && !keeps_pace && log_median(log, frames_at_own_rate) > 0) {
        return FAIL(error,
                    "%s: its frames last about %.4g s, but column %s says %.4g fps; correct their "
                    "unit, or if that column is not their rate, use %s",
                    log->table->name, log_median(log, length_of),
                    log_column_name(log, log->fps_column), log_median(log, fps_of),
                    map_option(log, log->fps_column, "other"));
    }
    if (by_fps && !keeps_pace && !agrees_with_fps(log, 1, AGREEMENT)) {
        take_rates(log);
    }
    return is_known || check_likely(log, keeps_pace, error);
}
