#include "scan/report.h"

#include "base/memory.h"
#include "formats/write/escape.h"
#include "formats/write/json_writer.h"
#include "scan/wording.h"

#include <math.h>

enum { WIDEST_LINE = 400 }; /* in bytes; the rest of a longer one is not shown */

#define EACH_FINDING(finding, scan)                                                                \
    for (const Finding *(finding) = (scan)->findings;                                              \
         (finding) < (scan)->findings + (scan)->count; (finding)++)

static bool is_over(const Finding *finding, double tolerance) {
    return divergence_of(finding) > tolerance;
}

size_t count_over(const Scan *scan, double tolerance) {
    size_t count = 0;
    EACH_FINDING(finding, scan) {
        count += is_over(finding, tolerance);
    }
    return count;
}

const char *printable(const char *text) {
    return escaped(text, "\t", (const char *[]){"    "});
}

static size_t column_of(const Finding *finding) {
    return column_in_line(finding->script->tokens.text, finding->first->start);
}

/* Without the indentation of the first line, which has `indent` bytes. */
static void put_code(Output *out, const char *mark, const char *text, size_t indent) {
    text += starts_with(text, "\xef\xbb\xbf") ? 3 : 0;
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        size_t blanks = strspn(text, " \t");
        size_t skipped = blanks < indent ? blanks : indent;
        bool is_cut = length - skipped > WIDEST_LINE;
        if (blanks < length) {
            put_format(
                out, "  %s %s%s\n", mark,
                printable(copy_text(text + skipped, is_cut ? WIDEST_LINE : length - skipped)),
                is_cut ? "..." : "");
        }
        text += length + strspn(text + length, "\r\n");
    }
}

static void put_finding(Output *out, const Finding *finding) {
    const char *before = lines_before(finding);
    const char *after = lines_after(finding);
    const char *detail = detail_of(finding);
    size_t indent = strspn(before, " \t");
    put_format(out, "%s:%u:%zu: %s: %s\n", printable(finding->script->path), finding->first->line,
               column_of(finding), kind_name(finding), headline_of(finding));
    put_code(out, "-", before, indent);
    if (after) {
        put_code(out, "+", after, indent);
    }
    if (detail) {
        put_format(out, "  %s%s.\n", upper_case(copy_text(detail, 1)), printable(detail + 1));
    }
    if (finding->helper) {
        put(out, "  It calls a small helper, which --diff adds and --format json shows.\n");
    }
    if (*finding->notes) {
        put_format(out, "  %s\n", printable(finding->notes));
    }
    if (finding->obstacle) {
        put_format(out, "  Not in the patch: %s.\n", printable(finding->obstacle));
    }
    put(out, "\n");
}

static void write_text(Output *out, const Scan *scan, double tolerance) {
    EACH_FINDING(finding, scan) {
        put_finding(out, finding);
    }
    Words summary = summary_of(scan);
    for (size_t i = 0; i < summary.count; i++) {
        put_format(out, "%s\n", printable(summary.items[i]));
    }
    size_t over = count_over(scan, tolerance);
    if (scan->count > 0 && !isnan(tolerance)) {
        put_format(out, "%zu %s over the tolerance of %g%%.\n", over, over == 1 ? "is" : "are",
                   100 * tolerance);
    }
}

static void write_left_out(JsonWriter *json, const char *key, LeftOutList list) {
    json_break(json, 0);
    json_array(json, key);
    for (size_t i = 0; i < list.count; i++) {
        json_object(json, NULL);
        json_text(json, "path", list.items[i].path);
        json_text(json, "reason", list.items[i].reason);
        json_close(json);
    }
    json_close(json);
}

static void write_json(Output *out, const Scan *scan, double tolerance) {
    JsonWriter json = json_begin_report(out);
    json_number(&json, "ref_fps", scan->options.ref_fps, EXACT_DIGITS);
    json_count(&json, "files", scan->file_count);
    json_count(&json, "frame_callbacks", scan->entries.frame_callbacks);
    json_count(&json, "fixed_ticks", scan->entries.fixed_ticks);
    json_count(&json, "silenced", scan->silenced);
    json_count(&json, "capped", scan->capped);
    json_array(&json, "findings");
    EACH_FINDING(finding, scan) {
        json_break(&json, 1);
        json_object(&json, NULL);
        json_text(&json, "file", finding->script->path);
        json_count(&json, "line", finding->first->line);
        json_count(&json, "column", column_of(finding));
        json_count(&json, "end_line", finding->last->line);
        json_text(&json, "kind", kind_name(finding));
        json_text(&json, "message", headline_of(finding));
        json_text(&json, "detail", detail_of(finding));
        json_number(&json, "divergence", finding->assumed ? NAN : finding->effect.share, 4);
        json_flag(&json, "over_tolerance", is_over(finding, tolerance));
        json_text(&json, "code", lines_before(finding));
        json_text(&json, "replacement", lines_after(finding));
        json_text(&json, "helper", finding->helper);
        json_text(&json, "note", *finding->notes ? finding->notes : NULL);
        json_text(&json, "not_in_patch", finding->obstacle);
        json_close(&json);
    }
    json_close(&json);
    write_left_out(&json, "ignored", scan->omissions.ignored);
    write_left_out(&json, "skipped", scan->omissions.skipped);
    json_finish(&json);
}

/* Only ten annotations show, so the plain report follows, behind a bar so that no line is a
 * command. */
static void write_github(Output *out, const Scan *scan, double tolerance) {
    EACH_FINDING(finding, scan) {
        const char *after = lines_after(finding);
        put_format(out, "::%s title=settle scan,file=%s,line=%u,endLine=%u,col=%zu::%s\n",
                   is_over(finding, tolerance) ? "error" : "warning",
                   github_property(finding->script->path), finding->first->line,
                   finding->last->line, column_of(finding),
                   github_text(format("%s: %s%s%s", kind_name(finding), headline_of(finding),
                                      after ? ". Replace it with:\n" : "", after ? after : "")));
    }
    Output plain = output_to_memory();
    write_text(&plain, scan, tolerance);
    for (const char *line = output_text(&plain); *line; line += strcspn(line, "\n") + 1) {
        put_format(out, "| %.*s\n", (int)strcspn(line, "\n"), line);
    }
}

Words scan_formats(void) {
    static const char *names[] = {"text", "json", "github"};
    return WORDS_OF(names);
}

void write_scan(Output *out, const Scan *scan, double tolerance, size_t format) {
    static void (*const writers[])(Output *, const Scan *, double) = {write_text, write_json,
                                                                      write_github};
    writers[format](out, scan, tolerance);
}
