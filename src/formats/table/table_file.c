#include "formats/table/table_file.h"

#include "base/memory.h"
#include "formats/table/css_table.h"
#include "formats/table/json_table.h"

bool table_parse(const File *saved, TableHints hints, Table *table, Error *error) {
    const File *file =
        hints.as_plain_table ? &(File){saved->name, hints.as_plain_table(saved->text)} : saved;
    *table = (Table){.name = file->name, .cells = NEW_ARRAY(), .lines = NEW_ARRAY()};
    bool parsed = holds_json_table(file, hints) ? json_table_parse(file, hints, table, error)
                  : holds_css_table(file)
                      ? css_table_parse(file, table, error)
                      : file_check_lines(file, error) && parse_delimited(file, hints, table, error);
    return parsed &&
           (table->rows > 0 || FAIL(error, "%s: found no rows of numbers in it", file->name));
}
