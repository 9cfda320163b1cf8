#include "code/parse/library.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

/* A declaration ends at a semicolon outside all braces, or at the end of a function's body. */
static const Token *end_of_declaration(const Token *first) {
    int depth = 0;
    bool is_body = false;
    const Token *token = first;
    for (; token[1].kind != TOKEN_END; token++) {
        if (token_is(token, "{") && depth++ == 0) {
            is_body = token > first && token_is(token - 1, ")");
        }
        depth -= token_is(token, "}");
        if (depth == 0 && token_is(token, is_body ? "}" : ";")) {
            break;
        }
    }
    return token;
}

static Declaration declaration_at(const Token *first) {
    const Token *last = end_of_declaration(first);
    if (first->kind == TOKEN_DEFINE) {
        return (Declaration){DECLARED_MACRO, first[1].text, first, last};
    }
    if (token_is(first, "enum")) {
        return (Declaration){DECLARED_ENUM, first[2].text, first, last};
    }
    if (token_is(first, "typedef")) {
        DeclarationKind kind = token_is(first + 1, "enum") ? DECLARED_ENUM : DECLARED_STRUCT;
        return (Declaration){kind, last[-1].text, first, last};
    }
    const Token *name = first;
    while (name < last && !token_is(name + 1, "(") && !token_is(name + 1, "[")) {
        name++;
    }
    DeclarationKind kind = !token_is(name + 1, "(") ? DECLARED_TABLE
                           : token_is(last, "}")    ? DECLARED_FUNCTION
                                                    : DECLARED_PROTOTYPE;
    return (Declaration){kind, name->text, first, last};
}

void library_add(Library *library, const SourceFile *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (const Token *token = tokens_of(&files[i]); token->kind != TOKEN_END;) {
            Declaration declaration = declaration_at(token);
            APPEND(library->declarations, library->count) = declaration;
            token = declaration.last + 1;
        }
    }
}

Library library_read(const SourceFile *files, size_t count) {
    Library library = {NEW_ARRAY(), 0};
    library_add(&library, files, count);
    return library;
}

static bool has_item(const Declaration *enumeration, const char *name) {
    for (const Token *token = enumeration->first; token < enumeration->last; token++) {
        if (token_is(token + 1, name) && (token_is(token, "{") || token_is(token, ","))) {
            return true;
        }
    }
    return false;
}

const Declaration *library_find(const Library *library, const char *name) {
    for (size_t i = 0; i < library->count; i++) {
        const Declaration *declaration = &library->declarations[i];
        if ((declaration->kind != DECLARED_PROTOTYPE && strcmp(declaration->name, name) == 0) ||
            (declaration->kind == DECLARED_ENUM && has_item(declaration, name))) {
            return declaration;
        }
    }
    return NULL;
}

const char *library_public_part(const Library *library, const char *recipe) {
    const Declaration *state = library_find(library, recipe);
    for (const Token *token = state->first + 3; token < state->last - 1; token++) {
        if (token->above && starts_with(token->above, "private")) {
            break;
        }
        if (starts_with(token->text, "settle_") &&
            library_find(library, format("%s_init", token->text))) {
            return token->text;
        }
    }
    return NULL;
}
