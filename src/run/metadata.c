#include "run/metadata.h"

#include <math.h>

static void json_value(JsonWriter *json, const char *key, const Field *field, Value value) {
    const char *text = value_text(field, value);
    (field->shape == SHAPE_CHOICE ? json_text : json_raw)(
        json, key, value.count > 1 ? format("[%s]", text) : text);
}

void write_json_parameters(JsonWriter *json, const Settings *settings, const Field *swept) {
    const Setting *end = settings->items + settings->count;
    json_object(json, "parameters");
    for (const Setting *item = settings->items; item < end; item++) {
        const Field *field = item->field;
        if (field == swept || settings_find(settings, field) != item) {
            continue;
        }
        if (field->shape != SHAPE_LIST) {
            json_value(json, field->name, field, item->value);
            continue;
        }
        json_array(json, field->name);
        for (const Setting *same = item; same < end; same++) {
            if (same->field == field) {
                json_value(json, NULL, field, same->value);
            }
        }
        json_close(json);
    }
    json_close(json);
}

void write_json_inputs(JsonWriter *json, const Timeline *timeline, const Field *swept) {
    json_array(json, "inputs");
    for (Cursor cursor = timeline_begin(timeline); isfinite(cursor.time) && !json->out->failure;) {
        MemoryMark mark = memory_mark();
        const Input *input = timeline_next(timeline, &cursor);
        if (input && !(input->field == swept && cursor.time == 0)) {
            json_object(json, NULL);
            json_number(json, "t", cursor.time, 15);
            json_text(json, "name", input->field->name);
            json_value(json, "value", input->field, input->value);
            json_close(json);
        }
        memory_release(mark);
    }
    json_close(json);
}
