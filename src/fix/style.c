#include "fix/style.h"

#include "base/memory.h"
#include "base/names.h"
#include "formats/write/escape.h"
#include "rule/frame.h"
#include "rule/functions.h"

#include <ctype.h>

#define UNREAL_NAMES "FMath UKismetMathLibrary FVector FVector2D FRotator GetWorld"

/* The text of the first token that is one of these words, or null. */
static const char *find_token(const SourceTokens *tokens, const char *words) {
    for (const SourceToken *token = tokens->items; token->kind != SOURCE_END; token++) {
        if (source_is_any(token, words)) {
            return source_text(token, token);
        }
    }
    return NULL;
}

static bool has_comment(const SourceTokens *tokens, const char *opener) {
    for (size_t i = 0; i < tokens->aside_count; i++) {
        if (starts_with(tokens->asides[i].start, opener)) {
            return true;
        }
    }
    return false;
}

/* Whether there is a literal such as 0.5f, or with `suffixed` false, one such as 0.5. */
static bool has_decimal(const SourceTokens *tokens, bool suffixed) {
    for (const SourceToken *token = tokens->items; token->kind != SOURCE_END; token++) {
        char last = token->start[token->length - 1];
        if (token->kind == SOURCE_NUMBER &&
            (suffixed ? tolower((unsigned char)last) == 'f'
                      : is_digit(last) && memchr(token->start, '.', token->length))) {
            return true;
        }
    }
    return false;
}

static bool has_member_of(const SourceTokens *tokens, const char *owners, bool in_capitals) {
    for (const SourceToken *token = tokens->items; token + 2 < tokens->items + tokens->count;
         token++) {
        if (source_is_any(token, owners) && source_is(token + 1, ".") &&
            (isupper((unsigned char)*token[2].start) != 0) == in_capitals) {
            return true;
        }
    }
    return false;
}

/* The signs are in order of how sure they are. */
static SourceLanguageId likeliest_language(const SourceTokens *tokens) {
    static const struct {
        const char *words;
        SourceLanguageId id;
    } signs[] = {
        {"local then end elseif ~= love vmath", SOURCE_LUA},
        {"mut f32 f64 delta_secs delta_seconds powf32 Vec2 Vec3 Quat", SOURCE_RUST},
        {"Mathf MathF Time System ref", SOURCE_CSHARP},
        {"FMath std glm auto static_cast GetWorld FVector ::", SOURCE_CPP},
        {":= elif lerpf lerp_angle linear_interpolate move_toward clampf minf maxf global_position "
         "ZERO",
         SOURCE_GDSCRIPT},
        {"number", SOURCE_TYPESCRIPT},
        {"-> GetFrameTime fminf fmaxf expf Vector2Lerp Vector3Lerp Vector2Add Vector3Add "
         "Vector2Scale Vector3Scale",
         SOURCE_C},
    };
    for (size_t i = 0; i < COUNT(signs); i++) {
        if (find_token(tokens, signs[i].words)) {
            return signs[i].id;
        }
    }
    bool ends_statements = source_is_any(&tokens->items[tokens->count - 1], "; }");
    bool is_typed = has_decimal(tokens, true) || find_token(tokens, "float double");
    if (has_comment(tokens, "--") || has_member_of(tokens, "math", false) ||
        find_token(tokens, "^")) {
        return is_typed ? SOURCE_CSHARP : SOURCE_LUA;
    }
    if (has_member_of(tokens, "Math THREE MathUtils", false) ||
        (find_token(tokens, "let const") && !is_typed && !find_token(tokens, "self"))) {
        return SOURCE_JAVASCRIPT;
    }
    if (ends_statements && find_token(tokens, "self powf")) {
        return is_typed ? SOURCE_C : SOURCE_RUST;
    }
    if (!ends_statements && !has_decimal(tokens, true) && !find_token(tokens, "this") &&
        (has_comment(tokens, "#") || find_token(tokens, "delta _delta") ||
         (find_token(tokens, "if") && find_token(tokens, ":") && !find_token(tokens, "?")))) {
        return SOURCE_GDSCRIPT;
    }
    if (is_typed || has_member_of(tokens, "Math Vector2 Vector3 Quaternion Color", true)) {
        return find_token(tokens, "powf pow exp fmin fmax fabs const") ? SOURCE_C : SOURCE_CSHARP;
    }
    return find_token(tokens, "self") ? SOURCE_LUA : SOURCE_JAVASCRIPT;
}

const SourceLanguage *guess_language(const SourceTokens *tokens) {
    return source_language(likeliest_language(tokens));
}

static bool has_ending(const SourceTokens *tokens, const char *ending) {
    for (const SourceToken *token = tokens->items; token->kind != SOURCE_END; token++) {
        if (ends_with(source_text(token, token), ending)) {
            return true;
        }
    }
    return false;
}

static void find_types(Style *style) {
    const SourceTokens *tokens = &style->rule->tokens;
    if (writes(style, SOURCE_RUST)) {
        style->is_single = !has_ending(tokens, "f64") || has_ending(tokens, "f32");
        style->real = style->is_single ? "f32" : "f64";
    } else if (writes(style, SOURCE_CSHARP) || writes_c(style)) {
        /* C# does not let 0.5 into a float unless it is cast. */
        bool shows_double = find_token(tokens, "double") ||
                            (!writes(style, SOURCE_CPP) && has_decimal(tokens, false)) ||
                            (writes(style, SOURCE_CSHARP) && find_token(tokens, "Math"));
        style->is_single =
            !shows_double || has_decimal(tokens, true) || find_token(tokens, "float Mathf MathF");
        style->real = style->is_single ? "float" : "double";
    }
    const char *vector =
        find_token(tokens, "Vector2 Vector3 Vector4 Color Vec2 Vec3 FVector FVector2D");
    const Syntax *state = style->rule->variables[rule_main_state(style->rule)].place;
    bool is_axis =
        !state || (state->kind == SYNTAX_MEMBER && source_is_any(state->last, "x y z X Y Z"));
    bool is_transform =
        state && state->kind == SYNTAX_MEMBER && source_is(state->last - 2, "transform");
    style->type = is_axis || style->rule->mixed                  ? style->real
                  : vector                                       ? vector
                  : is_transform && writes(style, SOURCE_CSHARP) ? "Vector3"
                  : is_transform && writes(style, SOURCE_RUST)   ? "Vec3"
                                                                 : style->real;
}

/* A library in C names its functions Vector3Add or vec3_add, so one of them gives the others. */
static void name_by_type(Style *style, const char *callee) {
    size_t length = strcspn(callee, "234");
    if (!callee[length] || strpbrk(callee, ".:")) {
        return;
    }
    const char *type = copy_text(callee, length + 1);
    bool is_snake = callee[length + 1] == '_';
    style->vectors = VECTORS_BY_FUNCTIONS;
    style->type = style->real ? format("%s%s", type, is_snake ? "_t" : "") : NULL;
    style->add = style->add ? style->add : format("%s%s", type, is_snake ? "_add" : "Add");
    style->scale = style->scale ? style->scale : format("%s%s", type, is_snake ? "_mulf" : "Scale");
}

static void find_vector_calls(Style *style, const Syntax *node, bool is_statement) {
    const Syntax *operands[MAX_FUNCTION_OPERANDS];
    const Function *function = node->kind == SYNTAX_CALL ? find_function(node, operands) : NULL;
    if (function) {
        bool is_method = function->arity == node->count;
        const SourceToken *name = last_name(node);
        /* A method keeps its . or : so that Lua's can be written. */
        const char *callee = is_method ? source_text(name - 1, name) : syntax_text(node->items[0]);
        if (function->traits & FUNCTION_MUTATES || (is_method && is_statement)) {
            style->vectors = VECTORS_IN_PLACE;
        } else if (function->traits & FUNCTION_VECTOR && style->vectors != VECTORS_IN_PLACE) {
            style->vectors = is_method ? VECTORS_BY_METHODS : VECTORS_BY_FUNCTIONS;
        }
        const char *definition = function->definition ? function->definition : "";
        style->add = strcmp(definition, "a + b") == 0 ? callee : style->add;
        style->scale = strcmp(definition, "a * b") == 0 ? callee : style->scale;
        if (!is_method && function->traits & (FUNCTION_VECTOR | FUNCTION_LERPS)) {
            name_by_type(style, callee);
        }
    }
    for (size_t i = 0; i < node->count; i++) {
        find_vector_calls(style, node->items[i], node->kind == SYNTAX_BLOCK);
    }
}

static const char *indent_of(const Style *style) {
    const char *text = style->rule->tokens.text;
    return strchr(text, '\t') || (writes(style, SOURCE_GDSCRIPT) && !strstr(text, "  ")) ? "\t"
           : writes_script(style) || writes(style, SOURCE_LUA)                           ? "  "
                                                                                         : "    ";
}

Style style_of(const Rule *rule, FixOptions options) {
    const SourceTokens *tokens = &rule->tokens;
    Style style = {rule, options.language, rule->dt_copy ? rule->dt_copy : rule->dt,
                   .taken = copy_words(options.taken)};
    SourceLanguageId id = options.language->id;
    style.is_unreal = id == SOURCE_CPP && (options.is_unreal || find_token(tokens, UNREAL_NAMES));
    if (!style.dt) {
        bool is_unity = id == SOURCE_CSHARP && find_token(tokens, "Mathf transform Vector2 Vector3 "
                                                                  "Quaternion Color");
        style.dt = id == SOURCE_GDSCRIPT ? "delta"
                   : is_unity            ? "Time.deltaTime"
                   : style.is_unreal     ? "DeltaTime"
                                         : "dt";
        style.dt = rule_find(rule, style.dt) < 0 ? style.dt : "frame_seconds";
    }
    list_add(&style.taken, style.dt);
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens->items[i].kind == SOURCE_NAME) {
            list_add(&style.taken, source_text(&tokens->items[i], &tokens->items[i]));
        }
    }
    find_types(&style);
    if (options.type) {
        style.is_single =
            strcmp(options.type, wide_type(&style)) != 0 && !starts_with(options.type, "DVec");
        style.real = style.is_single ? (id == SOURCE_RUST ? "f32" : "float") : wide_type(&style);
        style.type = strcmp(options.type, style.real) == 0 ? style.real : options.type;
    }
    find_vector_calls(&style, rule->syntax, false);
    style.add = style.add ? style.add : style.vectors == VECTORS_BY_FUNCTIONS ? "add" : ".add";
    style.scale = style.scale                             ? style.scale
                  : style.vectors == VECTORS_BY_FUNCTIONS ? "scale"
                  : style.vectors == VECTORS_IN_PLACE     ? ".multiplyScalar"
                                                          : ".scale";
    style.has_semicolons = style.real || (writes_script(&style) && find_token(tokens, ";"));
    style.is_snake_case = id != SOURCE_CSHARP && id != SOURCE_CPP && !writes_script(&style);
    style.math =
        writes_script(&style) ? "Math."
        : id == SOURCE_LUA    ? "math."
        : id == SOURCE_RUST   ? "f64::"
        : id == SOURCE_CSHARP
            ? (find_token(tokens, "Math") && !find_token(tokens, "System") ? "Math."
                                                                           : "System.Math.")
        : find_token(tokens, "std") ? "std::"
                                    : "";
    style.line_end = strstr(tokens->text, "\r\n") ? "\r\n" : "\n";
    style.indent = indent_of(&style);
    return style;
}

const char *new_name(Style *style, const char *words) {
    char *stem = allocate(strlen(words) + 1, 1);
    char *end = stem;
    for (const char *at = words; *at; at++) {
        if (*at != ' ' || style->is_snake_case) {
            *end++ = *at == ' ' ? '_' : *at;
        } else if (at[1]) {
            *end++ = (char)toupper((unsigned char)*++at);
        }
    }
    const char *name = stem;
    for (int number = 2; find_name(style->taken.words, name) >= 0; number++) {
        name = format("%s%d", stem, number);
    }
    list_add(&style->taken, name);
    return name;
}

const char *short_name(const Syntax *place) {
    for (const SourceToken *token = place ? place->last + 1 : NULL;
         place && token-- > place->first;) {
        const char *name = token->kind == SOURCE_NAME ? identifier(source_text(token, token)) : "";
        if (isalpha((unsigned char)*name)) {
            return name;
        }
    }
    return "value";
}
