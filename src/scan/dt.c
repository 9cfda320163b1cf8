#include "scan/dt.h"

#include "base/memory.h"
#include "base/text.h"
#include "fix/fix.h"
#include "formats/source/expression.h"
#include "scan/names.h"
#include "scan/reach.h"

enum { TOKENS_SEARCHED = 2000 }; /* from the start of the function */

#define NUMBER_TYPES "float double f32 f64 number real_t"

/* Whether the name means, at the statement, what it means where it stands. */
static bool is_in_scope(const SourceToken *name, Block *there, const Statement *statement) {
    const Local *local = find_local(there, name);
    Lookup namesakes = lookup_find(there->script->locals, statement->block->function, name);
    if (!local) {
        return namesakes.count == 0;
    }
    return block_holds(local->block, statement->block) && local->name < statement->span.first &&
           namesakes.count <= (local->block->function == statement->block->function);
}

/* Not a Duration or an sf::Time, nor a count of a fine clock's ticks. */
static bool declares_number(const Local *local, double unit) {
    EACH_TOKEN(token, local->declaration->span) {
        bool is_value = token >= local->declarator.end;
        if (source_is_any(token, NUMBER_TYPES) ||
            (is_value ? token->kind == SOURCE_NUMBER || has_word(token, "secs seconds millis") ||
                            (has_word(token, "time") && has_word(token, "delta frame"))
                      : is_whole_type(token) && unit == MILLISECOND)) {
            return !is_value || span_find(local->declarator, "auto var let");
        }
    }
    return false;
}

/* Not one whose type is a ticker, a GameTime or a Duration, nor one that has members. */
static bool is_number_parameter(const Local *local, double unit) {
    const Script *script = local->block->script;
    Span parameter = local->declarator;
    if (script_is(script, SOURCE_C) || script_is(script, SOURCE_CSHARP) ||
        span_find(parameter, ":")) {
        return span_find(parameter, NUMBER_TYPES) ||
               (unit == MILLISECOND && is_whole_type(local->name - 1));
    }
    Span body = local->block->body;
    for (const SourceToken *token = body.first;
         token < body.end && token - body.first < TOKENS_SEARCHED; token++) {
        if (same_token(token, local->name) && !is_member(token) && source_is(token + 1, ".") &&
            !opens_with(token + 3, '(')) {
            return false;
        }
    }
    return !span_has_word(parameter, "ticker");
}

/* Whether the function has calls, and none of them passes this parameter. */
static bool is_never_passed(const Local *local) {
    const Block *function = local->block;
    Lookup calls = function->name && !function->dt_parameter && !span_find(local->declarator, "=")
                       ? lookup_last(calls_named(function->script, function->name), MAX_CANDIDATES)
                       : (Lookup){0};
    for (size_t i = 0; i < calls.count; i++) {
        const CallSite *call = calls.items[i].item;
        if (split_list(call->arguments).count >= (size_t)local->parameter) {
            return false;
        }
    }
    return calls.count > 0;
}

/* Whether it holds a number by the time that the statement runs. */
static bool has_value(Span operand, Block *there, double unit, const Statement *statement) {
    const Local *local = operand.end == operand.first + 1 ? find_local(there, operand.first) : NULL;
    if (!local || !local->declaration) {
        return !local || !local->parameter ||
               (is_number_parameter(local, unit) && !is_never_passed(local));
    }
    bool is_set =
        local->block->routine != statement->block->routine ||
        lookup_before(writes_to(local->block, local->name), statement->span.first).count > 0;
    return is_set && (!has_types(there->script) || declares_number(local, unit));
}

/* A variable may be rescaled on the way to the statement. Its next use then shows what it holds. */
static Timing timing_at(Span operand, Block *there, const Statement *statement) {
    Block *at = statement->block;
    Lookup writes =
        lookup_last(lookup_before(writes_to(at, operand.first), statement->span.first), 1);
    const Statement *write = writes.count > 0 ? writes.items[0].item : NULL;
    if (!write || write->span.end <= operand.first || !same_span(write->target, operand)) {
        return timing_of(operand, there);
    }
    if (write->declares) {
        return timing_after(write).is_dt ? timing_after(write) : timing_of(operand, there);
    }
    for (const SourceToken *use = write->span.end;
         use < at->function->body.end && use < write->span.end + TOKENS_SEARCHED; use++) {
        Span later = {use, use + (operand.end - operand.first)};
        if (!is_member(use) && span_starts_with((Span){use, at->function->body.end}, operand)) {
            return timing_of(later, at);
        }
    }
    return (Timing){0};
}

/* A line with no dt runs at full speed in slow motion today, so a scaled dt would change it. */
static FrameTime first_dt_in(Span span, Block *there, const Statement *statement) {
    EACH_TOKEN(token, span) {
        if (token->kind != SOURCE_NAME || is_accessor(token + 1) ||
            !(has_word(token, TIME_WORDS) || span_holds(there->head, token))) {
            continue;
        }
        Span operand = operand_from(operand_up_to(token).first, span.end);
        Timing timing = timing_at(operand, there, statement);
        bool takes_nothing = !source_is(operand.end - 1, ")") || source_is(operand.end - 2, "(");
        bool restarts = restarts_clock(there->script->tokens.language, "", span_text(operand));
        if (timing.is_dt && timing.unit > 0 && !timing.is_scaled && takes_nothing && !restarts &&
            is_in_scope(operand.first, there, statement) &&
            has_value(operand, there, timing.unit, statement)) {
            return (FrameTime){span_text(operand), timing};
        }
    }
    return (FrameTime){0};
}

static FrameTime from_parameters(Block *function, const Statement *statement) {
    Parts parameters = parameters_of(function);
    FrameTime found = {0};
    for (size_t i = 0; i < parameters.count && !found.text; i++) {
        Span parameter = parameters.items[i];
        const SourceToken *name = parameter_name(function->script, parameter);
        if (name && span_find(parameter, "GameTime")) {
            found = (FrameTime){
                format("(float)%s.ElapsedGameTime.TotalSeconds", source_text(name, name)),
                .timing.unit = 1};
        } else if (name && span_find(parameter, "Res") && span_find(parameter, "Time")) {
            /* Bevy renamed it, so the file must show which it has. */
            const char *text = function->script->tokens.text;
            const char *getter = strstr(text, "delta_secs()")      ? "delta_secs"
                                 : strstr(text, "delta_seconds()") ? "delta_seconds"
                                                                   : NULL;
            found = (FrameTime){.text = getter ? format("%s.%s()", source_text(name, name), getter)
                                               : NULL,
                                .timing.unit = 1};
        } else if (name) {
            found = first_dt_in(span_of(name), function, statement);
        }
    }
    return found;
}

static FrameTime from_statements(Block *function, const Statement *statement) {
    FrameTime found = {0};
    EACH_STATEMENT(other, function) {
        if (found.text || other->span.first > function->body.first + TOKENS_SEARCHED) {
            break;
        }
        if (other->block->function == function && !other->holds_block) {
            bool is_defined = other->declares && other->span.end < statement->span.first &&
                              !source_is(other->span.first, "int");
            found = is_defined ? first_dt_in(other->target, other->block, statement) : found;
            found = found.text || other->declares
                        ? found
                        : first_dt_in(other->value, other->block, statement);
        }
    }
    return found;
}

static FrameTime from_engine(const Statement *statement) {
    static const struct {
        SourceLanguageId language;
        const char *sign; /* in the file's text */
        const char *dt;
    } engines[] = {
        {SOURCE_CSHARP, "using UnityEngine;", "Time.deltaTime"},
        {SOURCE_LUA, "function love.update", "love.timer.getDelta()"},
        {SOURCE_C, "raylib.h", "GetFrameTime()"},
        {SOURCE_RUST, "use macroquad::prelude::*", "get_frame_time()"},
    };
    const Script *script = statement->block->script;
    const Block *function = statement->block->function;
    for (size_t i = 0; i < COUNT(engines); i++) {
        if (script_is(script, engines[i].language) &&
            strstr(script->tokens.text, engines[i].sign)) {
            return (FrameTime){.text = engines[i].dt, .timing.unit = 1};
        }
    }
    if (function->parent && function->parent->kind == BLOCK_TYPE &&
        script_is(script, SOURCE_JAVASCRIPT) && span_find(function->parent->head, "Phaser") &&
        span_find(function->parent->head, "Scene")) {
        return (FrameTime){.text = "this.game.loop.delta", .timing.unit = MILLISECOND};
    }
    /* Only a node has the getter, and only a node has a _process. */
    bool is_node = script_is(script, SOURCE_GDSCRIPT) && function->parent &&
                   function->parent->kind == BLOCK_FILE && !source_is(function->start, "static") &&
                   strstr(script->tokens.text, "\nfunc _process(");
    return (FrameTime){.text = is_node ? "get_process_delta_time()" : NULL, .timing.unit = 1};
}

FrameTime frame_time_at(const Statement *statement) {
    FrameTime found = {0};
    /* A function inside another sees that one's dt only if it runs there and then. */
    for (Block *function = statement->block->function;
         function->kind == BLOCK_FUNCTION && !found.text; function = function->parent->function) {
        /* One that runs there and then is given an item and its index. */
        found = function->routine == function ? from_parameters(function, statement) : found;
        found = found.text ? found : from_statements(function, statement);
        if (function->routine == function) {
            break;
        }
    }
    return found.text || (statement->block->routine->reach & REACH_FIXED) ? found
                                                                          : from_engine(statement);
}
