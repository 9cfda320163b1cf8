#include "scan/scan.h"
#include "base/file.h"
#include "base/names.h"
#include "cli/command.h"
#include "scan/patch.h"
#include "scan/report.h"
#include "scan/wording.h"

#include <math.h>

/* Every word but ref-fps=N is a path. */
static bool read_words(Words words, WordList *paths, double *ref_fps, Error *error) {
    static const Quantity rate = {UNIT_HERTZ, "fps", 1, 1000, 0};
    for (size_t i = 0; i < words.count; i++) {
        const char *word = words.items[i];
        const char *equals = strchr(word, '=');
        if (!equals || !same_name(copy_text(word, (size_t)(equals - word)), "ref-fps")) {
            list_add(paths, word);
        } else if (!quantity_parse(&rate, "ref-fps", equals + 1, ref_fps, error)) {
            return false;
        }
    }
    if (paths->count == 0) {
        list_add(paths, ".");
    }
    return true;
}

static bool check_output(const Arguments *arguments, Error *error) {
    const char *output = arguments->values[OPTION_OUTPUT];
    if (output && source_language_of(output)) {
        return FAIL(error, "-o %s: scan never writes a source file; use --diff and git apply",
                    quoted(output));
    }
    return !has_option(arguments, OPTION_DIFF) || !has_option(arguments, OPTION_FORMAT) ||
           FAIL(error, "--diff prints a patch, which has no other --format; give one or the other");
}

/* To have read nothing is no sign that all is well. */
static bool check_coverage(const Scan *scan, Words paths, Error *error) {
    if (scan->entries.frame_callbacks + scan->entries.fixed_ticks > 0) {
        return true;
    }
    const char *where = strcmp(paths.items[0], ".") == 0 ? "this folder" : quoted(paths.items[0]);
    Words summary = summary_of(scan);
    const char *omissions = "";
    for (size_t i = 1; i < summary.count; i++) {
        omissions = format("%s\n  %s", omissions, printable(summary.items[i]));
    }
    if (scan->file_count == 0) {
        return FAIL(error, "read no source files in %s; scan reads " SCANNED_LANGUAGES "%s", where,
                    omissions);
    }
    return FAIL(
        error,
        "read %s, but found no frame callback, such as Update, _process or love.update; scan "
        "the folder that has the game's loop%s",
        counted(scan->file_count, "file"), omissions);
}

static void note_what_patch_lacks(const Scan *scan) {
    for (const Finding *finding = scan->findings; finding < scan->findings + scan->count;
         finding++) {
        if (finding->obstacle) {
            note("%s: not in the patch: %s",
                 printable(file_place(finding->script->path, finding->first->line)),
                 printable(finding->obstacle));
        }
    }
    note("%s", printable(summary_of(scan).items[0]));
    if (scan->omissions.skipped.count > 0) {
        note("Skipped %s that could not be understood.",
             counted(scan->omissions.skipped.count, "file"));
    }
}

static Status run(const Call *call, Output *out, Error *error) {
    static const Quantity share = {UNIT_SHARE, "", 0, 1e12, 0};
    const Arguments *arguments = &call->arguments;
    ScanOptions options = {DEFAULT_REF_FPS, has_option(arguments, OPTION_STEPS)};
    WordList paths = word_list();
    double tolerance = NAN;
    Tree tree;
    Omissions omissions;
    if (!read_words(arguments->words, &paths, &options.ref_fps, error) ||
        !check_output(arguments, error) ||
        !option_number(arguments, OPTION_TOLERANCE, &share, &tolerance, error) ||
        !read_tree(paths.words, &tree, &omissions, error)) {
        return STATUS_FAILED;
    }
    Scan scan = scan_tree(&tree, omissions, options);
    progress_clear();
    if (!check_coverage(&scan, paths.words, error)) {
        return STATUS_FAILED;
    }
    if (has_option(arguments, OPTION_DIFF)) {
        write_patch(out, &scan);
        note_what_patch_lacks(&scan);
    } else {
        write_scan(out, &scan, tolerance, call->format);
    }
    return count_over(&scan, tolerance) > 0 ? STATUS_MISSED : STATUS_OK;
}

const Command command_scan = {
    .name = "scan",
    .usage = "[PATH...] [ref-fps=60]",
    .summary = "find the lines of your game that depend on the frame rate",
    .description =
        "Reads the source in the current folder, or in each PATH, with no build or set-up. For "
        "each "
        "lerp, decay or spring that runs every frame and depends on the frame rate, it says by how "
        "much, and gives a replacement that keeps the feel at ref-fps. It reads " SCANNED_LANGUAGES
        ", and never writes to them. The comment settle: ignore silences a line.",
    .example = "scan --diff",
    .options = OUTPUT_OPTIONS | WITH(DIFF) | WITH(STEPS) | WITH(TOLERANCE),
    .common = OUTPUT_OPTIONS | WITH(DIFF) | WITH(STEPS) | WITH(TOLERANCE),
    .option_help = {[OPTION_TOLERANCE] = "exit 1 if a finding is off by over X% of its range"},
    .formats = scan_formats,
    .run = run,
};
