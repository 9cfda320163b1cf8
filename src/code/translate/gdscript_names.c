/* Godot 4 fails to load an inner class that has the name of a global one, and warns of a local
 * that has the name of a member. */
#include "code/translate/gdscript.h"

#include <string.h>

const char *gdscript_accessor(const Variable *field) {
    static const Builtin accessors[] = {
        {"x", "position"}, {"v", "velocity"}, {"q", "rotation"}, {NULL, NULL}};
    bool is_vector = field->role == ROLE_PUBLIC_FIELD && field->type.kind == TYPE_ARRAY;
    return is_vector ? find_builtin(accessors, field->name) : NULL;
}

static void add_field_names(const Printer *printer, const Class *class, WordList *names) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const char *accessor = gdscript_accessor(class->fields.items[i]);
        list_add(names, variable_name(printer, class->fields.items[i]));
        if (accessor && class->kind == CLASS_RECIPE) {
            list_add(names, accessor);
        }
    }
}

static const char *member_names(const Printer *printer, const Class *class) {
    WordList names = word_list();
    add_field_names(printer, class, &names);
    for (size_t i = 0; has_exports(printer, class) && i < class->definition->fields.count; i++) {
        const Variable *field = class->definition->fields.items[i];
        list_add(&names, gdscript_is_exported(field) ? variable_name(printer, field) : "");
    }
    for (size_t i = 0; i < class->methods.count; i++) {
        const Function *method = class->methods.items[i];
        list_add(&names, function_name(printer, method));
        if (method->answer) {
            list_add(&names, answer_name(printer, method));
        }
    }
    return join(names.words, " ");
}

static void rename_locals(const Printer *printer, const Function *method, const char *members) {
    for (size_t i = 0; i < method->locals.count; i++) {
        Variable *local = method->locals.items[i];
        bool is_input = i < method->parameters.count && method->role == ROLE_PUBLIC_METHOD &&
                        method->owner->kind == CLASS_RECIPE;
        if (is_among(members, variable_name(printer, local))) {
            local->name = is_input ? format("new_%s", local->name) : format("%s_", local->name);
        }
    }
}

void gdscript_rename(const Printer *printer) {
    const Module *module = printer->module;
    for (size_t i = 0; i < module->class_count; i++) {
        Class *class = module->classes[i];
        const char *members = member_names(printer, class);
        class->name = class->kind == CLASS_PART ? format("_%s", class->name) : class->name;
        for (size_t j = 0; j < class->methods.count; j++) {
            Function *method = class->methods.items[j];
            /* `_init` is GDScript's constructor. */
            method->name = method == class->init ? "set_up" : method->name;
            rename_locals(printer, method, members);
        }
    }
    for (size_t i = 0; i < module->enumeration_count; i++) {
        Enumeration *enumeration = module->enumerations[i];
        if (!is_for_users(module, enumeration)) {
            enumeration->name = format("_%s", enumeration->name);
        }
    }
}

void gdscript_allow_name(Printer *printer, const Variable *field) {
    const char *name = variable_name(printer, field);
    if (!is_godot3(printer) && strcmp(name, "wrap") == 0) {
        print_line(printer, "@warning_ignore(\"shadowed_global_identifier\")");
    }
}
