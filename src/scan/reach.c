#include "scan/reach.h"

#include "base/memory.h"
#include "scan/guards.h"
#include "scan/names.h"
#include "scan/timing.h"

enum {
    FROM_FRAME = REACH_FRAME | REACH_SURE_FRAME | REACH_STEADY | REACH_ALWAYS,
    FROM_FIXED = REACH_FIXED | REACH_SURE_FIXED,
    SURE = REACH_SURE_FRAME | REACH_SURE_FIXED,
};

/* A name with more functions than this is common, as set and play are. */
enum { FEW_FUNCTIONS = 3 };

typedef struct {
    Block **waiting;
    size_t count;
    unsigned *sent; /* for the first of tree->functions with a name, the flags that all have had */
} Search;

static void arrive(Search *search, Block *routine, unsigned flags) {
    /* Whoever calls a fixed tick, it is one. A frame callback is, unless a fixed loop calls it. */
    if (routine->pace == PACE_FIXED) {
        flags &= FROM_FIXED;
    } else if (routine->pace == PACE_FRAME && !(flags & REACH_SURE_FIXED)) {
        flags &= FROM_FRAME;
    }
    if (flags & ~routine->reach) {
        routine->reach |= flags;
        APPEND(search->waiting, search->count) = routine;
    }
}

static unsigned past_guard(unsigned flags, Guard guard) {
    return flags & ~(guard == GUARD_EVENT   ? (unsigned)(REACH_STEADY | REACH_ALWAYS)
                     : guard == GUARD_STATE ? (unsigned)REACH_ALWAYS
                                            : 0);
}

const SourceToken *class_of(const Block *function) {
    return function->owner ? function->owner : &function->script->stem;
}

bool inherits(const Block *function, const SourceToken *base) {
    const Block *type = function->parent;
    EACH_TOKEN(token, type->head) {
        bool is_path = token->kind == SOURCE_STRING && has_words_of(token, base, "");
        if (type->kind <= BLOCK_TYPE && (same_token(token, base) || is_path)) {
            return true;
        }
    }
    return false;
}

/* What stands before the name of a call, unless that is `this`. */
static const SourceToken *receiver_of(const CallSite *call) {
    const SourceToken *before = is_member(call->name) ? call->name - 2 : NULL;
    while (before && before->partner < 0) {
        before += before->partner - 1;
    }
    return before && !source_is_any(before, "this self Self") ? before : NULL;
}

static bool is_named_by(const Block *function, const SourceToken *receiver) {
    const SourceToken *class = class_of(function);
    return receiver->kind == SOURCE_NAME && receiver->length > 2 && class->length > 2 &&
           (name_ends_with(class, receiver) || name_ends_with(receiver, class));
}

static bool takes(const Block *function, size_t arguments) {
    const Script *script = function->script;
    size_t arity = parameters_of(function).count;
    if (script_is(script, SOURCE_LUA) || script_is(script, SOURCE_JAVASCRIPT)) {
        return true;
    }
    /* C++ gives its defaults elsewhere. */
    return arguments == arity || (arguments < arity && (script_is(script, SOURCE_C) ||
                                                        span_find(function->head, "= :=")));
}

typedef enum { MATCH_NONE, MATCH_NAME, MATCH_HEIR, MATCH_OWNER } Match;

static Match match_of(const CallSite *call, const Block *function, size_t arguments) {
    const SourceToken *receiver = receiver_of(call);
    const Block *caller = call->block->function;
    if (!takes(function, arguments)) {
        return MATCH_NONE;
    }
    if (receiver && source_is_any(receiver, "super base Super")) {
        return inherits(caller, class_of(function)) ? MATCH_OWNER : MATCH_NONE;
    }
    if (receiver) {
        return is_named_by(function, receiver) ? MATCH_OWNER
               : function == caller            ? MATCH_NONE
                                               : MATCH_NAME;
    }
    bool is_same_class =
        !function->owner || !caller->owner || same_token(function->owner, caller->owner);
    if ((function->script == caller->script && is_same_class) ||
        inherits(caller, class_of(function))) {
        return MATCH_OWNER;
    }
    bool is_private = script_is(function->script, SOURCE_C) && source_is(function->start, "static");
    return inherits(function, class_of(caller)) ? MATCH_HEIR : is_private ? MATCH_NONE : MATCH_NAME;
}

static void follow_call(Search *search, const CallSite *call, unsigned flags) {
    const Script *script = call->block->script;
    Lookup found = functions_named(script, call->name);
    if (found.count == 0) {
        return;
    }
    flags =
        past_guard(flags, flags & REACH_STEADY ? guard_at(call->block, call->name) : GUARD_NONE);
    if (is_named_for_event(call->name) && !(flags & REACH_ALWAYS)) {
        flags = past_guard(flags, GUARD_EVENT);
    }
    unsigned unsure = flags & ~(unsigned)SURE;
    if (found.count > FEW_FUNCTIONS && !is_named_for_frames(call->name) &&
        !has_word(call->name, "draw render move") && !span_has_word(call->arguments, "dt delta*")) {
        unsure = past_guard(unsure, GUARD_EVENT);
    }
    /* Of very many, only this script's are told apart. */
    Lookup near =
        found.count > 2 * MAX_CANDIDATES ? functions_in_script(script, call->name) : found;
    near = lookup_last(near, 2 * MAX_CANDIDATES);
    size_t arguments = split_list(call->arguments).count;
    Match matches[2 * MAX_CANDIDATES];
    size_t counts[MATCH_OWNER + 1] = {0};
    for (size_t i = 0; i < near.count; i++) {
        counts[matches[i] = match_of(call, near.items[i].item, arguments)]++;
    }
    for (size_t i = 0; i < near.count; i++) {
        Block *function = near.items[i].item;
        bool is_sure =
            matches[i] > MATCH_NAME || (counts[MATCH_NAME] == 1 && near.count == found.count);
        bool is_heir = false;
        for (size_t j = 0; j < near.count && counts[MATCH_OWNER] && matches[i] == MATCH_NAME; j++) {
            is_heir = is_heir || (matches[j] == MATCH_OWNER &&
                                  inherits(function, class_of(near.items[j].item)));
        }
        if (matches[i] > MATCH_NAME || is_heir || (matches[i] && !counts[MATCH_OWNER])) {
            arrive(search, function, is_sure || is_heir ? flags : unsure);
        }
    }
    unsigned *sent = &search->sent[found.items - script->tree->functions.items];
    if (near.count < found.count && !counts[MATCH_OWNER] && (unsure & ~*sent)) {
        *sent |= unsure;
        for (size_t i = 0; i < found.count; i++) {
            arrive(search, found.items[i].item, unsure);
        }
    }
}

/* A function that is handed to a loop over a collection runs there and then. */
static bool runs_in_place(const Block *block) {
    return block->passed_to && !block->pace &&
           has_word(block->passed_to, "each foreach map iterate traverse filter pcall");
}

static void spread(Search *search) {
    while (search->count > 0) {
        Block *routine = search->waiting[--search->count];
        EACH_CALL(call, routine) {
            if (call->block->routine == routine) {
                follow_call(search, call, routine->reach);
            }
        }
    }
}

static bool takes_or_reads_dt(Block *function) {
    EACH_TOKEN(token, function->head) {
        if (token->kind == SOURCE_NAME && has_word(token, TIME_WORDS) &&
            find_local(function, token) && timing_of(span_of(token), function).is_dt) {
            return true;
        }
    }
    EACH_STATEMENT(statement, function) {
        if (statement->block->function != function || statement->holds_block) {
            continue;
        }
        EACH_TOKEN(token, statement->value) {
            if (token->kind == SOURCE_NAME && has_word(token, "dt delta* tick frame") &&
                !is_accessor(token + 1) &&
                timing_of(operand_from(operand_up_to(token).first, statement->span.end),
                          statement->block)
                    .is_dt) {
                return true;
            }
        }
    }
    return false;
}

static bool is_called(const Block *function) {
    return function->name && calls_named(function->script, function->name).count > 0;
}

/* Where the engine's callbacks reach nothing, these find others, from the strongest sign down. */

static Pace known_fixed(Block *block) {
    return block->pace == PACE_FIXED ? PACE_FIXED : PACE_UNKNOWN;
}

static Pace known_frame(Block *block) {
    return block->pace == PACE_FRAME && !(block->reach & REACH_SURE_FIXED) ? PACE_FRAME
                                                                           : PACE_UNKNOWN;
}

static bool is_unexplained(const Block *block) {
    return block->kind == BLOCK_FUNCTION && !block->reach && !block->pace;
}

static Pace named_for_physics(Block *block) {
    return is_unexplained(block) && block->name &&
                   has_word(block->name, "physics prestep poststep substep") && !is_called(block)
               ? PACE_FIXED
               : PACE_UNKNOWN;
}

static bool is_named_update(const Block *block) {
    return block->name && source_is_any(block->name, "update Update lateUpdate OnUpdate tick") &&
           (parameters_of(block).count == 0 || script_is(block->script, SOURCE_JAVASCRIPT));
}

static Pace uncalled_update(Block *block) {
    if (!is_unexplained(block) || is_called(block)) {
        return PACE_UNKNOWN;
    }
    bool is_p5 = block->name && source_is(block->name, "draw") &&
                 script_is(block->script, SOURCE_JAVASCRIPT);
    bool is_update = is_named_update(block) && !script_is(block->script, SOURCE_CSHARP);
    return is_p5 || is_update || takes_or_reads_dt(block) ? PACE_FRAME : PACE_UNKNOWN;
}

/* Unity calls these on a class that inherits from a behaviour in any number of steps. */
static Pace inherited_behaviour(Block *block) {
    return is_unexplained(block) && block->name && script_is(block->script, SOURCE_CSHARP) &&
                   source_is_any(block->name, "Update LateUpdate OnUpdate") &&
                   span_is_empty(block->head) &&
                   (!span_is_empty(block->parent->head) ||
                    source_is(block->parent->start, "partial"))
               ? PACE_FRAME
               : PACE_UNKNOWN;
}

static Pace user_of_dt(Block *block) {
    return is_unexplained(block) && takes_or_reads_dt(block) ? PACE_FRAME : PACE_UNKNOWN;
}

/* Only where there is no other sign at all. */
static Pace any_update(Block *block) {
    return is_unexplained(block) && is_named_update(block) ? PACE_FRAME : PACE_UNKNOWN;
}

/* Such a function is no routine of its own. */
static void merge_routines(Script *script) {
    for (size_t i = 1; i < script->block_count; i++) {
        Block *block = script->blocks[i];
        if (block->routine != block || runs_in_place(block)) {
            block->routine = block->parent->routine;
        }
    }
}

Entries find_reach(Tree *tree) {
    static Pace (*const signs[])(Block *) = {
        known_fixed,         known_frame, named_for_physics, uncalled_update,
        inherited_behaviour, user_of_dt,  any_update};
    Search search = {NEW_ARRAY(), 0, allocate(tree->functions.count, sizeof(unsigned))};
    Entries entries = {0};
    for (size_t i = 0; i < tree->script_count; i++) {
        merge_routines(tree->scripts[i]);
    }
    for (size_t sign = 0; sign < COUNT(signs) - (entries.frame_callbacks > 0); sign++) {
        for (size_t i = 0; i < tree->script_count; i++) {
            for (size_t j = 0; j < tree->scripts[i]->block_count; j++) {
                Block *block = tree->scripts[i]->blocks[j];
                Pace pace = block->routine == block ? signs[sign](block) : PACE_UNKNOWN;
                unsigned flags = pace == PACE_FIXED ? FROM_FIXED : FROM_FRAME;
                if (pace == PACE_FRAME && !block->pace) {
                    bool is_event =
                        block->name ? is_named_for_event(block->name) : !takes_or_reads_dt(block);
                    flags =
                        past_guard(flags & ~(unsigned)SURE, is_event ? GUARD_EVENT : GUARD_NONE);
                }
                if (pace) {
                    arrive(&search, block, flags);
                    entries.frame_callbacks += pace == PACE_FRAME;
                    entries.fixed_ticks += pace == PACE_FIXED;
                }
            }
        }
        spread(&search);
    }
    return entries;
}

unsigned reach_at(const Block *block, const SourceToken *token) {
    unsigned flags = block->routine->reach;
    if (!(flags & REACH_FRAME) || ((flags & REACH_FIXED) && !(flags & REACH_SURE_FRAME))) {
        return flags & FROM_FIXED;
    }
    return past_guard(flags, guard_at(block, token));
}
