#include "formats/table/table_file.h"

#include "base/memory.h"
#include "formats/table/css_table.h"
#include "formats/table/godot_table.h"
#include "formats/table/json_table.h"

static bool parse_any(const File *file, TableHints hints, Table *table, Error *error) {
    if (starts_with(file->text, "%YAML")) {
        return FAIL(
            error,
            "%s: it is YAML, as Unity saves, and no table; to take values from it, use --params",
            file->name);
    }
    if (is_godot_file(file)) {
        return godot_table_parse(file, table, error);
    }
    if (holds_json_table(file, hints)) {
        return json_table_parse(file, hints, table, error);
    }
    if (holds_css_table(file)) {
        return css_table_parse(file, table, error);
    }
    return file_check_lines(file, error) && parse_delimited(file, hints, table, error);
}

bool table_parse(const File *saved, TableHints hints, Table *table, Error *error) {
    const File *file =
        hints.as_plain_table ? &(File){saved->name, hints.as_plain_table(saved->text)} : saved;
    *table = (Table){.name = file->name, .cells = NEW_ARRAY(), .lines = NEW_ARRAY()};
    bool parsed = parse_any(file, hints, table, error);
    return parsed &&
           (table->rows > 0 || FAIL(error, "%s: found no rows of numbers in it", file->name));
}
