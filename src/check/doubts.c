#include "check/doubts.h"

#include "base/warnings.h"
#include "measure/rotation.h"

#include <math.h>
#include <string.h>

static bool value_moves(ColumnMetrics *metrics) {
    Curve *curve = metrics->curve;
    double start = curve_value(curve, metrics->column, curve->start);
    double rounding = 1e-13 * fabs(start);
    /* Most columns show it at a glance, which saves a walk along them. */
    if (fabs(curve_value(curve, metrics->column, curve->end) - start) > rounding ||
        fabs(resting_value(curve, metrics->column) - start) > rounding) {
        return true;
    }
    double range =
        measure_metric(metrics, METRIC_MAX).value - measure_metric(metrics, METRIC_MIN).value;
    return isnan(range) || range > rounding;
}

bool column_moves(ColumnMetrics *metrics) {
    RotationColumns rotation;
    bool turns = curve_rotation(metrics->curve, metrics->column, &rotation);
    bool moves = value_moves(metrics);
    for (int i = 0; turns && !moves && i < 4; i++) {
        moves =
            value_moves(&(ColumnMetrics){metrics->curve, rotation.at[i], .band = metrics->band});
    }
    return moves;
}

static void doubt_settings(const Section *section) {
    unsigned used = 1U << KEY_RUN | 1U << KEY_EXEC;
    if (section->exec) {
        used |= 1U << KEY_RATES | 1U << KEY_TIME_TOLERANCE | 1U << KEY_TIMEOUT | 1U << KEY_DURATION;
    }
    for (const Claim *claim = section->claims; claim < section->claims + section->claim_count;
         claim++) {
        const Query *query = &claim->expectation.query;
        if (claim->kind == CLAIM_BASELINE || claim->kind == CLAIM_MATCHES) {
            used |= 1U << KEY_TOLERANCE | 1U << KEY_TIME_TOLERANCE;
        } else if (query->kind >= QUERY_JUDDER) {
            used |= 1U << KEY_RATES;
        } else if (query->kind == QUERY_METRIC && query->metric == METRIC_SETTLE_TIME) {
            used |= 1U << KEY_BAND;
        }
    }
    for (int key = 0; key < KEY_BASELINE; key++) {
        if ((section->keys_given & ~used) >> key & 1) {
            warning("%s applies to no line of this section; see man settle-check, or leave it out",
                    section_key_name((SectionKey)key));
        }
    }
}

void doubt_section(const Section *section, const Source *source) {
    doubt_settings(section);
    if (!source || source->file) {
        return;
    }
    const Description *description = &source->description;
    double last = timeline_last(&description->spec.timeline);
    if (!description->is_demo && last > description->spec.duration + SETTLE_INSTANT) {
        /* In the words of has_evidence(), so that a claim does not get it twice. */
        warning("the inputs after --duration %.9g are left out", description->spec.duration);
    }
    if (description->skipped.count > 0) {
        warning("--input: skipped %s, which %s has no input for; --map renames a column",
                listed(description->skipped, "and"), source->name);
    }
}

/* A number with no unit that is far too large, but would be likely in a smaller unit. */
static void doubt_unit(const Expectation *expectation, double found) {
    const Query *query = &expectation->query;
    double value = expectation->value;
    double margin = 0;
    if (query_unit(query) == UNIT_SHARE && expectation->margin &&
        parse_number(trimmed(expectation->margin, strlen(expectation->margin)), &margin) &&
        margin >= 0.5) {
        warning("%s: a margin of %g is %g%%; if you mean %g%%, write the %%", query->text, margin,
                100 * margin, margin);
    }
    if (*expectation->unit || *expectation->wanted != '<') {
        return;
    }
    if (query_unit(query) == UNIT_SHARE && value >= 1) {
        warning("%s: a bound of %g is %g%%; if you mean %g%%, write the %%", query->text, value,
                100 * value, value);
    } else if (query_unit(query) == UNIT_SECONDS && value >= 30 && value > 50 * found) {
        warning("%s: a bound of %g is in seconds; if you mean %gms, write the ms", query->text,
                value, value);
    }
}

void doubt_metric(const Expectation *expectation, ColumnMetrics *metrics, double found) {
    const Query *query = &expectation->query;
    Curve *curve = metrics->curve;
    const char *column = curve_column_name(curve, metrics->column);
    doubt_unit(expectation, found);
    if (query->kind == QUERY_SWITCH && query->how != SWITCH_FIRST && !isnan(found)) {
        if (found == 0 &&
            isnan(measure_switch(curve, metrics->column, SWITCH_FIRST, query->number).value)) {
            warning("%s: %s is never %g; it stays between %g and %g", query->text, column,
                    query->number, measure_metric(metrics, METRIC_MIN).value,
                    measure_metric(metrics, METRIC_MAX).value);
        } else if (expectation->low <= 0 && expectation->high >= curve->end - curve->start) {
            warning("%s: it cannot fail in a run of %g s; tighten it, or lengthen the run",
                    query->text, curve->end - curve->start);
        }
    }
    bool is_of_motion =
        query->kind == QUERY_METRIC && (!query->column || query->metric == METRIC_SETTLE_TIME);
    if (is_of_motion && !isnan(found) && !column_moves(metrics)) {
        warning("%s: %s never moves; give the run an input that moves it", query->text, column);
    }
}
