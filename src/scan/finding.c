#include "scan/finding.h"

#include "base/memory.h"
#include "fix/fix.h"
#include "scan/dt.h"
#include "scan/edits.h"
#include "scan/excerpt.h"
#include "scan/hazards.h"
#include "scan/lerps.h"
#include "scan/names.h"
#include "scan/timing.h"

#include <math.h>

enum { NAMES_SEARCHED = 3000 }; /* in tokens on each side, for names that a new one must avoid */

/* What is tried for a constant that is unknown: a speed per second, or a share per frame. */
#define EXAMPLE_SPEED 10
#define EXAMPLE_WEIGHT 0.1

/* Of lerp(x, to, dt), from 60 to 120 fps. */
#define DIVERGENCE_AT_SPEED_1 0.0015

typedef struct {
    Finding *finding;
    Excerpt excerpt;
    const char *text;
    Span weight; /* of a lerp: its argument, or the value of the local that is its argument */
    double ref_fps;
    const char *doubt; /* about dt, or null */
} Trial;

static const Script *script_of(const Trial *trial) {
    return trial->finding->script;
}

/* A local that serves only as the weight of lerps is mended where it is set. */
static const Statement *shared_weight(const Motion *motion) {
    Span weight = motion->lerp.weight;
    Block *at = motion->main->block;
    const Statement *definition =
        weight.end == weight.first + 1 ? definition_of(at, weight.first) : NULL;
    if (!definition || !motion->has_dt || timing_of(weight, at).is_dt || definition->is_shared ||
        definition->block->body.end - definition->span.end > NAMES_SEARCHED ||
        !definition->declares) {
        return NULL;
    }
    EACH_TOKEN(token, ((Span){definition->span.end, definition->block->body.end})) {
        bool is_weight = source_is(token - 1, ",") && source_is(token + 1, ")") &&
                         has_word(token + token[1].partner, "lerp* slerp interpolate");
        if (same_token(token, weight.first) && !is_member(token) && !is_weight) {
            return NULL;
        }
    }
    return definition;
}

static void write_rule(Trial *trial) {
    const Motion *motion = &trial->finding->motion;
    trial->excerpt = excerpt_new(motion);
    if (span_is_empty(motion->lerp.call)) {
        trial->text = excerpt_statements(&trial->excerpt);
    } else {
        const Statement *definition = shared_weight(motion);
        trial->weight = definition ? definition->value : motion->lerp.weight;
        trial->text = excerpt_lerp(&trial->excerpt, trial->weight,
                                   (definition ? definition : motion->main)->block);
    }
    if (!trial->excerpt.dt) {
        FrameTime dt = frame_time_at(motion->statements[0]);
        excerpt_dt(&trial->excerpt, dt.text ? dt.text : "dt", dt.text ? dt.unit : 1);
        trial->doubt =
            dt.text ? NULL : "no dt of a known unit is in scope; pass one in, in seconds";
    }
}

static bool read_rule(const Trial *trial, Words values, Rule *rule, Error *error) {
    double unit = trial->excerpt.dt_unit;
    WordList words = copy_words(values);
    list_add(&words, format("dt=%s%s", trial->excerpt.dt,
                            unit == 1 || unit == 0 ? ""
                            : unit < 0.01          ? ":ms"
                                                   : ":frames"));
    list_add(&words, format("ref-fps=%.17g", trial->ref_fps));
    return rule_read(trial->text, script_of(trial)->tokens.language, words.words, rule, error) &&
           rule_take_values(rule, words.words, error);
}

/* The values that the source gives to the rule's constants, and the names of those that lack one.
 */
static Words known_values(Trial *trial, const Rule *rule, WordList *unknown) {
    WordList values = word_list();
    WordList known = word_list();
    const Excerpt *excerpt = &trial->excerpt;
    for (const StandIn *part = excerpt->items; part < excerpt->items + excerpt->count; part++) {
        int index = part->is_local ? -1 : rule_find(rule, part->name);
        if (index >= 0 && rule->variables[index].role == VARIABLE_CONSTANT) {
            list_add(isnan(part->value) ? unknown : &values,
                     isnan(part->value) ? part->name : format("%s=%.17g", part->name, part->value));
            if (!isnan(part->value)) {
                list_add(&known, format("%s = %g", part->typed, part->value));
            }
        }
    }
    trial->finding->known = known.words;
    return values.words;
}

/* A weight of 1 or more for each millisecond or frame would be no smoothing, so dt is in seconds.
 */
static void settle_unit(Trial *trial, const Rule *rule) {
    if (trial->excerpt.dt_unit != 0) {
        return;
    }
    Effect effect = rule_effect(rule, 2 * trial->ref_fps);
    bool is_brisk = effect.kind != EFFECT_NONE && effect.share > DIVERGENCE_AT_SPEED_1;
    if (!is_brisk) {
        trial->doubt = format("%s may be in seconds, milliseconds or frames; this takes seconds",
                              excerpt_restore(&trial->excerpt, trial->excerpt.dt));
    }
}

static void measure(Trial *trial, const Rule *rule, Words values, Words unknown) {
    Finding *finding = trial->finding;
    Rule *example = allocate(1, sizeof *example);
    Error ignored;
    if (unknown.count == 1 && finding->motion.kind <= MOTION_DECAY) {
        double unit = trial->excerpt.dt_unit == 0 ? 1 : trial->excerpt.dt_unit;
        double value = finding->motion.has_dt ? EXAMPLE_SPEED * unit : EXAMPLE_WEIGHT;
        value = !finding->motion.has_dt && finding->motion.main->change == CHANGE_MULTIPLY
                    ? 1 - value
                    : value;
        WordList all = copy_words(values);
        list_add(&all, format("%s=%.2g", unknown.items[0], value));
        if (read_rule(trial, all.words, example, &ignored)) {
            rule = example;
            finding->assumed =
                format("%s is %.2g", excerpt_restore(&trial->excerpt, unknown.items[0]), value);
        }
    }
    finding->effect = rule_effect(rule, 2 * trial->ref_fps);
    finding->effect.state = excerpt_restore(&trial->excerpt, finding->effect.state);
}

static Words names_in_use(const Trial *trial, Words taken) {
    const Statement *main = trial->finding->motion.main;
    const SourceTokens *tokens = &script_of(trial)->tokens;
    const Block *function = main->block->function;
    while (function->parent && function->parent->function->kind == BLOCK_FUNCTION) {
        function = function->parent->function;
    }
    ptrdiff_t here = main->span.first - tokens->items;
    WordList names = copy_words(taken);
    for (const SourceToken *token =
             tokens->items + (here > NAMES_SEARCHED ? here - NAMES_SEARCHED : 0);
         token < function->body.end && token < main->span.first + NAMES_SEARCHED; token++) {
        if (token >= function->start && token->kind == SOURCE_NAME && !is_member(token)) {
            list_add(&names, source_text(token, token));
        }
    }
    return names.words;
}

/* The names that the repair has and the rule lacks, and that it assigns. */
static void take_new_names(const Trial *trial, const char *repair, WordList *taken) {
    SourceTokens tokens = source_tokens(repair, script_of(trial)->tokens.language);
    EACH_TOKEN(token, ((Span){tokens.items, tokens.items + tokens.count})) {
        const char *name = token->kind == SOURCE_NAME && source_is_any(token + 1, "= := : ,")
                               ? source_text(token, token)
                               : NULL;
        if (name && !strstr(trial->text, name)) {
            list_add(taken, name);
        }
    }
}

/* The weight in the repair of `x = lerp(x, to, weight)`. */
static const char *repaired_weight(const Trial *trial, const char *repair) {
    const LerpCall *lerp = &trial->finding->motion.lerp;
    SourceTokens tokens = source_tokens(repair, script_of(trial)->tokens.language);
    const SourceToken *closer = tokens.items + tokens.count - 1;
    closer -= source_is(closer, ";");
    if (tokens.count < 4 || closer->partner >= 0 || !source_is(tokens.items + 1, "=") ||
        span_find((Span){tokens.items + 2, closer}, "= ;")) {
        return NULL;
    }
    Parts arguments = split_list(span_inside(closer + closer->partner));
    size_t count = split_list(lerp->weight).count;
    if (arguments.count < count + 1) {
        return NULL;
    }
    size_t first = lerp->weight.first < lerp->from.first ? 0 : arguments.count - count;
    Span weight = {arguments.items[first].first, arguments.items[first + count - 1].end};
    return excerpt_restore(&trial->excerpt, span_text(weight));
}

static void write_replacement(Trial *trial, const Fix *fix, WordList *taken) {
    Finding *finding = trial->finding;
    if (fix->kind == FIX_FIXED_STEP) {
        finding->obstacle = "it is not linear, so it needs a fixed step, which settle fix writes";
        return;
    }
    if (span_is_empty(trial->weight)) {
        edit_statements(finding, excerpt_restore(&trial->excerpt, fix->each_frame));
        take_new_names(trial, fix->each_frame, taken);
    } else {
        edit_span(finding, trial->weight, repaired_weight(trial, fix->each_frame));
    }
    finding->helper = *fix->once ? fix->once : NULL;
    finding->calls_math = fix->calls_math;
    WordList notes = word_list();
    for (size_t i = 0; i < fix->notes.count; i++) {
        if (!strstr(fix->notes.items[i], "dt=NAME")) {
            list_add(&notes, fix->notes.items[i]);
        }
    }
    finding->notes = notes.words;
    finding->obstacle = finding->obstacle ? finding->obstacle
                        : trial->doubt    ? trial->doubt
                                          : hazard_of(finding);
}

/* The first line of an error, which may go on to point at the rule's text. */
static const char *reason_from(const Trial *trial, const Error *error) {
    return excerpt_restore(&trial->excerpt, copy_text(error->text, strcspn(error->text, "\n")));
}

static bool is_whole_statement(const Motion *motion) {
return motion->main->change == CHANGE_SET && same_span(motion->main->value, motion->lerp.call) && same_span(motion->main->target, motion->lerp.from);
}

bool judge_motion(const Motion *motion, double ref_fps, WordList *taken, Finding *finding) {
    Span place = span_is_empty(motion->lerp.call) ? motion->statements[0]->span : motion->lerp.call;
    *finding = (Finding){*motion,
                         motion->main->block->script,
                         place.first,
                         motion->count > 1 ? motion->statements[motion->count - 1]->span.end - 1
                                           : place.end - 1,
                         .effect = {.fps = 2 * ref_fps, .share = NAN},
                         .edits = NEW_ARRAY()};
    Trial trial = {finding, .ref_fps = ref_fps};
    write_rule(&trial);
    Rule rule;
    Error error;
    if (trial.excerpt.is_unreadable || !read_rule(&trial, (Words){0}, &rule, &error)) {
        finding->obstacle = "settle cannot run it as it stands; give its main line to settle fix";
        return true;
    }
    WordList unknown = word_list();
    Words values = known_values(&trial, &rule, &unknown);
    FixOptions options = {script_of(&trial)->tokens.language,
                          .taken = span_is_empty(trial.weight) ? names_in_use(&trial, taken->words)
                                                               : (Words){0}};
    Fix fix;
    if (values.count > 0 && !read_rule(&trial, values, &rule, &error)) {
        finding->obstacle = reason_from(&trial, &error);
        return true;
    }
    bool is_mended = fix_rule(&rule, options, &fix, &error);
    if (is_mended && fix.kind == FIX_ALREADY) {
        return false;
    }
    settle_unit(&trial, &rule);
    measure(&trial, &rule, values, is_mended && fix.kind == FIX_IN_PLACE ? unknown.words : (Words){0});
    if (is_mended && is_whole_statement(motion) && !repaired_weight(&trial, fix.each_frame)) {
/* More than its weight changes, as with SmoothStep. */
Motion whole = *motion;
whole.lerp = (LerpCall){0};
return judge_motion(&whole, ref_fps, taken, finding);
}
if (is_mended) { write_replacement(&trial, &fix, taken); } else {
        finding->obstacle = reason_from(&trial, &error);
    }
    return true;
}
