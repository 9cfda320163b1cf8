#include "code/translate/c_defaults.h"

#include "base/output.h"
#include "base/quantity.h"
#include "base/text.h"
#include "code/parse/cursor.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char *double_text(double value) {
    if (isinf(value)) {
        return value > 0 ? "INFINITY" : "-INFINITY";
    }
    const char *text = exact_text(value);
    /* In braces, C++ refuses a large whole number that it would have to round. */
    return fabs(value) < 1e9 || strpbrk(text, ".e") ? text : format("%s.0", text);
}

/* The items of a definition's enums count from 0. */
static const char *enum_item(const Declaration *enumeration, int value) {
    const Token *item = enumeration->first;
    while (!token_is(item, "{")) {
        item++;
    }
    return item[1 + 2 * value].text;
}

static const char *take_value(Cursor *cursor, const Library *library, const Token *type) {
    if (token_is(type, "double")) {
        return double_text(NEXT_MEMBER(cursor, double));
    }
    if (token_is(type, "int64_t")) {
        return format("%lld", (long long)NEXT_MEMBER(cursor, int64_t));
    }
    if (token_is(type, "bool")) {
        return NEXT_MEMBER(cursor, bool) ? "true" : "false";
    }
    int whole = NEXT_MEMBER(cursor, int);
    return token_is(type, "int") ? format("%d", whole)
                                 : enum_item(library_find(library, type->text), whole);
}

static const char *take_member(Cursor *cursor, const Library *library, const Token *type,
                               const Token *name) {
    if (!token_is(name + 1, "[")) {
        return take_value(cursor, library, type);
    }
    WordList items = word_list();
    for (long i = strtol(name[2].text, NULL, 10); i > 0; i--) {
        list_add(&items, take_value(cursor, library, type));
    }
    return format("{%s}", join(items.words, ", "));
}

static const char *take_pairs(Cursor *cursor, const char *name) {
    int count = 0;
    const double *pairs = next_pairs(cursor, &count);
    Output out = output_to_memory();
    put_format(&out, "    static const double %s[] = {\n", name);
    for (int i = 0; i < 2 * count; i += 2) {
        put_format(&out, "        %s, %s,\n", double_text(pairs[i]), double_text(pairs[i + 1]));
    }
    put(&out, "    };\n");
    return output_text(&out);
}

CDefinition c_definition(const Library *library, const Declaration *type, const void *definition) {
    CDefinition spelt = {"", ""};
    Cursor cursor = {definition, 0};
    const Token *member_type = type->first + 4; /* It follows "typedef struct NAME {". */
    for (const Token *token = member_type; token < type->last - 2; token++) {
        if (token_is(token - 1, "{") || token_is(token - 1, ";")) {
            member_type = token;
        } else if (token_is(token - 1, "*")) {
            spelt.statements = format("%s%s", spelt.statements, take_pairs(&cursor, token->text));
            spelt.members = format("%s        %s,\n", spelt.members, token->text);
        } else if (token->kind == TOKEN_NAME && !token_is(token + 1, "*")) {
            spelt.members = format("%s        %s, /* %s */\n", spelt.members,
                                   take_member(&cursor, library, member_type, token), token->text);
        }
    }
    return spelt;
}
