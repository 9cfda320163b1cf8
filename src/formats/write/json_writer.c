#include "formats/write/json_writer.h"

#include "base/quantity.h"
#include "formats/write/escape.h"

#include <assert.h>
#include <math.h>

void json_raw(JsonWriter *json, const char *key, const char *value) {
    put(json->out, json->is_first ? "" : json->next_indent < 0 ? ", " : ",");
    if (json->next_indent >= 0) {
        put_format(json->out, "\n%*s", json->next_indent, "");
    }
    if (key) {
        put_format(json->out, "%s: ", json_string(key));
    }
    put(json->out, value);
    json->is_first = false;
    json->next_indent = -1;
}

static void open_nested(JsonWriter *json, const char *key, const char *opener, char closer) {
    assert(json->depth < sizeof json->closers);
    json_raw(json, key, opener);
    json->closers[json->depth++] = closer;
    json->is_first = true;
}

void json_object(JsonWriter *json, const char *key) {
    open_nested(json, key, "{", '}');
}

void json_array(JsonWriter *json, const char *key) {
    open_nested(json, key, "[", ']');
}

void json_close(JsonWriter *json) {
    put_bytes(json->out, &json->closers[--json->depth], 1);
    json->is_first = false;
}

JsonWriter json_begin(Output *out) {
    JsonWriter json = {out, .is_first = true, .next_indent = -1};
    json_object(&json, NULL);
    return json;
}

JsonWriter json_begin_report(Output *out) {
    JsonWriter json = json_begin(out);
    json_count(&json, "schema", 1);
    return json;
}

void json_finish(JsonWriter *json) {
    while (json->depth > 0) {
        json_close(json);
    }
    put(json->out, "\n");
}

void json_break(JsonWriter *json, int indent) {
    json->next_indent = indent;
}

void json_text(JsonWriter *json, const char *key, const char *text) {
    json_raw(json, key, text ? json_string(text) : "null");
}

void json_number(JsonWriter *json, const char *key, double value, int digits) {
    bool exact = digits == EXACT_DIGITS && isfinite(value);
    json_raw(json, key, exact ? exact_text(value) : number_text(value, digits));
}

void json_count(JsonWriter *json, const char *key, size_t count) {
    json_raw(json, key, format("%zu", count));
}

void json_flag(JsonWriter *json, const char *key, bool flag) {
    json_raw(json, key, flag ? "true" : "false");
}

void json_texts(JsonWriter *json, const char *key, Words texts) {
    json_array(json, key);
    for (size_t i = 0; i < texts.count; i++) {
        json_text(json, NULL, texts.items[i]);
    }
    json_close(json);
}
