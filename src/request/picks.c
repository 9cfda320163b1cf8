#include "request/picks.h"

#include "base/memory.h"
#include "base/names.h"
#include "formats/tuning/units.h"

#include <math.h>
#include <string.h>

static Dimension dimension_of(const Field *field) {
    if (field->shape == SHAPE_CHOICE) {
        return DIMENSION_OTHER;
    }
    bool is_angle = field->shape == SHAPE_ROTATION || strcmp(field->quantity->label, "rad") == 0;
    return is_angle                                ? DIMENSION_ANGLE
           : field->quantity->unit == UNIT_SECONDS ? DIMENSION_TIME
                                                   : DIMENSION_OTHER;
}

/* A number as the command line would spell it. Games write 0.3f. */
static const char *plain_spelling(const char *text) {
    double number = 0;
    const char *rest = scan_number(text, &number);
    return rest && same_name(rest, "f") ? copy_text(text, (size_t)(rest - text)) : text;
}

static bool lacks_unit(const char *text) {
    double number = 0;
    const char *rest = scan_number(text, &number);
    return rest && (!*rest || *rest == '/');
}

/* The parts of a key's value, each with the unit. One that has its own keeps that. */
static Words parts_with_unit(const Key *key, const char *unit) {
    WordList parts = copy_words(split(vector_inside(key->value), ','));
    for (size_t i = 0; i < parts.count; i++) {
        const char *text = plain_spelling(parts.items[i]);
        parts.items[i] = format("%s%s", text, lacks_unit(text) ? unit : "");
    }
    return parts.words;
}

/* What the file states beats what the pick names, which beats what the key's table shares. */
static const char *unit_of(const Pick *pick, Dimension dimension) {
    const char *stated = stated_unit(&pick->key, dimension);
    return *stated ? stated : *pick->unit ? pick->unit : shared_unit(&pick->key, dimension);
}

/* A name or a comment is too weak a reason to convert, and too strong a one to ignore. */
static bool check_hint(const Keys *keys, const Pick *pick, const Field *field, Error *error) {
    const Key *key = &pick->key;
    Dimension dimension = dimension_of(field);
    if (*unit_of(pick, dimension) || !lacks_unit(parts_with_unit(key, "").items[0])) {
        return true;
    }
    const char *hint = hinted_unit(keys, key, dimension);
    const char *base = dimension == DIMENSION_TIME ? "s" : "rad";
    bool has_suffix =
        strcmp(hint, "ms") == 0 || strcmp(hint, "us") == 0 || strcmp(hint, "deg") == 0;
    return is_base_unit(hint) ||
           FAIL(error,
                "%s: %s seems to be in %s, and %s is in %s; %s, or write @%s:%s if it is not",
                file_place(keys->name, key->line), key->key, hint, field->name, base,
                has_suffix           ? format("write @%s:%s", key->key, hint)
                : counts_steps(hint) ? format("divide by their rate, as in @%s/60", key->key)
                                     : "convert it with arithmetic",
                key->key, base);
}

/* A time comes in seconds, an angle in radians and a percentage as a share. */
static bool read_operand(const char *text, double *number) {
    Error ignored;
    for (Unit unit = UNIT_PLAIN; unit <= UNIT_FLAG; unit++) {
        if (quantity_parse(&(Quantity){unit, "", -INFINITY, INFINITY, 0}, "", text, number,
                           &ignored)) {
            return true;
        }
    }
    return false;
}

static bool read_operands(const Keys *keys, const Pick *pick, Dimension dimension, Value *value,
                          Error *error) {
    const Key *key = &pick->key;
    const char *place = file_place(keys->name, key->line);
    const char *unit = unit_of(pick, DIMENSION_OTHER);
    const char *shared = shared_unit(key, dimension);
    /* A formula may combine a time with a rate, so nothing says which the shared unit is for. */
    if (!*unit && !is_base_unit(shared) && !counts_steps(shared)) {
        return FAIL(
            error,
            "%s: the table of %s has the unit %s; write @%s:%s if that is its unit, or else @%s:%s",
            place, key->key, shared, key->key, shared, key->key,
            dimension == DIMENSION_TIME ? "s" : "rad");
    }
    Words parts = parts_with_unit(key, counts_steps(unit) ? "" : unit);
    value->count = (int)parts.count;
    for (size_t i = 0; i < parts.count; i++) {
        if (i == COUNT(value->at) || !read_operand(parts.items[i], &value->at[i])) {
            return FAIL(error, "%s: %s is %s, and arithmetic needs a number or a vector", place,
                        key->key, quoted(join(parts, ",")));
        }
    }
    return true;
}

/* Whether the result moves about as far as one operand does. Milliseconds, ticks and degrees are
 * far from a second or a radian, so arithmetic that converts them does not keep their scale. */
static bool keeps_scale(const PickFormula *formula, double *operands, size_t which, double result) {
    double own = operands[which];
    double moved = result;
    Error unused;
    operands[which] += 1;
    bool has_result = formula_evaluate(formula, operands, &moved, &unused);
    operands[which] = own;
    return has_result && fabs(moved - result) >= 0.25 && fabs(moved - result) <= 4;
}

/* With a vector among its picks, the formula is worked out for each axis. */
static bool add_results(const Keys *keys, const PickFormula *formula, const char *place,
                        const Field *field, WordList *parts, Error *error) {
    Dimension dimension = dimension_of(field);
    Value *values = allocate(formula->count, sizeof *values);
    double *operands = allocate(formula->count, sizeof *operands);
    int axes = 1;
    for (size_t i = 0; i < formula->count; i++) {
        if (!read_operands(keys, &formula->picks[i], dimension, &values[i], error)) {
            return false;
        }
        if (axes > 1 && values[i].count > 1 && values[i].count != axes) {
            return FAIL(error,
                        "%s: its vectors have %d and %d axes; pick each axis, as in @offset.x",
                        place, axes, values[i].count);
        }
        axes = values[i].count > axes ? values[i].count : axes;
    }
    for (int axis = 0; axis < axes; axis++) {
        double result = 0;
        for (size_t i = 0; i < formula->count; i++) {
            operands[i] = value_on_axis(values[i], axis);
        }
        if (!formula_evaluate(formula, operands, &result, error)) {
            return FAIL_AT(error, place);
        }
        for (size_t i = 0; i < formula->count; i++) {
            if (keeps_scale(formula, operands, i, result) &&
                !check_hint(keys, &formula->picks[i], field, error)) {
                return false;
            }
        }
        list_add(parts, exact_text(result));
    }
    return true;
}

/* A scalar's value is kept whole, so that a message can show its decimal comma as it is written. */
static const char *text_of(const Pick *pick, const Field *field) {
    Words parts = parts_with_unit(&pick->key, unit_of(pick, dimension_of(field)));
    return field->shape == SHAPE_CHOICE || (field->shape == SHAPE_SCALAR && parts.count > 1)
               ? pick->key.value
               : join(parts, ",");
}

static bool parse_pick(const Keys *keys, const Pick *pick, const Field *field, Value *value,
                       Error *error) {
    const Key *key = &pick->key;
    if (field->shape == SHAPE_SCALAR && key->first_item >= 0 && strchr(key->value, ',')) {
        return FAIL(error,
                    "%s: %s takes one number, and %s has several: %s; pick one, as in @%s.%s",
                    file_place(keys->name, key->line), field->name, key->key, quoted(key->value),
                    key->key, split(key->value, ',').count > 4 ? "1" : "x");
    }
    return field_parse(field, text_of(pick, field), value, error) ||
           FAIL_AT(error, file_place(keys->name, key->line));
}

bool value_of_key(const Keys *keys, const Key *key, const Field *field, Value *value,
                  Error *error) {
    return parse_pick(keys, &(Pick){*key, ""}, field, value, error);
}

bool value_of_picks(const Keys *keys, PickFormulas formulas, const char *typed, const Field *field,
                    Value *value, Error *error) {
    const char *place = format("%s=%s", field->name, typed);
    WordList parts = word_list();
    for (const PickFormula *formula = formulas.items; formula < formulas.items + formulas.count;
         formula++) {
        if (formula->count == 0) {
            list_add(&parts, formula->text);
        } else if (is_lone_pick(formula)) {
            if (!check_hint(keys, formula->picks, field, error)) {
                return false;
            }
            list_add(&parts, text_of(formula->picks, field));
        } else if (!add_results(keys, formula, place, field, &parts, error)) {
            return false;
        }
    }
    return formulas.count == 1 && is_lone_pick(formulas.items)
               ? parse_pick(keys, formulas.items->picks, field, value, error)
               : field_parse(field, join(parts.words, ","), value, error) || FAIL_AT(error, place);
}
