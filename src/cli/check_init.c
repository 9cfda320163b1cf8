#include "cli/check_init.h"

#include "cli/query.h"
#include "cli/subject.h"
#include "io/file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Paths in a check file count from its folder, so one written elsewhere needs them respelled. */
static const char *seen_from(const char *check_file, const char *path) {
    char folder[4096];
    char file[4096];
    if (!check_file || *path == '/' || starts_with(check_file, "/dev/") ||
        !*folder_of(check_file) || !realpath(folder_of(check_file), folder) ||
        !realpath(path, file)) {
        return path;
    }
    const char *from = format("%s/", folder);
    const char *up = "";
    while (strlen(from) > 1 && !starts_with(file, from)) {
        from = folder_of(copy_text(from, strlen(from) - 1));
        up = format("../%s", up);
    }
    return format("%s%s", up, file + strlen(from));
}

static const char *run_word(const char *word) {
    if (*word && !strpbrk(word, " \t\"'#;") && !starts_with(word, "//")) {
        return word;
    }
    return format("\"%s\"", strchr(word, '"') ? join(split(word, '"'), "\"'\"'\"") : word);
}

static bool write_run_line(const Arguments *arguments, const Subject *subject, Output *out,
                           Error *error) {
    const OptionSet paths = WITH(INPUT) | WITH(PARAMS) | WITH(FRAMES);
    Words words = {0};
    for (size_t i = 0; i < arguments->words.count; i++) {
        words_add(&words, run_word(arguments->words.items[i]));
    }
    for (const GivenOption *given = arguments->given; given < arguments->given + arguments->count;
         given++) {
        bool is_path = paths >> given->id & 1;
        if (is_path && strcmp(given->value, "-") == 0) {
            return FAIL(error, "--%s -: a check must be able to read it again; save it as a file",
                        options[given->id].name);
        }
        if (RUN_OPTIONS >> given->id & 1) {
            const char *value =
                is_path ? seen_from(arguments->values[OPTION_OUTPUT], given->value) : given->value;
            words_add(&words, format(options[given->id].argument ? "--%s %s" : "--%s%.0s",
                                     options[given->id].name, run_word(value)));
        }
    }
    if (subject->description.is_demo) {
        words_add(&words,
                  format("--at %s", join(split(subject->scenario.recipe->demo, ' '), " --at ")));
    }
    if (!has_option(arguments, OPTION_DURATION)) {
        words_add(&words, format("--duration %s", exact_text(subject->scenario.duration)));
    }
    const char *line = join(words, " ");
    if (strpbrk(line, "\r\n")) {
        return FAIL(error, "a word with a line break in it cannot go in a check file");
    }
    put_format(out, "[%s]\nrun = %s\n", subject->name, line);
    return true;
}

static void pin_column(const Subject *subject, const char *name, size_t column, Output *out) {
    static const Metric pinned[] = {METRIC_FINAL, METRIC_MIN, METRIC_MAX, METRIC_OVERSHOOT,
                                    METRIC_SETTLE_TIME};
    static const double shares[] = {0.07, 0.23, 0.61};
    Gauge gauge = {subject->curve, column, .band = USUAL_BAND};
    double low = gauge_read(&gauge, METRIC_MIN).value;
    double high = gauge_read(&gauge, METRIC_MAX).value;
    double tolerance = fmax(fmax(1e-5 * (high - low), 1e-11 * fmax(fabs(low), fabs(high))), 1e-9);
    for (size_t i = 0; i < COUNT(pinned) + COUNT(shares); i++) {
        bool is_metric = i < COUNT(pinned);
        const char *text =
            is_metric ? format("%s.%s", name, metric_names().items[pinned[i]])
                      : format("%s(%.3g)", name, shares[i - COUNT(pinned)] * subject->curve->end);
        Query query;
        Error error;
        double value = parse_query(text, &query, &error) ? answer_query(&query, &gauge).value : NAN;
        double margin = is_metric && pinned[i] > METRIC_MAX ? 1e-5 * fmax(1, value)
                                                            : fmax(tolerance, 1e-11 * fabs(value));
        if (!isnan(value)) {
            int digits = (int)fmax(1, ceil(log10(fabs(value) / margin + 1)) + 1);
            put_format(out, "%s = %.*g +- %.1g\n", text, digits, value + 0.0, margin);
        }
    }
}

bool write_first_section(const Arguments *arguments, Output *out, Error *error) {
    Subject subject;
    if (!named_recipe(arguments)) {
        return FAIL(error,
                    "--init needs a recipe, as in settle check --init spring smooth-time=0.2");
    }
    if (!check_options(arguments, RUN_OPTIONS | WITH(INIT) | WITH(OUTPUT), "--init", error) ||
        !subject_open(arguments, MAIN_COLUMNS, 0, &subject, error) ||
        !write_run_line(arguments, &subject, out, error)) {
        return false;
    }
    for (size_t i = 0; i < subject.columns.names.count; i++) {
        pin_column(&subject, subject.columns.names.items[i], subject.columns.indexes[i], out);
    }
    double duration = subject.scenario.duration;
    bool worth_stepping = subject.curve->scenario && duration >= 0.1 && duration <= 1000;
    put(out, worth_stepping ? "divergence <= 1e-9\n" : "");
    put_format(out,
               "# To pin the whole curve, add the next line and run settle check --update:\n# "
               "baseline = %s.csv\n",
               subject.name);
    return true;
}
