/* Reaches the wanted recipes, and then finishes the classes, once every use of them is known. */
#include "base/memory.h"
#include "code/parse/parser.h"

#include <string.h>

/* Its body waits for the class's last fields. */
Function *copy_method(Class *class) {
    if (!class->copy) {
        Variable *other = allocate(1, sizeof *other);
        *other = (Variable){.name = "other", .type = {.kind = TYPE_CLASS, .of = class}};
        Variables parameters = {NEW_ARRAY(), 0};
        APPEND(parameters.items, parameters.count) = other;
        class->copy = allocate(1, sizeof *class->copy);
        *class->copy = (Function){.name = "copy_from",
                                  .source_name = "",
                                  .role = ROLE_PUBLIC_METHOD,
                                  .owner = class,
                                  .parameters = parameters,
                                  .locals = parameters,
                                  .body = {NEW_ARRAY(), 0}};
        APPEND(class->methods.items, class->methods.count) = class->copy;
    }
    return class->copy;
}

static bool is_taken(const Class *class, const char *name) {
    for (size_t i = 0; i < class->fields.count; i++) {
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

static bool is_needed(const Class *class, const Variable *field) {
    bool is_for_users = class->kind != CLASS_PART && field->role == ROLE_PUBLIC_FIELD;
    return (is_for_users || field->is_used) && !is_fixed_at_three(class, field) &&
           field->type.kind != TYPE_HIDDEN;
}

/* A part that is only data, and is in only one field, gets no method to be called just once. */
static bool is_copied_in_place(const Module *module, const Class *part) {
    size_t holders = 0;
    for (size_t i = 0; i < module->class_count; i++) {
        const Variables *fields = &module->classes[i]->fields;
        for (size_t j = 0; j < fields->count; j++) {
            holders += fields->items[j]->type.of == part && !fields->items[j]->scratch;
        }
    }
    return part->kind == CLASS_PART && part->methods.count == 0 && holders == 1;
}

static void copy_fields(Parser *parser, Block *body, Expression *object, Expression *other) {
    const Class *class = object->type.of;
    for (size_t i = 0; i < class->fields.count; i++) {
        Variable *field = class->fields.items[i];
        if (field->scratch || !is_needed(class, field)) {
            continue;
        }
        Expression *to = field_of(object, field);
        Expression *from = field_of(other, field);
        if (field->type.kind == TYPE_ARRAY && !field->type.borrowed) {
            Expression *call = call_of(reach_function(parser, "copy_vector"));
            with_operand(with_operand(call, to), from);
            with_operand(call, number_literal(format("%d", field->type.length), TYPE_INT));
            add_statement(body, STATEMENT_CALL, call);
        } else if (field->type.of &&
                   is_copied_in_place(parser->translation->module, field->type.of)) {
            copy_fields(parser, body, to, from);
        } else {
            store(parser, body, to, from);
        }
    }
}

static void write_copy(Parser parser, Function *copy) {
    parser.function = copy;
    copy_fields(&parser, &copy->body, self_expression(&parser),
                variable_expression(copy->parameters.items[0]));
}

static bool block_calls(Block block, const Function *callee);

static bool expression_calls(const Expression *expression, const Function *callee) {
    bool calls =
        expression && expression->function &&
        (expression->function == callee || block_calls(expression->function->body, callee));
    for (size_t i = 0; expression && !calls && i < expression->count; i++) {
        calls = expression_calls(expression->operands[i], callee);
    }
    return calls;
}

/* Directly or through other functions. */
static bool block_calls(Block block, const Function *callee) {
    for (size_t i = 0; i < block.count; i++) {
        const Statement *statement = block.items[i];
        if (expression_calls(statement->target, callee) ||
            expression_calls(statement->value, callee) || block_calls(statement->body, callee) ||
            block_calls(statement->otherwise, callee)) {
            return true;
        }
    }
    return false;
}

/* Working space of one name and type is shared by functions that never run inside each other.
 * Returns the earlier field to share, or null. */
static const Variable *space_to_share(Variables earlier, const Variable *field) {
    const Variable *shared = NULL;
    for (size_t i = 0; field->scratch && i < earlier.count; i++) {
        const Variable *other = earlier.items[i];
        if (!other->scratch || strcmp(other->name, field->name) != 0) {
            continue;
        }
        if (other->scratch == field->scratch || other->type.of != field->type.of ||
            other->type.length != field->type.length || other->type.rows != field->type.rows ||
            block_calls(other->scratch->body, field->scratch) ||
            block_calls(field->scratch->body, other->scratch)) {
            return NULL;
        }
        shared = shared ? shared : other;
    }
    return shared;
}

static void name_apart(const Class *class, Variable *field, const char *prefix) {
    const char *name = field->name;
    for (int tries = 1; is_taken(class, field->name); tries++) {
        field->name = format("%s_%s%s", prefix, name, tries > 1 ? format("%d", tries) : "");
    }
}

/* Drops the fields that nothing needs, and gives working space names of its own. */
static void tidy_fields(Class *class) {
    Variables all = class->fields;
    const Variable **shared = allocate(all.count, sizeof(const Variable *));
    for (size_t i = 0; i < all.count; i++) {
        shared[i] = space_to_share((Variables){all.items, i}, all.items[i]);
    }
    class->fields = (Variables){NEW_ARRAY(), 0};
    for (size_t i = 0; i < all.count; i++) {
        Variable *field = all.items[i];
        if (shared[i]) {
            field->name = shared[i]->name;
        } else if (is_needed(class, field)) {
            bool is_shared = false;
            for (size_t j = i; j < all.count; j++) {
                is_shared = is_shared || shared[j] == field;
            }
            if (field->scratch) {
                name_apart(class, field, is_shared ? "spare" : field->scratch->name);
            }
            APPEND(class->fields.items, class->fields.count) = field;
        }
    }
}

/* A class comes after those of its fields, so going backwards finds each copy that is needed. */
static void finish_classes(Parser parser) {
    const Translation *translation = parser.translation;
    for (size_t i = translation->module->class_count; i-- > 0;) {
        Class *class = translation->module->classes[i];
        if (class->kind == CLASS_DEFINITION) {
            add_terms(&parser, class);
        }
        tidy_fields(class);
        if (class->definition && !translation->dialect->shares_tuning) {
            copy_method(class->definition);
        }
        if (class->copy) {
            write_copy(parser, class->copy);
        }
    }
}

/* The plain checks, such as is_value, call no other function, so they can all come first. */
static void gather_checks(Functions *functions) {
    Functions ordered = {NEW_ARRAY(), 0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < functions->count; i++) {
            Function *function = functions->items[i];
            bool is_check = function->result.kind == TYPE_BOOL && function->body.count == 1;
            for (size_t j = 0; j < i; j++) {
                is_check = is_check && !block_calls(function->body, functions->items[j]);
            }
            if ((is_check && !function->comment) == (pass == 0)) {
                APPEND(ordered.items, ordered.count) = function;
            }
        }
    }
    *functions = ordered;
}

static Parser parser_of(Translation *translation, const Declaration *declaration) {
    return parser_at(translation, declaration->first, declaration->last);
}

static void reach_order(Translation *translation) {
    const Order *order = translation->order;
    for (size_t i = 0; i < order->count; i++) {
        const char *name = format("settle_%s", order->wanted[i].recipe);
        const Declaration *state = library_find(translation->library, name);
        Parser parser = parser_of(translation, state);
        translation->recipe_name = translation->names[i];
        reach_class(&parser, state);
    }
    for (size_t i = 0; i < order->extra.functions.count; i++) {
        const char *name = order->extra.functions.items[i];
        Parser parser = parser_of(translation, library_find(translation->library, name));
        reach_function(&parser, name)->role = ROLE_PUBLIC_METHOD;
    }
    finish_classes(parser_of(translation, translation->library->declarations));
    gather_checks(&translation->module->functions);
}

bool parse_module(const Library *library, const Order *order, const char *const *names,
                  const Dialect *dialect, Module *module, Error *error) {
    *module = (Module){{NEW_ARRAY(), 0}, NEW_ARRAY(), 0, {NEW_ARRAY(), 0}, NEW_ARRAY(), 0};
    Translation translation = {.library = library,
                               .order = order,
                               .names = names,
                               .dialect = dialect,
                               .module = module,
                               .begun = NEW_ARRAY(),
                               .error = error};
    if (setjmp(translation.failed)) {
        return false;
    }
    reach_order(&translation);
    return true;
}
