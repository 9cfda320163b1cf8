/* The parser's smallest steps: single tokens, types and declarators. */
#include "base/memory.h"
#include "code/parse/parser.h"

#include <stdlib.h>
#include <string.h>

const char *find_builtin(const Builtin *builtins, const char *name) {
    for (; builtins->name; builtins++) {
        if (strcmp(builtins->name, name) == 0) {
            return builtins->pattern;
        }
    }
    return NULL;
}

Parser parser_at(Translation *translation, const Token *first, const Token *last) {
    return (Parser){.translation = translation, .at = first, .last = last, .scope = NEW_ARRAY()};
}

void refuse(const Parser *parser, const char *problem) {
    error_set(parser->translation->error,
              "%s:%d: %s, at \"%s\"; src/README.md lists the C that can be translated",
              parser->at->file->path, parser->at->line, problem, parser->at->text);
    longjmp(parser->translation->failed, 1);
}

bool take(Parser *parser, const char *text) {
    bool found = token_is(parser->at, text);
    parser->at += found;
    return found;
}

void expect(Parser *parser, const char *text) {
    if (!take(parser, text)) {
        refuse(parser, format("expected \"%s\"", text));
    }
}

const char *take_name(Parser *parser) {
    if (parser->at->kind != TOKEN_NAME) {
        refuse(parser, "expected a name");
    }
    return parser->at++->text;
}

const char *without_prefix(const char *name, const char *prefix) {
    name = lower_case(name);
    name += starts_with(name, "settle_") ? strlen("settle_") : 0;
    size_t length = strlen(prefix);
    return starts_with(name, prefix) && name[length] == '_' ? name + length + 1 : name;
}

static const char *const plain_types[] = {[TYPE_VOID] = "void",
                                          [TYPE_BOOL] = "bool",
                                          [TYPE_INT] = "int",
                                          [TYPE_LONG] = "int64_t",
                                          [TYPE_REAL] = "double"};

static const Declaration *typedef_at(const Parser *parser) {
    const Declaration *found = library_find(parser->translation->library, parser->at->text);
    return found && token_is(found->first, "typedef") && token_is(parser->at, found->name) ? found
                                                                                           : NULL;
}

bool is_at_type(const Parser *parser) {
    for (size_t i = 0; i < COUNT(plain_types); i++) {
        if (token_is(parser->at, plain_types[i])) {
            return true;
        }
    }
    return token_is(parser->at, "const") || token_is(parser->at, "static") || typedef_at(parser);
}

Type parse_base_type(Parser *parser) {
    take(parser, "static");
    take(parser, "inline");
    take(parser, "const");
    for (size_t i = 0; i < COUNT(plain_types); i++) {
        if (take(parser, plain_types[i])) {
            return (Type){.kind = (TypeKind)i};
        }
    }
    const Declaration *declaration = typedef_at(parser);
    if (!declaration) {
        refuse(parser, "expected a type");
    }
    parser->at++;
    if (is_plain_number(declaration->name)) {
        return (Type){.kind = TYPE_REAL};
    }
    return declaration->kind == DECLARED_ENUM
               ? (Type){.kind = TYPE_ENUM, .enumeration = reach_enumeration(parser, declaration)}
               : (Type){.kind = TYPE_CLASS, .of = reach_class(parser, declaration)};
}

static int whole_value(const Parser *parser, const Expression *value) {
    if (value->kind == EXPRESSION_VARIABLE && value->variable->initial) {
        return whole_value(parser, value->variable->initial);
    }
    if (value->kind == EXPRESSION_BINARY && strcmp(value->text, "-") == 0) {
        return whole_value(parser, value->operands[0]) - whole_value(parser, value->operands[1]);
    }
    if (value->kind != EXPRESSION_NUMBER) {
        refuse(parser, "an array's size must be a constant");
    }
    return (int)strtol(value->text, NULL, 10);
}

Variable *parse_declarator(Parser *parser, Type base, NameRole role) {
    Variable *variable = allocate(1, sizeof *variable);
    variable->role = role;
    variable->type = base;
    if (take(parser, "(")) {
        expect(parser, "*");
        variable->name = take_name(parser);
        variable->type.kind = TYPE_HIDDEN;
        while (!token_is(parser->at, ";")) {
            parser->at++;
        }
        return variable;
    }
    variable->type.borrowed = take(parser, "*");
    variable->name = take_name(parser);
    bool is_array = token_is(parser->at, "[");
    while (take(parser, "[")) {
        variable->type.rows = variable->type.length;
        /* Only the size is kept, so the file needs no constant for it. */
        size_t constants = parser->translation->module->constants.count;
        variable->type.length =
            token_is(parser->at, "]") ? 0 : whole_value(parser, parse_expression(parser));
        parser->translation->module->constants.count = constants;
        expect(parser, "]");
    }
    if (is_array || (variable->type.borrowed && base.kind != TYPE_CLASS)) {
        if (base.kind != TYPE_REAL && base.kind != TYPE_VOID) {
            refuse(parser, "an array must be of doubles");
        }
        variable->type.kind = base.kind == TYPE_VOID ? TYPE_HIDDEN : TYPE_ARRAY;
    }
    return variable;
}
