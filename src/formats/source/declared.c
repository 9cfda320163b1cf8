#include "formats/source/declared.h"

#include "base/memory.h"
#include "formats/source/expression.h"

#include <math.h>

enum { LONGEST_ACCESSORS = 400 }; /* in tokens; the bound keeps the search linear */

static const char *text_of(const SourceToken *token) {
    return source_text(token, token);
}

bool holds_whole_items(const SourceToken *type) {
    return source_is_any(type, "Vector2i Vector3i Vector4i PackedByteArray PackedInt32Array "
                               "PackedInt64Array PoolByteArray PoolIntArray");
}

bool type_holds(const SourceToken *type, double number) {
    const char *name = text_of(type);
    bool is_unsigned = strchr("uU", *name) || strstr(name, "Byte") || source_is(type, "size_t");
    const SourceToken *size = type + source_is(type, "unsigned");
    int bits = strchr(name, '8') || strstr(name, "Byte") || source_is(size, "char") ? 8
               : strstr(name, "16") || source_is(size, "short")                     ? 16
                                                                                    : 64;
    return is_unsigned ? number >= 0 && number < ldexp(1, bits)
                       : number >= -ldexp(1, bits - 1) && number < ldexp(1, bits - 1);
}

/* The name after the next comma of a declaration, as b is in `int a = 1, b[2]`; or null. */
static const SourceToken *next_declarator(const SourceToken *at) {
    for (int i = 0; i < LONGEST_PATH && at->kind != SOURCE_END && at->partner >= 0; i++) {
        if (source_is_any(at, "; ,")) {
            return *at->start == ',' ? at + 1 : NULL;
        }
        at += at->partner + 1;
    }
    return NULL;
}

static void find_in_c(Declarations *found) {
    const SourceTokens *tokens = found->tokens;
    NameMap aliases = name_map_new(); /* the index of the type that each typedef stands for */
    for (const SourceToken *at = tokens->items; at < tokens->items + tokens->count; at++) {
        if (at->kind != SOURCE_NAME || at[1].kind != SOURCE_NAME) {
            continue;
        }
        size_t alias = aliases.names.count ? name_map_get(&aliases, text_of(at)) : 0;
        const SourceToken *type = alias ? tokens->items + alias : at;
        if (!is_whole_type(type)) {
            continue;
        }
        bool is_typedef = source_is(token_before(tokens, at), "typedef");
        while (is_whole_type(at + 1) || source_is_any(at + 1, "const volatile static")) {
            at++;
        }
        for (const SourceToken *name = at + 1;
             name && name->kind == SOURCE_NAME && source_is_any(name + 1, "= , ; [ {");
             name = next_declarator(name)) {
            found->types[name - tokens->items] = type;
            name_map_add(is_typedef ? &aliases : &found->lines, text_of(name),
                         is_typedef ? (size_t)(type - tokens->items) : name->line);
        }
    }
}

static void find_in_gdscript(Declarations *found) {
    const SourceTokens *tokens = found->tokens;
    for (const SourceToken *at = tokens->items; at < tokens->items + tokens->count; at++) {
        if (source_is(at, "func") && at[1].kind == SOURCE_NAME) {
            name_map_add(&found->functions, text_of(at + 1), (size_t)(at + 1 - tokens->items));
        } else if (at->kind == SOURCE_NAME && source_is(at + 1, ":")) {
            const SourceToken *type =
                source_is(at + 2, "Array") && at[3].partner == 2 ? at + 4 : at + 2;
            bool is_whole = source_is(type, "int") || holds_whole_items(type);
            found->types[at - tokens->items] = is_whole ? type : NULL;
        }
    }
}

Declarations declarations_find(const SourceTokens *tokens) {
    Declarations found = {tokens, allocate(tokens->count + 1, sizeof(const SourceToken *)),
                          name_map_new(), name_map_new()};
    /* The other languages refuse a fraction where a whole number belongs, or have no such type. */
    if (tokens->language->id == SOURCE_C || tokens->language->id == SOURCE_CPP) {
        find_in_c(&found);
    } else if (tokens->language->id == SOURCE_GDSCRIPT) {
        find_in_gdscript(&found);
    }
    return found;
}

/* A macro has tokens of its own, which are not the file's. */
static bool is_in_file(const SourceTokens *tokens, const SourceToken *token) {
    return (uintptr_t)token - (uintptr_t)tokens->items < tokens->count * sizeof *token;
}

const SourceToken *whole_type_of(const Declarations *declarations, const SourceToken *name) {
    const SourceTokens *tokens = declarations->tokens;
    return is_in_file(tokens, name) ? declarations->types[name - tokens->items] : NULL;
}

/* Whether the body after the next colon is just `return name`. */
static bool only_returns(const SourceToken *at, const SourceToken *name) {
    for (int i = 0; i < LONGEST_PATH && at->kind != SOURCE_END && !source_is(at, ":"); i++) {
        at++;
    }
    return source_is(at, ":") && source_is(at + 1, "return") && source_is(at + 2, text_of(name)) &&
           at[3].starts_line;
}

static uint32_t named_getter_line(const Declarations *declarations, const SourceToken *getter,
                                  const SourceToken *name) {
    size_t function = name_map_get(&declarations->functions, text_of(getter));
    getter = function ? declarations->tokens->items + function : getter;
    return function && only_returns(getter, name) ? 0 : getter->line;
}

static size_t indent_at(const SourceTokens *tokens, const SourceToken *token) {
    for (int i = 0; i < LONGEST_ACCESSORS && !token->starts_line; i++) {
        token--;
    }
    return token_indent(tokens, token);
}

/* After the value comes `setget setter, getter`, or a colon and then `get:` or `get = getter`. */
static uint32_t gdscript_getter_line(const Declarations *declarations, const SourceToken *name,
                                     const SourceToken *at) {
    if (source_is(at, "setget")) {
        const SourceToken *comma = at + 1 + (at[1].kind == SOURCE_NAME);
        return source_is(comma, ",") ? named_getter_line(declarations, comma + 1, name) : 0;
    }
    if (!source_is(at, ":")) {
        return 0;
    }
    size_t indent = indent_at(declarations->tokens, name);
    for (int i = 0; i < LONGEST_ACCESSORS; i++) {
        at += 1 + (at->partner > 0 ? at->partner : 0);
        if (at->kind == SOURCE_END ||
            (at->starts_line && token_indent(declarations->tokens, at) <= indent)) {
            return 0;
        }
        if (source_is(at, "get") && (at->starts_line || source_is_any(at - 1, ": ,"))) {
            if (source_is(at + 1, "=")) {
                return named_getter_line(declarations, at + 2, name);
            }
            if (source_is(at + (at[1].partner == 1 ? 3 : 1), ":")) {
                return only_returns(at, name) ? 0 : at->line;
            }
        }
    }
    return at->line;
}

/* In `float Lag { get => field * 2; set; } = 1`. */
static uint32_t csharp_getter_line(const SourceToken *brace) {
    for (const SourceToken *at = brace + 1; source_is(brace, "{") && at < brace + brace->partner;
         at += 1 + (at->partner > 0 ? at->partner : 0)) {
        if (source_is(at, "get") && !source_is(at + 1, ";")) {
            return at->line;
        }
    }
    return 0;
}

uint32_t getter_line(const Declarations *declarations, const SourceToken *name, TokenRange value) {
    SourceLanguageId language = declarations->tokens->language->id;
    if (language != SOURCE_GDSCRIPT) {
        return language == SOURCE_CSHARP ? csharp_getter_line(name + 1) : 0;
    }
    bool has_type = source_is(name + 1, ":") && !source_is_any(name + 2, "get set");
    const SourceToken *end = has_type ? path_from(name + 2).end : name + 1;
    return gdscript_getter_line(declarations, name, value.first < value.end ? value.end : end);
}
