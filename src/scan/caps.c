#include "scan/caps.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "scan/values.h"

#include <math.h>
#include <stdlib.h>

/* A higher limit only saves power, and most players' screens run the game below it. */
enum { HIGHEST_CAP = 120 };

static void add_cap(Tree *tree, const char *folder, const char *place, double fps) {
    APPEND(tree->caps, tree->cap_count) =
        (Cap){folder, place, fps > 0 && fps <= HIGHEST_CAP ? fps : NAN};
}

void read_cap_setting(Tree *tree, const char *folder, const char *name) {
    File file;
    Error ignored;
    if ((strcmp(name, "project.godot") != 0 && strcmp(name, "game.project") != 0) ||
        !file_read(format("%s%s", folder, name), &file, &ignored)) {
        return;
    }
    Words lines = split(file.text, '\n');
    for (size_t i = 0; i < lines.count; i++) {
        Words sides = split(lines.items[i], '=');
        const char *key = sides.items[0];
        if (sides.count == 2 &&
            (strcmp(key, "run/max_fps") == 0 || strcmp(key, "update_frequency") == 0 ||
             strcmp(key, "settings/fps/force_fps") == 0)) {
            add_cap(tree, folder, file_place(file.name, i + 1), strtod(sides.items[1], NULL));
        }
    }
}

static void add_cap_in_code(Block *block, const SourceToken *at, double fps) {
    const Script *script = block->script;
    bool is_engine_wide = script_is(script, SOURCE_CSHARP) || script_is(script, SOURCE_GDSCRIPT);
    /* One in a branch is for some players only. */
    bool is_certain = true;
    for (const Block *outer = block; outer != block->function; outer = outer->parent) {
        is_certain = is_certain && outer->kind != BLOCK_IF && outer->kind != BLOCK_ELSE;
    }
    add_cap(script->tree, is_engine_wide ? script->project->folder : folder_of(script->path),
            file_place(script->path, at->line), is_certain ? fps : NAN);
}

static void find_caps_in(Script *script) {
    EACH_CALL(call, script->blocks[0]) {
        if (call->block->function->kind == BLOCK_FUNCTION && !span_is_empty(call->arguments) &&
            source_is_any(call->name, "SetTargetFPS setFramerateLimit frameRate ofSetFrameRate "
                                      "set_target_fps set_max_fps setRefreshRate")) {
            add_cap_in_code(call->block, call->name, value_of(call->arguments, call->block));
        }
    }
    EACH_STATEMENT(statement, script->blocks[0]) {
        Span target = statement->target;
        if (statement->change == CHANGE_SET && target.end - target.first >= 3 &&
            source_is_any(target.end - 3, "Application Engine ticker Ticker") &&
            source_is_any(target.end - 1, "targetFrameRate max_fps target_fps MaxFps maxFPS")) {
            add_cap_in_code(statement->block, target.first,
                            value_of(statement->value, statement->block));
        }
    }
}

static int by_folder(const void *a, const void *b) {
    return strcmp(((const Cap *)a)->folder, ((const Cap *)b)->folder);
}

static int by_folder_and_place(const void *a, const void *b) {
    return by_folder(a, b) ? by_folder(a, b)
                           : strcmp(((const Cap *)a)->place, ((const Cap *)b)->place);
}

/* That of the nearest folder that has one. */
static const Cap *cap_over(const Tree *tree, const char *path) {
    char *folder = copy_text(path, strlen(path));
    for (size_t length = strlen(path) + 1; length-- > 0;) {
        if (length == 0 || folder[length - 1] == '/') {
            folder[length] = '\0';
            const Cap *cap = bsearch(&(Cap){.folder = folder}, tree->caps, tree->cap_count,
                                     sizeof *cap, by_folder);
            if (cap) {
                return isnan(cap->fps) ? NULL : cap;
            }
        }
    }
    return NULL;
}

/* In a folder of examples, each file that opens a window is a program of its own. */
static bool is_own_program(const Script *script) {
    return script_is(script, SOURCE_C) && strstr(script->tokens.text, " InitWindow(");
}

void find_caps(Tree *tree) {
    for (size_t i = 0; i < tree->script_count; i++) {
        Script *script = tree->scripts[i];
        size_t before = tree->cap_count;
        find_caps_in(script);
        if (tree->cap_count == before + 1 && !isnan(tree->caps[before].fps) &&
            is_own_program(script)) {
            script->cap = memcpy(allocate(1, sizeof(Cap)), &tree->caps[before], sizeof(Cap));
        }
    }
    /* One is kept for each folder. If any of its places lifts the limit, there is none. */
    qsort(tree->caps, tree->cap_count, sizeof *tree->caps, by_folder_and_place);
    size_t kept = 0;
    for (size_t i = 0; i < tree->cap_count; i++) {
        if (kept == 0 || by_folder(&tree->caps[kept - 1], &tree->caps[i]) != 0) {
            tree->caps[kept++] = tree->caps[i];
        } else if (isnan(tree->caps[i].fps)) {
            tree->caps[kept - 1].fps = NAN;
        }
    }
    tree->cap_count = kept;
    for (size_t i = 0; i < tree->script_count; i++) {
        Script *script = tree->scripts[i];
        script->cap = is_own_program(script) ? script->cap : cap_over(tree, script->path);
    }
}
