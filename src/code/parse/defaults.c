/* Gives the fields of a definition's class their defaults, which are the user's tuning. */
#include "base/quantity.h"
#include "code/parse/cursor.h"
#include "code/parse/parser.h"

#include <math.h>
#include <stdint.h>

/* The fewest digits that read back as the same double. */
Expression *real_literal(double value) {
    if (isinf(value)) {
        Expression *infinity =
            new_expression(EXPRESSION_BUILTIN, (Type){.kind = TYPE_REAL}, "INFINITY");
        return value > 0
                   ? infinity
                   : with_operand(new_expression(EXPRESSION_UNARY, infinity->type, "-"), infinity);
    }
    return number_literal(value == 0 && signbit(value) ? "-0" : exact_text(value), TYPE_REAL);
}

static Expression *default_list(Type type, Cursor *cursor) {
    int pair_count = 0;
    const double *pairs = type.borrowed ? next_pairs(cursor, &pair_count) : NULL;
    Expression *list = new_expression(EXPRESSION_LIST, (Type){.kind = TYPE_ARRAY}, NULL);
    for (int i = 0; i < (type.borrowed ? 2 * pair_count : type.length); i++) {
        with_operand(list, real_literal(pairs ? pairs[i] : NEXT_MEMBER(cursor, double)));
    }
    return list;
}

static Expression *default_of(Type type, Cursor *cursor) {
    switch (type.kind) {
    case TYPE_BOOL:
        return new_expression(EXPRESSION_BUILTIN, type,
                              NEXT_MEMBER(cursor, bool) ? "true" : "false");
    case TYPE_INT:
        return number_literal(format("%d", NEXT_MEMBER(cursor, int)), TYPE_INT);
    case TYPE_LONG:
        return number_literal(format("%lld", (long long)NEXT_MEMBER(cursor, int64_t)), TYPE_LONG);
    case TYPE_ENUM:
        return variable_expression(type.enumeration->items[NEXT_MEMBER(cursor, int)]);
    case TYPE_REAL:
        return real_literal(NEXT_MEMBER(cursor, double));
    default:
        return default_list(type, cursor);
    }
}

/* A recipe that is only a part of another keeps the initializer in its own defaults function. */
void set_defaults(Parser *parser, Class *class, const Declaration *defaults,
                  const void *definition) {
    Parser inner = parser_at(parser->translation, defaults->first, defaults->last);
    while (!take(&inner, "=")) {
        inner.at++;
    }
    const Expression *list = definition ? NULL : parse_initializer(&inner);
    Cursor cursor = {definition, 0};
    for (size_t i = 0; i < class->fields.count; i++) {
        Variable *field = class->fields.items[i];
        field->initial = list ? list->operands[i] : default_of(field->type, &cursor);
    }
}
