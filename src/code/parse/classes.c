/* Makes a class of each struct. */
#include "base/memory.h"
#include "code/parse/parser.h"
#include "code/parse/spelling.h"

#include <string.h>

bool is_fixed_at_three(const Class *class, const Variable *field) {
    return class->kind != CLASS_PART && strcmp(field->name, "dimensions") == 0;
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
        bool is_clock = token_is(parser->at, "settle_clock");
        Type base = parse_base_type(parser);
        size_t first = class->fields.count;
        do {
            Variable *field = parse_declarator(parser, base, role);
            /* Only the page reads a struct from outside the library, and it may read any field. */
            field->is_used = !starts_with(class->source_name, "settle_");
            APPEND(class->fields.items, class->fields.count) = field;
        } while (take(parser, ","));
        expect(parser, ";");
        class->fields.items[first]->comment = is_clock ? "The seconds since the last input."
                                              : above  ? above
                                                       : parser->at[-1].beside;
    }
}

/* Joins the recipe's heading in settle.h to the comment that opens its own file. */
static const char *recipe_comment(const Library *library, const char *recipe) {
    const char *heading = format("---- %s: ", without_prefix(recipe, ""));
    const SourceFile *file = library_find(library, format("%s_init", recipe))->first->file;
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
    summary = format("%s%s", capitalised(summary), strchr(summary, '=') ? "" : ".");
    return opening ? format("%s\n\n%s", summary, opening) : summary;
}

/* A game can reach a recipe that it asked for, and one that is a public part of such a recipe. */
static bool is_exposed(const Translation *translation, const char *recipe) {
    for (size_t i = 0; i < translation->order->count; i++) {
        const char *wanted = format("settle_%s", translation->order->wanted[i].recipe);
        const char *part = library_public_part(translation->library, wanted);
        if (strcmp(wanted, recipe) == 0 || (part && strcmp(part, recipe) == 0)) {
            return true;
        }
    }
    return false;
}

/* Returns the definition that was asked for, or null. */
static const void *name_after_recipe(const Translation *translation, Class *class,
                                     const char *recipe) {
    for (size_t i = 0; i < translation->order->count; i++) {
        if (strcmp(translation->order->wanted[i].recipe, without_prefix(recipe, "")) == 0) {
            class->wanted = true;
            class->name =
                format("%s%s", translation->names[i], class->kind == CLASS_RECIPE ? "" : "Def");
            return translation->order->wanted[i].definition;
        }
    }
    class->name = format("%s%s", translation->recipe_name, class->name);
    return NULL;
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
    *class = (Class){.name = in_case(without_prefix(name, ""), CASE_PASCAL),
                     .source_name = name,
                     .comment = comment && starts_with(comment, "Private: ")
                                    ? capitalised(comment + strlen("Private: "))
                                    : comment,
                     .kind = !is_exposed(translation, recipe) ? CLASS_PART
                             : is_definition                  ? CLASS_DEFINITION
                                                              : CLASS_RECIPE,
                     .fields = {NEW_ARRAY(), 0},
                     .methods = {NEW_ARRAY(), 0},
                     .aliases = NEW_ARRAY()};
    const void *definition = defaults ? name_after_recipe(translation, class, recipe) : NULL;
    if (defaults && !is_definition) {
        class->comment = recipe_comment(translation->library, recipe);
    }
    APPEND(translation->begun, translation->begun_count) = class;
    Parser inner = parser_at(translation, declaration->first, declaration->last);
    parse_fields(&inner, class);
    if (defaults && class->kind == CLASS_DEFINITION) {
        set_defaults(&inner, class, defaults, definition);
    } else if (class->kind == CLASS_RECIPE) {
        add_public_methods(&inner, class);
    }
    APPEND(translation->module->classes, translation->module->class_count) = class;
    return class;
}
