/* JSON as a tree, and the tables that JSON and CSS hold. */
#include "fuzz.h"

#include "formats/json.h"
#include "formats/table/recording.h"
#include "formats/table/table_file.h"

#include <string.h>

static void read_every_cell(const File *file, Error *error) {
    Table table;
    if (!table_parse(file, recording_hints, &table, error)) {
        return;
    }
    for (size_t row = 0; row < table.rows; row++) {
        for (size_t column = 0; column < table.columns.count; column++) {
            REQUIRE(strlen(table_cell(&table, row, column)) <= strlen(file->text) + 32);
        }
    }
}

bool fuzz(const File *file, Error *error) {
    Json json;
    size_t loose_rows = 0;
    read_every_cell(file, error);
    if (!json_parse_lines(file, &json, &loose_rows, error)) {
        return false;
    }
    for (const JsonNode *node = json.root; node < json_after(json.root); node++) {
        REQUIRE((node->kind == JSON_SCALAR) == (node->text != NULL));
        EACH_CHILD(child, node) {
            REQUIRE(json_after(child) <= json_after(node));
            REQUIRE((node->kind == JSON_OBJECT) == (child->key != NULL));
        }
    }
    return true;
}
