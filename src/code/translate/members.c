/* The parts of a module and of its classes that the languages lay out alike. */
#include "code/translate/printer.h"

#include <string.h>

const char *zero_of(const Printer *printer, Type type) {
    if (type.kind == TYPE_CLASS) {
        return FILL(printer, SYNTAX_NEW, type.of->name);
    }
    if (type.kind != TYPE_ARRAY) {
        bool is_marked = type.kind == TYPE_REAL && printer->language->reals == REALS_MARKED;
        return type.kind == TYPE_BOOL ? "false" : is_marked ? "0.0" : "0";
    }
    Type item = {type.rows > 0 ? TYPE_ARRAY : TYPE_REAL, .length = type.length};
    WordList zeros = word_list();
    for (int i = 0; i < (type.rows > 0 ? type.rows : type.length); i++) {
        list_add(&zeros, zero_of(printer, item));
    }
    return FILL(printer, SYNTAX_LIST, join(zeros.words, ", "));
}

const char *field_value(const Printer *printer, const Variable *field) {
    return field->initial ? expression_text(printer, field->initial)
                          : zero_of(printer, field->type);
}

bool starts_scratch(const Class *class, size_t field) {
    Variable *const *fields = class->fields.items;
    return fields[field]->scratch && (field == 0 || !fields[field - 1]->scratch);
}

const char *field_comment(const Class *class, size_t field) {
    return starts_scratch(class, field)
               ? "From here on is working space, so that a step allocates nothing."
               : class->fields.items[field]->comment;
}

int most_axes(const Class *class) {
    int axes = class->fields.items[0]->type.length;
    return axes > 0 ? axes : 3;
}

unsigned axes_taken(const Module *module) {
    unsigned taken = 0;
    for (size_t i = 0; i < module->class_count; i++) {
        const Class *class = module->classes[i];
        for (size_t j = 0; class->init && j < class->fields.count; j++) {
            const Variable *field = class->fields.items[j];
            int axes = field->type.length;
            if (starts_with(field->name, "given")) {
                taken |= (2U << axes) - (1U << (most_axes(class) == 3 ? 1 : axes));
            }
        }
    }
    return taken;
}

const char *items_of(const char *pattern, const char *array, int count) {
    WordList items = word_list();
    for (int i = 0; i < count; i++) {
        list_add(&items, fill(pattern, (const char *[]){format("%s[%d]", array, i)}));
    }
    return join(items.words, ", ");
}

ListKind list_kind(const Variable *field) {
    bool is_start = ends_with(field->name, "from") || strcmp(field->name, "velocity") == 0;
    return field->type.kind != TYPE_ARRAY ? LIST_NONE
           : field->type.borrowed         ? LIST_BORROWED
           : is_start                     ? LIST_VECTOR
                                          : LIST_TUNING;
}

/* An axis has a default, but a Bezier's handles are all needed, so NaN has a short list refused. */
static const char *padding_of(const Printer *printer, const Variable *list) {
    if (list_kind(list) != LIST_TUNING) {
        return zero_of(printer, list->type);
    }
    const char *nan = find_builtin(printer->language->builtins, "NAN");
    return list->type.length == 3
               ? field_value(printer, list)
               : FILL(printer, SYNTAX_LIST, items_of(nan, "", list->type.length));
}

Words list_guards(const Printer *printer, const Function *method, const ListPatterns patterns) {
    WordList guards = word_list();
    const Class *definition = method->owner ? method->owner->definition : NULL;
    if (!definition || (method != method->owner->init && strcmp(method->name, "tune") != 0)) {
        return guards.words;
    }
    const char *def = variable_name(printer, method->parameters.items[0]);
    Variable *const *fields = definition->fields.items;
    for (size_t i = 0; i < definition->fields.count; i++) {
        ListKind kind = list_kind(fields[i]);
        if (!patterns[kind]) {
            continue;
        }
        /* Borrowed points are pairs, and the next field counts them. 2.0 cannot overflow. */
        const char *parts[] = {format("%s.%s", def, variable_name(printer, fields[i])),
                               kind == LIST_BORROWED ? format("2.0 * %s.%s", def,
                                                              variable_name(printer, fields[i + 1]))
                                                     : format("%d", fields[i]->type.length),
                               padding_of(printer, fields[i])};
        list_add(&guards, fill(patterns[kind], parts));
    }
    return guards.words;
}

Words paddings_of(const Printer *printer, const Function *function, const char *pattern) {
    WordList paddings = word_list();
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        if (parameter->spare) {
            const char *names[] = {variable_name(printer, parameter),
                                   variable_name(printer, parameter->spare)};
            list_add(&paddings, fill(pattern, names));
        }
    }
    return paddings.words;
}

void print_constants(Printer *printer, const char *pattern) {
    print_gap(printer);
    for (size_t i = 0; i < printer->module->constants.count; i++) {
        const Variable *constant = printer->module->constants.items[i];
        const char *parts[] = {variable_name(printer, constant), field_value(printer, constant)};
        print_commented(printer, fill(pattern, parts), constant->comment);
    }
}

void print_enumeration(Printer *printer, const Enumeration *enumeration, const char *opening,
                       const char *item, const char *closing) {
    print_gap(printer);
    print_line(printer, "%s", fill(opening, &enumeration->name));
    printer->depth++;
    for (size_t i = 0; i < enumeration->count; i++) {
        const char *parts[] = {variable_name(printer, enumeration->items[i]), format("%zu", i)};
        print_commented(printer, fill(item, parts), enumeration->items[i]->comment);
    }
    printer->depth--;
    print_line(printer, "%s", closing);
}
