#include "compare/roles.h"

#include "base/names.h"
#include "request/recordings.h"

#include <math.h>
#include <string.h>

/* With a fitting name, a column has a role if this share of its rows do. That leaves room for
 * hitches. */
#define MOST_ROWS 0.8

#define EXACTLY 1.01 /* the factor within which values alone show a role */
#define ROUGHLY 1.5  /* and with a fitting name, since they may be smoothed or rounded */
#define ALIKE 1.1    /* two misses this near are both just the rounding of the rows */

#define SMALLEST_COUNTER 255 /* one that goes back by less is no byte, but a sprite's frame */

/* Null if the run lacks the column, or it is not all numbers. */
static const double *numbers_of(Recording *recording, const char *name) {
    int column = find_name(recording->columns.words, name);
    Error unused;
    return column >= 0 && load_recorded(recording, (size_t)column, &unused)
               ? recording->values[column]
               : NULL;
}

static bool has_part(const char *name, const char *parts) {
    Words each = split(parts, ' ');
    bool has = false;
    for (size_t i = 0; i < each.count; i++) {
        has = has || strstr(lower_case(name), each.items[i]);
    }
    return has;
}

/* Whether the values are `unit` times the frame's length, or else over it. The frame is the one
 * before the row or after it, or the mean one. */
static bool follows_frames(const Recording *recording, const double *values, double unit,
                           bool is_inverse, bool is_named) {
    size_t fits = 0;
    double factor = is_named ? ROUGHLY : EXACTLY;
    double mean = 1 / recording_fps(recording);
    for (size_t row = 1; row < recording->count; row++) {
        const double *time = recording->times + row;
        double frames[] = {time[0] - time[-1], row + 1 < recording->count ? time[1] - time[0] : 0,
                           mean};
        bool fit = false;
        for (size_t i = 0; i < COUNT(frames); i++) {
            double ratio = values[row] / unit * (is_inverse ? frames[i] : 1 / frames[i]);
            fit = fit || (ratio < factor && ratio > 1 / factor);
        }
        fits += fit;
    }
    return (double)fits >= (is_named ? MOST_ROWS : 1) * (double)(recording->count - 1);
}

static bool is_frame_length(const Recording *recording, const double *values, bool is_named) {
    /* The last is in frames of 60 fps. So is a speed of a pixel a frame, so it needs the name. */
    static const double units[] = {1, 1e3, 1e6, 60};
    bool fits = false;
    for (size_t i = 0; i < COUNT(units) - !is_named; i++) {
        fits = fits || follows_frames(recording, values, units[i], false, is_named);
    }
    return fits;
}

static bool is_frame_rate(const Recording *recording, const double *values, bool is_named) {
    return follows_frames(recording, values, 1, true, is_named);
}

/* Values alone cannot show it: x += 1 is a motion, and one that depends on the frame rate. */
static bool is_frame_number(const Recording *recording, const double *values, bool is_named) {
    size_t fits = 0;
    for (size_t row = 1; row < recording->count; row++) {
        double fall = values[row - 1] - values[row];
        if (fall > 0 && fall < SMALLEST_COUNTER) {
            return false;
        }
        fits += fall == -1;
    }
    return is_named && (double)fits >= MOST_ROWS * (double)(recording->count - 1);
}

/* A game with a fixed step runs as fast as it can, so the time that it took says nothing. */
static bool is_wall_clock(const Recording *recording, const double *values, bool is_named) {
    size_t row = 1;
    while (row < recording->count && values[row] >= values[row - 1]) {
        row++;
    }
    return is_named && row == recording->count;
}

/* Over a frame, a position changes at about the velocity at one of the frame's ends. */
static bool is_slope_of(const Recording *recording, const double *velocity, const double *position,
                        double rounding) {
    Extent extent = extent_of(velocity, recording->count);
    double margin = 0.01 * fmax(-extent.low, extent.high);
    double travel = 0;
    double missed = 0;
    for (size_t row = 1; row < recording->count; row++) {
        double frame = recording->times[row] - recording->times[row - 1];
        double step = position[row] - position[row - 1];
        step = extent.low < 0 ? step : fabs(step); /* it may be a speed, which has no sign */
        double low = (fmin(velocity[row - 1], velocity[row]) - margin) * frame;
        double high = (fmax(velocity[row - 1], velocity[row]) + margin) * frame;
        travel += fabs(step) + fabs(velocity[row]) * frame;
        missed += fmax(0, fmax(low - step, step - high) - 2 * rounding);
    }
    return travel > 0 && missed <= 0.02 * travel;
}

/* Whether a frame's step is told better by one of its rows than by the mean of both. */
static bool is_mean_slope(const Recording *recording, const double *velocity,
                          const double *position) {
    double misses[3] = {0}; /* of the row before, the mean, and the row after */
    for (size_t row = 1; row < recording->count; row++) {
        double frame = recording->times[row] - recording->times[row - 1];
        double step = fabs(position[row] - position[row - 1]);
        for (int i = 0; i < 3; i++) {
            double speed = fabs(velocity[row - 1] * (2 - i) + velocity[row] * i) / 2;
            misses[i] += fabs(speed * frame - step);
        }
    }
    return fmin(misses[0], misses[2]) <= ALIKE * misses[1];
}

bool names_a_velocity(const char *name) {
    return is_velocity(name) || has_part(name, "vel speed");
}

Slope slope_of(const Comparison *comparison, size_t velocity, size_t position) {
    bool is_mean = true;
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        const double *speeds = run->recording->values[run->columns[velocity]];
        const double *places = run->recording->values[run->columns[position]];
        if (!is_slope_of(run->recording, speeds, places, comparison->scales[position].rounding)) {
            return SLOPE_NONE;
        }
        is_mean = is_mean && is_mean_slope(run->recording, speeds, places);
    }
    return is_mean ? SLOPE_OVER_FRAME : SLOPE_AT_INSTANT;
}

typedef bool RoleTest(const Recording *recording, const double *values, bool is_named);

/* In every run that has the column. One that is not all numbers has no role, so that loading it
 * says what is wrong. */
static bool has_role(const Comparison *comparison, const char *name, RoleTest *fits,
                     bool is_named) {
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        const double *values = numbers_of(run->recording, name);
        if (values ? !fits(run->recording, values, is_named)
                   : find_name(run->recording->columns.words, name) >= 0) {
            return false;
        }
    }
    return true;
}

static bool is_one_of(const char *name, const char *names) {
    return find_name(split(names, ' '), name) >= 0;
}

const char *other_role(const Comparison *comparison, const char *name) {
    /* A motion can be roughly one rate or frame length by chance, but not two. */
    bool rates_differ = ranked_run(comparison, comparison->run_count - 1)->fps >
                        ROUGHLY * ranked_run(comparison, 0)->fps;
    if (is_one_of(name, "dt dt-ms delta-t delta-time delta-ms delta-seconds frame-time frame-ms "
                        "frame-time-ms frame-dt frame-delta timestep") ||
        has_role(comparison, name, is_frame_length,
                 rates_differ && has_part(name, "dt delta frame step elapsed"))) {
        return "the frame's length";
    }
    if (ends_with(name, "fps") || same_name(name, "frame-rate") ||
        has_role(comparison, name, is_frame_rate, rates_differ && has_part(name, "fps rate hz"))) {
        return "the frame rate";
    }
    if (has_role(comparison, name, is_frame_number,
                 has_part(name, "frame tick step index idx iter count sample row seq num") ||
                     is_one_of(name, "f i j k n no nr id #"))) {
        return "the frame's number";
    }
    if (has_role(
            comparison, name, is_wall_clock,
            has_part(name,
                     "realtime real_time walltime wall_time wallclock wall_clock unix epoch"))) {
        return "the real clock";
    }
    return NULL;
}
