#include "scan/types.h"

#include "base/memory.h"
#include "formats/source/expression.h"
#include "scan/names.h"

#define NUMBER_TYPES "float double f32 f64 number"
#define DECIMAL_TYPES "decimal Decimal"
#define UNREAL_VECTORS "FVector FVector2D"

typedef struct {
    const SourceToken *type; /* its last name; for GDScript's n := 3, the number */
    bool is_plain;           /* and not an array or a pointer */
    bool is_local;
} Declaration;

static bool is_whole_token(const SourceToken *token) {
    return is_whole_literal(&(Syntax){SYNTAX_NUMBER, .first = token}) &&
           token->kind == SOURCE_NUMBER;
}

static bool is_decimal_literal(const SourceToken *token) {
    return token->kind == SOURCE_NUMBER && (token->start[token->length - 1] | 0x20) == 'm';
}

static void index_types(Script *script) {
    bool type_is_first = script_is(script, SOURCE_C) || script_is(script, SOURCE_CSHARP);
    script->types = lookup_new();
    bool *is_local = allocate(script->tokens.count, sizeof *is_local);
    Lookup locals = locals_of(script);
    for (size_t i = 0; i < locals.count; i++) {
        is_local[locals.items[i].name - script->tokens.items] = true;
    }
    const SourceToken *type = NULL; /* it goes on through `float a = 1, b` */
    EACH_TOKEN(token, script->blocks[0]->body) {
        if (token->kind != SOURCE_NAME ||
            !source_is_any(token + 1, type_is_first ? "= , ; ) { [ =>" : ": :=")) {
            type = source_is_any(token, "; { (") ? NULL : type;
            continue;
        }
        const SourceToken *before = token - 1;
        if (source_is(before, "]") && source_is(before - 1, "[")) {
            before -= 2;
        } else if (source_is(before, "*") &&
                   (source_is(before - 1, ",") || is_whole_type(before - 1))) {
            before--;
        }
        bool follows_type = before->kind == SOURCE_NAME && ends_operand(before);
        type = !type_is_first ? token + 2 : follows_type ? before : type;
        bool is_inferred =
            source_is(token + 1, ":=") && is_whole_token(token + 2) && token[3].starts_line;
        if (type && (type->kind == SOURCE_NAME ? !source_is(token + 1, ":=") : is_inferred) &&
            (!type_is_first || follows_type || source_is(before, ","))) {
            Declaration *declaration = allocate(1, sizeof *declaration);
            *declaration = (Declaration){type, before == token - 1 && !source_is(token + 1, "["),
                                         is_local[token - script->tokens.items]};
            lookup_add(&script->types, NULL, token, declaration);
        }
    }
    lookup_sort(&script->types);
}

/* The Ship.h of Ship.cpp, in any folder; otherwise the script itself. */
static Script *header_of(Script *script) {
    const Tree *tree = script->tree;
    for (size_t i = 0; !script->header && script_is(script, SOURCE_C) && i < tree->script_count;
         i++) {
        Script *other = tree->scripts[i];
        if (same_token(&other->stem, &script->stem) && scope_of(other) == scope_of(script) &&
            strrchr(other->path, '.')[1] == 'h') {
            script->header = other;
        }
    }
    return script->header = script->header ? script->header : script;
}

static Lookup declarations_in(Script *script, const SourceToken *name) {
    if (!script->types.items) {
        index_types(script);
    }
    return name ? lookup_last(lookup_find(script->types, NULL, name), MAX_CANDIDATES) : (Lookup){0};
}

static Lookup declarations_of(Script *script, Span variable) {
    Lookup own = declarations_in(script, final_name(variable));
    return own.count > 0 ? own : declarations_in(header_of(script), final_name(variable));
}

static const SourceToken *type_at(Lookup declarations, size_t index) {
    return ((const Declaration *)declarations.items[index].item)->type;
}

bool is_whole_number(Script *script, Span variable) {
    Lookup found = declarations_of(script, variable);
    for (size_t i = 0; i < found.count; i++) {
        const SourceToken *type = type_at(found, i);
        if (((const Declaration *)found.items[i].item)->is_local &&
            is_member(final_name(variable))) {
            continue; /* some loop's x is no sign of a vector's */
        }
        Lookup aliased = declarations_of(script, span_of(type)); /* by a typedef */
        if (is_whole_type(type) || type->kind == SOURCE_NUMBER ||
            source_is_any(type,
                          "Vector2i Vector3i Vector2Int Vector3Int ivec2 ivec3 IVec2 IVec3") ||
            (aliased.count == 1 && is_whole_type(type_at(aliased, 0)))) {
            return true;
        }
    }
    return false;
}

bool is_decimal(Script *script, const SourceToken *token) {
    if (!script_is(script, SOURCE_CSHARP)) {
        return false;
    }
    Lookup found = declarations_in(script, token);
    for (size_t i = 0; i < found.count; i++) {
        const SourceToken *value = found.items[i].name + 2;
        if (source_is_any(type_at(found, i), DECIMAL_TYPES) ||
            (source_is(type_at(found, i), "var") && source_is(value - 1, "=") &&
             is_decimal_literal(value))) {
            return true;
        }
    }
    return source_is_any(token, DECIMAL_TYPES) || is_decimal_literal(token);
}

Span getter_of(Script *script, const SourceToken *name) {
    Lookup functions = lookup_last(functions_in_script(script, name), MAX_CANDIDATES);
    for (size_t i = 0; i < functions.count; i++) {
        const Block *function = functions.items[i].item;
        if (source_is(function->name - 1, "get")) {
            return function->body;
        }
    }
    Lookup found = script_is(script, SOURCE_CSHARP) ? declarations_in(script, name) : (Lookup){0};
    for (size_t i = 0; i < found.count; i++) {
        const SourceToken *start = found.items[i].name + 1;
        if (opens_with(start, '{') && source_is_any(start + 1, "get set")) {
            return span_inside(start);
        }
        const SourceToken *end = start;
        while (source_is(start, "=>") && end->kind != SOURCE_END && end->partner >= 0 &&
               !source_is(end, ";")) {
            end = step_over(end);
        }
        if (end > start) {
            return (Span){start + 1, end};
        }
    }
    return (Span){0};
}

/* As after `var n = 3`. */
static bool starts_whole(const SourceToken *name, Block *at) {
    Lookup writes = find_local(at, name) ? writes_to(at, name) : writes_to_field(at->script, name);
    const Statement *first = writes.count > 0 ? writes.items[0].item : NULL;
    return first && first->declares && first->value.end == first->value.first + 1 &&
           is_whole_token(first->value.first);
}

bool divides_whole_numbers(const Statement *statement) {
    bool divides = statement->change == CHANGE_DIVIDE;
    EACH_TOKEN(token, statement->span) {
        divides = divides || source_is(token, "/");
        if (token->kind == SOURCE_NAME ? !starts_whole(token, statement->block)
                                       : token->kind != SOURCE_SIGN && !is_whole_token(token)) {
            return false;
        }
    }
    return divides && script_is(statement->block->script, SOURCE_GDSCRIPT);
}

/* A helper of C or C++ comes just after the includes, where the script's own types, its namespaces
 * and its using-declarations do not yet hold. */
static bool is_known_at_top(const Script *script, const SourceToken *type) {
    return !script_is(script, SOURCE_C) || source_is_any(type, NUMBER_TYPES " " UNREAL_VECTORS) ||
           source_is_any(operand_up_to(type).first, "glm sf olc godot Eigen") ||
           (source_is_any(type, "Vector2 Vector3") &&
            (strstr(script->tokens.text, "raylib.h") || strstr(script->tokens.text, "raymath.h")));
}

/* Null if nothing declares it, and "" if that is in doubt. */
static const char *type_of(Script *script, Span variable) {
    Lookup found = declarations_of(script, variable);
    const SourceToken *name = final_name(variable);
    const char *agreed = NULL;
    for (size_t i = 0; i < found.count; i++) {
        const SourceToken *type = type_at(found, i);
        if ((source_is_any(type, NUMBER_TYPES) || has_word(type, "vec*")) &&
            !source_is_any(type + 1, ":: <") &&
            (((const Declaration *)found.items[i].item)->is_plain ||
             source_is(variable.end - 1, "]"))) {
            const char *text = is_known_at_top(script, type) ? span_text(operand_up_to(type)) : "";
            agreed = !agreed || strcmp(agreed, text) == 0 ? text : "";
        }
    }
    if (agreed || !name || !is_member(name)) {
        return agreed;
    }
    bool is_rust = script_is(script, SOURCE_RUST);
    if (is_axis(name)) {
        return is_rust ? "f32" : "float";
    }
    return script_is(script, SOURCE_CSHARP) && source_is(name - 2, "transform") ? "Vector3" : NULL;
}

const char *type_of_targets(const Statement *const *statements, size_t count) {
    const char *agreed = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *type = type_of(statements[i]->block->script, statements[i]->target);
        agreed = !type ? agreed : !agreed || strcmp(agreed, type) == 0 ? type : "";
    }
    return agreed && *agreed ? agreed : NULL;
}

bool is_unreal(Script *script) {
    const char *text = script->tokens.text;
    return script_is(script, SOURCE_C) &&
           (strstr(text, "FMath::") || strstr(text, "Super::") || strstr(text, "CoreMinimal.h") ||
            strstr(header_of(script)->tokens.text, ".generated.h"));
}
