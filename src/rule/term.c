#include "rule/term.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

const OperationInfo operations[OP_COUNT] = {
    [OP_NUMBER] = {"", "($0)", 0},
    [OP_VARIABLE] = {"", "", 0},
    [OP_ADD] = {"+", "($1 + $2)", 2},
    [OP_SUBTRACT] = {"-", "($1 - $2)", 2},
    [OP_MULTIPLY] = {"*", "($1 * $2)", 2},
    [OP_DIVIDE] = {"/", "($1 / $2)", 2},
    [OP_NEGATE] = {"-", "(-$1)", 1},
    [OP_LESS] = {"<", "(+($1 < $2))", 2},
    [OP_AT_MOST] = {"<=", "(+($1 <= $2))", 2},
    [OP_GREATER] = {">", "(+($1 > $2))", 2},
    [OP_AT_LEAST] = {">=", "(+($1 >= $2))", 2},
    [OP_EQUAL] = {"==", "(+($1 === $2))", 2},
    [OP_UNEQUAL] = {"!=", "(+($1 !== $2))", 2},
    [OP_AND] = {"&&", "(+($1 !== 0 && $2 !== 0))", 2},
    [OP_OR] = {"||", "(+($1 !== 0 || $2 !== 0))", 2},
    [OP_NOT] = {"!", "(+($1 === 0))", 1},
    [OP_CHOICE] = {"?", "($1 !== 0 ? $2 : $3)", 3},
    [OP_WEIGHT] = {"", "$1", 1},
    [OP_LERP] = {"lerp", "((a, b, t) => a + (b - a) * t)($1, $2, $3)", 3},
    [OP_LERP_ANGLE] =
        {"lerp_angle",
         "((a, b, t) => a + (2 * ((b - a) % $0) % $0 - (b - a) % $0) * t)($1, $2, $3)", 3},
    [OP_SMOOTH_STEP] = {"smooth_step",
                        "((a, b, t) => a + (b - a) * t * t * (3 - 2 * t))"
                        "($1, $2, Math.min(Math.max($3, 0), 1))",
                        3},
    [OP_MOVE_TOWARD] = {"move_toward",
                        "((a, b, d) => Math.abs(b - a) <= d ? b : a + Math.sign(b - a) * d)"
                        "($1, $2, $3)",
                        3},
    [OP_CLAMP] = {"clamp", "Math.min(Math.max($1, $2), $3)", 3},
    [OP_CLAMP01] = {"clamp01", "Math.min(Math.max($1, 0), 1)", 1},
    [OP_MIN] = {"min", "Math.min($1, $2)", 2},
    [OP_MAX] = {"max", "Math.max($1, $2)", 2},
    [OP_POW] = {"pow", "Math.pow($1, $2)", 2},
    [OP_EXP] = {"exp", "Math.exp($1)", 1},
    [OP_LOG] = {"log", "Math.log($1)", 1},
    [OP_SQRT] = {"sqrt", "Math.sqrt($1)", 1},
    [OP_ABS] = {"abs", "Math.abs($1)", 1},
    [OP_SIN] = {"sin", "Math.sin($1)", 1},
    [OP_COS] = {"cos", "Math.cos($1)", 1},
    [OP_TAN] = {"tan", "Math.tan($1)", 1},
    [OP_ASIN] = {"asin", "Math.asin($1)", 1},
    [OP_ACOS] = {"acos", "Math.acos($1)", 1},
    [OP_ATAN2] = {"atan2", "Math.atan2($1, $2)", 2},
    [OP_TANH] = {"tanh", "Math.tanh($1)", 1},
    [OP_FLOOR] = {"floor", "Math.floor($1)", 1},
    [OP_CEIL] = {"ceil", "Math.ceil($1)", 1},
    [OP_TRUNC] = {"trunc", "Math.trunc($1)", 1},
    [OP_SIGN] = {"sign", "Math.sign($1)", 1},
    [OP_REMAINDER] = {"fmod", "($1 % $2)", 2},
};

RuleTerm *term_new(Operation op, const RuleTerm *a, const RuleTerm *b, const RuleTerm *c) {
    RuleTerm *term = allocate(1, sizeof *term);
    *term = (RuleTerm){op, .operands = {a, b, c}, .size = 1};
    for (int i = 0; i < operations[op].arity && term->operands[i]; i++) {
        term->reads |= term->operands[i]->reads;
        term->size += term->operands[i]->size;
    }
    return term;
}

RuleTerm *term_number(double number) {
    RuleTerm *term = term_new(OP_NUMBER, NULL, NULL, NULL);
    term->number = number;
    return term;
}

RuleTerm *term_variable(size_t variable) {
    RuleTerm *term = term_new(OP_VARIABLE, NULL, NULL, NULL);
    term->variable = variable;
    term->reads = variable_bit(variable);
    return term;
}

RuleTerm *term_copy(const RuleTerm *term) {
    RuleTerm *copy = allocate(1, sizeof *copy);
    *copy = *term;
    return copy;
}

static double sign(double x) {
    return x > 0 ? 1 : x < 0 ? -1 : x;
}

/* Unlike fmin and fmax, these pass a NaN on, so that it is seen. */
static double least(double a, double b) {
    return a < b || isnan(a) ? a : b;
}

static double greatest(double a, double b) {
    return a > b || isnan(a) ? a : b;
}

static double function_value(const RuleTerm *term, double a, double b, double c) {
    static double (*const plain[OP_COUNT])(double) = {
        [OP_EXP] = exp,     [OP_LOG] = log,   [OP_SQRT] = sqrt,   [OP_ABS] = fabs,
        [OP_SIN] = sin,     [OP_COS] = cos,   [OP_TAN] = tan,     [OP_ASIN] = asin,
        [OP_ACOS] = acos,   [OP_TANH] = tanh, [OP_FLOOR] = floor, [OP_CEIL] = ceil,
        [OP_TRUNC] = trunc, [OP_SIGN] = sign};
    switch (term->op) {
    case OP_LERP:
        return a + (b - a) * c;
    case OP_LERP_ANGLE:
        b = fmod(b - a, term->number);
        return a + (fmod(2 * b, term->number) - b) * c;
    case OP_SMOOTH_STEP:
        c = least(greatest(c, 0), 1);
        return a + (b - a) * c * c * (3 - 2 * c);
    case OP_MOVE_TOWARD:
        return fabs(b - a) <= c ? b : a + sign(b - a) * c;
    case OP_CLAMP:
        return least(greatest(a, b), c);
    case OP_CLAMP01:
        return least(greatest(a, 0), 1);
    case OP_MIN:
        return least(a, b);
    case OP_MAX:
        return greatest(a, b);
    case OP_POW:
        return pow(a, b);
    case OP_ATAN2:
        return atan2(a, b);
    case OP_REMAINDER:
        return fmod(a, b);
    default:
        return plain[term->op](a);
    }
}

double evaluate_term(const RuleTerm *term, const double *values) {
    if (term->op <= OP_VARIABLE) {
        return term->op == OP_NUMBER ? term->number : values[term->variable];
    }
    double a = evaluate_term(term->operands[0], values);
    if (term->op == OP_CHOICE) {
        return evaluate_term(term->operands[a != 0 ? 1 : 2], values);
    }
    double b = term->operands[1] ? evaluate_term(term->operands[1], values) : 0;
    switch (term->op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_NEGATE:
        return -a;
    case OP_LESS:
        return a < b;
    case OP_AT_MOST:
        return a <= b;
    case OP_GREATER:
        return a > b;
    case OP_AT_LEAST:
        return a >= b;
    case OP_EQUAL:
        return a == b;
    case OP_UNEQUAL:
        return a != b;
    case OP_AND:
        return a != 0 && b != 0;
    case OP_OR:
        return a != 0 || b != 0;
    case OP_NOT:
        return a == 0;
    case OP_WEIGHT:
        return a;
    default:
        return function_value(term, a, b,
                              term->operands[2] ? evaluate_term(term->operands[2], values) : 0);
    }
}

bool same_term(const RuleTerm *a, const RuleTerm *b) {
    if (a == b || !a || !b) {
        return a == b;
    }
    bool same = a->op == b->op && a->number == b->number && a->variable == b->variable &&
                a->size == b->size &&
                (a->op != OP_VARIABLE || a->text == b->text ||
                 (a->text && b->text && strcmp(a->text, b->text) == 0));
    for (int i = 0; same && i < operations[a->op].arity; i++) {
        same = same_term(a->operands[i], b->operands[i]);
    }
    return same;
}
