#include "formats/tuning/formula.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/output.h"
#include "formats/source/expression.h"

#include <string.h>

#define NAME "pick" /* and then its number */
#define FORM "numbers, @keys, brackets and + - * /"
#define OPERATORS "+-*/,)"

enum { LONGEST_FORMULA = 4096 };

static const char *const units[] = {"s", "ms", "us", "Hz", "deg", "rad", "%"};

/* Cuts "key:unit" in two. A colon before a dot is a part of the path, as in :root.--lag. */
static const char *split_unit(const char *reference, const char **unit) {
    const char *colon = strrchr(reference, ':');
    colon = colon && strchr(colon, '.') ? NULL : colon;
    *unit = colon ? colon + 1 : "";
    return colon ? copy_text(reference, (size_t)(colon - reference)) : reference;
}

static bool is_unit(const char *unit) {
    return !*unit || find_name(WORDS_OF(units), unit) >= 0;
}

/* A hyphen is a minus only before a blank, a number, a bracket or another pick. */
static bool may_end_at(const char *at) {
    return *at == '-' ? at[1] && strchr(" .(@0123456789", at[1]) : strchr(OPERATORS, *at) != NULL;
}

/* Names are matched without their hyphens and blanks, so "lag - 2" would be lag2. */
static bool names_a_key(const Picker *picker, const char *reference) {
    const char *unit = NULL;
    const char *path = split_unit(reference, &unit);
    const char *dot = strrchr(path, '.');
    const char *last = dot ? dot + 1 : path;
    const char *hyphen = strrchr(last, '-');
    bool subtracts =
        hyphen && hyphen > last && (hyphen[-1] == ' ' || !hyphen[1] || hyphen[1] == ' ');
    return is_unit(unit) && !subtracts && any_key_fits(picker, path);
}

/* A key may hold an operator, as shader_parameter/lag and --enter-x1 do, so the longest text that
 * names one is taken. With none, it is the shortest, which the message then names. */
static size_t reference_length(const Picker *picker, const char *text, size_t *rival) {
    size_t length = 0;
    bool is_key = false;
    *rival = 0;
    for (size_t i = 1; text[i - 1] && i <= LONGEST_SECTION; i++) {
        bool fits = may_end_at(text + i) && names_a_key(picker, trimmed(text, i));
        *rival = fits && is_key ? length : *rival;
        length = fits || (length == 0 && may_end_at(text + i)) ? i : length;
        is_key = is_key || fits;
    }
    return length;
}

static bool read_pick(const Picker *picker, const char **at, Pick *pick, Error *error) {
    size_t rival = 0;
    const char *start = *at;
    size_t length = reference_length(picker, start, &rival);
    const char *path = split_unit(trimmed(start, length), &pick->unit);
    *at += length;
    if (!is_unit(pick->unit)) {
        return FAIL(error, "%s is not a unit; expected %s", quoted(pick->unit),
                    listed(WORDS_OF(units), "or"));
    }
    if (!pick_key(picker, path, &pick->key, error)) {
        return false;
    }
    /* @lag-2, where the file has both lag and lag2. */
    return rival == 0 || start[rival] != '-' || strchr(pick->key.key, '-') ||
           FAIL(error,
                "@%s could be the key %s, or a subtraction; write @%s, or put blanks around the "
                "minus",
                path, pick->key.key, pick->key.key);
}

bool formulas_parse(const Picker *picker, const char *text, PickFormulas *formulas, Error *error) {
    *formulas = (PickFormulas){NEW_ARRAY(), 0};
    if (strlen(text) > LONGEST_FORMULA) {
        return FAIL(error, "a value with picks is over the limit of %d letters", LONGEST_FORMULA);
    }
    for (const char *at = text; at == text || at[-1]; at++) {
        PickFormula formula = {.picks = NEW_ARRAY()};
        Output named = output_to_memory();
        while (*at && *at != ',') {
            if (*at++ != '@') {
                put_bytes(&named, at - 1, 1);
                continue;
            }
            Pick pick;
            if (!read_pick(picker, &at, &pick, error)) {
                return false;
            }
            put_format(&named, " " NAME "%zu ", formula.count);
            APPEND(formula.picks, formula.count) = pick;
        }
        formula.text = trimmed(output_text(&named), strlen(output_text(&named)));
        APPEND(formulas->items, formulas->count) = formula;
    }
    return true;
}

bool is_lone_pick(const PickFormula *formula) {
    return formula->count == 1 && strcmp(formula->text, NAME "0") == 0;
}

typedef struct {
    const double *values;
    size_t count;
    const char *stranger; /* a name that is no pick */
} Operands;

static bool look_up(void *context, const Syntax *node, double *value, Error *error) {
    Operands *operands = context;
    const char *text = syntax_text(node);
    for (size_t i = 0; i < operands->count; i++) {
        if (strcmp(text, format(NAME "%zu", i)) == 0) {
            *value = operands->values[i];
            return true;
        }
    }
    operands->stranger = source_text(node->first, node->first);
    return FAIL(error, "unknown name");
}

bool formula_evaluate(const PickFormula *formula, const double *operands, double *value,
                      Error *error) {
    /* JavaScript's, since there 1/2 is a half. */
    const SourceLanguage *language = source_language(SOURCE_JAVASCRIPT);
    SourceTokens tokens = source_tokens(formula->text, language);
    SyntaxReader reader = syntax_reader(language, tokens.items, tokens.items + tokens.count);
    const Syntax *tree = read_whole_expression(&reader);
    if (!tree || tokens.aside_count > 0) {
        return FAIL(error, "expected " FORM ", as in -@gravity or @ticks/50");
    }
    Operands known = {operands, formula->count, NULL};
    return evaluate_arithmetic(tree, language, look_up, &known, value, error) ||
           (known.stranger
                ? FAIL(error, "expected " FORM ", not %s", quoted(known.stranger))
                : FAIL(error, "it divides by zero or overflows, or has more than " FORM));
}
