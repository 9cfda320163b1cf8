#include "measure/query.h"

#include "base/names.h"
#include "measure/rotation.h"
#include "sim/wrap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of an "=" with no "+-", times the value's size if that is over 1. */
#define DEFAULT_TOLERANCE 1e-6

const Quantity quantity_band = {UNIT_SHARE, "", 1e-9, 1, BELOW_MAX};

static const Quantity any_number = {UNIT_PLAIN, "", -1e30, 1e30, 0};

static bool parse_call(const char *name, const char *inside, Query *query, Error *error) {
    static const char *switches[] = {
        [SWITCH_FIRST] = "first", [SWITCH_TOTAL] = "total", [SWITCH_LONGEST] = "longest"};
    Words sides = split(inside, '=');
    if (sides.count == 1) {
        query->kind = QUERY_VALUE;
        query->column = name;
        return quantity_parse(&quantity_wait, query->text, inside, &query->number, error);
    }
    Words known = WORDS_OF(switches);
    int how = find_name(known, name);
    if (how < 0) {
        return FAIL(error, "%s is not a metric; %s", quoted(name), name_hint(known, name));
    }
    const char *value = sides.items[sides.count - 1];
    query->kind = QUERY_SWITCH;
    query->how = (SwitchMetric)how;
    query->column = sides.items[0];
    value = same_name(value, "true") ? "1" : same_name(value, "false") ? "0" : value;
    return quantity_parse(&any_number, query->text, value, &query->number, error);
}

bool parse_query(const char *text, Query *query, Error *error) {
    *query = (Query){.text = text};
    const char *open = strchr(text, '(');
    if (open && ends_with(text, ")")) {
        return parse_call(trimmed(text, (size_t)(open - text)), trimmed(open + 1, strlen(open) - 2),
                          query, error);
    }
    const char *dot = strrchr(text, '.');
    const char *name = dot ? dot + 1 : text;
    Words known = split(format("%s,judder,divergence,error", join(metric_names(), ",")), ',');
    int index = find_name(known, name);
    query->column = dot ? trimmed(text, (size_t)(dot - text)) : NULL;
    query->kind =
        index < METRIC_COUNT ? QUERY_METRIC : (QueryKind)(QUERY_JUDDER + index - METRIC_COUNT);
    query->metric = index >= 0 && index < METRIC_COUNT ? (Metric)index : METRIC_START;
    return index >= 0 ||
           FAIL(error, "%s is not a metric; %s", quoted(name), name_hint(known, name));
}

Unit query_unit(const Query *query) {
    if (query->kind != QUERY_METRIC) {
        return query->kind == QUERY_SWITCH ? UNIT_SECONDS : UNIT_PLAIN;
    }
    bool is_time = query->metric >= METRIC_PEAK_TIME && query->metric <= METRIC_SETTLE_TIME;
    return query->metric == METRIC_OVERSHOOT ? UNIT_SHARE : is_time ? UNIT_SECONDS : UNIT_PLAIN;
}

static bool parse_amount(const Query *query, const char *text, double *value, Error *error) {
    Quantity quantity = any_number;
    quantity.unit = query_unit(query) == UNIT_PLAIN && ends_with(text, "deg") ? UNIT_RADIANS
                                                                              : query_unit(query);
    return quantity_parse(&quantity, query->text, text, value, error);
}

/* A percentage is of the value, unless the value is a share itself. */
static bool parse_tolerance(const Expectation *expectation, const char *text, double *tolerance,
                            Error *error) {
    static const Quantity share = {UNIT_SHARE, "", 0, 1e6, 0};
    const Query *query = &expectation->query;
    bool relative = query_unit(query) != UNIT_SHARE && ends_with(text, "%");
    if (!(relative ? quantity_parse(&share, query->text, text, tolerance, error)
                   : parse_amount(query, text, tolerance, error))) {
        return false;
    }
    *tolerance *= relative ? fabs(expectation->value) : 1;
    return *tolerance >= 0 || FAIL(error, "%s: a tolerance cannot be negative", query->text);
}

/* `text` starts with an amount of `length` bytes that is known to parse. */
static void locate_number(Expectation *expectation, const char *text, size_t length) {
    const char *amount = trimmed(text, length);
    double part = 0;
    const char *end = scan_number(amount, &part);
    end = *end == '/' ? scan_number(end + 1, &part) : end;
    expectation->number = strstr(text, amount);
    expectation->number_length = (size_t)(end - amount);
    expectation->unit = end;
}

static bool parse_bounds(Expectation *expectation, Error *error) {
    static const char *const plus_minus[] = {"+-", "+/-", "\xc2\xb1"};
    const char *wanted = expectation->wanted;
    const char *rest = wanted + (wanted[1] == '=' ? 2 : 1);
    const char *margin = NULL;
    size_t length = strlen(rest);
    for (size_t i = 0; i < COUNT(plus_minus) && *wanted == '='; i++) {
        const char *mark = strstr(rest, plus_minus[i]);
        length = mark ? (size_t)(mark - rest) : length;
        margin = mark ? mark + strlen(plus_minus[i]) : margin;
    }
    if (!parse_amount(&expectation->query, trimmed(rest, length), &expectation->value, error)) {
        return false;
    }
    locate_number(expectation, rest, length);
    expectation->margin = margin;
    double value = expectation->value;
    double tolerance = fmin(DEFAULT_TOLERANCE * fmax(1, fabs(value)), 0.5); /* a count is exact */
    if (margin &&
        !parse_tolerance(expectation, trimmed(margin, strlen(margin)), &tolerance, error)) {
        return false;
    }
    /* A bound that includes its end is not missed by rounding alone. */
    double slack = *wanted == '='     ? tolerance
                   : wanted[1] == '=' ? 1e-12 * fabs(value)
                                      : -1e-12 * fabs(value) - 1e-300;
    expectation->low = *wanted == '<' ? -INFINITY : value - slack;
    expectation->high = *wanted == '>' ? INFINITY : value + slack;
    return true;
}

bool parse_expectation(const char *text, Expectation *expectation, Error *error) {
    size_t length = strcspn(text, "(<>=");
    length += text[length] == '(' ? strcspn(text + length, ")") : 0;
    length += strcspn(text + length, "<>=");
    *expectation = (Expectation){.wanted = text + length};
    if (!text[length]) {
        return FAIL(error, "%s compares nothing; expected a form such as overshoot <= 1%%",
                    quoted(text));
    }
    if (strpbrk(text + length + 1, "<>")) {
        return FAIL(error, "%s has two bounds; give each a line, with the metric first",
                    quoted(text));
    }
    return parse_query(trimmed(text, length), &expectation->query, error) &&
           parse_bounds(expectation, error);
}

/* Whether it asks for a value that the column takes, as opposed to a time, a share or a rate. */
static bool asks_for_value(const Query *query) {
    return query->kind == QUERY_VALUE ||
           (query->kind == QUERY_METRIC && query->metric <= METRIC_MAX);
}

size_t unnamed_column(const Query *query, const Curve *curve, size_t column) {
    RotationColumns rotation;
    if (!curve_rotation(curve, column, &rotation)) {
        return column;
    }
    int angle = find_name(curve_column_names(curve), ANGLE_COLUMN);
    return asks_for_value(query) && angle >= 0 ? (size_t)angle : rotation.at[0];
}

Finding answer_query(const Query *query, ColumnMetrics *metrics) {
    Curve *curve = metrics->curve;
    if (query->kind == QUERY_METRIC) {
        return measure_metric(metrics, query->metric);
    }
    if (query->kind == QUERY_SWITCH) {
        return measure_switch(curve, metrics->column, query->how, query->number);
    }
    if (query->kind != QUERY_VALUE) {
        return (Finding){NAN, "it needs several runs: see settle compare"};
    }
    double value = curve_value(curve, metrics->column, query->number);
    bool outside = curve->recording
                       ? query->number < curve->start || query->number > curve->end + SETTLE_INSTANT
                       : query->number > curve->scenario->known_until;
    return outside || curve_is_spent(curve) ? (Finding){NAN, "that time is outside the run"}
                                            : (Finding){value, NULL};
}

Finding answer_expectation(const Expectation *expectation, ColumnMetrics *metrics) {
    const Query *query = &expectation->query;
    Finding finding = answer_query(query, metrics);
    if (asks_for_value(query) && *expectation->wanted == '=') {
        finding.value = nearest_turn(finding.value, expectation->value,
                                     curve_period(metrics->curve, metrics->column));
    }
    return finding;
}

const char *amount_number(const Expectation *expectation, double amount, int digits) {
    double one = 1;
    Error unused; /* the unit has been parsed before */
    parse_amount(&expectation->query, format("1%s", expectation->unit), &one, &unused);
    /* It is rounded first, so that 1230 does not come out as 1.23e+03. */
    return exact_text(strtod(format("%.*g", digits, amount / one), NULL));
}

const char *amount_text(const Expectation *expectation, double amount, int digits) {
    bool is_bare_time = !*expectation->unit && query_unit(&expectation->query) == UNIT_SECONDS;
    return format("%s%s", amount_number(expectation, amount, digits),
                  is_bare_time ? " s" : expectation->unit);
}

const char *finding_text(const Query *query, double value, int digits) {
    Unit unit = query_unit(query);
    return format("%.*g%s", digits, (unit == UNIT_SHARE ? 100 * value : value) + 0.0,
                  unit == UNIT_SHARE     ? "%"
                  : unit == UNIT_SECONDS ? " s"
                                         : "");
}
