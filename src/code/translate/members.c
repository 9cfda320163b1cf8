/* The parts of a module and of its classes that the languages lay out alike. */
#include "code/translate/printer.h"

#include <string.h>

const char *zero_of(const Printer *printer, Type type) {
    if (type.kind == TYPE_CLASS) {
        return FILL(printer, SYNTAX_NEW, type.of->name);
    }
    if (type.kind == TYPE_BOOL) {
        return find_builtin(printer->language->dialect.builtins, "false");
    }
    if (type.kind != TYPE_ARRAY) {
        return type.kind == TYPE_REAL && printer->language->reals == REALS_MARKED ? "0.0" : "0";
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

bool has_field(const Class *class, const char *name) {
    for (size_t i = 0; i < class->fields.count; i++) {
        if (strcmp(class->fields.items[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

void print_scratch_heading(Printer *printer, const Class *class, size_t field) {
    Variable *const *fields = class->fields.items;
    if (fields[field]->scratch && (field == 0 || !fields[field - 1]->scratch)) {
        print_comment(printer, "Working space, so that a step allocates nothing.");
    }
}

bool is_for_users(const Module *module, const Enumeration *enumeration) {
    for (size_t i = 0; i < module->class_count; i++) {
        const Class *class = module->classes[i];
        for (size_t j = 0; class->kind == CLASS_DEFINITION && j < class->fields.count; j++) {
            if (class->fields.items[j]->type.enumeration == enumeration) {
                return true;
            }
        }
    }
    return false;
}

AxisRange axis_range(const Module *module) {
    AxisRange range = {0, 0};
    for (size_t i = 0; i < module->class_count; i++) {
        const Class *class = module->classes[i];
        for (size_t j = 0; class->kind != CLASS_PART && j < class->fields.count; j++) {
            const Variable *field = class->fields.items[j];
            int axes = field->type.length;
            if (class->kind == CLASS_RECIPE ? starts_with(field->name, "given")
                                            : list_kind(field) == LIST_VECTOR) {
                range.fewest = range.most == 0 || axes < range.fewest ? axes : range.fewest;
                range.most = axes > range.most ? axes : range.most;
            }
        }
    }
    return range;
}

const char *items_of(const char *pattern, const char *array, int count) {
    WordList items = word_list();
    for (int i = 0; i < count; i++) {
        list_add(&items, fill(pattern, (const char *[]){format("%s[%d]", array, i)}));
    }
    return join(items.words, ", ");
}

bool is_start_value(const Variable *field) {
    return ends_with(field->name, "from") || strcmp(field->name, "velocity") == 0;
}

ListKind list_kind(const Variable *field) {
    return field->type.kind != TYPE_ARRAY ? LIST_NONE
           : field->type.borrowed         ? LIST_BORROWED
           : is_start_value(field)        ? LIST_VECTOR
                                          : LIST_TUNING;
}

bool has_list(const Module *module, ListKind kind) {
    for (size_t i = 0; i < module->class_count; i++) {
        const Class *class = module->classes[i];
        for (size_t j = 0; class->kind == CLASS_DEFINITION && j < class->fields.count; j++) {
            if (list_kind(class->fields.items[j]) == kind) {
                return true;
            }
        }
    }
    return false;
}

/* An axis has a default, but a Bezier's handles are all needed, so NaN has a short list refused. */
static const char *padding_of(const Printer *printer, const Variable *list) {
    if (list_kind(list) != LIST_TUNING) {
        return zero_of(printer, list->type);
    }
    const char *nan = find_builtin(printer->language->dialect.builtins, "NAN");
    return list->type.length == 3
               ? field_value(printer, list)
               : FILL(printer, SYNTAX_LIST, items_of(nan, "", list->type.length));
}

Words list_lines(const Printer *printer, const Class *definition, const ListPatterns patterns) {
    WordList guards = word_list();
    Variable *const *fields = definition->fields.items;
    for (size_t i = 0; i < definition->fields.count; i++) {
        ListKind kind = list_kind(fields[i]);
        if (!patterns[kind]) {
            continue;
        }
        /* Borrowed points are pairs, and the next field counts them. 2.0 cannot overflow. */
        const char *parts[] = {format("def.%s", variable_name(printer, fields[i])),
                               kind == LIST_BORROWED
                                   ? format("2.0 * def.%s", variable_name(printer, fields[i + 1]))
                                   : format("%d", fields[i]->type.length),
                               padding_of(printer, fields[i])};
        list_add(&guards, fill(patterns[kind], parts));
    }
    return guards.words;
}

Words list_guards(const Printer *printer, const Function *method, const ListPatterns patterns) {
    const Class *class = method->owner;
    return class && (method == class->init || method == class->tune)
               ? list_lines(printer, class->definition, patterns)
               : (Words){0};
}

Words argument_lines(const Printer *printer, const Function *method,
                     const ArgumentPatterns patterns) {
    WordList lines = word_list();
    bool is_entry = method->role == ROLE_PUBLIC_METHOD && method->owner->kind == CLASS_RECIPE;
    for (size_t i = 0; is_entry && i < method->parameters.count; i++) {
        const Variable *parameter = method->parameters.items[i];
        const char *pattern = patterns[parameter->type.kind];
        if (pattern && (parameter->spare || parameter->type.kind != TYPE_ARRAY)) {
            const char *names[] = {variable_name(printer, parameter),
                                   parameter->spare ? variable_name(printer, parameter->spare)
                                                    : ""};
            list_add(&lines, fill(pattern, names));
        }
    }
    return lines.words;
}

const char *parameter_names(const Printer *printer, const Function *function) {
    WordList names = word_list();
    for (size_t i = 0; i < function->parameters.count; i++) {
        list_add(&names, variable_name(printer, function->parameters.items[i]));
    }
    return join(names.words, ", ");
}

bool is_tune(const Function *function) {
    return function->owner && function == function->owner->tune;
}

const char *answer_name(const Printer *printer, const Function *method) {
    return spell(printer, method->name + strlen("try_"), ROLE_PUBLIC_METHOD);
}

const char *answer_comment(const Printer *printer, const Function *method, const char *failure,
                           const char *reused) {
    bool is_vector = method->answer->type.kind == TYPE_ARRAY;
    const char *given = variable_name(printer, method->parameters.items[0]);
    return format("As %s, but it %s on NaN. Returns %s%s%s.", function_name(printer, method),
                  failure, variable_name(printer, method->answer),
                  is_vector ? format(" in the type of `%s`", given) : "",
                  is_vector && reused ? format(", reusing one %s", reused) : "");
}

const char *refusal_message(const Printer *printer, const Function *method) {
    return format("%s: an argument is NaN or out of range", answer_name(printer, method));
}

bool answers_in_kind(const Class *class) {
    for (size_t i = 0; i < class->methods.count; i++) {
        const Variable *answer = class->methods.items[i]->answer;
        if (answer && answer->type.kind == TYPE_ARRAY) {
            return true;
        }
    }
    return false;
}

void print_methods(Printer *printer, const Class *class,
                   void (*print_function)(Printer *, const Function *),
                   void (*print_answer)(Printer *, const Function *)) {
    for (size_t i = 0; i < class->methods.count; i++) {
        print_function(printer, class->methods.items[i]);
        if (class->methods.items[i]->answer) {
            print_answer(printer, class->methods.items[i]);
        }
    }
}

void print_functions(Printer *printer, void (*print_function)(Printer *, const Function *)) {
    WordList *lines = &printer->lines;
    bool follows_line = false;
    for (size_t i = 0; i < printer->module->functions.count; i++) {
        print_gap(printer);
        size_t first = lines->count;
        print_function(printer, printer->module->functions.items[i]);
        bool is_line = lines->count == first + 1;
        if (is_line && follows_line) {
            lines->items[first - 1] = lines->items[first];
            lines->count = first;
        }
        follows_line = is_line;
    }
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
