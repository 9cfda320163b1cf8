/* A definition stores the terms that a designer tunes, such as a smooth time. The library's own,
 * such as omega, become aliases, which read and write the stored field through a formula. */
#include "base/memory.h"
#include "base/quantity.h"
#include "code/parse/parser.h"
#include "settle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A formula converts x. Each gives NaN for a meaningless value, so that it is refused. */
#define TWO_OVER "x > 0 ? 2 / x : NAN"
#define ONE_OVER_PI "x > 0 ? 1 / (SETTLE_PI * x) : NAN"
#define LN2_OVER "x > 0 ? SETTLE_LN2 / x : x == 0 ? INFINITY : NAN"

static double bounce_from_damping_ratio(double ratio) {
    return ratio <= 1 ? 1 - ratio : 1 / ratio - 1;
}

typedef struct {
    const char *beside; /* The term is for any definition that has this field. */
    const char *alias, *stored;
    const char *get, *set; /* The alias from the stored field, and back. */
    /* The same two as functions. They are null for an alias that the library lacks. */
    double (*from_stored)(double);
    double (*to_stored)(double);
    const char *alias_comment, *stored_comment;
} Term;

static const Term terms[] = {
    {"omega", "omega", "smooth_time", TWO_OVER, TWO_OVER, settle_omega_from_smooth_time,
     settle_omega_from_smooth_time, "smooth_time as the undamped frequency, in rad/s.",
     "In seconds, as in Unity's SmoothDamp. Less is stiffer."},
    {"omega", "frequency", "smooth_time", ONE_OVER_PI, ONE_OVER_PI, NULL, NULL,
     "smooth_time as the undamped frequency, in Hz.", NULL},
    {"omega", "damping_ratio", "bounce", "x >= 0 ? 1 - x : x > -1 ? 1 / (1 + x) : NAN",
     "x <= 1 ? 1 - x : 1 / x - 1", settle_damping_ratio_from_bounce, bounce_from_damping_ratio,
     "The bounce as a damping ratio, in which 1 is critical.",
     "0 does not overshoot, 1 rings for ever, and down to -1 is sluggish."},
    {"rate", "rate", "half_life", LN2_OVER, LN2_OVER, settle_rate_from_half_life,
     settle_rate_from_half_life, "half_life as an exponent, in 1/s.",
     "The seconds that it takes to go half of the remaining way."},
};

static Variable **find_field(Variables fields, const char *name) {
    for (size_t i = 0; i < fields.count; i++) {
        if (strcmp(fields.items[i]->name, name) == 0) {
            return &fields.items[i];
        }
    }
    return NULL;
}

/* A default is a number, an infinity, or a quotient such as 2 / 0.3. */
static double value_of(const Expression *value) {
    return value->kind == EXPRESSION_BINARY
               ? value_of(value->operands[0]) / value_of(value->operands[1])
               : strtod(value->text, NULL);
}

/* Takes the fewest digits that convert back to the default, so that 0.15 stays 0.15. */
static Expression *stored_default(const Term *term, double value) {
    double stored = term->to_stored(value);
    for (int digits = 1; digits < 17; digits++) {
        double rounded = strtod(format("%.*g", digits, stored), NULL);
        if (term->from_stored(rounded) == value) {
            return real_literal(rounded);
        }
    }
    return real_literal(stored);
}

static void add_term(Parser *parser, Class *class, const Term *term) {
    Variable *alias = allocate(1, sizeof *alias);
    *alias =
        (Variable){.name = term->alias, .type = {.kind = TYPE_REAL}, .role = ROLE_PUBLIC_FIELD};
    if (term->to_stored) {
        /* The code already refers to the library's field, so that one becomes the alias. */
        Variable **field = find_field(class->fields, term->alias);
        Variable *stored = alias;
        alias = *field;
        stored->name = term->stored;
        stored->comment = term->stored_comment;
        stored->initial = stored_default(term, value_of(alias->initial));
        *field = stored;
    }
    Variable *stored = *find_field(class->fields, term->stored);
    Variable *value = allocate(1, sizeof *value);
    *value = (Variable){.name = "value", .type = alias->type};
    Expression *self = new_expression(EXPRESSION_SELF, (Type){TYPE_CLASS, .of = class}, NULL);
    alias->comment = term->alias_comment;
    APPEND(class->aliases, class->alias_count) =
        (Alias){alias, stored, parse_formula(parser, term->get, field_of(self, stored)),
                parse_formula(parser, term->set, variable_expression(value))};
}

void add_terms(Parser *parser, Class *class) {
    bool applies[COUNT(terms)];
    for (size_t i = 0; i < COUNT(terms); i++) {
        applies[i] = find_field(class->fields, terms[i].beside) != NULL;
    }
    for (size_t i = 0; i < COUNT(terms); i++) {
        if (applies[i]) {
            add_term(parser, class, &terms[i]);
        }
    }
}
