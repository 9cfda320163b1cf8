#include "scan/excerpt.h"

#include "base/memory.h"
#include "base/names.h"
#include "formats/source/statement.h"
#include "rule/functions.h"
#include "scan/feedback.h"
#include "scan/names.h"
#include "scan/values.h"

#include <ctype.h>
#include <math.h>

enum { MAX_LOCALS_INLINED = 6 };

/* Copies a stretch of source, with some parts replaced. */
typedef struct {
    Excerpt *excerpt;
    Block *at;
    const char *copied_to;
    WordList pieces;
} Copy;

static const char *end_of(Span span) {
    return span.end[-1].start + span.end[-1].length;
}

const char *statement_start(const Statement *statement) {
    return statement->span.first->start;
}

const char *statement_end(const Statement *statement) {
    return end_of((Span){NULL, statement->span.end + source_is(statement->span.end, ";")});
}

const char *indent_at(const Script *script, const char *at) {
    while (at > script->tokens.text && at[-1] != '\n' && at[-1] != '\r') {
        at--;
    }
    return copy_text(at, strspn(at, " \t"));
}

const char *line_end_of(const Script *script) {
    const char *first = strpbrk(script->tokens.text, "\r\n");
    return !first || *first == '\n' ? "\n" : first[1] == '\n' ? "\r\n" : "\r";
}

Excerpt excerpt_new(const Motion *motion) {
    return (Excerpt){motion, NEW_ARRAY(), .count = 0};
}

/* Lines of the same form get the same stand-ins, whatever their names, unless `name` is given. */
static const char *stand_in_for(Excerpt *excerpt, const char *typed, const char *name, double value,
                                Shape shape) {
    for (size_t i = 0; i < excerpt->count; i++) {
        if (strcmp(excerpt->items[i].typed, typed) == 0 && !excerpt->items[i].local) {
            return excerpt->items[i].name;
        }
        name = name && same_name(excerpt->items[i].name, name) ? NULL : name;
    }
    name = name ? name : format("part%zu_", excerpt->count);
    APPEND(excerpt->items, excerpt->count) = (StandIn){typed, name, value, shape, NULL};
    return name;
}

/* These become the parameters of a helper, so they should read well. */
static const char *name_in_spring(const Motion *motion, Span span) {
    for (size_t i = 0; i < motion->count; i++) {
        if (same_span(span, motion->statements[i]->target)) {
            return same_span(span, motion->main->target) ? "velocity" : "position";
        }
    }
    const SourceToken *name = main_name(span);
    bool is_usable =
        name &&
        has_word(
            name,
            "target* goal rest stiff* spring* tension damp* friction drag gravity mass to k") &&
        !has_word(name, TIME_WORDS) && isalpha((unsigned char)*name->start);
    return is_usable ? source_text(name, name) : NULL;
}

static bool is_state(const Motion *motion, Span span) {
    for (size_t i = 0; i < motion->count && span_is_empty(motion->lerp.call); i++) {
        if (same_span(span, motion->statements[i]->target)) {
            return true;
        }
    }
    return false;
}

static const char *name_for(Excerpt *excerpt, Span span, double value) {
    const Motion *motion = excerpt->motion;
    for (size_t i = 0; i < motion->count && motion->count > 1 && !is_state(motion, span); i++) {
        if (may_notice(span, motion->main->block, motion->statements[i]->target,
                       motion->main->block)) {
            excerpt->hides_state = span_text(span);
        }
    }
    const char *name = motion->kind == MOTION_SPRING ? name_in_spring(motion, span) : NULL;
    Shape shape = operand_from(span.first, span.end).end == span.end            ? SHAPE_OPERAND
                  : split_sum(span).count == 1 && split_product(span).count > 1 ? SHAPE_PRODUCT
                                                                                : SHAPE_LOOSE;
    return stand_in_for(excerpt, span_text(span), name, value, shape);
}

void excerpt_dt(Excerpt *excerpt, const char *typed, Timing timing) {
    const char *name = stand_in_for(excerpt, typed, NULL, NAN, SHAPE_OPERAND);
    excerpt->is_unreadable =
        excerpt->is_unreadable || (excerpt->dt && strcmp(name, excerpt->dt) != 0);
    excerpt->dt = name;
    excerpt->timing = timing;
}

static void replace(Copy *copy, Span span, const char *text) {
    list_add(&copy->pieces,
             copy_text(copy->copied_to, (size_t)(span.first->start - copy->copied_to)));
    list_add(&copy->pieces, text);
    copy->copied_to = end_of(span);
}

static const char *finish(Copy *copy, const char *end) {
    list_add(&copy->pieces, copy_text(copy->copied_to, (size_t)(end - copy->copied_to)));
    return join(copy->pieces.words, "");
}

/* Only where it is a term or a factor: in any other function, it counts as an input. */
static bool holds_state(const Motion *motion, Span span, Block *at) {
    for (size_t i = 0; i < motion->count && span_is_empty(motion->lerp.call); i++) {
        Feedback use = feedback_in(span, at, motion->statements[i]->target);
        if (use.plain + use.weighted > 0 || (span_mentions(span, motion->statements[i]->target) &&
                                             span_has_word(span, "abs* fabs*"))) {
            return true;
        }
    }
    return false;
}

static void copy_node(Copy *copy, const Syntax *node);

static const char *copy_expression(Excerpt *excerpt, Span span, Block *at) {
    const Syntax *node = parse_span(at->script, span);
    if (!node) {
        excerpt->is_unreadable = true;
        return "";
    }
    Copy copy = {excerpt, at, span.first->start, word_list()};
    copy_node(&copy, node);
    return finish(&copy, end_of(span));
}

static void copy_local(Copy *copy, Span name) {
    Excerpt *excerpt = copy->excerpt;
    const Statement *definition = definition_of(copy->at, name.first);
    size_t inlined = 0;
    for (size_t i = 0; i < excerpt->count; i++) {
        inlined += excerpt->items[i].local != NULL;
    }
    if (!definition || inlined >= MAX_LOCALS_INLINED) {
        excerpt->is_unreadable = true;
        return;
    }
    size_t place = excerpt->count;
    APPEND(excerpt->items, excerpt->count) = (StandIn){"", "", NAN, SHAPE_OPERAND, definition};
    const char *text =
        format("(%s)", copy_expression(excerpt, definition->value, definition->block));
    excerpt->items[place] = (StandIn){span_text(name), text, NAN, SHAPE_OPERAND, definition};
    replace(copy, name, text);
}

static void copy_call(Copy *copy, const Syntax *call) {
    const Syntax *operands[MAX_FUNCTION_OPERANDS];
    const Function *function = find_function(call, operands);
    if (!function && call->count == 2 && last_name(call) && wraps_angle(last_name(call))) {
        Span callee = span_of_syntax(call->items[0]);
        replace(copy, callee,
                stand_in_for(copy->excerpt, span_text(callee), WRAP_STAND_IN, NAN, SHAPE_OPERAND));
        copy_node(copy, call->items[1]);
        return;
    }
    copy->excerpt->is_unreadable =
        copy->excerpt->is_unreadable || (!function && !is_vector_constructor(call));
    if (function && result_argument(call)) {
        copy_node(copy, result_argument(call));
    }
    for (size_t i = 0; function && i < function->arity; i++) {
        copy_node(copy, operands[i]);
    }
    for (size_t i = 1; !function && i < call->count; i++) {
        copy_node(copy, call->items[i]);
    }
}

/* Whether an operand is best left whole:
 * - the test of a choice, as that of an `if` around the line is;
 * - a product in brackets, since in speed * (rotation * way) no other grouping need compile;
 * - a product that is a target;
 * - a speed such as moved / dt, which needs the real dt. */
static bool is_one_input(const Copy *copy, const Syntax *node, size_t index) {
    const Syntax *item = node->items[index];
    Span span = span_of_syntax(item);
    bool has_dt = timing_of(span, copy->at).kind >= TIMING_CURVE_OF_DT;
    if (node->kind == SYNTAX_CHOICE) {
        return index == 0 && !has_dt && item->kind != SYNTAX_CHOICE;
    }
    if (item->kind != SYNTAX_BINARY || !source_is_any(item->token, "* /") || has_dt ||
        holds_state(copy->excerpt->motion, span, copy->at)) {
        return false;
    }
    return (node->kind == SYNTAX_GROUP && isnan(value_of(span, copy->at))) ||
           (source_is(item->token, "/") &&
            timing_of(span_of_syntax(item->items[1]), copy->at).is_dt) ||
           (node->kind == SYNTAX_BINARY && source_is(node->token, "-") &&
            is_state(copy->excerpt->motion, span_of_syntax(node->items[1 - index])));
}

/* So that a run takes the branch that has the motion. */
static double moves_if_true(const Copy *copy, const Syntax *choice) {
    Span state = copy->excerpt->motion->main->target;
    return feedback_in(span_of_syntax(choice->items[1]), copy->at, state).weighted > 0;
}

static void copy_node(Copy *copy, const Syntax *node) {
    Excerpt *excerpt = copy->excerpt;
    Span span = span_of_syntax(node);
    bool is_arithmetic = node->kind == SYNTAX_GROUP || node->kind == SYNTAX_CAST ||
                         node->kind == SYNTAX_ASSIGN || node->kind == SYNTAX_NUMBER ||
                         (node->kind == SYNTAX_UNARY && source_is_any(node->token, "- + * &")) ||
                         (node->kind == SYNTAX_BINARY && source_is_any(node->token, "+ - * /"));
    if (is_arithmetic ||
        (node->kind == SYNTAX_CHOICE && holds_state(excerpt->motion, span, copy->at))) {
        for (size_t i = 0; i < node->count; i++) {
            Span item = span_of_syntax(node->items[i]);
            if (is_one_input(copy, node, i)) {
                replace(copy, item,
                        name_for(excerpt, item,
                                 node->kind == SYNTAX_CHOICE ? moves_if_true(copy, node) : NAN));
            } else {
                copy_node(copy, node->items[i]);
            }
        }
        return;
    }
    bool is_own = is_state(excerpt->motion, span);
    Timing timing = is_own ? (Timing){0} : timing_of(span, copy->at);
    bool is_limited = node->kind == SYNTAX_CALL && node->count > 1;
    if (timing.is_dt && !is_limited) {
        excerpt_dt(excerpt, span_text(span), timing);
        replace(copy, span, excerpt->dt);
    } else if (is_own || (timing.kind < TIMING_CURVE_OF_DT &&
                          !holds_state(excerpt->motion, span, copy->at))) {
        replace(copy, span, name_for(excerpt, span, is_own ? NAN : value_of(span, copy->at)));
    } else if (node->kind == SYNTAX_NAME) {
        copy_local(copy, span);
    } else if (node->kind == SYNTAX_CALL) {
        copy_call(copy, node);
    } else if (node->kind == SYNTAX_MEMBER || node->kind == SYNTAX_INDEX ||
               node->kind == SYNTAX_OPAQUE) {
        excerpt->is_unreadable = true;
    } else {
        for (size_t i = 0; i < node->count; i++) {
            copy_node(copy, node->items[i]);
        }
    }
}

const char *excerpt_lerp(Excerpt *excerpt, Span weight, Block *weight_at) {
    const LerpCall *lerp = &excerpt->motion->lerp;
    Parts weights = split_list(weight);
    WordList texts = word_list();
    for (size_t i = 0; i < weights.count; i++) {
        list_add(&texts, copy_expression(excerpt, weights.items[i], weight_at));
    }
    const char *weight_text = join(texts.words, ", ");
    const char *state = name_for(excerpt, state_of_lerp(lerp), NAN);
    const char *from = lerp->is_reversed ? "to_" : state;
    const char *to = lerp->is_reversed ? state : "to_";
    if (!lerp->is_standard) {
        return format("%s = lerp(%s, %s, %s)", state, from, to, weight_text);
    }
    Copy copy = {excerpt, weight_at, lerp->call.first->start, word_list()};
    if (lerp->weight.first < lerp->from.first) {
        replace(&copy, lerp->weight, weight_text);
    }
    replace(&copy, lerp->from, from);
    replace(&copy, lerp->to, to);
    if (lerp->weight.first > lerp->from.first) {
        replace(&copy, lerp->weight, weight_text);
    }
    return format("%s = %s", state, finish(&copy, end_of(lerp->call)));
}

bool is_unbroken(const Motion *motion) {
    for (size_t i = 0; i < motion->count; i++) {
        const Statement *statement = motion->statements[i];
        const SourceToken *before =
            i > 0 ? motion->statements[i - 1]->span.end : statement->span.first;
        if (statement->is_shared || statement->is_nested ||
            before + source_is(before, ";") != statement->span.first) {
            return false;
        }
    }
    return true;
}

static void copy_statement(Copy *copy, const Statement *statement) {
    Span span = statement->span;
    SyntaxReader reader = syntax_reader(copy->at->script->tokens.language, span.first, span.end);
    const Syntax *node = read_statement(&reader);
    if (!node || reader.at != span.end) {
        copy->excerpt->is_unreadable = true;
    } else if (node->kind == SYNTAX_CALL) {
        copy_call(copy, node);
    } else {
        copy_node(copy, node);
    }
}

const char *excerpt_statements(Excerpt *excerpt) {
    const Motion *motion = excerpt->motion;
    const Statement *main = motion->main;
    if (is_one_of_several(main)) {
        const char *value = copy_expression(excerpt, main->value, main->block);
        return format("%s %s %s", name_for(excerpt, main->target, NAN),
                      main->change == CHANGE_ADD ? "+=" : "=", value);
    }
    const Script *script = main->block->script;
    const char *indent = indent_at(script, statement_start(motion->statements[motion->count - 1]));
    Copy copy = {excerpt, motion->main->block, statement_start(motion->statements[0]), word_list()};
    list_add(&copy.pieces, indent);
    for (size_t i = 0; i < motion->count; i++) {
        const Statement *statement = motion->statements[i];
        if (i > 0 && statement->span.first == motion->statements[i - 1]->span.first) {
            continue;
        }
        if (i > 0 && !is_unbroken(motion)) {
            finish(&copy, statement_end(motion->statements[i - 1]));
            list_add(&copy.pieces, format("%s%s", line_end_of(script), indent));
            copy.copied_to = statement_start(statement);
        }
        copy_statement(&copy, statement);
    }
    return finish(&copy, statement_end(motion->statements[motion->count - 1]));
}

/* After a name, the brackets are a call's. */
static const char *find_local_in(const char *text, const StandIn *local) {
    const char *at = local->local && *local->name ? strstr(text, local->name) : NULL;
    return at && (at == text || strchr(" \t(*/+-=", at[-1])) ? at : NULL;
}

bool is_written_out(const StandIn *local, const char *repair) {
    return local->local && !find_local_in(repair, local);
}

static const char *with_locals_restored(const Excerpt *excerpt, const char *text) {
    for (const StandIn *local = excerpt->items; local < excerpt->items + excerpt->count; local++) {
        const char *at = find_local_in(text, local);
        if (at) {
            text =
                format("%.*s%s%s", (int)(at - text), text, local->typed, at + strlen(local->name));
        }
    }
    return text;
}

/* Those that a local's definition was put in, where it is the whole of a value or of a weight. */
static bool is_needless_bracket(const SourceToken *token) {
    const SourceToken *opener = token->partner < 0 ? token + token->partner : token;
    const SourceToken *after = step_over(opener);
    return opens_with(opener, '(') && (opener->offset == 0 || source_is_any(opener - 1, "+= -=")) &&
           after[-1].line == opener->line && (after->kind == SOURCE_END || source_is(after, ";"));
}

static bool needs_brackets(Shape shape, const SourceToken *place) {
    bool is_alone = source_is_any(place - 1, "( ,") && source_is_any(place + 1, ") ,");
    bool is_test = source_is_any(place - 1, "( =") && source_is(place + 1, "?");
    bool is_addend = source_is_any(place - 1, "( + -") && source_is_any(place + 1, ") + -");
    return shape != SHAPE_OPERAND && !is_alone && !is_test &&
           !(is_addend && shape == SHAPE_PRODUCT);
}

const char *excerpt_restore(const Excerpt *excerpt, const char *text) {
    text = with_locals_restored(excerpt, text);
    SourceTokens tokens =
        source_tokens(text, excerpt->motion->main->block->script->tokens.language);
    Copy copy = {.copied_to = text, .pieces = word_list()};
    EACH_TOKEN(token, ((Span){tokens.items, tokens.items + tokens.count})) {
        if (is_needless_bracket(token)) {
            replace(&copy, span_of(token), "");
        }
        for (const StandIn *part = excerpt->items; part < excerpt->items + excerpt->count; part++) {
            if (!part->local && source_is(token, part->name) && !is_member(token)) {
                replace(&copy, span_of(token),
                        needs_brackets(part->shape, token) ? format("(%s)", part->typed)
                                                           : part->typed);
                break;
            }
        }
    }
    return finish(&copy, text + strlen(text));
}
