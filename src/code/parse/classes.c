/* Makes a class of each struct, and gives a recipe's class its public methods. */
#include "base/memory.h"
#include "code/parse/parser.h"
#include "code/parse/spelling.h"

#include <string.h>

bool is_dimensions(const Variable *field) {
    return strcmp(field->name, "dimensions") == 0;
}

static void parse_fields(Parser *parser, Class *class) {
    NameRole role = ROLE_PUBLIC_FIELD;
    while (!take(parser, "{")) {
        parser->at++;
    }
    while (!take(parser, "}")) {
        const char *above = parser->at->above;
        if (above && strcmp(above, "private") == 0) {
            role = class->kind == CLASS_RECIPE ? ROLE_PRIVATE_FIELD : role;
            above = NULL;
        }
        Type base = parse_base_type(parser);
        size_t first = class->fields.count;
        do {
            Variable *field = parse_declarator(parser, base, role);
            APPEND(class->fields.items, class->fields.count) = field;
        } while (take(parser, ","));
        expect(parser, ";");
        class->fields.items[first]->comment = above ? above : parser->at[-1].beside;
    }
}

const Function *copy_method(Parser *parser, Class *class) {
    for (size_t i = 0; i < class->methods.count; i++) {
        if (strcmp(class->methods.items[i]->name, "copy_from") == 0) {
            return class->methods.items[i];
        }
    }
    Variable *other = allocate(1, sizeof *other);
    *other = (Variable){.name = "other", .type = {.kind = TYPE_CLASS, .of = class}};
    Function *copy = allocate(1, sizeof *copy);
    *copy = (Function){.name = "copy_from",
                       .source_name = "",
                       .role = ROLE_PUBLIC_METHOD,
                       .owner = class,
                       .parameters = {NEW_ARRAY(), 0},
                       .body = {NEW_ARRAY(), 0}};
    APPEND(copy->parameters.items, copy->parameters.count) = other;
    copy->locals = copy->parameters;
    Parser inner = *parser;
    inner.function = copy;
    for (size_t i = 0; i < class->fields.count; i++) {
        Variable *field = class->fields.items[i];
        if (field->scratch) {
            continue;
        }
        Expression *to = field_of(self_expression(&inner), field);
        Expression *from = field_of(variable_expression(other), field);
        if (field->type.kind == TYPE_ARRAY && !field->type.borrowed) {
            Expression *call = call_of(reach_function(&inner, "copy_vector"));
            with_operand(with_operand(call, to), from);
            with_operand(call, number_literal(format("%d", field->type.length), TYPE_INT));
            add_statement(&copy->body, STATEMENT_CALL, call);
        } else {
            store(&inner, &copy->body, to, from);
        }
    }
    APPEND(class->methods.items, class->methods.count) = copy;
    return copy;
}

/* settle.h explains these once, for all recipes. */
static const Builtin usual_comments[] = {
    {"tune", "Takes a whole new definition during the motion, even every frame."},
    {"set_target", "Makes the target jump."},
    {"set_target_velocity", "Keeps the target moving steadily, in units/s."},
    {"kick", "Adds to the velocity."},
    {"place", "Teleports. Any target stays where it is."},
    {"step", "Advances by dt seconds."},
    {"try_follow", "Steps while the target goes straight to `to` and comes to rest there."},
    {"at_rest", "True if it will stay within `tolerance` of a still target."},
    {"copy_from", "Takes on the whole of another's state, as for a rollback."},
    {NULL, NULL}};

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

/* The public methods come first, in the header's order. */
static void add_public_methods(Parser *parser, Class *class) {
    const Library *library = parser->translation->library;
    Functions ordered = {NEW_ARRAY(), 0};
    for (size_t i = 0; i < library->count; i++) {
        const Declaration *prototype = &library->declarations[i];
        if (!is_method_in_header(prototype, class)) {
            continue;
        }
        Function *method = reach_function(parser, prototype->name);
        method->role = ROLE_PUBLIC_METHOD;
        if (strcmp(method->name, "init") == 0) {
            class->init = method;
            class->definition = method->parameters.items[0]->type.of;
            method->role = ROLE_PRIVATE_METHOD;
        } else if (strcmp(method->name, "follow") == 0) {
            class->try_follow = method;
            method->name = "try_follow";
        }
        const char *own =
            prototype->first->above ? prototype->first->above : prototype->last->beside;
        const char *usual = find_builtin(usual_comments, method->name);
        WordList parts = word_list();
        const char *comments[] = {usual, own, method->comment};
        for (size_t j = 0; j < COUNT(comments); j++) {
            if (comments[j]) {
                list_add(&parts, comments[j]);
            }
        }
        method->comment = parts.count > 0 ? join(parts.words, " ") : NULL;
        add_spares(parser, method);
        if (method != class->init) {
            APPEND(ordered.items, ordered.count) = method;
        }
    }
    copy_method(parser, class);
    Function *copy = class->methods.items[--class->methods.count];
    copy->comment = find_builtin(usual_comments, copy->name);
    APPEND(ordered.items, ordered.count) = copy;
    for (size_t i = 0; i < class->methods.count; i++) {
        if (class->methods.items[i]->role == ROLE_PRIVATE_METHOD) {
            APPEND(ordered.items, ordered.count) = class->methods.items[i];
        }
    }
    class->methods = ordered;
}

/* Joins the recipe's heading in settle.h to the comment that opens its own file. */
static const char *recipe_comment(const Library *library, const Class *class) {
    const char *heading = format("---- %s: ", without_prefix(class->source_name, ""));
    const SourceFile *file = library_find(library, class->init->source_name)->first->file;
    const char *summary = "";
    const char *opening = NULL;
    for (size_t i = library->count; i-- > 0;) {
        const Token *first = library->declarations[i].first;
        opening = first->file == file ? first->apart : opening;
        if (first->apart && starts_with(first->apart, heading)) {
            summary = first->apart + strlen(heading);
            summary = copy_text(summary, strlen(summary) - strlen(" ----"));
        }
    }
    return format("%s%s\n\n%s", capitalised(summary), strchr(summary, '=') ? "" : ".",
                  opening ? opening : "");
}

static void name_class(const Translation *translation, Class *class, const char *recipe,
                       const void **definition) {
    class->name = in_case(without_prefix(class->source_name, ""), CASE_PASCAL);
    if (class->kind == CLASS_PART) {
        return;
    }
    class->name = format("%s%s", translation->recipe_name, class->name);
    for (size_t i = 0; i < translation->order->count; i++) {
        if (strcmp(translation->order->wanted[i].recipe, without_prefix(recipe, "")) == 0) {
            class->wanted = true;
            class->name =
                format("%s%s", translation->names[i], class->kind == CLASS_RECIPE ? "" : "Def");
            *definition = translation->order->wanted[i].definition;
        }
    }
}

Class *reach_class(Parser *parser, const Declaration *declaration) {
    Translation *translation = parser->translation;
    const char *name = declaration->name;
    for (size_t i = 0; i < translation->begun_count; i++) {
        if (strcmp(translation->begun[i]->source_name, name) == 0) {
            return translation->begun[i];
        }
    }
    bool is_definition = ends_with(name, "_def");
    const char *recipe = copy_text(name, strlen(name) - (is_definition ? strlen("_def") : 0));
    const Declaration *defaults = library_find(translation->library, format("%s_defaults", recipe));
    const char *comment = declaration->first->above;
    Class *class = allocate(1, sizeof *class);
    *class = (Class){.source_name = name,
                     .comment = comment && starts_with(comment, "Private: ")
                                    ? capitalised(comment + strlen("Private: "))
                                    : comment,
                     .kind = !defaults       ? CLASS_PART
                             : is_definition ? CLASS_DEFINITION
                                             : CLASS_RECIPE,
                     .fields = {NEW_ARRAY(), 0},
                     .methods = {NEW_ARRAY(), 0}};
    const void *definition = NULL;
    name_class(translation, class, recipe, &definition);
    APPEND(translation->begun, translation->begun_count) = class;
    Parser inner = parser_at(translation, declaration->first, declaration->last);
    parse_fields(&inner, class);
    if (class->kind == CLASS_DEFINITION) {
        set_defaults(&inner, class, defaults, definition);
    } else if (class->kind == CLASS_RECIPE) {
        add_public_methods(&inner, class);
        class->comment = recipe_comment(translation->library, class);
    }
    APPEND(translation->module->classes, translation->module->class_count) = class;
    return class;
}

static bool is_taken(const Class *class, size_t field_count, const char *name) {
    for (size_t i = 0; i < field_count; i++) {
        if (strcmp(class->fields.items[i]->name, name) == 0) {
            return true;
        }
    }
    for (size_t i = 0; i < class->methods.count; i++) {
        if (strcmp(class->methods.items[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Drops the fields that only C needs, and gives working space names of its own. */
static void tidy_fields(Class *class) {
    size_t kept = 0;
    for (size_t i = 0; i < class->fields.count; i++) {
        Variable *field = class->fields.items[i];
        const char *name = field->name;
        for (int tries = 1; field->scratch && is_taken(class, kept, field->name); tries++) {
            field->name =
                format("%s_%s%s", field->scratch->name, name, tries > 1 ? format("%d", tries) : "");
        }
        if (!is_dimensions(field) && field->type.kind != TYPE_HIDDEN) {
            class->fields.items[kept++] = field;
        }
    }
    class->fields.count = kept;
}

static void reach_recipes(Translation *translation) {
    for (size_t i = 0; i < translation->order->count; i++) {
        const char *name = format("settle_%s", translation->order->wanted[i].recipe);
        const Declaration *state = library_find(translation->library, name);
        Parser parser = parser_at(translation, state->first, state->last);
        translation->recipe_name = translation->names[i];
        reach_class(&parser, state);
    }
    Words extra = translation->order->extra.functions;
    for (size_t i = 0; i < extra.count; i++) {
        const Declaration *function = library_find(translation->library, extra.items[i]);
        Parser parser = parser_at(translation, function->first, function->last);
        reach_function(&parser, extra.items[i])->role = ROLE_PUBLIC_METHOD;
    }
    for (size_t i = 0; i < translation->module->class_count; i++) {
        tidy_fields(translation->module->classes[i]);
    }
}

bool parse_module(const Library *library, const Order *order, const char *const *names,
                  const Builtin *builtins, Module *module, Error *error) {
    *module = (Module){{NEW_ARRAY(), 0}, NEW_ARRAY(), 0, {NEW_ARRAY(), 0}, NEW_ARRAY(), 0};
    Translation translation = {.library = library,
                               .order = order,
                               .names = names,
                               .builtins = builtins,
                               .module = module,
                               .begun = NEW_ARRAY(),
                               .error = error};
    if (setjmp(translation.failed)) {
        return false;
    }
    reach_recipes(&translation);
    return true;
}
