#include "base/quantity.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LARGEST_WHOLE 9007199254740992LL /* 2^53: beyond it, doubles skip whole numbers */

const Suffix unit_suffixes[] = {
    {UNIT_SECONDS, "s", 1, 1},    {UNIT_SECONDS, "ms", 1e3, 1},
    {UNIT_SECONDS, "us", 1e6, 1}, {UNIT_HERTZ, "Hz", 1, 1},
    {UNIT_RADIANS, "rad", 1, 1},  {UNIT_RADIANS, "deg", 180, 3.14159265358979323846},
    {UNIT_SHARE, "%", 100, 1},    {0},
};

const char *scan_number(const char *text, double *number) {
    static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *at = text + (*text == '-' || *text == '+');
    uint64_t whole = 0;
    size_t digits = 0;
    size_t decimals = 0;
    for (; is_digit(*at); at++, digits++) {
        whole = whole * 10 + (uint64_t)(*at - '0');
    }
    if (at[0] == '.' && at[1] != '.') { /* 1..2 is a range */
        for (at++; is_digit(*at); at++, digits++, decimals++) {
            whole = whole * 10 + (uint64_t)(*at - '0');
        }
    }
    if (digits == 0) {
        return NULL;
    }
    if (*at == 'e' || *at == 'E' || digits >= COUNT(powers)) {
        char *end = NULL;
        *number = strtod(text, &end);
        return *at == '.' ? at : end;
    }
    /* Both operands are exact, so the quotient is rounded as strtod would round it. */
    *number = (*text == '-' ? -1.0 : 1.0) * (double)whole / powers[decimals];
    return at;
}

bool parse_number(const char *text, double *number) {
    const char *end = scan_number(text, number);
    return end && !*end && isfinite(*number);
}

static bool apply_suffix(Unit unit, const char *suffix, double *value) {
    for (const Suffix *known = unit_suffixes; known->text; known++) {
        if (known->unit == unit && strcasecmp(known->text, suffix) == 0) {
            *value = *value / known->divisor * known->multiplier;
            return true;
        }
    }
    return !*suffix;
}

static bool read_value(Unit unit, const char *text, double *value) {
    if (unit == UNIT_FLAG && (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)) {
        *value = strcasecmp(text, "true") == 0;
        return true;
    }
    const char *rest = scan_number(text, value);
    if (rest && *rest == '/') {
        double divisor = 0;
        rest = scan_number(rest + 1, &divisor);
        *value = divisor != 0 && isfinite(divisor) ? *value / divisor : NAN;
    }
    return rest && apply_suffix(unit, rest + strspn(rest, " "), value) && isfinite(*value);
}

static const char *const examples[] = {
    [UNIT_PLAIN] = "a number such as 0.25 or 1/60, with no unit",
    [UNIT_SECONDS] = "a time such as 0.25, 250ms or 1/60",
    [UNIT_HERTZ] = "a number such as 60 or 2.5Hz",
    [UNIT_RADIANS] = "radians or degrees, such as 1.5 or 90deg",
    [UNIT_SHARE] = "a number such as 0.1 or 10%",
    [UNIT_WHOLE] = "a whole number",
    [UNIT_FLAG] = "true, false, 1 or 0",
};

bool quantity_parse(const Quantity *quantity, const char *name, const char *text, double *value,
                    Error *error) {
    if (!read_value(quantity->unit, text, value)) {
        const char *comma = strchr(text, ',');
        if (comma && comma > text && is_digit(comma[-1]) && is_digit(comma[1])) {
            return FAIL(error,
                        "%s: got %s, expected one number; if that is a decimal comma, write a dot",
                        name, quoted(text));
        }
        return FAIL(error, "%s: got %s, expected %s", name, quoted(text), examples[quantity->unit]);
    }
    long long whole = quantity->unit == UNIT_WHOLE ? strtoll(text, NULL, 10) : 0;
    if (whole > LARGEST_WHOLE || whole < -LARGEST_WHOLE) {
        return FAIL(error, "%s: got %s, expected %s", name, quoted(text), quantity_range(quantity));
    }
    return quantity_check(quantity, name, *value, error);
}

bool quantity_allows(const Quantity *quantity, double value) {
    bool whole = quantity->unit == UNIT_WHOLE || quantity->unit == UNIT_FLAG;
    return (quantity->open_ends & ABOVE_MIN ? value > quantity->min : value >= quantity->min) &&
           (quantity->open_ends & BELOW_MAX ? value < quantity->max : value <= quantity->max) &&
           (!whole || value == floor(value));
}

bool quantity_check(const Quantity *quantity, const char *name, double value, Error *error) {
    return quantity_allows(quantity, value) || FAIL(error, "%s: got %s, expected %s", name,
                                                    exact_text(value), quantity_range(quantity));
}

static const char *bound_text(const Quantity *quantity, double bound) {
    if (quantity->unit == UNIT_WHOLE) {
        return format("%.0f", bound);
    }
    const char *text = format("%g", bound);
    const char *mark = strchr(text, 'e');
    return mark ? format("%.*se%ld", (int)(mark - text), text, strtol(mark + 1, NULL, 10)) : text;
}

const char *quantity_range(const Quantity *quantity) {
    if (quantity->unit == UNIT_FLAG) {
        return examples[UNIT_FLAG];
    }
    return format(
        "%s%s%s %s %s%s%s", quantity->unit == UNIT_WHOLE ? "a whole number from " : "",
        quantity->open_ends & ABOVE_MIN ? "above " : "", bound_text(quantity, quantity->min),
        quantity->open_ends & BELOW_MAX ? "to below" : "to", bound_text(quantity, quantity->max),
        *quantity->label ? " " : "", quantity->label);
}

const char *exact_text(double value) {
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value + 0.0);
        if (strtod(text, NULL) == value) {
            break;
        }
    }
    return copy_text(text, strlen(text));
}

/* One number in a constructor may stand for every axis, so that is not taken. */
bool names_a_vector(const char *start, const char *opener, const char *end) {
    static const char *const stems[] = {"vec", "quat", "cubic-bezier", "float2", "float3"};
    bool named = false;
    for (const char *at = start; at < opener; at++) {
        bool starts_part = at == start || at[-1] == '.' || (at == start + 1 && *start == 'F');
        for (size_t i = 0; starts_part && i < COUNT(stems); i++) {
            named = named || strncasecmp(at, stems[i], strlen(stems[i])) == 0;
        }
    }
    /* What follows a dot may be a method that computes, as Vector3.Lerp does. */
    const char *dot = memchr(start, '.', (size_t)(opener - start));
    bool is_call = dot && strncasecmp(dot, ".new", 4) != 0 && strncasecmp(dot, ".vec", 4) != 0 &&
                   strncasecmp(dot, ".quat", 5) != 0;
    return named && !is_call && memchr(opener, ',', (size_t)(end - opener));
}

const char *vector_inside(const char *text) {
    const char *opener = text + strcspn(text, "([");
    const char *end = text + strlen(text);
    bool is_list = end - opener > 2 && strchr(")]", end[-1]) &&
                   (opener == text || names_a_vector(text, opener, end));
    return is_list ? copy_text(opener + 1, (size_t)(end - opener - 2)) : text;
}
