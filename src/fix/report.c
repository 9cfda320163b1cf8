#include "fix/report.h"

#include "base/memory.h"
#include "base/names.h"
#include "fix/effect.h"
#include "fix/layout.h"
#include "fix/nearest.h"
#include "fix/proof.h"
#include "fix/style.h"
#include "formats/write/escape.h"
#include "formats/write/grid.h"
#include "formats/write/json_writer.h"
#include "rule/frame.h"

#include <math.h>

static const char *const language_names[] = {
    [SOURCE_CSHARP] = "cs",     [SOURCE_GDSCRIPT] = "gd", [SOURCE_JAVASCRIPT] = "js",
    [SOURCE_TYPESCRIPT] = "ts", [SOURCE_LUA] = "lua",     [SOURCE_C] = "c",
    [SOURCE_CPP] = "cpp",       [SOURCE_RUST] = "rust"};

typedef struct {
    Rule rule;
    Fix fix;
    bool is_guessed; /* the language */
    Words notes;     /* those of the fix, and one on dt */
    Effect effects[2];
    Proof proof;
    const char *recipe, *starts;
} Report;

bool find_fix_language(const char *name, const SourceLanguage **language, Error *error) {
    for (SourceLanguageId id = 0; id < COUNT(language_names); id++) {
        *language = source_language(id);
        if (same_name(name, language_names[id]) || same_name(name, (*language)->title)) {
            return true;
        }
    }
    *language = source_language_of(format(".%s", name));
    return *language || FAIL(error, "--language: got %s; %s", quoted(name),
                             name_hint(WORDS_OF(language_names), name));
}

/* A rule may be typed in no language in particular, so one that cannot be read in its own gets a
 * second try. */
static bool read_in_language(const char *text, const SourceLanguage *language, Words words,
                             Rule *rule, Error *error) {
    return ((language && rule_read(text, language, words, rule, error)) ||
            rule_read(text, source_language(SOURCE_UNKNOWN), words, rule, error)) &&
           rule_take_values(rule, words, error) && rule_check_values(rule, error);
}

/* What was taken for granted about dt; or null. */
static const char *note_on_dt(const Rule *rule, const Fix *fix) {
    const char *dt = fix->dt;
    if (!rule->dt) {
        return format("%s is the frame's length in seconds; dt=NAME gives it another name.", dt);
    }
    if (strstr(lower_case(dt), "fixed") || strstr(lower_case(dt), "physics")) {
        return format("%s is the length of a fixed tick, whose rate ref-fps must then be. If the "
                      "line runs each frame, it is a constant: add %s.",
                      dt, shell_word(format("%s=VALUE", dt)));
    }
    return rule->guesses_unit && fix->language->id != SOURCE_GDSCRIPT
               ? format("This takes %s to be in seconds. If it is not, add %s or %s.", dt,
                        shell_word(rule_dt_word(dt, DT_MILLISECONDS)),
                        shell_word(rule_dt_word(dt, DT_FRAMES)))
               : NULL;
}

/* The starts that the runs chose, since nothing would have moved from 0. */
static const char *chosen_starts(const Rule *rule) {
    double start[MAX_RULE_VARIABLES];
    WordList words = word_list();
    lively_start(rule, start);
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (start[i] != rule->variables[i].value) {
            list_add(&words, format("%s=%g", rule->variables[i].name, start[i]));
        }
    }
    return words.count ? format(", from %s", join(words.words, " ")) : "";
}

static void write_code(Output *out, const char *heading, const char *code) {
    put_format(out, "\n%s\n", heading);
    for (const char *line = code; *line;) {
        size_t length = strcspn(line, "\n");
        put_format(out, "  %s\n", escaped(copy_text(line, length), "\t", (const char *[]){"\t"}));
        line += length + (line[length] == '\n');
    }
}

static const char *gap_text(double gap) {
    return isinf(gap) ? "blows up" : format("%.*g", gap < 1e-9 ? 1 : 3, gap);
}

static void write_proof(Output *out, const Report *report) {
    bool moves = !isnan(report->proof.typed.moving);
    Grid grid = grid_new(moves ? 4 : 3);
    grid_add_row(&grid, (const char *[]){"", format("off today's at %g fps", report->rule.ref_fps),
                                         "30 against 240 fps", "with a moving target"});
    for (size_t i = 0; i < (report->fix.kind == FIX_ALREADY ? 1U : 2U); i++) {
        Gaps gaps = i ? report->proof.repaired : report->proof.typed;
        grid_add_row(&grid, (const char *[]){i ? "fixed" : "today", gap_text(gaps.off_tuned),
                                             gap_text(gaps.still), gap_text(gaps.moving)});
    }
    put_format(out, "\nThe largest gaps in 3 s of running %s%s:\n",
               report->fix.kind == FIX_ALREADY ? "it" : "both", report->starts);
    grid_write(&grid, out, 2);
}

static const char *verdict(const Report *report) {
    const Effect *effects = report->effects;
    double fps = report->rule.ref_fps;
    if (!report->fix.depends) {
        return report->fix.kind == FIX_ALREADY
                   ? format("This rule is already the same at any frame rate, so leave it as it is "
                            "(ref-fps=%g).",
                            fps)
                   : format("This rule is exact while its target is still, but behind a moving one "
                            "its "
                            "lag depends on the frame rate. The fix keeps the lag that it has at "
                            "%g fps "
                            "(ref-fps=%g).",
                            fps, fps);
    }
    const char *first = effect_text(effects[effects[0].kind == EFFECT_NONE]);
    bool has_both = effects[0].kind != EFFECT_NONE && effects[1].kind != EFFECT_NONE;
    return format(
        "This rule depends on the frame rate. If it was tuned at %g fps (ref-fps=%g), then %s%s%s.",
        fps, fps, first, has_both ? "; " : "", has_both ? effect_text(effects[1]) : "");
}

static void write_text(Output *out, const Report *report) {
    const Fix *fix = &report->fix;
    put_wrapped(out, verdict(report), 0);
    if (*fix->once) {
        write_code(out, "Once:", fix->once);
    }
    if (fix->kind != FIX_ALREADY) {
        write_code(out,
                   format("Each frame, in %s%s:", fix->language->title,
                          report->is_guessed ? " (--language names another)" : ""),
                   fix->each_frame);
    }
    for (size_t i = 0; i < report->notes.count; i++) {
        put(out, i == 0 ? "\n" : "");
        put_wrapped(out, report->notes.items[i], 0);
    }
    if (report->rule.states) {
        write_proof(out, report);
    }
    if (fix->kind <= FIX_HELPER && fix->kept_count == 0 && fix->notes.count == 0 &&
        !report->rule.has_setter &&
        report->proof.repaired.moving > 1e-6 + report->proof.repaired.still) {
        put(out, "For a target that moves smoothly, --follow narrows the last gap.\n");
    }
    if (report->recipe) {
        put_format(out, "\nThe nearest recipe:\n  %s\n", report->recipe);
    }
}

static void json_gaps(JsonWriter *json, const char *key, Gaps gaps) {
    json_break(json, 2);
    json_object(json, key);
    json_number(json, "off_tuned", gaps.off_tuned, 3);
    json_number(json, "divergence", gaps.still, 3);
    json_number(json, "moving_divergence", gaps.moving, 3);
    json_close(json);
}

static void json_line(JsonWriter *json, const char *key, const char *text) {
    json_break(json, 1);
    json_text(json, key, text);
}

static void write_json(Output *out, const Report *report) {
    static const char *const kinds[] = {"already", "in-place", "following", "helper", "fixed-step"};
    const Fix *fix = &report->fix;
    JsonWriter json = json_begin_report(out);
    json_text(&json, "kind", kinds[fix->kind]);
    json_text(&json, "language", language_names[fix->language->id]);
    json_number(&json, "ref_fps", report->rule.ref_fps, EXACT_DIGITS);
    json_line(&json, "summary", verdict(report));
    json_line(&json, "once", fix->once);
    json_line(&json, "each_frame", fix->each_frame);
    json_break(&json, 1);
    json_texts(&json, "notes", report->notes);
    json_line(&json, "recipe", report->recipe);
    json_break(&json, 1);
    json_object(&json, "proof");
    json_gaps(&json, "today", report->proof.typed);
    json_gaps(&json, "fixed", report->proof.repaired);
    json_finish(&json);
}

bool write_fix(const char *text, Words words, FixOptions options, bool as_json, Output *out,
               Error *error) {
    Report *report = allocate(1, sizeof *report);
    Rule *rule = &report->rule;
    report->is_guessed = !options.language;
    if (!read_in_language(text, options.language, words, rule, error)) {
        return false;
    }
    options.language = options.language ? options.language : guess_language(&rule->tokens);
    if (!read_in_language(laid_out(rule, options.language), options.language, words, rule, error)) {
        return false;
    }
    if (!has_tuned_curve(rule)) {
        return FAIL(error, "in the rule's first frame, " RULE_FAILURES
                           "; give the values that your game starts with, as NAME=VALUE");
    }
    if (!fix_rule(rule, options, &report->fix, error)) {
        return false;
    }
    WordList notes = copy_words(report->fix.notes);
    const char *note = report->fix.kind == FIX_ALREADY ? NULL : note_on_dt(rule, &report->fix);
    if (note) {
        list_add(&notes, note);
    }
    report->notes = notes.words;
    report->effects[0] = rule_effect(rule, rule->ref_fps == 144 ? 60 : 144);
    report->effects[1] = rule_effect(rule, rule->ref_fps == 30 ? 60 : 30);
    report->proof = prove(rule, &report->fix);
    report->recipe = nearest_recipe(rule);
    report->starts = chosen_starts(rule);
    (as_json ? write_json : write_text)(out, report);
    return true;
}
