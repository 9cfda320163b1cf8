/* Gives a recipe's class the methods that a game calls. */
#include "base/memory.h"
#include "code/parse/parser.h"

#include <string.h>

/* settle.h explains these once, for all recipes. */
static const Builtin usual_comments[] = {
    {"tune", "Changes the tuning, even in mid-motion. The fields that are left out stay."},
    {"set_target", "Makes the target jump."},
    {"set_target_velocity", "Keeps the target moving steadily, in units/s."},
    {"kick", "Adds to the velocity."},
    {"place", "Teleports."},
    {"step", "Advances by dt seconds."},
    {"follow", "Advances by dt seconds, in which the target goes straight to where it is given."},
    {"at_rest", "True if it will stay within `tolerance` of a still target."},
    {"copy_from", "Copies the whole of another's state, as for a rollback."},
    {NULL, NULL}};

/* A game wants a value from these, where C returns true or false. An empty name is the first field.
 */
static const Builtin answers[] = {{"follow", ""}, {"slide", "displacement"}, {NULL, NULL}};

static const Variable *answer_field(const Class *class, const char *name) {
    size_t i = 0;
    while (*name && strcmp(class->fields.items[i]->name, name) != 0) {
        i++;
    }
    return class->fields.items[i];
}

/* A velocity has three axes, and any other vector as many as the state's first field. */
static void add_spares(Parser *parser, Function *method) {
    Parser inner = *parser;
    inner.function = method;
    const Variables *fields = &method->owner->fields;
    int axes = fields->items[0]->type.length > 0 ? fields->items[0]->type.length : 3;
    for (size_t i = 0; i < method->parameters.count; i++) {
        Variable *parameter = method->parameters.items[i];
        bool is_velocity = strcmp(parameter->name, "v") == 0 || strstr(parameter->name, "velocity");
        Type type = {.kind = TYPE_ARRAY, .length = is_velocity ? 3 : axes};
        const char *name = type.length != axes ? "given_velocity" : i ? "given_second" : "given";
        if (parameter->type.kind != TYPE_ARRAY) {
            continue;
        }
        for (size_t j = 0; j < fields->count; j++) {
            bool fits = strcmp(fields->items[j]->name, name) == 0;
            parameter->spare = fits ? fields->items[j] : parameter->spare;
        }
        if (!parameter->spare) {
            parameter->spare = new_scratch(&inner, name, type)->variable;
        }
    }
}

static bool is_method_in_header(const Declaration *declaration, const Class *class) {
    const Token *token = declaration->first;
    if (declaration->kind != DECLARED_PROTOTYPE || strcmp(token->file->path, "settle.h") != 0) {
        return false;
    }
    while (!token_is(token++, "(")) {
    }
    return token_is(token + token_is(token, "const"), class->source_name);
}

static const char *method_comment(const Function *method, const Declaration *prototype) {
    const char *own = prototype->first->above ? prototype->first->above : prototype->last->beside;
    const char *usual = find_builtin(usual_comments, method->name);
    bool says_it_again = own && usual && strncmp(own, usual, strcspn(usual, " .")) == 0;
    const char *comments[] = {says_it_again ? NULL : usual, own, method->comment};
    WordList parts = word_list();
    for (size_t i = 0; i < COUNT(comments); i++) {
        if (comments[i]) {
            list_add(&parts, comments[i]);
        }
    }
    return parts.count > 0 ? join(parts.words, " ") : NULL;
}

/* Whether any of a recipe's functions assigns to a member of this field. */
static bool is_edited(const Library *library, const Class *class, const Variable *field) {
    const char *prefix = format("%s_", without_prefix(class->source_name, ""));
    for (size_t i = 0; i < library->count; i++) {
        const Declaration *function = &library->declarations[i];
        bool is_own = starts_with(without_prefix(function->name, ""), prefix);
        for (const Token *at = function->first; is_own && at + 4 < function->last; at++) {
            if (token_is(at, "->") && token_is(at + 1, field->name) && token_is(at + 2, ".") &&
                token_is(at + 4, "=")) {
                return true;
            }
        }
    }
    return false;
}

/* `tune` must know the last definition, as it was given. Most states hold that anyway. */
static void find_tuning(Parser *parser, Class *class) {
    const Library *library = parser->translation->library;
    class->definition =
        reach_class(parser, library_find(library, format("%s_def", class->source_name)));
    for (size_t i = 0; i < class->fields.count; i++) {
        Variable *field = class->fields.items[i];
        if (field->type.of == class->definition && !is_edited(library, class, field)) {
            class->tuning = field;
        }
    }
    if (!class->tuning) {
        class->tuning = allocate(1, sizeof *class->tuning);
        *class->tuning = (Variable){.name = "tuning",
                                    .type = {TYPE_CLASS, .of = class->definition},
                                    .role = ROLE_PRIVATE_FIELD};
        APPEND(class->fields.items, class->fields.count) = class->tuning;
        class->adds_tuning = true;
    }
    class->tuning->type.borrowed = parser->translation->dialect->shares_tuning;
}

static bool is_truth(const Expression *value, const char *truth) {
    return value->kind == EXPRESSION_BUILTIN && strcmp(value->text, truth) == 0;
}

/* Has `tune` store its definition wherever it succeeds. */
static Block storing_tuning(Parser *parser, Block block) {
    Block result = {NEW_ARRAY(), 0};
    for (size_t i = 0; i < block.count; i++) {
        Statement *statement = block.items[i];
        statement->body = storing_tuning(parser, statement->body);
        statement->otherwise = storing_tuning(parser, statement->otherwise);
        if (statement->kind == STATEMENT_RETURN && !is_truth(statement->value, "false")) {
            if (!is_truth(statement->value, "true")) {
                const char *negation = statement->value->kind == EXPRESSION_CALL ? "!x" : "!(x)";
                Statement *refusal = add_statement(
                    &result, STATEMENT_IF, parse_formula(parser, negation, statement->value));
                add_statement(&refusal->body, STATEMENT_RETURN,
                              parse_formula(parser, "false", NULL));
                statement->value = parse_formula(parser, "true", NULL);
            }
            store(parser, &result,
                  field_of(self_expression(parser), parser->function->owner->tuning),
                  variable_expression(parser->function->parameters.items[0]));
        }
        APPEND(result.items, result.count) = statement;
    }
    return result;
}

static Function *reach_public_method(Parser *parser, Class *class, const Declaration *prototype) {
    Function *method = reach_function(parser, prototype->name);
    const char *answer = find_builtin(answers, method->name);
    method->role = ROLE_PUBLIC_METHOD;
    method->comment = method_comment(method, prototype);
    if (strcmp(method->name, "init") == 0) {
        class->init = method;
        method->role = ROLE_PRIVATE_METHOD;
    } else if (strcmp(method->name, "tune") == 0) {
        class->tune = method;
        Parser inner = *parser;
        inner.function = method;
        method->body = class->adds_tuning ? storing_tuning(&inner, method->body) : method->body;
    } else if (answer) {
        method->answer = answer_field(class, answer);
        method->name = format("try_%s", method->name);
    }
    add_spares(parser, method);
    return method;
}

/* The public methods come first, in the header's order. */
void add_public_methods(Parser *parser, Class *class) {
    const Library *library = parser->translation->library;
    Functions ordered = {NEW_ARRAY(), 0};
    find_tuning(parser, class);
    for (size_t i = 0; i < library->count; i++) {
        if (is_method_in_header(&library->declarations[i], class)) {
            Function *method = reach_public_method(parser, class, &library->declarations[i]);
            if (method != class->init) {
                APPEND(ordered.items, ordered.count) = method;
            }
        }
    }
    const char *shortcut = format("%s_follow_number", without_prefix(class->source_name, ""));
    class->follow_number =
        library_find(library, shortcut) ? reach_function(parser, shortcut) : NULL;
    Function *copy = copy_method(class);
    copy->comment = find_builtin(usual_comments, copy->name);
    APPEND(ordered.items, ordered.count) = copy;
    for (size_t i = 0; i < class->methods.count; i++) {
        if (class->methods.items[i]->role == ROLE_PRIVATE_METHOD) {
            APPEND(ordered.items, ordered.count) = class->methods.items[i];
        }
    }
    class->methods = ordered;
}
