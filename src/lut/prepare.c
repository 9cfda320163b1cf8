#include "lut/prepare.h"

#include "lut/rotation.h"
#include "measure/metrics.h"
#include "measure/walk.h"

#include <float.h>
#include <math.h>

#define DEFAULT_ERROR 1e-3 /* of a column's range */

enum { RANGE_PROBES = 1024 };

/* Scales a shape so that it starts at 0 and rests at 1. If it comes back to its start, 1 is where
 * it holds on the way; if it has no hold, or loops, 1 is its peak. Returns whether it rests at 1.
 */
static bool normalize(Shape *shape, bool loops, double low, double high) {
    Curve *curve = shape->curve;
    double rest = resting_value(curve, shape->column);
    shape->origin = curve_value(curve, shape->column, curve->start);
    shape->unit =
        (isnan(rest) ? curve_value(curve, shape->column, curve->end) : rest) - shape->origin;
    /* A recording stops a little short of its rest, so it has to come back less closely. */
    if (!loops && fabs(shape->unit) > (curve->recording ? 2e-3 : 1e-6) * (high - low)) {
        return true;
    }
    double peak = high - shape->origin >= shape->origin - low ? high : low;
    double hold = loops ? NAN : farthest_hold(curve, shape->column, low, high);
    shape->unit = (isnan(hold) ? peak : hold) - shape->origin;
    shape->unit = shape->unit == 0 ? 1 : shape->unit;
    return false;
}

/* The scale and offset are floats in the file, so they are rounded outward to floats here. */
static Rounding fixed_point(NumberType type, double low, double high) {
    double size = fmax(-low, high);
    if (type == TYPE_Q16) {
        return (Rounding){.step = (size < 32767 ? 1 : exp2(ceil(log2(size / 32767)))) / 65536};
    }
    double offset = type == TYPE_U8 && low != 0 ? (double)nextafterf((float)low, -INFINITY) : 0;
    double scale = type == TYPE_U8 ? high - offset : size * 32768 / 32767;
    scale = scale < 1e-20                  ? 1
            : (double)(float)scale < scale ? (double)nextafterf((float)scale, INFINITY)
                                           : (double)(float)scale;
    return (Rounding){.step = scale / (type == TYPE_U8 ? 255 : 32768), .offset = offset};
}

static double power_of_ten_below(double value) {
    return pow(10, floor(log10(fmin(fmax(value, 1e-10), 1e-3))));
}

/* Picks short decimals whose rounding costs a twentieth of the error. A jump keeps a fine time. */
static void choose_decimals(Placement *placement, double error) {
    const Shape *shape = &placement->shape;
    double steepest = 1;
    for (size_t i = 0; i < shape->count; i++) {
        steepest = fmax(steepest, fabs(shape->pieces[i].start.slope));
    }
    placement->values.step = power_of_ten_below(error / 10);
    placement->times.step = shape->jump > error ? 1e-9 : power_of_ten_below(error / 10 / steepest);
    placement->least_gap = 2 * placement->times.step;
}

bool shares_times(const BakeOptions *options, const Baked *baked) {
    return options->target->flags & TARGET_SHARED_TIMES && baked->columns.count > 1;
}

static void suit_target(const BakeOptions *options, const Baked *baked, Placement *placement) {
    unsigned flags = options->target->flags;
    bool single = flags & TARGET_SINGLE && baked->type != TYPE_F64;
    placement->cubic = flags & TARGET_CUBIC;
    placement->twin_keys = flags & TARGET_TWIN_KEYS;
    placement->least_gap = options->target->least_gap;
    placement->values.single = single;
    placement->times.single = single && flags & TARGET_KEYED;
    placement->precision = single ? FLT_EPSILON / 2
                           : flags & TARGET_PRINTED
                               ? fmax(2.5 * pow(10, -baked->digits), DBL_EPSILON)
                               : DBL_EPSILON;
    /* A key that is added for another curve's sake is rounded a second time. */
    placement->precision *= shares_times(options, baked) ? 2 : 1;
    if (flags & TARGET_PROGRESS) {
        double size = (double)options->size;
        choose_decimals(placement,
                        options->size ? fmin(1e-3, 1 / (size * size)) : placement->allowed);
    } else if (baked->type > TYPE_F64) {
        placement->values = fixed_point(baked->type, placement->shape.low, placement->shape.high);
    }
    placement->unit_keys = placement->rotation && options->target->read_rotation;
    placement->slack = placement->rotation && baked->type > TYPE_F64 ? Q16_ROUNDING : 0;
}

/* Sets a column's units, error and tolerance from its extremes. Returns whether it rests at 1. */
static bool scale(const BakeOptions *options, const Baked *baked, size_t index, double low,
                  double high) {
    unsigned flags = options->target->flags;
    Placement *placement = &baked->curves[index];
    Shape *shape = &placement->shape;
    *placement = (Placement){
        .shape = {options->curve, options->columns[index],
                  options->normalizes || flags & TARGET_UNIT_TIME ? 1 : baked->seconds, .unit = 1},
        .rotation = placement->rotation};
    bool rests_on_one = (options->normalizes || flags & TARGET_PROGRESS) &&
                        normalize(shape, baked->loops, low, high);
    double range = placement->rotation ? rotation_range(options, baked, placement->rotation)
                                       : (high - low) / fabs(shape->unit);
    double size = (double)options->size;
    placement->allowed = isnan(options->error)
                             ? DEFAULT_ERROR * range
                             : options->error * (options->error_is_share ? range : 1);
    shape->tolerance = options->size ? range * fmin(fmax(0.01 / (size * size), 1e-11), 1e-7)
                                     : fmin(placement->allowed / 1000, 1e-5 * range);
    shape->tolerance = fmax(shape->tolerance, 2e-14 * (placement->rotation ? 1 : fmax(-low, high)) /
                                                  fabs(shape->unit));
    return rests_on_one;
}

/* Refuses a hopeless curve early, from an estimate of its range. Only a closed form can be read
 * anywhere at little cost. The probes are offset by the golden ratio, so that they cannot all fall
 * on the same phase of a cycle. */
static bool is_plainly_too_detailed(const BakeOptions *options, const Baked *baked, size_t index) {
    Curve *curve = options->curve;
    if (!curve->scenario || curve->scenario->recipe->work) {
        return false;
    }
    double low = curve_value(curve, options->columns[index], curve->start);
    double high = low;
    for (int i = 0; i < RANGE_PROBES; i++) {
        double share = (i + fmod(i * 0.6180339887, 1)) / RANGE_PROBES;
        double value =
            curve_value(curve, options->columns[index], curve->start + share * baked->seconds);
        low = fmin(low, value);
        high = fmax(high, value);
    }
    scale(options, baked, index, low, high);
    return shape_is_too_detailed(&baked->curves[index].shape);
}

static bool find_extremes(Curve *curve, size_t column, double *low, double *high) {
    Walk walk = walk_start(curve, column, curve->start, curve->end);
    *low = *high = curve_value(curve, column, curve->start);
    for (Span span; walk_next(&walk, &span);) {
        *low = fmin(*low, fmin(span.start.value, span.end.value));
        *high = fmax(*high, fmax(span.start.value, span.end.value));
    }
    return !walk.gave_up;
}

static bool refuse_detail(const Baked *baked, size_t index, Error *error) {
    return FAIL(error, "%s has too much detail to bake; shorten --duration",
                baked->columns.items[index]);
}

static bool scale_and_close(const BakeOptions *options, const Baked *baked, size_t index,
                            Ending *ending, Error *error) {
    unsigned flags = options->target->flags;
    Curve *curve = options->curve;
    Placement *placement = &baked->curves[index];
    Shape *shape = &placement->shape;
    double low = 0;
    double high = 0;
    if (is_plainly_too_detailed(options, baked, index) ||
        !find_extremes(curve, options->columns[index], &low, &high)) {
        return refuse_detail(baked, index, error);
    }
    bool rests_on_one = scale(options, baked, index, low, high);
    placement->allowed = ending->allowed = fmax(placement->allowed, ending->allowed);
    double last = (curve_value(curve, shape->column, curve->end) - shape->origin) / shape->unit;
    shape->closing = baked->loops                              ? shape_value(shape, 0)
                     : rests_on_one && flags & TARGET_PROGRESS ? 1
                     : isnan(ending->rest)                     ? last
                                           : (ending->rest - shape->origin) / shape->unit;
    ending->forced = fabs(shape->closing - last);
    ending->still = placement->rotation ? placement->allowed == 0 : low == high;
    return true;
}

/* Leaves room in the error for the target's rounding. */
static void reserve_rounding(const BakeOptions *options, const Baked *baked, Placement *placement,
                             Ending *ending) {
    if (isnan(options->error) || (ending->still && options->error_is_share)) {
        placement->allowed = fmax(placement->allowed, 2 * rounding_floor(placement));
    }
    /* The look-up in whole numbers rounds too. If the error has no room for that, the table is made
     * anyway and that look-up states a larger error. A rotation counts it in its slack. */
    bool reserves = baked->type > TYPE_F64 && !placement->rotation &&
                    2 * Q16_ROUNDING <= placement->allowed - rounding_floor(placement);
    ending->reserved = reserves ? Q16_ROUNDING : 0;
    placement->allowed -= ending->reserved;
}

/* Each stage needs the one before it done for all four columns of a rotation. */
static bool prepare_columns(const BakeOptions *options, const Baked *baked, Ending *endings,
                            Error *error) {
    size_t count = baked->columns.count;
    for (size_t i = 0; i < count; i++) {
        if (!scale_and_close(options, baked, i, &endings[i], error)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        Placement *curve = &baked->curves[i];
        if (curve->rotation) {
            endings[i].forced = close_rotation(curve->rotation);
        }
        if (!shape_trace(&curve->shape)) {
            return refuse_detail(baked, i, error);
        }
        suit_target(options, baked, curve);
    }
    for (size_t i = 0; i < count; i++) {
        Placement **parts = baked->curves[i].rotation;
        if (parts && !is_placed_with_x(&baked->curves[i])) {
            shape_share_corners((Shape *[]){&parts[0]->shape, &parts[1]->shape, &parts[2]->shape,
                                            &parts[3]->shape});
        }
        reserve_rounding(options, baked, &baked->curves[i], &endings[i]);
    }
    return true;
}

static BakeResult check_rounding(const BakeOptions *options, const Placement *curve,
                                 const char *name, Error *message) {
    if (options->size && (double)(options->size - 1) * curve->least_gap > curve->shape.length) {
        error_set(message, "--size: %s cannot hold keys so close; its limit is %.0f",
                  options->target->name, curve->shape.length / curve->least_gap);
        return BAKE_FAILED;
    }
    if (!options->size && curve->allowed < rounding_floor(curve)) {
        error_set(message,
                  "rounding alone can put %s off by %.3g, which is over --max-error; allow more, "
                  "or use a finer --type, --digits or format",
                  name, rounding_floor(curve));
        return BAKE_MISSED;
    }
    return BAKE_DONE;
}

/* Cuts the curve to whole frames, or with an open end lets it finish its last. A loop keeps its
 * period, and takes the nearest number of frames. */
static bool count_frames(BakeOptions *options, const Baked *baked, Error *error) {
    Curve *curve = options->curve;
    double seconds = curve->end - curve->start;
    double frames = baked->loops          ? round(seconds * options->fps)
                    : options->open_ended ? ceil((seconds - SETTLE_INSTANT) * options->fps)
                                          : floor((seconds + SETTLE_INSTANT) * options->fps);
    if (frames < 1 || frames >= MAX_SAMPLES) {
        return FAIL(error,
                    "a table holds 1 to %d frames, and %.9g s at %.9g fps has %.0f; change --fps "
                    "or --duration",
                    MAX_SAMPLES - 1, seconds, options->fps, frames);
    }
    options->size = (size_t)frames + 1;
    curve->end = baked->loops ? curve->end : curve->start + frames / options->fps;
    return true;
}

BakeResult prepare_table(BakeOptions *options, Baked *baked, Ending *endings, Error *message) {
    if (options->fps > 0 && !count_frames(options, baked, message)) {
        return BAKE_FAILED;
    }
    baked->seconds = options->curve->end - options->curve->start;
    if (baked->seconds < SHORTEST_TABLE) {
        error_set(message, "there is nothing to bake in under a microsecond; lengthen --duration");
        return BAKE_FAILED;
    }
    BakeResult result = prepare_columns(options, baked, endings, message) ? BAKE_DONE : BAKE_FAILED;
    for (size_t i = 0; result == BAKE_DONE && i < baked->columns.count; i++) {
        result = check_rounding(options, &baked->curves[i], baked->columns.items[i], message);
    }
    return result;
}
