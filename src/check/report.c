#include "check/report.h"

#include "formats/write/escape.h"
#include "formats/write/json_writer.h"

#define EACH_OUTCOME(outcome, outcomes)                                                            \
    for (const Outcome *(outcome) = (outcomes).items;                                              \
         (outcome) < (outcomes).items + (outcomes).count; (outcome)++)

size_t count_verdicts(Outcomes outcomes, Verdict verdict) {
    size_t count = 0;
    EACH_OUTCOME(outcome, outcomes) {
        count += outcome->verdict == verdict;
    }
    return count;
}

static size_t count_failed(Outcomes outcomes) {
    return count_verdicts(outcomes, VERDICT_FAIL) + count_verdicts(outcomes, VERDICT_ERROR);
}

static const char *place_of(const Outcome *outcome) {
    return file_place(outcome->section->file, outcome->line);
}

static const char *message_of(const Outcome *outcome) {
    bool has_cause = *outcome->cause && outcome->verdict != VERDICT_PASS;
    return has_cause ? format("%s; %s", outcome->cause, outcome->message) : outcome->message;
}

static void write_text(Output *out, Outcomes outcomes) {
    static const char *const marks[] = {"", "UPDATED", "FAIL", "ERROR"};
    EACH_OUTCOME(outcome, outcomes) {
        if (outcome->verdict != VERDICT_PASS) {
            put_format(out, "%s: %s [%s] %s\n", place_of(outcome), marks[outcome->verdict],
                       outcome->section->name, message_of(outcome));
        }
        for (size_t i = 0; i < outcome->warnings.count; i++) {
            put_format(out, "%s: WARNING [%s] %s\n", place_of(outcome), outcome->section->name,
                       outcome->warnings.items[i]);
        }
    }
    put_format(out, "%zu passed, %zu failed\n", outcomes.count - count_failed(outcomes),
               count_failed(outcomes));
}

/* Readers merge cases of one name, so the line is part of it; and they show the body, not the
 * message. */
static void write_junit(Output *out, Outcomes outcomes) {
    put_format(out,
               "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
               "  <testsuite name=\"settle\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
               outcomes.count, count_verdicts(outcomes, VERDICT_FAIL),
               count_verdicts(outcomes, VERDICT_ERROR));
    EACH_OUTCOME(outcome, outcomes) {
        const char *tag = outcome->verdict == VERDICT_FAIL ? "failure" : "error";
        const char *place = xml_text(place_of(outcome));
        const char *message = xml_text(message_of(outcome));
        put_format(out, "    <testcase classname=\"%s\" name=\"%s (%s)\" file=\"%s\"",
                   xml_text(outcome->section->name), xml_text(outcome->claim), place,
                   xml_text(outcome->section->file));
        if (outcome->verdict < VERDICT_FAIL && outcome->warnings.count == 0) {
            put(out, "/>\n");
            continue;
        }
        put(out, ">\n");
        if (outcome->verdict >= VERDICT_FAIL) {
            put_format(out, "      <%s message=\"%s\">%s: %s</%s>\n", tag, message, place, message,
                       tag);
        }
        for (size_t i = 0; i < outcome->warnings.count; i++) {
            put_format(out, "%s%s: warning: %s%s", i == 0 ? "      <system-out>" : "", place,
                       xml_text(outcome->warnings.items[i]),
                       i + 1 == outcome->warnings.count ? "</system-out>\n" : "\n");
        }
        put(out, "    </testcase>\n");
    }
    put(out, "  </testsuite>\n</testsuites>\n");
}

static void annotate(Output *out, const char *level, const Outcome *outcome, const char *text) {
    put_format(out, "::%s title=%s,file=%s,line=%zu::%s\n", level,
               github_property(outcome->section->name), github_property(outcome->section->file),
               outcome->line, github_text(text));
}

/* Only ten annotations show, so the plain report follows, behind a bar so that no line is a
 * command. */
static void write_github(Output *out, Outcomes outcomes) {
    EACH_OUTCOME(outcome, outcomes) {
        if (outcome->verdict >= VERDICT_FAIL) {
            annotate(out, "error", outcome, message_of(outcome));
        }
        for (size_t i = 0; i < outcome->warnings.count; i++) {
            annotate(out, "warning", outcome, outcome->warnings.items[i]);
        }
    }
    Output plain = output_to_memory();
    write_text(&plain, outcomes);
    Words lines = split(output_text(&plain), '\n');
    for (size_t i = 0; i + 1 < lines.count; i++) {
        put_format(out, "| %s\n", lines.items[i]);
    }
}

static void write_json(Output *out, Outcomes outcomes) {
    static const char *const statuses[] = {"pass", "updated", "fail", "error"};
    JsonWriter json = json_begin_report(out);
    json_count(&json, "passed", outcomes.count - count_failed(outcomes));
    json_count(&json, "failed", count_failed(outcomes));
    json_array(&json, "checks");
    EACH_OUTCOME(outcome, outcomes) {
        json_break(&json, 1);
        json_object(&json, NULL);
        json_text(&json, "file", outcome->section->file);
        json_count(&json, "line", outcome->line);
        json_text(&json, "section", outcome->section->name);
        json_text(&json, "check", outcome->claim);
        json_text(&json, "status", statuses[outcome->verdict]);
        json_text(&json, "message", message_of(outcome));
        json_array(&json, "warnings");
        for (size_t i = 0; i < outcome->warnings.count; i++) {
            json_text(&json, NULL, outcome->warnings.items[i]);
        }
        json_close(&json);
        json_close(&json);
    }
    json_finish(&json);
}

Words check_formats(void) {
    static const char *names[] = {"text", "junit", "github", "json"};
    return WORDS_OF(names);
}

void write_outcomes(Output *out, Outcomes outcomes, size_t format) {
    static void (*const writers[])(Output *, Outcomes) = {write_text, write_junit, write_github,
                                                          write_json};
    writers[format](out, outcomes);
}
