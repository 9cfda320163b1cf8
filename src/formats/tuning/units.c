#include "formats/tuning/units.h"

#include "base/memory.h"
#include "base/names.h"

#include <ctype.h>
#include <string.h>

/* The first spelling of each is the short one. */
static const struct {
    Dimension dimension;
    const char *spellings[8]; /* ended by null */
} units[] = {
    {DIMENSION_TIME, {"s", "sec", "secs", "second", "seconds"}},
    {DIMENSION_TIME, {"ms", "msec", "msecs", "milli", "millis", "millisecond", "milliseconds"}},
    {DIMENSION_TIME, {"us", "usec", "micros", "microsecond", "microseconds"}},
    {DIMENSION_TIME, {"ns", "nanos", "nanoseconds"}},
    {DIMENSION_TIME, {"min", "mins", "minute", "minutes"}},
    {DIMENSION_TIME, {"frames", "frame", "ticks", "tick"}},
    {DIMENSION_ANGLE, {"rad", "radian", "radians"}},
    {DIMENSION_ANGLE, {"deg", "degree", "degrees"}},
    {DIMENSION_ANGLE, {"turn", "turns"}},
    {DIMENSION_OTHER, {"Hz", "hertz"}},
    {DIMENSION_OTHER, {"%", "percent"}},
};

static const char *find_unit(const char *text, Dimension *dimension) {
    for (size_t i = 0; i < COUNT(units); i++) {
        for (const char *const *spelling = units[i].spellings; *spelling; spelling++) {
            if (same_name(*spelling, text)) {
                *dimension = units[i].dimension;
                return units[i].spellings[0];
            }
        }
    }
    return NULL;
}

const char *known_unit(const char *text) {
    Dimension ignored;
    return find_unit(text, &ignored);
}

bool is_base_unit(const char *unit) {
    return !*unit || strcmp(unit, "s") == 0 || strcmp(unit, "rad") == 0;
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

/* A unit among other words. Some are more often words of their own, as in lagMin, fullTurn and
 * perFrame. */
static const char *unit_among_words(const char *word, Dimension dimension) {
    static const char *const words[] = {"min", "turn", "frame", "tick", "second"};
    return find_name(WORDS_OF(words), word) >= 0 ? "" : unit_in(word, dimension);
}

static size_t letters_at(const char *text) {
    size_t count = 0;
    while (isalpha((unsigned char)text[count])) {
        count++;
    }
    return count;
}

/* "Ms" of LagMs, lag_ms, LAG_MS, --lag-ms, lagMs2 and "Lag (ms)". It cuts that word off the name.
 */
static const char *take_last_word(char *name) {
    char *word = name + strlen(name);
    while (word > name && !isalpha((unsigned char)word[-1])) {
        *--word = '\0';
    }
    while (word > name && isalpha((unsigned char)word[-1]) &&
           !(isupper((unsigned char)word[0]) &&
             (islower((unsigned char)word[-1]) || islower((unsigned char)word[1])))) {
        word--;
    }
    const char *taken = lower_case(word);
    *word = '\0';
    return taken;
}

/* As in lagms and graceticks. Shorter units end too many words, as us does radius. */
static const char *unit_ending(const char *word, Dimension dimension) {
    static const char *const endings[] = {"ms",           "msec",  "msecs",  "millis",
                                          "milliseconds", "usec",  "micros", "microseconds",
                                          "frames",       "ticks", "deg",    "degrees"};
    static const char *const plurals[] = {"params", "items",     "anims",
                                          "forms",  "keyframes", "sticks"};
    for (size_t i = 0; i < COUNT(plurals); i++) {
        if (ends_with(word, plurals[i])) {
            return "";
        }
    }
    for (size_t i = 0; i < COUNT(endings); i++) {
        if (ends_with(word, endings[i])) {
            return unit_in(endings[i], dimension);
        }
    }
    return "";
}

/* Any word of the key's name, from the last, as in lagMs and ticksToLand; or the last of a table
 * around it, as in timings_ms. A table that is called just frames or turns is more likely a list of
 * those. */
static const char *named_unit(const Key *key, Dimension dimension) {
    const char *unit = "";
    char *name = copy_text(key->key, strlen(key->key));
    for (bool is_last = true; *name && !*unit; is_last = false) {
        const char *word = take_last_word(name);
        unit = unit_among_words(word, dimension);
        unit = *unit ? unit : unit_ending(word, dimension);
        unit = is_last || !is_base_unit(unit) ? unit : ""; /* s_lag is only a static one */
    }
    Words tables = split(key->section, '.');
    for (size_t i = tables.count; !*unit && i-- > 0;) {
        unit = unit_among_words(take_last_word(copy_text(tables.items[i], strlen(tables.items[i]))),
                                dimension);
        unit = counts_steps(unit) || strcmp(unit, "turn") == 0 ? "" : unit;
    }
    return unit;
}

/* Words that are only a unit, or that hold "in ms" or "(ms)". One that follows a number, as in
 * "about 250 ms", is that number's. */
static const char *unit_in_words(const char *words, Dimension dimension) {
    words = format("%.300s", words + strspn(words, " \t#/*!-;\""));
    const char *unit = unit_in(trimmed(words, strcspn(words, ")]*\".,;")), dimension);
    for (const char *at = words; *at && !*unit; at++) {
        bool follows_in = starts_with(at, "in ") && (at == words || !letters_at(at - 1));
        const char *word = at + (follows_in ? strlen("in ") : 1);
        size_t length = follows_in || strchr("([", *at) ? letters_at(word) : 0;
        if (length > 0 && (follows_in || strchr(")]", word[length]))) {
            unit = unit_among_words(copy_text(word, length), dimension);
        }
    }
    return unit;
}

/* In a comment, Unity's tooltip, or Godot's "suffix:ms". */
static const char *commented_unit(const char *line, Dimension dimension) {
    static const char *const marks[] = {"#", "//", "/*", " ;", " * ", "-- ", "suffix:", "tooltip("};
    const char *unit = "";
    for (size_t i = 0; i < COUNT(marks) && !*unit; i++) {
        const char *at = strstr(line, marks[i]);
        bool is_product = at && strcmp(marks[i], " * ") == 0 && at >= line + strspn(line, " \t");
        unit = at && !is_product ? unit_in_words(at + strlen(marks[i]), dimension) : "";
    }
    return unit;
}

/* Whether a line is only a comment or an attribute, and so is about the key below it. */
static bool describes_next(const char *line) {
    const char *start = line + strspn(line, " \t");
    return (*start && strchr("#/*;", *start) && !starts_with(start, "#define")) ||
           starts_with(start, "-- ") ||
           ((*start == '[' || *start == '@') &&
            (ends_with(start, ")]") || ends_with(start, ")") ||
             same_name(start, "[serializefield]")) &&
            !strchr(start, '='));
}

/* With a blank before it, so that a mark at its start is like any other. */
static const char *line_at(const char *start) {
    return lower_case(format(" %.*s", (int)strcspn(start, "\r\n"), start));
}

const char *hinted_unit(const Keys *keys, const Key *key, Dimension dimension) {
    enum { MOST_LINES_ABOVE = 8 };
    const char *unit = key->nearby_unit ? unit_among_words(key->nearby_unit, dimension) : "";
    unit = *unit ? unit : named_unit(key, dimension);
    const char *starts[MOST_LINES_ABOVE + 1] = {keys->text}; /* of the last lines, in a ring */
    size_t line = 0;
    for (const char *at = keys->text; line + 1 < key->line && (at = strchr(at, '\n')); line++) {
        starts[(line + 1) % COUNT(starts)] = ++at;
    }
    for (size_t above = 0; !*unit && above <= line && above < COUNT(starts); above++) {
        const char *text = line_at(starts[(line - above) % COUNT(starts)]);
        if (above > 0 && !describes_next(text)) {
            break;
        }
        unit = commented_unit(text, dimension);
    }
    return unit;
}
