#include "check/init.h"

#include "base/names.h"
#include "base/progress.h"
#include "check/draft.h"
#include "check/pins.h"
#include "check/tuned.h"
#include "formats/ini.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BASELINE_HINT "# To pin the whole curve, add the next line and run settle check --update:"

const char *seen_from(const char *check_file, const char *path) {
    char folder[4096];
    char file[4096];
    if (!check_file || *path == '/' || starts_with(check_file, "/dev/") ||
        !*folder_of(check_file) || !realpath(folder_of(check_file), folder) ||
        !realpath(path, file)) {
        return path;
    }
    const char *from = format("%s/", folder);
    const char *up = "";
    while (strlen(from) > 1 && !starts_with(file, from)) {
        from = folder_of(copy_text(from, strlen(from) - 1));
        up = format("../%s", up);
    }
    return format("%s%s", up, file + strlen(from));
}

static const char *run_word(const char *word) {
    if (*word && !strpbrk(word, " \t\"'#;") && !starts_with(word, "//")) {
        return word;
    }
    return format("\"%s\"", strchr(word, '"') ? join(split(word, '"'), "\"'\"'\"") : word);
}

static bool write_run_line(const Request *request, Words typed, const Source *source, Output *out,
                           Error *error) {
    WordList words = word_list();
    for (size_t i = 0; i < typed.count; i++) {
        list_add(&words, run_word(typed.items[i]));
    }
    if (source->description.is_demo) {
        list_add(&words, format("--at %s",
                                join(demo_inputs(&source->description.spec.settings), " --at ")));
    }
    if (isnan(request->duration)) {
        list_add(&words, format("--duration %s", exact_text(source->scenario.duration)));
    }
    const char *line = join(words.words, " ");
    if (strpbrk(line, "\r\n")) {
        return FAIL(error, "a word with a line break in it cannot go in a check file");
    }
    put_format(out, "run = %s\n", line);
    return true;
}

/* The last line of the section that starts at ini->lines[start]. The comments after its last key
 * may be about what follows, so only those that --init wrote count. */
static size_t last_line_of(const Ini *ini, size_t start, const Draft *draft) {
    size_t last = start;
    while (last + 1 < ini->count && !ini->lines[last + 1].is_section) {
        last++;
    }
    size_t line = ini->lines[last].number;
    bool has_hint = line < draft->count && strcmp(draft->lines[line].text, BASELINE_HINT) == 0;
    line += has_hint;
    return line + (has_hint && line < draft->count &&
                   starts_with(draft->lines[line].text, "# baseline = "));
}

static bool has_section(const Ini *ini) {
    for (size_t i = 0; i < ini->count; i++) {
        if (ini->lines[i].is_section) {
            return true;
        }
    }
    return false;
}

static bool merge_section(const char *name, const char *section, Output *out, Error *error) {
    Draft draft;
    Ini ini;
    if (!draft_read(out->name, &draft, error) || !ini_parse(&draft.file, &ini, error)) {
        return false;
    }
    if (!has_section(&ini) && ini.count > 0) { /* it is no check file, so -o replaces it as ever */
        put(out, section);
        return true;
    }
    size_t own = ini.count;
    for (size_t i = 0; i < ini.count; i++) {
        if (ini.lines[i].is_section && same_name(ini.lines[i].text, name)) {
            if (own < i) {
                return FAIL(error,
                            "%s has two sections [%s]; rename one, or give this one another --name",
                            out->name, name);
            }
            own = i;
        }
    }
    if (own == ini.count) {
        bool needs_gap = *draft.lines[draft.count - 1].text;
        draft_add_after(&draft, draft.count, format("%s%s", needs_gap ? "\n" : "", section));
    } else {
        size_t first = ini.lines[own].number;
        for (size_t line = last_line_of(&ini, own, &draft); line >= first; line--) {
            draft_replace(&draft, line, line == first ? section : "");
        }
        note("replacing [%s] in %s; --name adds a section under another name", name, out->name);
    }
    draft_write(&draft, out);
    return true;
}

bool write_first_section(const Request *request, Words typed, const char *name, Output *out,
                         Error *error) {
    TakenValues taken = {NEW_ARRAY(), 0};
    Output section = output_to_memory();
    Request watched = *request;
    Tuning tuning;
    Source source;
    if (name && (!*name || strpbrk(name, "]\r\n"))) {
        return FAIL(error, "--name: got %s, expected one line of text with no ]", quoted(name));
    }
    if (!tuning_open(request, &tuning, error)) {
        return false;
    }
    tuning.taken = &taken;
    watched.tuning = &tuning;
    if (!source_open(&watched, MAIN_COLUMNS, &source, error)) {
        return false;
    }
    name = name ? trimmed(name, strlen(name)) : source.name;
    put_format(&section, "[%s]\n", name);
    if (!write_run_line(request, typed, &source, &section, error)) {
        return false;
    }
    Words pins = choose_pins(&source, taken);
    if (pins.count == 0) {
        return FAIL(error, "nothing moves in this run, so no metric of it could fail; give it an "
                           "input, or a longer --duration");
    }
    put_format(&section, "%s%s\n" BASELINE_HINT "\n# baseline = %s.csv\n", tuned_comments(taken),
               join(pins, "\n"), join(split(name, ' '), "-"));
    if (out->temporary) {
        return merge_section(name, output_text(&section), out, error);
    }
    put(out, output_text(&section));
    return true;
}
