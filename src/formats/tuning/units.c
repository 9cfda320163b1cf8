#include "formats/tuning/units.h"

#include "base/memory.h"
#include "base/names.h"

#include <ctype.h>
#include <string.h>

/* The first spelling of each is the short one. */
static const struct {
    Dimension dimension;
    const char *spellings;
} units[] = {
    {DIMENSION_TIME, "s sec secs second seconds"},
    {DIMENSION_TIME, "ms msec msecs milli millis millisecond milliseconds"},
    {DIMENSION_TIME, "us usec micros microsecond microseconds"},
    {DIMENSION_TIME, "ns nanos nanoseconds"},
    {DIMENSION_TIME, "min mins minute minutes"},
    {DIMENSION_TIME, "frames frame ticks tick"},
    {DIMENSION_ANGLE, "rad radian radians"},
    {DIMENSION_ANGLE, "deg degree degrees"},
    {DIMENSION_ANGLE, "turn turns"},
    {DIMENSION_OTHER, "Hz hertz"},
    {DIMENSION_OTHER, "% percent"},
};

static const char *find_unit(const char *text, Dimension *dimension) {
    for (size_t i = 0; i < COUNT(units); i++) {
        Words spellings = split(units[i].spellings, ' ');
        if (find_name(spellings, text) >= 0) {
            *dimension = units[i].dimension;
            return spellings.items[0];
        }
    }
    return NULL;
}

const char *known_unit(const char *text) {
    Dimension ignored;
    return find_unit(text, &ignored);
}

bool counts_steps(const char *unit) {
    return strcmp(unit, "frames") == 0;
}

static const char *unit_in(const char *text, Dimension wanted) {
    Dimension dimension = DIMENSION_OTHER;
    const char *unit = find_unit(text, &dimension);
    return unit && dimension == wanted && wanted != DIMENSION_OTHER ? unit : "";
}

const char *stated_unit(const Key *key, Dimension dimension) {
    const char *known = key->unit ? known_unit(key->unit) : "";
    return known ? known : dimension == DIMENSION_OTHER ? "" : format(" %s", key->unit);
}

const char *shared_unit(const Key *key, Dimension dimension) {
    Words shared = split(key->shared_units, ',');
    const char *unit = "";
    for (size_t i = 0; i < shared.count && !*unit; i++) {
        unit = unit_in(shared.items[i], dimension);
    }
    return unit;
}

/* "Ms" of LagMs, lag_ms, LAG_MS and --lag-ms. */
static const char *last_word(const char *name) {
    const char *word = name + strlen(name);
    while (word > name && isalpha((unsigned char)word[-1]) &&
           !(isupper((unsigned char)word[0]) &&
             (islower((unsigned char)word[-1]) || islower((unsigned char)word[1])))) {
        word--;
    }
    return word;
}

static const char *line_text(const char *text, size_t number) {
    for (; number > 1 && strchr(text, '\n'); number--) {
        text = strchr(text, '\n') + 1;
    }
    return copy_text(text, strcspn(text, "\n"));
}

/* A comment that is only a unit, as in `# ms` or `// (in degrees)`, or Godot's "suffix:ms". */
static const char *commented_unit(const char *line, Dimension dimension) {
    static const char *const marks[] = {"#", "//", "/*", " ;", "-- ", "suffix:"};
    const char *unit = "";
    for (size_t i = 0; i < COUNT(marks) && !*unit; i++) {
        const char *at = strstr(line, marks[i]);
        if (!at) {
            continue;
        }
        at += strlen(marks[i]) + strspn(at + strlen(marks[i]), " \t([#/");
        at += starts_with(lower_case(at), "in ") ? 3 : 0;
        unit = unit_in(trimmed(at, strcspn(at, ")]*\".,;")), dimension);
    }
    return unit;
}

const char *hinted_unit(const Keys *keys, const Key *key, Dimension dimension) {
    const char *word = last_word(key->key);
    const char *unit = unit_in(word, dimension);
    /* These are more often words of their own, as in lagMin, fullTurn and perFrame. */
    static const char *const words[] = {"min", "turn", "frame", "tick", "second"};
    unit = find_name(WORDS_OF(words), word) >= 0 ? "" : unit;
    return *unit || dimension == DIMENSION_OTHER
               ? unit
               : commented_unit(line_text(keys->text, key->line), dimension);
}
