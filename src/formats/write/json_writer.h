/* The one writer of JSON. It places the commas, closes what was opened and escapes every string.
 * Each function takes the member's key, which is null for an item of an array. */
#pragma once

#include "base/output.h"
#include "base/text.h"

enum { EXACT_DIGITS = 0 }; /* the fewest digits that read back as the same number */

typedef struct {
    Output *out;
    char closers[16];
    size_t depth;
    bool is_first;   /* in the object or array that is open */
    int next_indent; /* of the next item, which starts a line unless this is negative */
} JsonWriter;

/* Opens a document's outer object. settle's own documents start with their schema. */
JsonWriter json_begin(Output *out);
JsonWriter json_begin_report(Output *out);

/* Closes all that is open, and ends the line. */
void json_finish(JsonWriter *json);

/* The next item starts a new line. */
void json_break(JsonWriter *json, int indent);

void json_object(JsonWriter *json, const char *key);
void json_array(JsonWriter *json, const char *key);
void json_close(JsonWriter *json);

/* A null text, and a number that is not finite, are written as null. */
void json_text(JsonWriter *json, const char *key, const char *text);
void json_number(JsonWriter *json, const char *key, double value, int digits);
void json_count(JsonWriter *json, const char *key, size_t count);
void json_flag(JsonWriter *json, const char *key, bool flag);
void json_texts(JsonWriter *json, const char *key, Words texts);

/* For a value that is JSON already, such as a vector as it is typed within brackets. */
void json_raw(JsonWriter *json, const char *key, const char *value);
