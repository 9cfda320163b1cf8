#include "compare/verdict.h"

#include "compare/evidence.h"

#include <math.h>

/* Two logs that were rounded can seem this many roundings apart, where one is interpolated at a
 * corner or an end. */
#define ROUNDINGS 30

/* The bounds on one quantity, in each column. */
typedef struct {
    const Comparison *comparison;
    const Bounds *columns;
    size_t count;
} Quantities;

/* What each bound is measured against. */
typedef enum { BAR_LIMIT, BAR_NOISE, BAR_SIGHT, BAR_PRINT } Bar;

static double bar_in(const Comparison *comparison, Bar bar, Limit limit, size_t column) {
    Scale scale = comparison->scales[column];
    double sight = fmax(scale.noise, UNSEEN_SHARE * scale.range);
    switch (bar) {
    case BAR_LIMIT: /* a bound that is the limit itself must not miss it by its own rounding */
        return limit_in(comparison, limit, column) * (1 + 1e-12);
    case BAR_NOISE:
        return scale.noise;
    case BAR_SIGHT:
        return sight;
    default:
        return sight + ROUNDINGS * scale.rounding;
    }
}

/* Of the columns that are over a bar, the one that is over it most; or null. A flag that flips a
 * frame late is off by its whole range, which says less than the motion beside it does, so flags
 * come last. */
static const Bounds *most_over(Quantities of, Side side, Bar bar, Limit limit) {
    const Bounds *worst = NULL;
    double most = 0;
    for (size_t i = 0; i < of.count; i++) {
        const Bounds *own = &of.columns[i];
        double size = side == SIDE_LOWER   ? own->lower.size
                      : side == SIDE_FOUND ? own->found.size
                                           : own->upper.size;
        double height = bar_in(of.comparison, bar, limit, i);
        double excess =
            compares_whole(of.comparison, i) ? 1 - height / size : size / fmax(height, 1e-200);
        if (size > height && excess > most) {
            worst = own;
            most = excess;
        }
    }
    return worst;
}

const Bounds *most_over_limit(const Comparison *comparison, const Bounds *columns, Side side,
                              Limit limit) {
    return most_over((Quantities){comparison, columns, comparison->names.count}, side, BAR_LIMIT,
                     limit);
}

static const Bounds *surely_over(Quantities of, Bar bar, Limit limit) {
    return most_over(of, SIDE_LOWER, bar, limit);
}

static const Bounds *perhaps_over(Quantities of, Bar bar, Limit limit) {
    return most_over(of, SIDE_UPPER, bar, limit);
}

const char *difference_text(const Comparison *comparison, Worst worst) {
    double range = comparison->scales[worst.column].range;
    const char *size =
        format("%.3g%s", worst.size, compares_rotation(comparison, worst.column) ? " rad" : "");
    return range > 1e-6 * worst.size
               ? format("%s (%.3g%% of its range)", size, 100 * worst.size / range)
               : size;
}

const char *pair_text(const Comparison *comparison, Worst worst) {
    return format("%s and %s", comparison->runs[worst.runs[0]].label,
                  comparison->runs[worst.runs[1]].label);
}

static const char *slack_text(const Comparison *comparison, const Bounds *bounds) {
    Worst at = bounds->upper;
    bool is_divergence = at.runs[0] < at.runs[1]; /* an error has only the first */
    const Run *first = &comparison->runs[at.runs[0]];
    double rounding = comparison->scales[at.column].rounding;
    /* A time tolerance reads between rows even where the runs share an instant. */
    double other_end = comparison->time_tolerance > 0 ? bounds->lower.size : bounds->found.size;
    bool is_at_rows =
        bounds->slack == SLACK_ROUNDING && !(comparison->time_tolerance > 0 && is_divergence);
    if (is_at_rows ||
        (bounds->slack <= SLACK_INTERPOLATION && at.size - other_end <= ROUNDINGS * rounding)) {
        return format(
            "the numbers are rounded to %.3g in print; print more digits, for the time too",
            2 * rounding);
    }
    if (bounds->slack == SLACK_DRIFT) {
        return "a clock that adds up its frames in single precision drifts that far; keep the time "
               "in a double, and print nine decimals";
    }
    if (bounds->slack == SLACK_JUMP) {
        return format(
            "it jumps near %.4g s, and the frames of %s are too coarse to tell when; record "
            "at even rates that share instants, such as 30, 60 and 240, or allow it a "
            "frame with a time tolerance",
            at.time, pair_text(comparison, at));
    }
    if (bounds->slack == SLACK_UNSEEN) {
        bool ends = at.time > first->end;
        return format(
            "%s %s at %.6g s, while %s moves; record both %s", first->label,
            ends ? "ends" : "starts", ends ? first->end : first->recording->times[0],
            comparison->runs[at.runs[1]].label,
            ends ? format("for as long, or judge only that part with --duration %.6g", first->end)
                 : "from the start");
    }
    return format("near %.4g s the frames of %s are too coarse to tell; %s higher rates, or even "
                  "ones that share instants, such as 30, 60 and 240",
                  at.time, pair_text(comparison, at), first->timing ? "use" : "record at");
}

/* With as many digits as it takes to tell two close bounds apart. */
static const char *range_text(const Bounds *bounds) {
    double share = (bounds->upper.size - bounds->lower.size) / bounds->upper.size;
    int digits = share > 0.1 ? 3 : (int)fmin(12, 2 - floor(log10(share)));
    return format("from %.*g to %.*g", digits, bounds->lower.size, digits, bounds->upper.size);
}

const char *why_undecided(const Comparison *comparison, const Bounds *bounds,
                          const char *quantity) {
    return format("the %s in %s may be anything %s: %s", quantity,
                  compared_name(comparison, bounds->upper.column), range_text(bounds),
                  slack_text(comparison, bounds));
}

static const char *differs(const Comparison *comparison, const char *start, const char *by,
                           Worst worst) {
    return format("%s: %s differs by %s%s between %s.", start,
                  compared_name(comparison, worst.column), by, difference_text(comparison, worst),
                  pair_text(comparison, worst));
}

static const char *is_off(const Comparison *comparison, const char *start, const char *by,
                          Worst worst) {
    return format("%s: %s is off %s by %s%s.", start, compared_name(comparison, worst.column),
                  reference_name(comparison), by, difference_text(comparison, worst));
}

static const char *sameness(const Comparison *comparison) {
    if (has_baseline(comparison)) {
        return "the same curve as before";
    }
    return comparison->run_count > 1 ? "the same curve at every frame rate"
                                     : reference_name(comparison);
}

static const char *same_text(const Comparison *comparison) {
    double rounding = 0;
    for (size_t i = 0; i < comparison->names.count; i++) {
        Scale scale = comparison->scales[i];
        rounding = scale.rounding > scale.noise ? fmax(rounding, scale.rounding) : rounding;
    }
    const char *start = comparison->run_count > 1 ? format("T%s", sameness(comparison) + 1)
                        : is_own_reference(comparison)
                            ? "Its frames agree with one long step"
                            : format("It is on %s", reference_name(comparison));
    return rounding > 0 ? format("%s, to the %.2g that is printed.", start, 2 * rounding)
                        : format("%s.", start);
}

/* The words for runs that are not at fault, but are not shown to be the same. */
static const char *size_text(const Judgement *judgement, Quantities divergence, Quantities error) {
    const Comparison *comparison = divergence.comparison;
    Bar bar = judgement->is_close ? BAR_NOISE : BAR_SIGHT;
    const char *start =
        judgement->is_close ? format("Nearly %s", sameness(comparison)) : "Within the limit";
    const Bounds *apart = perhaps_over(divergence, bar, NO_LIMIT);
    const Bounds *off = perhaps_over(error, bar, NO_LIMIT);
    if (apart && (!off || surely_over(divergence, BAR_NOISE, NO_LIMIT))) {
        return differs(comparison, start, "at most ", apart->upper);
    }
    bool is_limited = judgement->is_close || !isnan(judgement->limits.error.size);
    return is_off(comparison, is_limited ? start : "The error has no limit", "at most ",
                  off->upper);
}

/* Finds what is over its limit, or with no limit what is large enough to see. Returns its words. */
static const char *find_fault(Judgement *judgement, Quantities divergence, Quantities error) {
    const Comparison *comparison = divergence.comparison;
    Limits limits = judgement->limits;
    Bar bar = has_limit(limits) ? BAR_LIMIT : BAR_SIGHT;
    const Run *unstable = comparison_unstable(comparison);
    const Bounds *apart = surely_over(divergence, bar, limits.divergence);
    const Bounds *off = surely_over(error, bar, limits.error);
    judgement->misses_divergence = !isnan(limits.divergence.size) && (unstable || apart);
    judgement->misses_error = !isnan(limits.error.size) && (unstable || off);
    const Bounds *shown = apart ? apart : surely_over(divergence, BAR_NOISE, NO_LIMIT);
    judgement->worst = shown ? shown->found : comparison_divergence(comparison).found;
    if (unstable) {
        return format("Unstable: at %s it blows up after %.4g s.", unstable->label,
                      unstable->unstable_time);
    }
    if (apart) {
        return differs(comparison,
                       has_baseline(comparison) ? "The feel has changed"
                                                : "It depends on the frame rate",
                       "", apart->found);
    }
    bool agree = comparison->run_count > 1 && !judgement->missing &&
                 !perhaps_over(divergence, BAR_PRINT, NO_LIMIT) && !shown;
    return off ? is_off(comparison, agree ? "The runs agree, but are wrong" : "It is wrong", "",
                        off->found)
               : NULL;
}

/* With no limit the bounds need only say whether a difference could be seen. */
static const char *find_doubt(Limits limits, Quantities divergence, Quantities error) {
    Bar bar = has_limit(limits) ? BAR_LIMIT : BAR_PRINT;
    const Bounds *apart = perhaps_over(divergence, bar, limits.divergence);
    const Bounds *off = perhaps_over(error, bar, limits.error);
    return apart ? why_undecided(divergence.comparison, apart, "divergence")
           : off ? why_undecided(error.comparison, off, "error")
                 : NULL;
}

Judgement judge(const Comparison *comparison, Limits limits) {
    size_t exact_count = exact_column_count(comparison);
    Bounds *errors = allocate(exact_count, sizeof *errors);
    for (size_t i = 0; i < exact_count; i++) {
        errors[i] = column_error(comparison, i);
    }
    Quantities divergence = {comparison, comparison->divergences, comparison->names.count};
    Quantities error = {comparison, errors, exact_count};
    Judgement judgement = {.limits = limits};
    Error lack;
    judgement.missing = has_evidence(comparison, limits, &lack) ? NULL : format("%s", lack.text);
    judgement.summary = find_fault(&judgement, divergence, error);
    judgement.is_faulty = judgement.summary != NULL;
    if (!judgement.is_faulty && !judgement.missing) {
        judgement.missing = find_doubt(limits, divergence, error);
        judgement.too_coarse = judgement.missing != NULL;
    }
    judgement.ruling = !has_limit(limits)    ? RULING_NONE
                       : judgement.is_faulty ? RULING_FAIL
                       : judgement.missing   ? RULING_UNKNOWN
                                             : RULING_PASS;
    if (judgement.is_faulty) {
        return judgement;
    }
    if (judgement.missing) {
        const Run *empty = comparison_empty(comparison);
        judgement.summary =
            empty ? format("Nothing shows: at %s no frame ends within the duration.", empty->label)
                  : "No verdict.";
        return judgement;
    }
    judgement.is_close =
        !surely_over(divergence, BAR_SIGHT, NO_LIMIT) && !surely_over(error, BAR_SIGHT, NO_LIMIT) &&
        !perhaps_over(divergence, BAR_PRINT, NO_LIMIT) && !perhaps_over(error, BAR_PRINT, NO_LIMIT);
    judgement.is_same = judgement.is_close && !surely_over(divergence, BAR_NOISE, NO_LIMIT) &&
                        !surely_over(error, BAR_NOISE, NO_LIMIT);
    judgement.summary =
        judgement.is_same ? same_text(comparison) : size_text(&judgement, divergence, error);
    return judgement;
}
