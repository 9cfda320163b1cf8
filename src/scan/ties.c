#include "scan/ties.h"

#include "base/memory.h"
#include "scan/feedback.h"
#include "scan/paths.h"
#include "scan/reach.h"
#include "scan/state.h"
#include "scan/types.h"

enum { LOCALS_FOLLOWED = 3, WRITES_FOLLOWED = 4, OPERANDS_FOLLOWED = 100, STEPS_SEARCHED = 400 };

#define SPEED_WORDS "v vx vy vz vel* speed spin momentum motion"

/* A variable, where it is named. */
typedef struct {
    Span operand;
    Block *at;
} Use;

/* A variable that goes into a step. */
typedef struct {
    Use use;
    const Statement *statement;
    bool has_dt;
} Tie;

typedef struct {
    Path path;
    const Statement *statement;
    bool has_dt;
} KeptTie;

static bool has_dt(Span span, Block *at) {
    return timing_of(span, at).kind >= TIMING_CURVE_OF_DT;
}

static bool has_sum(Span span) {
    EACH_TOKEN(token, span) {
        if (source_is_any(token, "+ -")) {
            return true;
        }
    }
    return false;
}

/* As x += v and x = clamp(x + v, 0, width) do. */
static bool adds_up(const Statement *statement) {
    return statement->change && !statement->declares &&
           (statement->change != CHANGE_SET || has_sum(statement->value)) &&
           only_adds(feedback_of(statement, statement->target)) &&
           carries_over(statement, statement->target);
}

/* As translate(v) and move_and_collide(v) do. Only a speed is taken for a step here, since a
 * canvas is translated by a position. */
static bool moves_by_call(const Statement *statement) {
    const SourceToken *opener = span_find(statement->value, "(");
    return opener && has_word(opener - 1, "move translate rotate offset") &&
           !has_word(opener - 1, "slide simple toward* to position rotation axis") &&
           functions_named(statement->block->script, opener - 1).count == 0;
}

bool adds_with_no_dt(const Statement *statement) {
    return adds_up(statement) && !has_dt(statement->value, statement->block);
}

bool runs_steadily(const Statement *statement) {
    Block *at = statement->block;
    return !statement->holds_block &&
           statement->span.end - statement->span.first <= LONGEST_STATEMENT &&
           (at->routine->reach & REACH_STEADY) &&
           (reach_at(at, statement->span.first) & REACH_STEADY);
}

static void keep_tie(Tie tie, Path path) {
    Script *script = tie.use.at->script;
    KeptTie *kept = allocate(1, sizeof *kept);
    *kept = (KeptTie){path, tie.statement, tie.has_dt};
    lookup_add(&script->tree->steps, script, key_of(path), kept);
    lookup_add(&script->tree->steps, scope_of(script), key_of(path), kept);
}

/* Under the name that it is given here, and under the one that this stands for. */
static void add_tie(Tie tie) {
    Path typed = path_of(tie.use.operand, tie.use.at);
    if (typed.count > 0) {
        Path origin = origin_of(typed);
        keep_tie(tie, typed);
        if (origin.names[0] != typed.names[0]) {
            keep_tie(tie, origin);
        }
    }
}

/* What callers give for a variable that is a parameter, or is a component of one. */
static size_t find_arguments(Use use, Use *arguments) {
    const SourceToken *name = main_name(use.operand);
    const Local *local = name && name == use.operand.first ? find_local(use.at, name) : NULL;
    if (!local || !local->parameter || !local->block->name) {
        return 0;
    }
    const Block *function = local->block;
    Lookup calls = lookup_last(calls_named(function->script, function->name), MAX_CANDIDATES);
    size_t count = 0;
    for (size_t i = 0; i < calls.count; i++) {
        const CallSite *call = calls.items[i].item;
        Parts given = split_list(call->arguments);
        if (given.count == parameters_of(function).count) {
            arguments[count++] = (Use){span_bare(given.items[local->parameter - 1]), call->block};
        }
    }
    return count;
}

static void add_ties(Tie whole, bool only_speeds, int depth, int *operands_left);

/* As in x += getSpeed(), where that only returns a formula, or where speed is a property. */
static void add_ties_of_result(Tie whole, Span operand, bool only_speeds, int *operands_left) {
    Script *script = whole.use.at->script;
    const SourceToken *opener = span_find(operand, "(");
    Lookup called = opener ? functions_in_script(script, opener - 1) : (Lookup){0};
    Use result = called.count == 1
                     ? (Use){sole_result(called.items[0].item), called.items[0].item}
                     : (Use){getter_of(script, final_name(operand)), script->blocks[0]};
    if (!span_is_empty(result.operand)) {
        bool is_timed = whole.has_dt || has_dt(result.operand, result.at);
        add_ties((Tie){result, whole.statement, is_timed}, only_speeds, LOCALS_FOLLOWED,
                 operands_left);
    }
}

/* For each variable in the operand of `whole`. */
static void add_ties(Tie whole, bool only_speeds, int depth, int *operands_left) {
    Use read = whole.use;
    EACH_TOKEN(token, read.operand) {
        if (token->kind != SOURCE_NAME || is_member(token) || --*operands_left < 0) {
            continue;
        }
        Use use = {variable_from(token, read.operand.end), read.at};
        if (!only_speeds || span_has_word(use.operand, SPEED_WORDS)) {
            add_tie((Tie){use, whole.statement, whole.has_dt});
        }
        if (depth == LOCALS_FOLLOWED) {
            continue;
        }
        add_ties_of_result(whole, operand_from(token, read.operand.end), only_speeds,
                           operands_left);
        /* Back to where a temporary was set, as by tmp.copy(v).multiplyScalar(dt). */
        Lookup writes =
            lookup_last(lookup_before(writes_to(read.at, token), token), WRITES_FOLLOWED);
        bool is_timed = whole.has_dt;
        for (size_t i = writes.count; i-- > 0;) {
            const Statement *write = writes.items[i].item;
            if (write >= whole.statement || write->holds_block ||
                write->span.end - write->span.first > LONGEST_STATEMENT ||
                !span_starts_with(use.operand, write->target)) {
                continue;
            }
            is_timed = is_timed || has_dt(write->value, write->block);
            if (write->change == CHANGE_SET) {
                if (!span_mentions(write->value, write->target)) {
                    add_ties((Tie){{write->value, write->block}, whole.statement, is_timed},
                             only_speeds, depth + 1, operands_left);
                }
                break;
            }
        }
        Use arguments[MAX_CANDIDATES];
        for (size_t i = depth == 0 ? find_arguments(use, arguments) : 0; i-- > 0;) {
            is_timed = whole.has_dt || has_dt(arguments[i].operand, arguments[i].at);
            add_ties((Tie){arguments[i], whole.statement, is_timed}, only_speeds, LOCALS_FOLLOWED,
                     operands_left);
        }
    }
}

static void index_steps(Tree *tree) {
    tree->steps = lookup_new();
    for (size_t i = 0; i < tree->script_count; i++) {
        EACH_STATEMENT(statement, tree->scripts[i]->blocks[0]) {
            Block *at = statement->block;
            if (!runs_steadily(statement)) {
                continue;
            }
            bool adds = adds_up(statement);
            if (adds || moves_by_call(statement)) {
                bool is_timed = has_dt(statement->value, at);
                add_ties((Tie){{statement->value, at}, statement, is_timed}, !adds, 0,
                         &(int){OPERANDS_FOLLOWED});
                if (adds && !is_timed) {
                    add_tie((Tie){{statement->target, at}, statement, false});
                }
            }
        }
    }
    lookup_sort(&tree->steps);
}

/* A speed that its own script multiplies by dt is per second, and so another script's namesake that
 * is per frame is not the same. */
static const Statement *find_step_on(Path state, bool is_in_any_file) {
    const Script *script = state.at->script;
    const SourceToken *key = key_of(state);
    const void *scopes[] = {script, scope_of(script)};
    bool is_per_second = false;
    for (size_t i = 0; key && i < (is_in_any_file ? COUNT(scopes) : 1) && !is_per_second; i++) {
        Lookup ties = lookup_find(script->tree->steps, scopes[i], key);
        for (size_t j = 0; j < ties.count && j < STEPS_SEARCHED; j++) {
            const KeptTie *tie = ties.items[j].item;
            bool is_same = may_be_same(state, tie->path);
            if (is_same && !tie->has_dt && !tie->statement->is_patched) {
                return tie->statement;
            }
            is_per_second = is_per_second || (is_same && tie->has_dt);
        }
    }
    return NULL;
}

static const Statement *find_step(Use state, bool is_in_any_file) {
    Path typed = path_of(state.operand, state.at);
    const Statement *step = find_step_on(typed, is_in_any_file);
    return step ? step : find_step_on(origin_of(typed), is_in_any_file);
}

const Statement *step_tied_to(const Motion *motion) {
    Use state = {state_of(motion), motion->main->block};
    if (!state.at->script->tree->steps.items) {
        index_steps(state.at->script->tree);
    }
    const Statement *step = NULL;
    if (!motion->has_dt) {
        step = find_step(state, true);
        Use arguments[MAX_CANDIDATES];
        for (size_t i = find_arguments(state, arguments); !step && i-- > 0;) {
            step = find_step(arguments[i], true);
        }
    }
    /* Its position too. Most files have something by that name, so only its own is searched. */
    for (size_t i = 0; !step && motion->count > 1 && i < motion->count; i++) {
        step = find_step((Use){state_at(motion, i), state.at}, false);
    }
    return step;
}
