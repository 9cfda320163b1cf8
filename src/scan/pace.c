#include "scan/pace.h"

#include "base/memory.h"
#include "base/text.h"
#include "scan/names.h"
#include "scan/timing.h"
#include "scan/values.h"

#include <math.h>

/* A shorter sleep only yields the processor. */
enum { SHORTEST_LIMITING_SLEEP = 5 }; /* in milliseconds */

typedef struct {
    const char *names;
    const char *context; /* a word in the name of its class, or of what that inherits; or null */
    SourceLanguageId language;
    int arity; /* or -1 for any */
    Pace pace;
    int dt_parameter;
    double dt_unit;
} Callback;

/* The first row that fits is taken. */
static const Callback callbacks[] = {
    /* Unity, its character motors, Godot and MonoGame. */
    {"Update LateUpdate", "behaviour", SOURCE_CSHARP, 0, PACE_FRAME, 0, 0},
    {"OnCollisionStay OnCollisionStay2D OnTriggerStay OnTriggerStay2D _IntegrateForces", NULL,
     SOURCE_CSHARP, 1, PACE_FIXED, 0, 0},
    {"UpdateVelocity UpdateRotation", "controller", SOURCE_CSHARP, 2, PACE_FIXED, 0, 0},
    {"_Process", NULL, SOURCE_CSHARP, 1, PACE_FRAME, 1, 1},
    {"_PhysicsProcess", NULL, SOURCE_CSHARP, 1, PACE_FIXED, 1, 1},
    {"_process", NULL, SOURCE_GDSCRIPT, 1, PACE_FRAME, 1, 1},
    {"_physics_process _integrate_forces", NULL, SOURCE_GDSCRIPT, 1, PACE_FIXED, 1, 1},
    /* Phaser, A-Frame, and PlayCanvas and Cocos. */
    {"update preUpdate", "phaser scene", SOURCE_JAVASCRIPT, -1, PACE_FRAME, 2, MILLISECOND},
    /* LÖVE, LÖVR, the Playdate and PICO-8. */
    {"update", "love lovr", SOURCE_LUA, -1, PACE_FRAME, 1, 1},
    {"draw", "love lovr", SOURCE_LUA, -1, PACE_FRAME, 0, 0},
    {"update", "playdate pd", SOURCE_LUA, 0, PACE_FIXED, 0, 0},
    {"_update _update60 _draw TIC", NULL, SOURCE_LUA, 0, PACE_FIXED, 0, 0},
    /* Unreal, Godot and the Pixel Game Engine. */
    {"Tick NativeUpdateAnimation NativeThreadSafeUpdateAnimation PlayerTick _process OnUserUpdate",
     NULL, SOURCE_C, 1, PACE_FRAME, 1, 0},
    {"TickComponent", NULL, SOURCE_C, 3, PACE_FRAME, 1, 1},
    {"_physics_process AsyncPhysicsTickActor AsyncPhysicsTickComponent", NULL, SOURCE_C, -1,
     PACE_FIXED, 1, 1},
    {"physics_process", NULL, SOURCE_RUST, 1, PACE_FIXED, 1, 1},
};

static bool has_context(const Block *function, const char *words) {
    return !words || (function->owner && has_word(function->owner, words)) ||
           (function->parent->kind == BLOCK_TYPE && span_has_word(function->parent->head, words));
}

static void set_pace(Block *block, Pace pace, int dt_parameter, double dt_unit) {
    block->pace = pace;
    block->dt_parameter = dt_parameter;
    block->dt_unit = dt_unit;
}

static void pace_by_name(Block *function) {
    const Script *script = function->script;
    const SourceToken *name = function->name;
    for (const Callback *row = callbacks; row < callbacks + COUNT(callbacks); row++) {
        if (script_is(script, row->language) && source_is_any(name, row->names) &&
            (row->arity < 0 || parameters_of(function).count == (size_t)row->arity) &&
            has_context(function, row->context)) {
            set_pace(function, row->pace, row->dt_parameter, row->dt_unit);
            return;
        }
    }
    if (has_word(name, "fixed") && is_named_for_frames(name)) {
        function->pace = PACE_FIXED;
    } else if (source_is(name, "Update") && span_find(function->head, "GameTime") &&
               function->parent->head.end > function->parent->head.first &&
               source_is(function->parent->head.end - 1, "Game")) {
        /* MonoGame's is fixed unless the game says otherwise. */
        function->pace =
            strstr(script->tokens.text, "IsFixedTimeStep = false") ? PACE_FRAME : PACE_FIXED;
    } else if (source_is(name, "update") && !function->owner && ends_with(script->path, "script")) {
        set_pace(function, PACE_FRAME, 1, 1); /* Defold's */
    } else if (source_is_any(name, "update preUpdate tick") &&
               script_is(script, SOURCE_JAVASCRIPT)) {
        /* Phaser's and A-Frame's take the time and then its change. */
        Parts parameters = parameters_of(function);
        if (parameters.count == 2 &&
            span_has_word((Span){parameters.items[0].first, parameters.items[0].first + 1},
                          "time t") &&
            has_word(parameters.items[1].first, "delta dt") &&
            calls_named(script, name).count == 0) {
            set_pace(function, PACE_FRAME, 2, MILLISECOND);
        }
    }
}

/* A call that hands functions to an engine. */
typedef struct {
    const char *names;
    const char *context; /* a word before the name, or in the first argument; or null */
    Pace pace;
    int dt_parameter;
    double dt_unit;
} Registrar;

#define SUBSCRIBE "on add addEventListener addListener Connect connect AddListener subscribe"
#define ADD_SYSTEMS "add_systems add_system add_system_set add_system_to_stage"

static const Registrar registrars[] = {
    {"setInterval onFixedUpdate useBeforePhysicsStep useAfterPhysicsStep", NULL, PACE_FIXED, 0, 0},
    {SUBSCRIBE, "fixed* physics worldstep step prestep poststep", PACE_FIXED, 0, 0},
    {"add_systems", "loop", PACE_FRAME, 0, 0}, /* Bevy's RunFixedMainLoop */
    {ADD_SYSTEMS, "fixed physics substep ggrs rollback", PACE_FIXED, 0, 0},
    {"add_systems", "startup enter exit", PACE_ONCE, 0, 0},
    {"add_observer observe add_startup_system setTimeout", NULL, PACE_ONCE, 0, 0},
    {ADD_SYSTEMS, NULL, PACE_FRAME, 0, 0},
    {"requestAnimationFrame requestAnimFrame webkitRequestAnimationFrame raf setAnimationLoop "
     "runRenderLoop registerBeforeRender registerAfterRender onUpdate onDraw glutIdleFunc "
     "emscripten_set_main_loop emscripten_set_main_loop_arg",
     NULL, PACE_FRAME, 0, 0},
    {"useFrame", NULL, PACE_FRAME, 2, 1},
    {"BindToRenderStep", NULL, PACE_FRAME, 1, 1},
    {"Connect", "heartbeat stepped render", PACE_FRAME, 1, 1},
    {"add", "gsap", PACE_FRAME, 2, MILLISECOND},
    {"add", "ticker", PACE_FRAME, 1, FRAME},
    {"useTick", NULL, PACE_FRAME, 1, FRAME},
    {"add", "render", PACE_FRAME, 0, 0},
    {"on addEventListener", "update tick prerender postupdate preupdate", PACE_FRAME, 0, 0},
    {"connect", "process idle", PACE_FRAME, 0, 0},
};

static const Registrar *registrar_of(const CallSite *call) {
    for (const Registrar *row = registrars; row < registrars + COUNT(registrars); row++) {
        if (!source_is_any(call->name, row->names)) {
            continue;
        }
        Parts arguments = split_list(call->arguments);
        bool is_chained = source_is_any(call->name, ADD_SYSTEMS);
        Span owner = {is_chained ? call->name : operand_up_to(call->name).first, call->name};
        Span topic =
            arguments.count > 1 || (is_chained && arguments.count) ? arguments.items[0] : owner;
        if (!row->context || span_has_word(owner, row->context) ||
            span_has_word(topic, row->context)) {
            return row;
        }
    }
    return NULL;
}

static void pace_named_arguments(const CallSite *call, Span arguments, const Registrar *registrar) {
    Script *script = call->block->script;
    EACH_OUTER_TOKEN(token, arguments) {
        if (token->partner > 0 && token[-1].kind != SOURCE_NAME && script_is(script, SOURCE_RUST)) {
            pace_named_arguments(call, span_inside(token), registrar);
        }
        bool is_bound = source_is(token + 1, ".") && source_is(token + 2, "bind");
        bool is_configured = source_is(token + 1, ".") && script_is(script, SOURCE_RUST);
        if (token->kind != SOURCE_NAME ||
            !(is_bound || is_configured || source_is_any(token + 1, ", )"))) {
            continue;
        }
        Lookup found = lookup_last(functions_named(script, token), MAX_CANDIDATES);
        bool is_in_this_script = false;
        for (size_t i = 0; i < found.count; i++) {
            is_in_this_script =
                is_in_this_script || ((Block *)found.items[i].item)->script == script;
        }
        for (size_t i = 0; i < found.count; i++) {
            Block *function = found.items[i].item;
            if ((function->script == script || !is_in_this_script) &&
                (!function->pace || function->pace == PACE_ONCE)) {
                set_pace(function, registrar->pace, registrar->dt_parameter, registrar->dt_unit);
            }
        }
    }
}

static bool is_fed_by_dt(const Statement *spending) {
    Lookup writes = lookup_last(
        lookup_before(writes_to(spending->block, spending->target.first), spending->block->start),
        1);
    const Statement *write = writes.count > 0 ? writes.items[0].item : NULL;
    return write && same_span(write->target, spending->target) &&
           timing_of(write->value, write->block).kind == TIMING_LINEAR;
}

/* A loop that spends time which has been saved up, a step at a time. */
static bool spends_saved_time(Block *loop) {
    Span head = loop->head;
    if (!span_find(head, "< > <= >=")) {
        /* Such as ggez's check_update_time and macroquad's own. */
        return span_has_word(head, "check consume expend") && span_has_word(head, "time step");
    }
    if (source_is(loop->start, "for")) {
        /* It counts steps, of which a longer frame has more. */
        const SourceToken *limit = span_find(head, "< <=");
        const Statement *count = limit ? definition_of(loop, limit + 1) : NULL;
        if (count && span_find(count->value, "(") &&
            span_has_word(count->value, "floor* int trunc") &&
            span_has_word(count->value, TIME_WORDS " acc*")) {
            return true;
        }
    }
    EACH_STATEMENT(statement, loop) {
        if (statement->block == loop && statement->change && !statement->is_method &&
            span_mentions(head, statement->target) &&
            !same_span(statement->target, statement->value) &&
            (span_has_word(statement->span, TIME_WORDS " acc* lag timer interval fps rate") ||
             is_fed_by_dt(statement)) &&
            !source_is(statement->span.end - 1, "1") && statement->change != CHANGE_OTHER) {
            return true;
        }
    }
    return span_find(head, "-=") && (!span_find(head, "=") || span_has_word(head, "acc* lag"));
}

static Pace pace_of_wait(const Statement *statement) {
    Span span = statement->span;
    bool waits = source_is_any(span.first, "yield await") || source_is(span.end - 1, "await");
    if (!waits) {
        return PACE_UNKNOWN;
    }
    if (span_has_word(span, "fixed physics seconds timer timeout delay sleep")) {
        return PACE_FIXED;
    }
    return span_has_word((Span){span.first + 1, span.end}, "null frame yield") ||
                   source_is(span.end - 1, "0") || source_is(span.first, "next_frame")
               ? PACE_FRAME
               : PACE_UNKNOWN;
}

/* The pace of a loop by what it calls: it shows a picture, and may sleep to hold a rate. */
static Pace pace_of_calls(Block *loop) {
    bool shows = span_has_word(loop->head, "window");
    bool updates = false;
    bool draws = false;
    bool sleeps = false;
    EACH_CALL(call, loop) {
        const SourceToken *name = call->name;
        shows =
            shows || source_is_any(name, "EndDrawing SDL_RenderPresent SDL_GL_SwapWindow SDL_Flip "
                                         "SDL_UpdateWindowSurface glfwSwapBuffers SwapBuffers "
                                         "al_flip_display next_frame swap_buffers present display");
        updates = updates || is_named_for_frames(name);
        draws = draws || has_word(name, "render* draw* frame");
        sleeps = sleeps || (has_word(name, "sleep usleep delay") &&
                            !(value_of(call->arguments, call->block) < SHORTEST_LIMITING_SLEEP));
    }
    return !shows && !(updates && draws) ? PACE_UNKNOWN : sleeps ? PACE_FIXED : PACE_FRAME;
}

static Pace pace_of_loop(Block *loop) {
    EACH_STATEMENT(statement, loop) {
        const Block *inner = statement->block;
        while (inner->kind != BLOCK_LOOP && inner->kind != BLOCK_FUNCTION) {
            inner = inner->parent;
        }
        if (inner == loop && pace_of_wait(statement)) {
            return pace_of_wait(statement);
        }
    }
    if (!source_is_any(loop->start, "while loop for do")) {
        return PACE_UNKNOWN;
    }
    if (spends_saved_time(loop)) {
        return PACE_FIXED;
    }
    bool is_endless = !span_find(loop->head, "< > <= >= in of : ,") &&
                      !span_has_word(loop->head, "poll* peek event* next");
    return is_endless ? pace_of_calls(loop) : PACE_UNKNOWN;
}

static void find_paces_in(Script *script) {
    for (size_t i = 0; i < script->block_count; i++) {
        Block *block = script->blocks[i];
        if (block->kind == BLOCK_LOOP) {
            block->pace = pace_of_loop(block);
        } else if (block->passed_to) {
            const SourceToken *opener = block->passed_to + 1;
            const Registrar *registrar =
                registrar_of(&(CallSite){block->passed_to, {opener + 1, block->start + 1}, block});
            if (registrar) {
                set_pace(block, registrar->pace, registrar->dt_parameter, registrar->dt_unit);
            }
        } else if (block->kind == BLOCK_FUNCTION && block->name && !block->pace) {
            pace_by_name(block);
        }
        bool is_routine = block == block->function || block->pace;
        block->routine = is_routine ? block : block->parent->routine;
    }
    EACH_CALL(call, script->blocks[0]) {
        const Registrar *registrar = registrar_of(call);
        if (registrar) {
            pace_named_arguments(call, call->arguments, registrar);
        }
    }
}

void find_paces(Tree *tree) {
    for (size_t i = 0; i < tree->script_count; i++) {
        find_paces_in(tree->scripts[i]);
    }
}
