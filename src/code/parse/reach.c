/* Brings in the functions and constants that the parsed code names. */
#include "base/memory.h"
#include "code/parse/parser.h"
#include "code/parse/spelling.h"

#include <string.h>

static const Declaration *declaration_of(const Parser *parser, const char *name) {
    const Declaration *declaration = library_find(parser->translation->library, name);
    if (!declaration) {
        refuse(parser, format("%s is neither in the library nor in this language", name));
    }
    return declaration;
}

static Function *find_function(Functions functions, const char *source_name) {
    for (size_t i = 0; i < functions.count; i++) {
        if (strcmp(functions.items[i]->source_name, source_name) == 0) {
            return functions.items[i];
        }
    }
    return NULL;
}

static bool has_callbacks(Type type) {
    for (size_t i = 0; type.of && i < type.of->fields.count; i++) {
        if (type.of->fields.items[i]->type.kind == TYPE_HIDDEN) {
            return true;
        }
    }
    return false;
}

static void add_parameter(Parser *parser, Variable *parameter) {
    Function *function = parser->function;
    APPEND(function->parameters.items, function->parameters.count) = parameter;
    APPEND(function->locals.items, function->locals.count) = parameter;
    bind_name(parser, parameter->name, variable_expression(parameter));
}

/* A definition has no methods, and a recipe's helper stays its own even if it takes a part first.
 */
static bool is_receiver(const Function *function, Type type) {
    const Class *caller = function->owner;
    if (!type.borrowed || !type.of) {
        return type.borrowed && type.kind != TYPE_ARRAY;
    }
    bool is_helper =
        caller && caller != type.of && caller->kind == CLASS_RECIPE &&
        starts_with(function->source_name, format("%s_", without_prefix(caller->source_name, "")));
    return !ends_with(type.of->source_name, "_def") && !is_helper;
}

/* A function is a method of the struct that it takes first. One that takes callbacks is a method of
 * its caller's class instead, where they are known, and so is a callback. */
static void parse_parameters(Parser *parser) {
    Function *function = parser->function;
    Variables all = {NEW_ARRAY(), 0};
    bool takes_callbacks = false;
    expect(parser, "(");
    take(parser, "void");
    while (!take(parser, ")")) {
        Variable *parameter = parse_declarator(parser, parse_base_type(parser), ROLE_LOCAL);
        takes_callbacks = takes_callbacks || has_callbacks(parameter->type);
        APPEND(all.items, all.count) = parameter;
        take(parser, ",");
    }
    for (size_t i = 0; i < all.count; i++) {
        Type type = all.items[i]->type;
        if (i == 0 && !takes_callbacks && is_receiver(function, type)) {
            function->owner = type.of ? type.of : function->owner;
            bind_name(parser, all.items[i]->name, self_expression(parser));
        } else {
            add_parameter(parser, all.items[i]);
        }
    }
    if (function->fills_result) {
        Variable *result = allocate(1, sizeof *result);
        *result = (Variable){.name = "result", .type = function->result};
        add_parameter(parser, result);
    }
}

/* Any other function stands alone, unless it turns out to need working space. Then each class that
 * calls it gets its own copy as a method. */
Function *reach_function(Parser *parser, const char *name) {
    Module *module = parser->translation->module;
    const Declaration *declaration = declaration_of(parser, name);
    Class *caller = parser->function ? parser->function->owner : NULL;
    Function *function = allocate(1, sizeof *function);
    *function = (Function){.source_name = name,
                           .comment = declaration->first->above,
                           .owner = caller,
                           .parameters = {NEW_ARRAY(), 0},
                           .locals = {NEW_ARRAY(), 0}};
    Parser inner = parser_at(parser->translation, declaration->first, declaration->last);
    inner.function = function;
    inner.caller = parser;
    for (const Parser *outer = parser; outer && outer->function; outer = outer->caller) {
        if (strcmp(outer->function->source_name, name) == 0) {
            refuse(parser, "a function cannot call itself");
        }
    }
    function->result = parse_base_type(&inner);
    function->fills_result = function->result.kind == TYPE_CLASS;
    take_name(&inner);
    parse_parameters(&inner);
    Function *known = find_function(module->functions, name);
    known = known || !function->owner ? known : find_function(function->owner->methods, name);
    if (known) {
        /* A camera starts its own springs. */
        known->role = known->owner && known->owner != caller ? ROLE_PUBLIC_METHOD : known->role;
        return known;
    }
    function->body = parse_block(&inner);
    Class *owner = function->uses_self ? function->owner : NULL;
    function->owner = owner;
    function->name = without_prefix(name, owner ? without_prefix(owner->source_name, "") : "");
    bool is_public = owner && (owner->kind == CLASS_PART || (caller && caller != owner));
    function->role = !owner ? ROLE_FUNCTION : is_public ? ROLE_PUBLIC_METHOD : ROLE_PRIVATE_METHOD;
    Functions *list = owner ? &owner->methods : &module->functions;
    APPEND(list->items, list->count) = function;
    return function;
}

static Variable *find_constant(const Module *module, const char *name) {
    for (size_t i = 0; i < module->constants.count; i++) {
        if (strcmp(module->constants.items[i]->name, name) == 0) {
            return module->constants.items[i];
        }
    }
    return NULL;
}

static Variable *add_constant(Parser *parser, const Token *source, Expression *value,
                              const char *comment) {
    Variables *constants = &parser->translation->module->constants;
    Variable *constant = allocate(1, sizeof *constant);
    *constant = (Variable){.name = without_prefix(source->text, ""),
                           .comment = comment,
                           .type = value->type,
                           .role = ROLE_CONSTANT,
                           .initial = value,
                           .source = source};
    APPEND(constants->items, constants->count) = constant;
    return constant;
}

static bool is_same_table(const Token *a, const Token *b, const Token *end) {
    for (; a < end; a++, b++) {
        if (!token_is(a, b->text)) {
            return false;
        }
    }
    return true;
}

/* Two functions may each have a table of one name, which is shared if it is the same. */
Variable *parse_table(Parser *parser, Type base) {
    const Variables *constants = &parser->translation->module->constants;
    const Token *source = parser->at;
    parse_declarator(parser, base, ROLE_CONSTANT);
    expect(parser, "=");
    Expression *value = parse_initializer(parser);
    int namesakes = 0;
    for (size_t i = 0; i < constants->count; i++) {
        if (is_same_table(source, constants->items[i]->source, parser->at)) {
            return constants->items[i];
        }
        namesakes += token_is(constants->items[i]->source, source->text);
    }
    Variable *table = add_constant(parser, source, value, NULL);
    table->name = namesakes > 0 ? format("%s_%d", table->name, namesakes + 1) : table->name;
    return table;
}

/* Returns the length of what the names of an enum's items all start with, to an underscore. */
static size_t shared_prefix(const Enumeration *enumeration) {
    const char *first = enumeration->items[0]->name;
    size_t length = strlen(first);
    for (size_t i = 1; i < enumeration->count; i++) {
        while (length > 0 && (first[length - 1] != '_' ||
                              strncmp(first, enumeration->items[i]->name, length) != 0)) {
            length--;
        }
    }
    return length;
}

static Enumeration *parse_items(Parser *parser, const Declaration *declaration) {
    Parser inner = parser_at(parser->translation, declaration->first, declaration->last);
    Enumeration *enumeration = allocate(1, sizeof *enumeration);
    *enumeration =
        (Enumeration){in_case(without_prefix(declaration->name, ""), CASE_PASCAL), NEW_ARRAY(), 0};
    while (!take(&inner, "{")) {
        inner.at++;
    }
    while (!take(&inner, "}")) {
        Variable *item = allocate(1, sizeof *item);
        *item = (Variable){.type = {.kind = TYPE_ENUM, .enumeration = enumeration},
                           .role = ROLE_ITEM,
                           .source = inner.at};
        item->name = lower_case(take_name(&inner));
        item->initial = take(&inner, "=")
                            ? parse_expression(&inner)
                            : number_literal(format("%zu", enumeration->count), TYPE_INT);
        take(&inner, ",");
        item->comment = inner.at[-1].beside ? inner.at[-1].beside : item->source->above;
        APPEND(enumeration->items, enumeration->count) = item;
    }
    return enumeration;
}

const Enumeration *reach_enumeration(Parser *parser, const Declaration *declaration) {
    Module *module = parser->translation->module;
    Enumeration *enumeration = parse_items(parser, declaration);
    for (size_t i = 0; i < module->enumeration_count; i++) {
        if (strcmp(module->enumerations[i]->name, enumeration->name) == 0) {
            return module->enumerations[i];
        }
    }
    size_t prefix = shared_prefix(enumeration);
    for (size_t i = 0; i < enumeration->count; i++) {
        enumeration->items[i]->name += prefix;
    }
    APPEND(module->enumerations, module->enumeration_count) = enumeration;
    return enumeration;
}

/* The items of an enum with no name are plain constants. */
static Variable *reach_item(Parser *parser, const Declaration *declaration, const char *name) {
    bool is_named = token_is(declaration->first, "typedef");
    const Enumeration *enumeration =
        is_named ? reach_enumeration(parser, declaration) : parse_items(parser, declaration);
    size_t index = 0;
    while (!token_is(enumeration->items[index]->source, name)) {
        index++;
    }
    Variable *item = enumeration->items[index];
    return is_named ? item : add_constant(parser, item->source, item->initial, item->comment);
}

Variable *reach_constant(Parser *parser, const char *name) {
    const Declaration *declaration = declaration_of(parser, name);
    Variable *known = find_constant(parser->translation->module, without_prefix(name, ""));
    if (known) {
        return known;
    }
    Parser inner = parser_at(parser->translation, declaration->first, declaration->last);
    const char *comment = inner.at->above ? inner.at->above : declaration->last->beside;
    if (declaration->kind == DECLARED_ENUM) {
        return reach_item(parser, declaration, name);
    }
    if (declaration->kind == DECLARED_TABLE) {
        Variable *table = parse_table(&inner, parse_base_type(&inner));
        table->comment = comment;
        return table;
    }
    if (declaration->kind != DECLARED_MACRO) {
        refuse(parser, format("%s is not a value", name));
    }
    inner.at += 2;
    /* A macro needs its parentheses, and a constant does not. */
    Expression *value = parse_expression(&inner);
    return add_constant(parser, declaration->first + 1,
                        value->kind == EXPRESSION_GROUP ? value->operands[0] : value, comment);
}
