#include "lut/bake.h"

#include "lut/placement/merge.h"
#include "lut/prepare.h"
#include "lut/rotation.h"
#include "lut/verify.h"

#include <math.h>

#define COARSE_ROUNDING 0.05 /* rounding over this share of the range gets a warning */

enum { SIZE_ACROSS_JUMP = 256, MOST_TRIES = 4 };

static bool find_period(const BakeOptions *options, const Baked *baked, Error *error) {
    Curve *curve = options->curve;
    if (curve->recording) {
        return true; /* all of it is one period */
    }
    Outlook outlook = curve_outlook(curve);
    if (outlook.period <= 0 || outlook.period + outlook.wait > 100 * MAX_DURATION) {
        return FAIL(error, "--loop: this motion does not end in a steady cycle; give it one, as in "
                           "heartbeat health=0.2 or bob speed=3");
    }
    for (size_t i = 0; i < baked->columns.count; i++) {
        if (curve->scenario->recipe->columns[options->columns[i]].flags & COLUMN_RUNNING) {
            return FAIL(error, "--loop: %s is a running total, which never repeats; leave it out",
                        baked->columns.items[i]);
        }
    }
    curve->start = curve->last_input + outlook.wait;
    curve->end = curve->start + outlook.period;
    return true;
}

static BakeResult bake_evenly(const BakeOptions *options, const Baked *baked, Error *message) {
    size_t count = baked->columns.count;
    const Placement *discontinuous = NULL;
    bool unreachable_error = false;
    for (const Placement *curve = baked->curves; curve < baked->curves + count; curve++) {
        discontinuous = curve->shape.jump > curve->allowed ? curve : discontinuous;
        unreachable_error = unreachable_error || curve->shape.jump > 2 * curve->allowed;
    }
    size_t size = options->size       ? options->size
                  : unreachable_error ? 0
                                      : least_even_size(baked->curves, count);
    if (size == 0 && !discontinuous) {
        /* A rounded duration shifts a steep curve by more than any number of samples can mend. */
        bool is_coarse = options->target->flags & TARGET_PRINTED && baked->digits < 9;
        error_set(message,
                  "%s needs over the limit of %d samples; give %sa larger --max-error or a --size, "
                  "or use --format godot, unity or gltf",
                  isnan(options->error) ? "the usual error of 0.1%" : "that error", MAX_SAMPLES,
                  is_coarse ? "more --digits, " : "");
        return BAKE_MISSED;
    }
    if (size == 0) {
        error_set(message,
                  "%s jumps by %.3g at %.6g s, and even samples cannot follow a jump; --format "
                  "css, godot, unity, unreal and gltf can",
                  baked->columns.items[discontinuous - baked->curves], discontinuous->shape.jump,
                  discontinuous->shape.jump_time / discontinuous->shape.length * baked->seconds);
    }
    for (size_t i = 0; i < count; i++) {
        place_evenly(&baked->curves[i], size ? size : SIZE_ACROSS_JUMP);
    }
    return size ? BAKE_DONE : BAKE_ROUGH;
}

static BakeResult bake_freely(const BakeOptions *options, const Baked *baked, Error *message) {
    BakeResult result = BAKE_DONE;
    for (size_t i = 0; i < baked->columns.count; i++) {
        Placement *curve = &baked->curves[i];
        if (!place_freely(curve)) {
            error_set(message, "that error needs over the limit of %d keys; allow more",
                      MAX_SAMPLES);
            return BAKE_MISSED;
        }
        if (curve->error.size > curve->allowed) {
            error_set(message,
                      "%s changes too fast at %.6g s for %s to stay within %.3g; allow %.3g, or "
                      "shorten --duration",
                      baked->columns.items[i],
                      curve->error.time / curve->shape.length * baked->seconds,
                      options->target->name, curve->allowed, 1.01 * curve->error.size);
            result = BAKE_ROUGH;
        }
    }
    if (shares_times(options, baked) && !merge_key_times(baked->curves, baked->columns.count)) {
        error_set(message, "together the curves need over the limit of %d keys; allow more error",
                  MAX_SAMPLES);
        return BAKE_MISSED;
    }
    return result;
}

/* Rounds the error up, because it is stated as a bound. */
static double to_three_digits(double error) {
    double unit = error > 1e-300 ? pow(10, floor(log10(error)) - 2) : 1;
    return ceil(error / unit - 1e-9) * unit + 0.0;
}

static void find_warning(const BakeOptions *options, const Baked *baked, const Ending *endings,
                         Error *warning) {
    for (size_t i = 0; i < baked->columns.count; i++) {
        const char *name = baked->columns.items[i];
        const Placement *curve = &baked->curves[i];
        double range = curve->rotation ? rotation_range(options, baked, curve->rotation)
                                       : curve->shape.high - curve->shape.low;
        if (isnan(options->error) && range > 0 && rounding_floor(curve) > COARSE_ROUNDING * range) {
            error_set(
                warning,
                "rounding hides much of the motion of %s; use %sa finer --type, --digits or format",
                name, curve->rotation ? "" : "--normalize, or ");
        }
        if (endings[i].forced > curve->allowed) {
            error_set(warning, "%s ends %.3g away from %s", name, endings[i].forced,
                      baked->loops ? "its start, so the loop jumps; pick one period with --window"
                                   : "rest, so it snaps to 1; lengthen --duration");
        }
    }
}

/* Places the keys and reads them back. Where the reading finds more than the placing allowed for,
 * they are placed again with less to spend. Each column's error becomes the greater of the two. */
static BakeResult place_and_verify(const BakeOptions *options, const Baked *baked, Error *message) {
    size_t count = baked->columns.count;
    bool keyed = options->target->flags & TARGET_KEYED && !options->size;
    bool has_limit = !options->size || !isnan(options->error);
    double *asked = allocate(count, sizeof *asked);
    for (size_t i = 0; i < count; i++) {
        asked[i] = baked->curves[i].allowed;
    }
    for (int tries = 1;; tries++) {
        BakeResult result = (keyed ? bake_freely : bake_evenly)(options, baked, message);
        if (result == BAKE_MISSED || (result == BAKE_ROUGH && !isnan(options->error))) {
            return BAKE_MISSED;
        }
        bool missed = false;
        for (size_t i = 0; i < count; i++) {
            Placement *curve = &baked->curves[i];
            if (is_placed_with_x(curve)) {
                continue;
            }
            Gap found = verify_column(options->target, baked, i);
            if (isinf(found.size)) {
                error_set(message,
                          "%s cannot hold the numbers of %s; use --normalize, or another format",
                          options->target->name, baked->columns.items[i]);
                return BAKE_MISSED;
            }
            curve->error = found.size > curve->error.size ? found : curve->error;
            if (result == BAKE_DONE && has_limit && curve->error.size > asked[i]) {
                error_set(message, "read back, %s is %.3g off at %.6g s, which is over %.3g; %s",
                          baked->columns.items[i], to_three_digits(curve->error.size),
                          curve->error.time / curve->shape.length * baked->seconds, asked[i],
                          options->size ? "raise --fps, or allow more" : "allow more");
                curve->allowed -= (curve->allowed - rounding_floor(curve)) / 8;
                missed = true;
            }
        }
        if (!missed || options->size || tries == MOST_TRIES) {
            return missed ? BAKE_ROUGH : result;
        }
    }
}

/* Rounding up need not take the stated error past one that was asked for and met. */
static double stated_error(const BakeOptions *options, double error) {
    bool capped = !options->error_is_share && error <= options->error;
    return fmin(to_three_digits(error), capped ? options->error : INFINITY);
}

BakeResult bake(const BakeOptions *asked, Baked *baked, Error *message) {
    BakeOptions options = *asked;
    size_t count = baked->columns.count;
    if (baked->loops && !find_period(&options, baked, message)) {
        return BAKE_FAILED;
    }
    baked->curves = allocate(count, sizeof(Placement));
    if (!find_rotations(&options, baked, message)) {
        return BAKE_FAILED;
    }
    Ending *endings = allocate(count, sizeof *endings);
    for (size_t i = 0; i < count; i++) {
        endings[i].rest = NAN;
    }
    BakeResult result = prepare_table(&options, baked, endings, message);
    if (result == BAKE_DONE && options.open_ended && !baked->loops &&
        end_at_rest(&options, baked, endings)) {
        result = prepare_table(&options, baked, endings, message);
    }
    if (result != BAKE_DONE) {
        return result;
    }
    Error warning = {""};
    find_warning(&options, baked, endings, &warning);
    bool error_given = !isnan(options.error);
    result =
        error_given && *warning.text ? BAKE_MISSED : place_and_verify(&options, baked, message);
    if (*warning.text && (error_given || result != BAKE_MISSED)) {
        *message = warning;
        result = BAKE_ROUGH;
    }
    double error = 0;
    double q16_error = 0;
    for (size_t i = 0; i < count; i++) {
        double own = fmax(baked->curves[i].error.size, fmax(endings[i].forced, endings[i].tail));
        error = fmax(error, own + endings[i].reserved);
        q16_error = fmax(q16_error, own + (baked->curves[i].rotation ? 0 : Q16_ROUNDING));
    }
    baked->error = stated_error(&options, error);
    baked->q16_error = stated_error(&options, q16_error);
    return result == BAKE_ROUGH && error_given ? BAKE_MISSED : result;
}
