#include "request/recordings.h"

#include "base/names.h"
#include "base/progress.h"
#include "base/warnings.h"
#include "formats/table/table_file.h"
#include "sim/wrap.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* All at once, so that two names can be swapped. A column that had the new name is dropped. */
static bool rename_columns(const Request *request, Table *table, Error *error) {
    Words maps = request->renames;
    size_t count = table->columns.count;
    const char **renamed = allocate(count, sizeof *renamed);
    WordList taken = word_list();
    for (size_t i = 0; i < maps.count; i++) {
        const char *equals = strrchr(maps.items[i], '=');
        if (!equals || equals == maps.items[i] || !equals[1]) {
            return FAIL(error, "--map: got %s, expected COLUMN=NAME, such as x=to",
                        quoted(maps.items[i]));
        }
        const char *old = copy_text(maps.items[i], (size_t)(equals - maps.items[i]));
        bool by_number = !old[strspn(old, "0123456789")] && find_name(table->columns, old) < 0;
        for (size_t column = 0; column < count; column++) {
            const char *name = table->columns.items[column];
            if (by_number ? strtoul(old, NULL, 10) == column + 1
                          : same_name(name, old) || same_name(bare_name(name), old)) {
                list_add(&taken, renamed[column] = equals + 1);
                request->used->renames[i] = true;
            }
        }
    }
    for (size_t column = 0; column < count; column++) {
        const char *name = table->columns.items[column];
        if (!renamed[column]) {
            renamed[column] = find_name(taken.words, name) < 0 ? name : "";
        }
    }
    table->columns = (Words){renamed, count};
    return true;
}

static bool parse_table(const Request *request, const File *file, TableHints hints, Table *table,
                        Error *error) {
    if (!table_parse(file, hints, table, error)) {
        return false;
    }
    if (table->trailer_line > 0) {
        note("%s: the text from here on is not rows, and is left out",
             file_place(table->name, table->trailer_line));
    }
    return rename_columns(request, table, error);
}

bool read_table(const Request *request, const char *path, TableHints hints, Table *table,
                Error *error) {
    File file;
    return file_read(path_in(request->folder, path), &file, error) &&
           parse_table(request, &file, hints, table, error);
}

bool parse_recording(const Request *request, const File *file, double fps, Recording **recording,
                     Error *error) {
    Table table;
    bool is_for_track = request->track && request->against.count == 0;
    *recording = allocate(1, sizeof **recording);
    if (!parse_table(request, file, recording_hints, &table, error)) {
        return false;
    }
    if (fps > 0 && !table_has_time(&table)) {
        request->used->rate = true;
    }
    return recording_from_table(&table, fps, is_for_track ? NAN : request->lead_in, *recording,
                                error);
}

bool read_recording(const Request *request, const char *path, double fps, Recording **recording,
                    Error *error) {
    File file;
    return file_read(path_in(request->folder, path), &file, error) &&
           parse_recording(request, &file, fps, recording, error);
}

bool stated_fps(const Request *request, size_t index, size_t count, double *fps, Error *error) {
    Rates rates;
    if (!requested_rates(request, NULL, &rates, error)) {
        return false;
    }
    *fps = rates.count == 1 ? rates.items->fps : rates.count == count ? rates.items[index].fps : 0;
    return true;
}

bool take_wrap(Request *request, double *wrap, Error *error) {
    static const Quantity period = {UNIT_PLAIN, "", 0, 1e30, 0};
    Words *words = &request->words;
    *wrap = NAN;
    if (words->count == 0 || !starts_with(words->items[words->count - 1], "wrap=")) {
        return true;
    }
    return quantity_parse(&period, "wrap", words->items[--words->count] + strlen("wrap="), wrap,
                          error);
}

double wrap_of_column(const Recording *recording, size_t column, double wrap) {
    const char *name = recording->columns.items[column];
    RotationColumns rotation;
    if (is_velocity(name) || rotation_component(name) >= 0 ||
        recorded_rotation(recording, column, &rotation)) {
        return 0;
    }
    double period = isnan(wrap) ? recorded_period(recording, column) : wrap;
    if (isnan(wrap) && period > 0) {
        warning(
            "%s: %s wraps round at %g, so it is read as an angle; wrap=%.9g says so, and wrap=0 "
            "reads it as it is",
            recording->name, name, period, period);
    }
    return period;
}

bool crop_to_window(const Request *request, Recording *recording, Error *error) {
    return isnan(request->window.from) ||
           recording_crop(recording, request->window.from, request->window.to, error);
}

bool read_named_recording(const Request *request, size_t index, Recording **recording,
                          Error *error) {
    double fps = 0;
    if (!names_a_file(request, error) ||
        !stated_fps(request, index, request->words.count, &fps, error) ||
        !read_recording(request, request->words.items[index], fps, recording, error)) {
        return false;
    }
    bool shifts = !isnan(request->lead_in);
    recording_shift(*recording, shifts ? request->lead_in : 0);
    return recording_crop(*recording, shifts ? 0 : -INFINITY, INFINITY, error);
}

Selection recording_columns(const Recording *recording) {
    Selection all = selection_new();
    for (size_t i = 0; i < recording->columns.count; i++) {
        selection_add(&all, recording->columns.items[i], i);
    }
    return all;
}

bool is_velocity(const char *name) {
    static const char *velocities[] = {"vx", "vy", "vz", "speed", "velocity"};
    return find_name(WORDS_OF(velocities), name) >= 0;
}

bool select_recorded(const Request *request, Recording *recording, Selection *picked,
                     Error *error) {
    Selection kinds[] = {selection_new(), selection_new()};
    for (size_t i = 0; i < recording->columns.count; i++) {
        const char *name = recording->columns.items[i];
        if (recording_has_numbers(recording, i)) {
            selection_add(&kinds[is_velocity(name)], name, i);
        }
    }
    const size_t *indexes = NULL;
    if (!pick_columns(request, recording_columns(recording), kinds[kinds[0].names.count == 0],
                      picked, error)) {
        return FAIL_AT(error, recording->name);
    }
    if (picked->names.count == 0) {
        return FAIL(error, "%s: it has no column of numbers besides the time", recording->name);
    }
    return load_columns(recording, picked->names.words, &indexes, error);
}

bool require_rotation(Recording *recording, const char *name, RotationColumns *columns,
                      Error *error) {
    WordList absent = word_list();
    for (int i = 0; i < 4; i++) {
        int found = find_name(recording->columns.words, component_name(name, i));
        columns->at[i] = (size_t)found;
        if (found < 0) {
            list_add(&absent, component_name(name, i));
        }
    }
    if (absent.count > 0) {
        return FAIL(error,
                    "%s: it has no %s, and a rotation needs all four of %s; record them, or "
                    "rename a column with --map COLUMN=NAME",
                    recording->name, listed(absent.words, "or"), rotation_name(name));
    }
    return load_recorded(recording, columns->at[0], error);
}

bool load_columns(Recording *recording, Words names, const size_t **indexes, Error *error) {
    Selection all = recording_columns(recording);
    size_t *found = allocate(names.count, sizeof *found);
    *indexes = found;
    for (size_t i = 0; i < names.count; i++) {
        if (!require_column(all, names.items[i], &found[i], error)) {
            return FAIL(error, "%s: %s (--map COLUMN=NAME renames one, and --columns picks some)",
                        recording->name, error->text);
        }
        if (!load_recorded(recording, found[i], error)) {
            return false;
        }
    }
    return true;
}
