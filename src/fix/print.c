#include "fix/print.h"

#include "base/memory.h"

#include <ctype.h>

typedef enum {
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_CAST,
    BINDS_SIGN,
    BINDS_POWER,
    BINDS_WHOLE,
} Binding;

typedef struct {
    const char *text;
    Binding binding;
} Printed;

static Printed print(Style *style, const RuleTerm *term, bool wide);

static const char *bound(Printed printed, Binding least) {
    return printed.binding < least ? format("(%s)", printed.text) : printed.text;
}

static Binding binding_of(const Style *style, const Syntax *node) {
    switch (node->kind) {
    case SYNTAX_CHOICE:
        return BINDS_CHOICE;
    case SYNTAX_CAST:
        if (source_is(node->token - 1, "as") && !writes(style, SOURCE_RUST)) {
            return BINDS_CHOICE; /* TypeScript's and GDScript's take all that stands before them */
        }
        return source_is(node->first, "(") && node->token < node->last ? BINDS_SIGN : BINDS_CAST;
    case SYNTAX_UNARY:
        return source_is(node->token, "not")   ? BINDS_AND
               : source_is(node->token, "new") ? BINDS_WHOLE
                                               : BINDS_SIGN;
    case SYNTAX_BINARY:
        return source_is_any(node->token, "+ -")      ? BINDS_SUM
               : source_is_any(node->token, "* / %")  ? BINDS_PRODUCT
               : source_is_any(node->token, "** ^")   ? BINDS_SIGN
               : source_is_any(node->token, "|| or")  ? BINDS_OR
               : source_is_any(node->token, "&& and") ? BINDS_AND
                                                      : BINDS_COMPARISON;
    default:
        return BINDS_WHOLE;
    }
}

static bool has_whole_division(const Style *style) {
    return style->real || writes(style, SOURCE_GDSCRIPT);
}

static Printed print_number(const Style *style, double number, bool wide) {
    const char *digits = exact_text(number);
    const char *exponent = strstr(digits, "e-0");
    digits = exponent ? format("%.*se-%s", (int)(exponent - digits), digits, exponent + 3) : digits;
    bool is_float = style->is_single && !wide && !writes(style, SOURCE_RUST);
    bool needs_point = has_whole_division(style) && !strpbrk(digits, ".e") &&
                       !(is_float && writes(style, SOURCE_CSHARP));
    return (Printed){format("%s%s%s", digits, needs_point ? ".0" : "", is_float ? "f" : ""),
                     number < 0 ? BINDS_SIGN : BINDS_WHOLE};
}

/* Only Rust does not widen a float by itself. */
static Printed widened(const Style *style, Printed printed, bool wide) {
    return wide && writes(style, SOURCE_RUST) && style->is_single
               ? (Printed){format("%s as f64", bound(printed, BINDS_CAST)), BINDS_CAST}
               : printed;
}

static Printed print_typed(Style *style, const RuleTerm *term, bool wide) {
    if (term->syntax->kind == SYNTAX_NUMBER && writes(style, SOURCE_RUST)) {
        return print_number(style, term->number, wide);
    }
    return widened(style, (Printed){syntax_text(term->syntax), binding_of(style, term->syntax)},
                   wide);
}

static Printed print_variable(Style *style, const RuleTerm *term, bool wide) {
    if (term->text) {
        return (Printed){term->text, BINDS_WHOLE};
    }
    if (term->variable == DT_VARIABLE) {
        const char *dt = style->dt;
        Printed typed = {dt, strstr(dt, " as ") ? BINDS_CAST : BINDS_WHOLE};
        /* Engines give dt as an f32, whatever the states are. */
        return writes(style, SOURCE_RUST) && !style->is_single && !strstr(dt, "f64")
                   ? (Printed){format("%s as f64", dt), BINDS_CAST}
                   : widened(style, typed, wide);
    }
    const Syntax *place = style->rule->variables[term->variable].place;
    return widened(style, (Printed){syntax_text(place), binding_of(style, place)}, wide);
}

static Printed print_weight(Style *style, const RuleTerm *term, bool wide) {
    Printed inner = print(style, term, true);
    if (wide || !style->is_single || writes(style, SOURCE_C)) {
        return inner;
    }
    return writes(style, SOURCE_RUST)
               ? (Printed){format("%s as f32", bound(inner, BINDS_SIGN)), BINDS_CAST}
               : (Printed){format("(float)%s", bound(inner, BINDS_WHOLE)), BINDS_SIGN};
}

/* False if the game's names in it may all be whole numbers. */
static bool is_surely_real(const RuleTerm *term) {
    if (term->op == OP_NUMBER) {
        return !term->syntax || !is_whole_literal(term->syntax);
    }
    if (term->op == OP_VARIABLE) {
        return term->text || term->variable == DT_VARIABLE;
    }
    return term->op > OP_NEGATE ? term->op >= OP_POW || term->op == OP_WEIGHT
                                : is_surely_real(term->operands[0]) ||
                                      (term->operands[1] && is_surely_real(term->operands[1]));
}

static Printed print_divisor(Style *style, const RuleTerm *term, bool wide) {
    const RuleTerm *divisor = term->operands[1];
    if (!has_whole_division(style) || writes(style, SOURCE_RUST) || is_surely_real(term)) {
        return print(style, divisor, wide);
    }
    if (divisor->op == OP_NUMBER) {
        return print_number(style, divisor->number, wide);
    }
    Printed whole = print(style, divisor, wide);
    return style->real ? (Printed){format("(%s)%s", wide ? "double" : style->real,
                                          bound(whole, BINDS_WHOLE)),
                                   BINDS_SIGN}
                       : (Printed){format("float(%s)", whole.text), BINDS_WHOLE};
}

static Printed print_operator(Style *style, const RuleTerm *term, bool wide) {
    Operation op = term->op;
    bool has_words = writes(style, SOURCE_LUA) || writes(style, SOURCE_GDSCRIPT);
    bool is_logic = op >= OP_AND;
    Printed left =
        print(style, term->operands[0], wide && !(is_logic && term->operands[0]->syntax));
    if (op == OP_NEGATE || op == OP_NOT) {
        const char *sign = op == OP_NEGATE ? "-" : has_words ? "not " : "!";
        return (Printed){format("%s%s", sign, bound(left, BINDS_POWER)),
                         op == OP_NOT && has_words ? BINDS_AND : BINDS_SIGN};
    }
    Binding binding = op <= OP_SUBTRACT ? BINDS_SUM
                      : op <= OP_DIVIDE ? BINDS_PRODUCT
                      : op == OP_AND    ? BINDS_AND
                      : op == OP_OR     ? BINDS_OR
                                        : BINDS_COMPARISON;
    const char *sign = is_logic && has_words ? (op == OP_AND ? "and" : "or")
                       : op == OP_UNEQUAL && writes(style, SOURCE_LUA) ? "~="
                       : (op == OP_EQUAL || op == OP_UNEQUAL) && writes_script(style)
                           ? format("%s=", operations[op].name)
                           : operations[op].name;
    Printed right = op == OP_DIVIDE ? print_divisor(style, term, wide)
                                    : print(style, term->operands[1],
                                            wide && !(is_logic && term->operands[1]->syntax));
    /* A weight that needs no cast is plain factors of the product. */
    bool joins = op == OP_MULTIPLY && term->operands[1]->op == OP_WEIGHT;
    /* Rust would take the < after a type for the start of its arguments. */
    Binding least = op == OP_LESS && ends_with(left.text, "as f64") ? BINDS_WHOLE : binding;
    return (Printed){format("%s %s %s", bound(left, least), sign, bound(right, binding + !joins)),
                     binding};
}

static Printed print_choice(Style *style, const RuleTerm *term, bool wide) {
    Printed test = print(style, term->operands[0], wide && !term->operands[0]->syntax);
    Printed yes = print(style, term->operands[1], wide);
    Printed no = print(style, term->operands[2], wide);
    const char *text =
        writes(style, SOURCE_RUST)
            ? format("if %s { %s } else %s", test.text, yes.text,
                     no.binding == BINDS_CHOICE ? no.text : format("{ %s }", no.text))
        : writes(style, SOURCE_GDSCRIPT)
            ? format("%s if %s else %s", bound(yes, BINDS_OR), bound(test, BINDS_OR), no.text)
        : writes(style, SOURCE_LUA)
            ? format("%s and %s or %s", bound(test, BINDS_AND), bound(yes, BINDS_COMPARISON),
                     bound(no, BINDS_AND))
            : format("%s ? %s : %s", bound(test, BINDS_OR), bound(yes, BINDS_OR), no.text);
    return (Printed){text, BINDS_CHOICE};
}

/* In terms of what every language's library has; or null if it has this. */
static const RuleTerm *written_out(const Style *style, const RuleTerm *term) {
    const RuleTerm *a = term->operands[0];
    const RuleTerm *b = term->operands[1];
    const RuleTerm *c = term->operands[2];
    switch (term->op) {
    case OP_CLAMP01:
    case OP_CLAMP:
        return applied(OP_MIN, applied(OP_MAX, a, b ? b : literal(0)), c ? c : literal(1));
    case OP_SMOOTH_STEP:
        c = applied(OP_CLAMP01, c, NULL);
        c = times(times(c, c), minus(literal(3), times(literal(2), c)));
        return plus(a, times(minus(b, a), c));
    case OP_LERP:
        return plus(a, times(minus(b, a), c));
    case OP_MOVE_TOWARD:
        return plus(a, term_new(OP_CLAMP, minus(b, a), negated(c), c));
    case OP_ATAN2: /* Lua 5.1 has only atan2, and 5.4 only atan. Every use here has a > 0. */
        return !writes(style, SOURCE_LUA) || is_literal(b, 1)
                   ? NULL
                   : times(literal(2),
                           applied(
                               OP_ATAN2,
                               over(a, plus(applied(OP_SQRT, plus(times(a, a), times(b, b)), NULL),
                                            b)),
                               literal(1)));
    default:
        return NULL;
    }
}

static const char *library_name(const Style *style, Operation op) {
    const char *name = operations[op].name;
    if (writes(style, SOURCE_CSHARP)) {
        name = op == OP_CEIL ? "ceiling" : op == OP_TRUNC ? "truncate" : name;
        return format("%c%s", toupper((unsigned char)*name), name + 1);
    }
    if (writes(style, SOURCE_RUST)) {
        return op == OP_POW ? "powf" : op == OP_LOG ? "ln" : op == OP_SIGN ? "signum" : name;
    }
    if (writes_c(style) && (op == OP_MIN || op == OP_MAX || op == OP_ABS)) {
        return format("f%s", name);
    }
    return op == OP_ATAN2 && writes(style, SOURCE_LUA) ? "atan" : name;
}

/* Whether it is a double when it is printed wide. What the game has typed may be anything. */
static bool is_surely_double(const RuleTerm *term) {
    if (term->syntax || term->op == OP_VARIABLE) {
        return !term->syntax && term->text;
    }
    bool is_arithmetic = term->op >= OP_ADD && term->op <= OP_NEGATE;
    return is_arithmetic ? is_surely_double(term->operands[0]) ||
                               (term->operands[1] && is_surely_double(term->operands[1]))
                         : term->op == OP_NUMBER || (term->op > OP_CHOICE && !term->text);
}

static Printed print_call(Style *style, const RuleTerm *term, const char *callee, bool wide) {
    WordList arguments = word_list();
    int count = operations[term->op].arity - (term->op == OP_ATAN2 && ends_with(callee, "atan"));
    for (int i = 0; i < count; i++) {
        /* Unreal's templates cannot choose between a float and a double. */
        Printed argument = print(style, term->operands[i], wide);
        bool is_cast =
            wide && style->is_unreal && count > 1 && !is_surely_double(term->operands[i]);
        list_add(&arguments,
                 is_cast ? format("(double)%s", bound(argument, BINDS_SIGN)) : argument.text);
    }
    return (Printed){format("%s(%s)", callee, join(arguments.words, ", ")), BINDS_WHOLE};
}

static Printed print_function(Style *style, const RuleTerm *term, bool wide) {
    if (term->text) { /* the game's own, which takes the game's own type */
        return widened(style, print_call(style, term, term->text, false), wide);
    }
    if (!wide) {
        return print_weight(style, term, false);
    }
    const RuleTerm *longer = written_out(style, term);
    if (longer) {
        return print(style, longer, true);
    }
    if (term->op == OP_POW && writes(style, SOURCE_LUA)) {
        return (Printed){format("%s ^ %s",
                                bound(print(style, term->operands[0], true), BINDS_WHOLE),
                                bound(print(style, term->operands[1], true), BINDS_WHOLE)),
                         BINDS_POWER};
    }
    static const char *const unreal[OP_COUNT] = {
        [OP_MIN] = "Min", [OP_MAX] = "Max",   [OP_POW] = "Pow",
        [OP_EXP] = "Exp", [OP_SQRT] = "Sqrt", [OP_ABS] = "Abs",
        [OP_SIN] = "Sin", [OP_COS] = "Cos",   [OP_ATAN2] = "Atan2"};
    if (style->is_unreal && unreal[term->op]) {
        return print_call(style, term, format("FMath::%s", unreal[term->op]), true);
    }
    style->calls_math = true;
    return print_call(style, term, format("%s%s", style->math, library_name(style, term->op)),
                      true);
}

static Printed print(Style *style, const RuleTerm *term, bool wide) {
    return term->syntax              ? print_typed(style, term, wide)
           : term->op == OP_NUMBER   ? print_number(style, term->number, wide)
           : term->op == OP_VARIABLE ? print_variable(style, term, wide)
           : term->op == OP_WEIGHT   ? print_weight(style, term->operands[0], wide)
           : term->op == OP_CHOICE   ? print_choice(style, term, wide)
           : term->op < OP_CHOICE    ? print_operator(style, term, wide)
                                     : print_function(style, term, wide);
}

const char *print_value(Style *style, const RuleTerm *term) {
    return print(style, term, false).text;
}

const char *print_wide(Style *style, const RuleTerm *term) {
    return print(style, term, true).text;
}

const char *print_operand(Style *style, const RuleTerm *term) {
    return bound(print(style, term, false), BINDS_SIGN);
}

const char *print_owner(Style *style, const RuleTerm *term) {
    return bound(print(style, term, false), BINDS_WHOLE);
}
