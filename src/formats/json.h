/* JSON, with the comments and trailing commas that hand-edited files have. */
#pragma once

#include "base/file.h"

#include <stdint.h>

enum { MAX_JSON_DEPTH = 64 };

typedef enum { JSON_OBJECT, JSON_ARRAY, JSON_SCALAR } JsonKind;

/* Nodes lie in the order of the text, so the children of `node` run from node + 1 up to
 * json_after(node), each at json_after of the one before. */
typedef struct {
    const char *key;  /* in an object */
    const char *text; /* of a scalar; null is "" */
    JsonKind kind;
    uint32_t line, size;
} JsonNode;

typedef struct {
    const JsonNode *root;
    const char *strings; /* every key and text lies within this */
} Json;

/* Reads a file that is one value of JSON or of JSON5. Here a null is the text "null". */
bool json5_parse(const File *file, Json *json, Error *error);

/* Whether the text starts as JSON does, rather than as a table or an INI section. */
bool looks_like_json(const char *text);

/* Reads the JSON values in a program's output as the items of one array, and skips the other
 * lines. `loose_rows` counts those that are rows of numbers, even if it fails. The strings
 * start with an empty one. */
bool json_parse_lines(const File *file, Json *json, size_t *loose_rows, Error *error);

/* Whether a line starts as a row of a delimited table does, with a number as its first cell. */
bool starts_with_number_cell(const char *line);

static inline const JsonNode *json_after(const JsonNode *node) {
    return node + node->size;
}

#define EACH_CHILD(child, node)                                                                    \
    for (const JsonNode *(child) = (node) + 1; (child) < json_after(node);                         \
         (child) = json_after(child))

/* Finds a member by its key in any case style, or returns null. */
const JsonNode *json_member(const JsonNode *object, const char *key);
