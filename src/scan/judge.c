#include "scan/judge.h"

#include "base/memory.h"
#include "fix/fix.h"
#include "scan/dt.h"
#include "scan/edits.h"
#include "scan/excerpt.h"
#include "scan/hazards.h"
#include "scan/lerps.h"
#include "scan/names.h"
#include "scan/timing.h"
#include "scan/types.h"

#include <math.h>

enum { MAX_NAMES_ADDED = 200 }; /* to one function, counting each use */
enum { NAMES_SEARCHED = 3000 }; /* in tokens on each side, for names that a new one must avoid */

/* What is tried for a constant that is unknown: a speed per second, or a share per frame. */
#define EXAMPLE_SPEED 10
#define EXAMPLE_WEIGHT 0.1

/* Of lerp(x, to, dt), from 60 to 120 fps. */
#define DIVERGENCE_AT_SPEED_1 0.0015

#define CAP_ROUNDING 0.001 /* so that 0.01666 is 1/60 */

typedef struct {
    Finding *finding;
    Excerpt excerpt;
    const char *text;
    Span weight; /* of a lerp: its argument, or the value of the local that is its argument */
    Judge *judge;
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
    if (!definition || !motion->has_dt || motion->lerp.is_reversed || timing_of(weight, at).is_dt ||
        definition->is_shared ||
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
        excerpt_dt(&trial->excerpt, dt.text ? dt.text : "dt",
                   dt.text ? dt.timing : (Timing){.unit = 1});
        trial->doubt =
            dt.text ? NULL
                    : "no dt of a known unit is in scope; pass one in, unscaled and in seconds";
    }
}

static Question question_of(const Trial *trial) {
    const Excerpt *excerpt = &trial->excerpt;
    const Motion *motion = excerpt->motion;
    double unit = excerpt->timing.unit <= 0 ? 1 : excerpt->timing.unit;
    WordList settings = word_list();
    list_add(&settings, rule_dt_word(excerpt->dt, unit == 1     ? DT_SECONDS
                                                  : unit < 0.01 ? DT_MILLISECONDS
                                                                : DT_TICKS));
    list_add(&settings, format("ref-fps=%.17g", trial->judge->ref_fps));
    WordList values = word_list();
    for (const StandIn *part = excerpt->items; part < excerpt->items + excerpt->count; part++) {
        if (!isnan(part->value)) {
            list_add(&values, format("%s=%.17g", part->name, part->value));
        }
    }
    double example = motion->kind > MOTION_DECAY ? NAN
                     : motion->has_dt            ? EXAMPLE_SPEED * unit
                     : motion->main->change == CHANGE_MULTIPLY || motion->lerp.is_reversed
                         ? 1 - EXAMPLE_WEIGHT
                         : EXAMPLE_WEIGHT;
    const char *type =
        has_types(script_of(trial)) ? type_of_targets(motion->statements, motion->count) : NULL;
    /* Only Rust does not widen a weight that has been cast to a float. */
    bool is_wide = type && (strcmp(type, "f64") == 0 || starts_with(type, "DVec"));
    return (Question){trial->text,
                      script_of(trial)->tokens.language,
                      settings.words,
                      values.words,
                      .type = motion->kind == MOTION_SPRING || is_wide ? type : NULL,
                      .is_unreal = is_unreal(motion->main->block->script),
                      .example = example};
}

static void take_effect(Trial *trial, const Verdict *verdict, double example) {
    Finding *finding = trial->finding;
    const Excerpt *excerpt = &trial->excerpt;
    WordList known = word_list();
    uint64_t used = verdict->used;
    for (const StandIn *part = excerpt->items; part < excerpt->items + excerpt->count; part++) {
        if (!isnan(part->value) && (used & 1) && part->shape == SHAPE_OPERAND) {
            list_add(&known, format("%s = %g", part->typed, part->value));
        }
        used >>= !isnan(part->value);
    }
    finding->known = known.words;
    finding->effect = verdict->effect;
    finding->effect.state = excerpt_restore(excerpt, verdict->state);
    if (*verdict->assumed) {
        finding->assumed =
            format("%s is %.2g", excerpt_restore(excerpt, verdict->assumed), example);
    }
    if (excerpt->timing.unit == ODD_UNIT) {
        trial->doubt = format("%s has been scaled, and this takes it for the frame's own seconds",
                              excerpt_restore(excerpt, excerpt->dt));
    }
    double frames = excerpt->timing.cap * trial->judge->ref_fps;
    if (frames > 0 && frames < 1 - CAP_ROUNDING) {
        trial->doubt = format("%s is capped at %.3g ms, which is less than a frame at %g fps",
                              excerpt_restore(excerpt, excerpt->dt), 1000 * excerpt->timing.cap,
                              trial->judge->ref_fps);
    }
    /* A speed of 1 or more for each millisecond or frame would be no smoothing. */
    if (excerpt->timing.unit == 0 && (finding->assumed || !finding->motion.has_dt ||
                                      !(verdict->effect.share > DIVERGENCE_AT_SPEED_1))) {
        trial->doubt = format("%s may be in seconds, milliseconds or frames; this takes seconds",
                              excerpt_restore(excerpt, excerpt->dt));
    }
}

/* The variables that a repair has and the rule lacks. */
static Words new_names(const Trial *trial, const char *repair) {
    SourceTokens tokens = source_tokens(repair, script_of(trial)->tokens.language);
    WordList names = word_list();
    EACH_TOKEN(token, ((Span){tokens.items, tokens.items + tokens.count})) {
        if (token->kind == SOURCE_NAME && !is_member(token) &&
            source_is_any(token + 1, "= := : , ] ) ;") &&
            !source_is_any(token, "float double f32 f64") &&
            !strstr(trial->text, source_text(token, token))) {
            list_add(&names, source_text(token, token));
        }
    }
    return names.words;
}

static void add_if_alike(WordList *taken, const char *name, size_t length, Words wanted) {
    for (size_t i = 0; i < wanted.count; i++) {
        size_t stem = strlen(wanted.items[i]);
        if (length >= stem && memcmp(name, wanted.items[i], stem) == 0 &&
            (length == stem || is_digit(name[stem]))) {
            list_add(taken, copy_text(name, length));
            return;
        }
    }
}

/* Of the names in the function, those that a repair's new ones might clash with. */
static Words names_in_the_way(Trial *trial, Words wanted) {
    const Statement *main = trial->finding->motion.main;
    const SourceToken *all = script_of(trial)->tokens.items;
    const Block *function = main->block->function;
    while (function->parent && function->parent->function->kind == BLOCK_FUNCTION) {
        function = function->parent->function;
    }
    Judge *judge = trial->judge;
    judge->added.count = judge->function == function ? judge->added.count : 0;
    judge->function = function;
    WordList taken = word_list();
    for (size_t i = 0; i < judge->added.count && wanted.count > 0; i++) {
        add_if_alike(&taken, judge->added.items[i], strlen(judge->added.items[i]), wanted);
    }
    const SourceToken *first =
        main->span.first - all > NAMES_SEARCHED ? main->span.first - NAMES_SEARCHED : all;
    for (const SourceToken *token = first > function->start ? first : function->start;
         wanted.count > 0 && token < function->body.end &&
         token - main->span.first < NAMES_SEARCHED;
         token++) {
        add_if_alike(&taken, token->start, token->length, wanted);
    }
    return taken.words;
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

static const char *with_number(const char *text, const char *name, size_t number) {
    const char *at = strstr(text, name);
    return !at || number == 1 ? text
                              : format("%.*s%zu%s", (int)(at + strlen(name) - text), text, number,
                                       with_number(at + strlen(name), name, number));
}

/* Each different helper in the tree gets a name of its own, since files may share one scope. */
static void name_helper(Trial *trial, const char *helper, const char **call) {
    WordList *helpers = &trial->judge->helpers[family_of(script_of(trial))];
    *helpers = helpers->items ? *helpers : word_list();
    SourceTokens tokens = source_tokens(helper, script_of(trial)->tokens.language);
    const SourceToken *name = tokens.items;
    while (name->kind != SOURCE_END && !(has_word(name, "step") && source_is(name + 1, "("))) {
        name++;
    }
    const char *stem = source_text(name, name);
    size_t place = 0;
    while (place < helpers->count && strcmp(helpers->items[place], helper) != 0) {
        place++;
    }
    /* A place is left empty where an earlier patch has used its name. */
    while (place >= helpers->count) {
        const char *next = with_number(stem, stem, helpers->count + 1);
        bool is_used = functions_named(script_of(trial),
                                       &(SourceToken){next, .length = (uint32_t)strlen(next)})
                           .count > 0;
        list_add(helpers, is_used ? "" : helper);
        place += is_used;
    }
    trial->finding->helper = with_number(helper, stem, place + 1);
    *call = with_number(*call, stem, place + 1);
}

static const char *notes_on(const Trial *trial, const Verdict *verdict) {
    const Excerpt *excerpt = &trial->excerpt;
    const Motion *motion = excerpt->motion;
    WordList notes = word_list();
    if (*verdict->notes) {
        list_add(&notes, strstr(verdict->notes, "part") ? excerpt_restore(excerpt, verdict->notes)
                                                        : verdict->notes);
    }
    if (motion->separated_by) {
        list_add(&notes,
                 "It is mended alone, so the lines that go with it keep nearly the same curve.");
    }
    if (excerpt->timing.is_guess && !trial->doubt) {
        list_add(&notes, format("This takes %s to be in seconds, by its name alone.",
                                excerpt_restore(excerpt, excerpt->dt)));
    }
    return join(notes.words, " ");
}

static const char *obstacle_to(const Trial *trial, const Verdict *verdict) {
    const Excerpt *excerpt = &trial->excerpt;
    const char *obstacle =
        trial->doubt ? trial->doubt : hazard_of(trial->finding, verdict->has_forces);
    if (!obstacle && excerpt->hides_state) {
        obstacle =
            format("%s may read its state, so it needs a fixed step, which settle fix writes",
                   excerpt->hides_state);
    }
    for (const StandIn *part = excerpt->items; !obstacle && part < excerpt->items + excerpt->count;
         part++) {
        if (is_written_out(part, verdict->each_frame)) {
            obstacle = hazard_of_copying(excerpt->motion, part->local);
        }
    }
    return obstacle;
}

/* A closed form is written anew, and so has lost the call. */
static bool drops_wrap(const Trial *trial, const Verdict *verdict) {
    return strstr(trial->text, WRAP_STAND_IN "(") && !strstr(trial->text, "." WRAP_STAND_IN) &&
           !strstr(verdict->each_frame, WRAP_STAND_IN "(");
}

static void write_replacement(Trial *trial, Question question, const Verdict *verdict) {
    Finding *finding = trial->finding;
    Judge *judge = trial->judge;
    if (!span_is_empty(trial->weight)) {
        edit_span(finding, trial->weight, repaired_weight(trial, verdict->each_frame));
    } else {
        question.taken = names_in_the_way(trial, new_names(trial, verdict->each_frame));
        if (judge->added.count > MAX_NAMES_ADDED && question.taken.count > 0) {
            finding->obstacle = "the patch already adds many variables to this function";
        } else {
            verdict = verdict_on(judge->verdicts, &question);
            Words added = new_names(trial, verdict->each_frame);
            for (size_t i = 0; i < added.count; i++) {
                list_add(&judge->added, added.items[i]);
            }
        }
        const char *text = verdict->each_frame;
        if (*verdict->once) {
            name_helper(trial, verdict->once, &text);
        }
        edit_statements(finding, excerpt_restore(&trial->excerpt, text));
    }
    finding->calls_math = verdict->calls_math;
    finding->notes = notes_on(trial, verdict);
    finding->obstacle = finding->obstacle ? finding->obstacle : obstacle_to(trial, verdict);
}

static bool is_whole_statement(const Motion *motion) {
    return motion->main->change == CHANGE_SET &&
           same_span(motion->main->value, motion->lerp.call) &&
           same_span(motion->main->target, state_of_lerp(&motion->lerp));
}

bool judge_motion(Judge *judge, const Motion *motion, Finding *finding) {
    Span place = motion->lerp.call;
    if (span_is_empty(place)) {
        place = (Span){motion->statements[0]->span.first,
                       motion->statements[motion->count - 1]->span.end};
    }
    *finding = (Finding){*motion,
                         motion->main->block->script,
                         place.first,
                         place.end - 1,
                         .effect = {.fps = 2 * judge->ref_fps, .share = NAN},
                         .edits = NEW_ARRAY(),
                         .notes = ""};
    Trial trial = {finding, .judge = judge};
    write_rule(&trial);
    Question question = question_of(&trial);
    const Verdict *verdict =
        trial.excerpt.is_unreadable ? NULL : verdict_on(judge->verdicts, &question);
    if (!verdict || !verdict->is_readable) {
        finding->obstacle = "settle cannot run it as it stands; give its main line to settle fix";
        return true;
    }
    if (!*verdict->refusal && verdict->kind == FIX_ALREADY) {
        return false;
    }
    take_effect(&trial, verdict, question.example);
    if (*verdict->refusal) {
        finding->obstacle = excerpt_restore(&trial.excerpt, verdict->refusal);
    } else if (verdict->kind == FIX_FIXED_STEP || drops_wrap(&trial, verdict)) {
        finding->obstacle =
            "a new weight cannot mend it; it needs a fixed step, which settle fix writes";
    } else if (is_whole_statement(motion) && !repaired_weight(&trial, verdict->each_frame)) {
        /* More than its weight changes, as with SmoothStep. */
        Motion whole = *motion;
        whole.lerp = (LerpCall){0};
        return judge_motion(judge, &whole, finding);
    } else {
        write_replacement(&trial, question, verdict);
    }
    return true;
}
