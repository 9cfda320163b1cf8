/* Even samples as CSV and JSON, in the layout of `run`. */
#include "formats/write/rows.h"
#include "lut/targets/target.h"

/* The rows are CSV, unless there is a JSON object for them to end. */
static void write_rows(Output *out, const Baked *baked, JsonWriter *json) {
    WordList names = word_list();
    for (size_t i = 0; i <= baked->columns.count; i++) {
        list_add(&names, i ? baked->columns.items[i - 1] : "t");
    }
    RowWriter writer =
        rows_start(out, json ? ROWS_JSON : ROWS_CSV, names.words, names.count, baked->digits);
    writer.json = json;
    rows_write_header(&writer);
    for (size_t sample = 0; sample < baked->curves->count; sample++) {
        double *row = rows_add(&writer);
        row[0] = baked->curves->keys[sample].time;
        for (size_t i = 1; i < names.count; i++) {
            row[i] = baked->curves[i - 1].keys[sample].value;
        }
    }
    rows_finish(&writer);
}

static void write_csv(Output *out, const Baked *baked) {
    write_rows(out, baked, NULL);
}

static void write_json(Output *out, const Baked *baked) {
    JsonWriter json = json_begin_report(out);
    json_text(&json, "name", baked->name);
    json_text(&json, "command", baked->command);
    json_break(&json, 1);
    json_number(&json, "duration", baked->seconds, 15);
    json_flag(&json, "loop", baked->loops);
    json_count(&json, "size", baked->curves->count);
    json_number(&json, "max_error", baked->error, 3);
    write_rows(out, baked, &json);
}

static Playback read_back(const char *text) {
    return playback_of_records(numbers_between(text, *text == '{' ? "\"rows\"" : "\n", NULL, false),
                               2);
}

const Target target_csv = {"csv", write_csv, read_back, .flags = TARGET_PRINTED};
const Target target_json = {"json", write_json, read_back, .flags = TARGET_PRINTED};
