#include "scan/ties.h"

#include "base/memory.h"
#include "scan/feedback.h"
#include "scan/names.h"
#include "scan/reach.h"
#include "scan/state.h"

enum { LOCALS_FOLLOWED = 3, WRITES_FOLLOWED = 4, OPERANDS_FOLLOWED = 100, STEPS_SEARCHED = 200 };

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

/* The vel of ship.vel.x, and the x of this.x. Null if it has no name. */
static const SourceToken *key_of(Span operand) {
    const SourceToken *name = main_name(operand);
    return name && source_is_any(name, "this self") ? final_name(operand) : name;
}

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

static void add_tie(Tie tie) {
    Script *script = tie.use.at->script;
    const SourceToken *key = key_of(tie.use.operand);
    Tie *kept = allocate(1, sizeof *kept);
    *kept = tie;
    if (key) {
        lookup_add(&script->tree->steps, script, key, kept);
        lookup_add(&script->tree->steps, scope_of(script), key, kept);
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

/* For each variable in the operand of `whole`. */
static void add_ties(Tie whole, bool only_speeds, int depth, int *operands_left) {
    Use read = whole.use;
    EACH_TOKEN(token, read.operand) {
        if (token->kind != SOURCE_NAME || is_member(token) || --*operands_left < 0) {
            continue;
        }
        Use use = {operand_from(token, read.operand.end), read.at};
        const SourceToken *opener = span_find(use.operand, "(");
        if (opener && is_member(opener - 1) && !has_word(opener - 1, "get")) {
            use.operand.end = opener - 2; /* the v of v.rotated(angle) */
        }
        if (!only_speeds || span_has_word(use.operand, SPEED_WORDS)) {
            add_tie((Tie){use, whole.statement, whole.has_dt});
        }
        if (depth == LOCALS_FOLLOWED) {
            continue;
        }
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
            if (statement->holds_block ||
                statement->span.end - statement->span.first > LONGEST_STATEMENT ||
                !(at->routine->reach & REACH_STEADY) ||
                !(reach_at(at, statement->span.first) & REACH_STEADY)) {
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

/* Whether it is a field of the class that names it, as this.v is. */
static bool is_own_field(Use use) {
    const SourceToken *key = key_of(use.operand);
    const Script *script = use.at->script;
    return is_member(key)
               ? source_is_any(key - 2, "this self")
               : script_is(script, SOURCE_CSHARP) || script_is(script, SOURCE_GDSCRIPT) ||
                     (script_is(script, SOURCE_C) && use.at->function->owner);
}

/* The ship of ship.v, unless that may stand for any object, as a local, an item or `this` may. */
static const SourceToken *sure_owner(Use use) {
    const SourceToken *key = key_of(use.operand);
    const SourceToken *owner = is_member(key) ? key - 2 : NULL;
    return owner && owner->kind == SOURCE_NAME && !source_is_any(owner, "this self") &&
                   (is_member(owner) || !find_local(use.at, owner))
               ? owner
               : NULL;
}

static bool may_be_same(Use a, Use b) {
    const SourceToken *keys[] = {key_of(a.operand), key_of(b.operand)};
    const SourceToken *axes[] = {final_name(a.operand), final_name(b.operand)};
    const SourceToken *owners[] = {sure_owner(a), sure_owner(b)};
    if ((axes[0] != keys[0] && axes[1] != keys[1] && !same_token(axes[0], axes[1])) ||
        (owners[0] && owners[1] && !same_token(owners[0], owners[1]))) {
        return false;
    }
    const Local *locals[] = {is_member(keys[0]) ? NULL : find_local(a.at, keys[0]),
                             is_member(keys[1]) ? NULL : find_local(b.at, keys[1])};
    if (locals[0] || locals[1]) {
        return locals[0] == locals[1];
    }
    if (is_axis(keys[0])) { /* everything has an x */
        return a.at->script == b.at->script && same_span(a.operand, b.operand);
    }
    if (a.at->script == b.at->script || !is_own_field(a) || !is_own_field(b)) {
        return true;
    }
    /* Lua shows no base class. */
    return script_is(a.at->script, SOURCE_LUA) ||
           inherits(a.at->function, class_of(b.at->function)) ||
           inherits(b.at->function, class_of(a.at->function));
}

/* A speed that its own script multiplies by dt is per second, and so another script's namesake that
 * is per frame is not the same. */
static const Statement *find_step(Use state) {
    const Script *script = state.at->script;
    const SourceToken *key = key_of(state.operand);
    const void *scopes[] = {script, scope_of(script)};
    bool is_per_second = false;
    for (size_t i = 0; key && i < COUNT(scopes) && !is_per_second; i++) {
        Lookup ties = lookup_find(script->tree->steps, scopes[i], key);
        for (size_t j = 0; j < ties.count && j < STEPS_SEARCHED; j++) {
            const Tie *tie = ties.items[j].item;
            bool is_same = may_be_same(state, tie->use);
            if (is_same && !tie->has_dt && !tie->statement->is_patched) {
                return tie->statement;
            }
            is_per_second = is_per_second || (is_same && tie->has_dt);
        }
    }
    return NULL;
}

const Statement *step_tied_to(const Motion *motion) {
    Use state = {state_of(motion), motion->main->block};
    if (!state.at->script->tree->steps.items) {
        index_steps(state.at->script->tree);
    }
    const Statement *step = find_step(state);
    Use arguments[MAX_CANDIDATES];
    for (size_t i = find_arguments(state, arguments); !step && i-- > 0;) {
        step = find_step(arguments[i]);
    }
    return step;
}
