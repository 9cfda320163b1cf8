#include "check/file.h"

#include "base/names.h"
#include "formats/ini.h"

#include <math.h>
#include <string.h>

static const char *key_names[] = {"run",  "exec",    "rates",    "tolerance", "time-tolerance",
                                  "band", "timeout", "duration", "baseline",  "matches",
                                  "code"};

const char *section_key_name(SectionKey key) {
    return key_names[key];
}

/* At blanks, but not within quotes. Nothing else is special: this never goes near a shell. */
static bool split_words(const char *text, Words *words, Error *error) {
    WordList found = word_list();
    char *store = allocate(strlen(text) + 1, 1);
    while (*(text += strspn(text, " \t"))) {
        char quote = '\0';
        list_add(&found, store);
        for (; *text && (quote || !is_blank(*text)); text++) {
            if (quote ? *text == quote : *text == '"' || *text == '\'') {
                quote = quote ? '\0' : *text;
            } else {
                *store++ = *text;
            }
        }
        store++;
        if (quote) {
            return FAIL(error, "run: a quote is never closed");
        }
    }
    *words = found.words;
    while (words->count > 1 &&
           (same_name(words->items[0], "settle") || same_name(words->items[0], "run"))) {
        *words = (Words){words->items + 1, words->count - 1};
    }
    return true;
}

static bool set_key(Section *section, int key, const char *value, Error *error) {
    static const Quantity share = {UNIT_SHARE, "", 0, 1e12, 0};
    switch (key) {
    case KEY_RUN:
        return split_words(value, &section->run, error);
    case KEY_EXEC:
        section->exec = value;
        return true;
    case KEY_TIMEOUT:
        return quantity_parse(&quantity_time, "timeout", value, &section->timeout, error);
    case KEY_DURATION:
        return quantity_parse(&quantity_time, "duration", value, &section->duration, error);
    case KEY_RATES:
        section->rates = value;
        return true;
    case KEY_TOLERANCE:
        section->tolerance_is_share = ends_with(value, "%");
        return quantity_parse(&share, "tolerance", value, &section->tolerance, error);
    case KEY_TIME_TOLERANCE:
        return quantity_parse(&quantity_wait, "time-tolerance", value, &section->time_tolerance,
                              error);
    default:
        return quantity_parse(&quantity_band, "band", value, &section->band, error);
    }
}

/* `whole` is the line with its comment, since # and ; mean something in a command. */
static bool take_line(Section *section, const IniLine *line, const char *whole, Error *error) {
    Words keys = WORDS_OF(key_names);
    size_t length = strcspn(line->text, "=");
    const char *name = trimmed(line->text, length);
    int key = line->text[length] ? find_name(keys, name) : -1;
    Claim claim = {CLAIM_METRIC, line->text, .line = line->number};
    if (key < 0 && !parse_expectation(line->text, &claim.expectation, error)) {
        const char *nearest = nearest_name(keys, name);
        return nearest ? FAIL(error, "%s is not a key; did you mean %s =?", quoted(name), nearest)
                       : false;
    }
    if (key >= 0) {
        const char *rest = strchr(key == KEY_EXEC ? whole : line->text, '=') + 1;
        const char *value = trimmed(rest, strlen(rest));
        if (!*value || (key < KEY_MATCHES && section->keys_given >> key & 1)) {
            return FAIL(error, "%s %s", key_names[key],
                        *value ? "is given twice in this section; keep one" : "has no value");
        }
        section->keys_given |= 1U << key;
        section->run_line = key == KEY_RUN ? line->number : section->run_line;
        section->exec_line = key == KEY_EXEC ? line->number : section->exec_line;
        if (key < KEY_BASELINE) {
            return set_key(section, key, value, error);
        }
        claim.kind = key == KEY_BASELINE  ? CLAIM_BASELINE
                     : key == KEY_MATCHES ? CLAIM_MATCHES
                                          : CLAIM_CODE;
        /* A check file is shared, and may have been written on Windows. */
        claim.path = path_in(folder_of(section->file), join(split(unquoted(value), '\\'), "/"));
    }
    APPEND(section->claims, section->claim_count) = claim;
    return true;
}

static bool is_complete(const Section *section, Error *error) {
    const char *fault = NULL;
    if (section->run.count == 0 && !section->exec) {
        fault = "has no run; add a line such as run = spring, or exec = COMMAND";
    } else if (section->claim_count == 0) {
        fault = "expects nothing; add a line such as overshoot <= 1%";
    } else if (section->run.count > 0 && !isnan(section->duration)) {
        fault = "has a run, so its duration goes there, as --duration";
    }
    return !fault || FAIL(error, "%s: [%s] %s", file_place(section->file, section->line),
                          section->name, fault);
}

/* Reads the comments from the section's name up to the line `end`. */
static void read_remembered(Section *section, Words lines, size_t end) {
    section->remembered = NEW_ARRAY();
    for (size_t number = section->line + 1; number < end; number++) {
        const char *line = lines.items[number - 1];
        const char *path = starts_with(line, REMEMBERED) ? line + strlen(REMEMBERED) : "";
        const char *equals = strstr(path, " = ");
        if (equals) {
            APPEND(section->remembered, section->remembered_count) =
                (Remembered){copy_text(path, (size_t)(equals - path)), equals + 3, number};
        }
    }
}

bool checks_parse(const File *file, Checks *checks, Error *error) {
    Ini ini;
    size_t first = checks->count;
    if (!ini_parse(file, &ini, error)) {
        return false;
    }
    Words lines = split(file->text, '\n');
    for (size_t i = 0; i < ini.count; i++) {
        const IniLine *line = &ini.lines[i];
        if (line->is_section) {
            APPEND(checks->sections, checks->count) =
                (Section){file->name,           line->text,
                          line->number,         .file_text = file->text,
                          .timeout = NAN,       .duration = NAN,
                          .tolerance = 1e-6,    .tolerance_is_share = true,
                          .band = DEFAULT_BAND, .claims = NEW_ARRAY()};
        } else if (checks->count == first) {
            return FAIL(error, "%s: %s is in no section; start one with a line such as [camera]",
                        file_place(file->name, line->number), quoted(line->text));
        } else if (!take_line(&checks->sections[checks->count - 1], line,
                              lines.items[line->number - 1], error)) {
            return FAIL_AT(error, file_place(file->name, line->number));
        }
    }
    for (size_t i = first; i < checks->count; i++) {
        read_remembered(&checks->sections[i], lines,
                        i + 1 < checks->count ? checks->sections[i + 1].line : lines.count + 1);
        if (!is_complete(&checks->sections[i], error)) {
            return false;
        }
    }
    return checks->count > first ||
           FAIL(
               error,
               "%s: it has no section, so it checks nothing; settle check --init RECIPE writes one",
               file->name);
}
