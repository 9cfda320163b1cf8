#include "compare/roles.h"

#include "base/names.h"
#include "request/recordings.h"

#include <math.h>
#include <string.h>

/* A column fits a role if this share of its rows do, which leaves room for hitches and corners. */
#define MOST_ROWS 0.8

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

/* Whether the values are `unit` times the frame's length to some power, within a factor. The frame
 * is the one before the row or after it, or the mean one. */
static bool follows_frames(const Recording *recording, const double *values, double unit,
                           double power, double factor) {
    size_t fits = 0;
    double mean = 1 / recording_fps(recording);
    for (size_t row = 1; row < recording->count; row++) {
        const double *time = recording->times + row;
        double frames[] = {time[0] - time[-1], row + 1 < recording->count ? time[1] - time[0] : 0,
                           mean};
        bool fit = false;
        for (size_t i = 0; i < COUNT(frames); i++) {
            double ratio = values[row] / unit * (power > 0 ? 1 / frames[i] : frames[i]);
            fit = fit || (ratio < factor && ratio > 1 / factor);
        }
        fits += fit;
    }
    return (double)fits >= MOST_ROWS * (double)(recording->count - 1);
}

/* Its values alone can show it. With a fitting name they may be smoothed or rounded. */
static bool is_frame_length(const Recording *recording, const char *name, const double *values) {
    static const double units[] = {1, 60, 1e3, 1e6}; /* s, frames of 60 fps, ms, microseconds */
    bool is_named = has_part(name, "dt delta frame step elapsed");
    bool fits = false;
    for (size_t i = 0; i < COUNT(units); i++) {
        /* A speed in pixels a frame is in the second unit too, so that one needs the name. */
        fits = fits || ((is_named || i != 1) &&
                        follows_frames(recording, values, units[i], 1, is_named ? 1.5 : 1.01));
    }
    return fits;
}

static bool is_frame_rate(const Recording *recording, const char *name, const double *values) {
    return follows_frames(recording, values, 1, -1, has_part(name, "rate hz") ? 1.5 : 1.01);
}

/* Values alone cannot show it: x += 1 is a motion, and one that depends on the frame rate. */
static bool is_frame_number(const Recording *recording, const char *name, const double *values) {
    bool counts = has_part(name, "frame tick step index idx iter count sample row seq num") ||
                  find_name(split("f i j k n no nr id #", ' '), name) >= 0;
    size_t fits = 0;
    for (size_t row = 1; counts && row < recording->count; row++) {
        fits += values[row] == values[row - 1] + 1;
    }
    return counts && (double)fits >= MOST_ROWS * (double)(recording->count - 1);
}

/* Over a frame, a position changes at about the velocity at one of the frame's ends. */
static bool is_slope_of(const Recording *recording, const double *velocity,
                        const double *position) {
    Extent extent = extent_of(velocity, recording->count);
    double margin = 0.01 * fmax(-extent.low, extent.high);
    double travel = 0;
    double missed = 0;
    for (size_t row = 1; position && row < recording->count; row++) {
        double frame = recording->times[row] - recording->times[row - 1];
        double step = position[row] - position[row - 1];
        step = extent.low < 0 ? step : fabs(step); /* it may be a speed, which has no sign */
        double low = (fmin(velocity[row - 1], velocity[row]) - margin) * frame;
        double high = (fmax(velocity[row - 1], velocity[row]) + margin) * frame;
        travel += fabs(step) + fabs(velocity[row]) * frame;
        missed += fmax(0, fmax(low - step, step - high));
    }
    return travel > 0 && missed <= 0.02 * travel;
}

static bool is_velocity_of(const Comparison *comparison, const char *name, const char *other) {
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        const double *velocity = numbers_of(run->recording, name);
        if (velocity && !is_slope_of(run->recording, velocity, numbers_of(run->recording, other))) {
            return false;
        }
    }
    return true;
}

typedef bool RoleTest(const Recording *recording, const char *name, const double *values);

/* In every run that has the column. */
static bool has_role(const Comparison *comparison, const char *name, RoleTest *fits) {
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        const double *values = numbers_of(run->recording, name);
        if (values && !fits(run->recording, name, values)) {
            return false;
        }
    }
    return true;
}

const char *other_role(const Comparison *comparison, const char *name, Words others) {
    if (has_part(name, "fps") || same_name(name, "frame-rate")) { /* its first may well be 1/0 */
        return "the frame rate";
    }
    for (const Run *run = comparison->runs; run < comparison->runs + comparison->run_count; run++) {
        if (find_name(run->recording->columns.words, name) >= 0 &&
            !numbers_of(run->recording, name)) {
            return NULL; /* loading it will say what is wrong */
        }
    }
    for (size_t i = 0; is_velocity(name) && i < others.count; i++) {
        if (!is_velocity(others.items[i]) && is_velocity_of(comparison, name, others.items[i])) {
            return format("the velocity of %s", others.items[i]);
        }
    }
    return has_role(comparison, name, is_frame_length)   ? "the frame's length"
           : has_role(comparison, name, is_frame_rate)   ? "the frame rate"
           : has_role(comparison, name, is_frame_number) ? "the frame's number"
                                                         : NULL;
}
