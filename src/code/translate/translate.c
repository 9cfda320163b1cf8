#include "code/translate/translate.h"

#include "base/memory.h"
#include "code/translate/c_header.h"
#include "code/translate/printer.h"
#include "formats/write/reserved.h"

#include <ctype.h>
#include <string.h>

static const Language *const languages[] = {
    &javascript_language, &typescript_language, &csharp_language, &unity_language,
    &gdscript_language,   &gdscript3_language,  &lua_language,
};

static bool name_class(const Language *language, const Wanted *wanted, const char **name,
                       Error *error) {
    *name = in_case(wanted->name ? wanted->name : wanted->recipe, CASE_PASCAL);
    bool is_valid = isupper((unsigned char)**name);
    for (const char *letter = *name; *letter; letter++) {
        is_valid = is_valid && isalnum((unsigned char)*letter);
    }
    if (!is_valid) {
        return FAIL(error,
                    "%s cannot name a class; use letters and digits, and start with a letter",
                    quoted(wanted->name));
    }
    if (is_reserved(language->taken_classes, *name)) {
        if (wanted->name) {
            return FAIL(error, "the name %s is taken in %s; choose another --name", *name,
                        language->format);
        }
        *name = format("%sRig", *name);
    }
    return true;
}

static bool has_distinct_names(const Module *module, Error *error) {
    WordList names = word_list();
    for (size_t i = 0; i < module->class_count; i++) {
        list_add(&names, module->classes[i]->name);
    }
    for (size_t i = 0; i < module->enumeration_count; i++) {
        list_add(&names, module->enumerations[i]->name);
    }
    for (size_t i = 0; i < module->constants.count; i++) {
        list_add(&names, upper_case(module->constants.items[i]->name));
    }
    for (size_t i = 0; i < names.count; i++) {
        if (is_among(join((Words){names.items, i}, " "), names.items[i])) {
            return FAIL(error, "the file already uses the name %s; choose another --name",
                        names.items[i]);
        }
    }
    return true;
}

static void note_places(const Printer *printer, const Wanted *wanted) {
    const Class *definition = wanted_class(printer->module, wanted)->definition;
    for (size_t i = 0; wanted->places && i < definition->fields.count; i++) {
        const Variable *field = definition->fields.items[i];
        const Variable *constant = field->initial->variable;
        APPEND(wanted->places->items, wanted->places->count) =
            constant && constant->role == ROLE_CONSTANT
                ? (DefaultPlace){NULL, variable_name(printer, constant)}
                : (DefaultPlace){definition->name, variable_name(printer, field)};
    }
}

static bool write_classes(const Order *order, const Library *library, const Language *language,
                          const char **text, Error *error) {
    const char **names = allocate(order->count, sizeof *names);
    for (size_t i = 0; i < order->count; i++) {
        if (!name_class(language, &order->wanted[i], &names[i], error)) {
            return false;
        }
    }
    Module module;
    if (!parse_module(library, order, names, &language->dialect, &module, error) ||
        !has_distinct_names(&module, error)) {
        return false;
    }
    Printer printer = {
        .language = language, .order = order, .module = &module, .lines = word_list()};
    if (language->check_names && !language->check_names(&printer, error)) {
        return false;
    }
    language->print_module(&printer);
    for (size_t i = 0; i < order->count; i++) {
        note_places(&printer, &order->wanted[i]);
    }
    list_add(&printer.lines, "");
    *text = join(printer.lines.words, "\n");
    return true;
}

bool translate(const Order *order, const char **text, Error *error) {
    Library library = library_read(library_files, library_file_count);
    library_add(&library, order->extra.files, order->extra.file_count);
    if (strcmp(order->format, "c") == 0) {
        return write_c_header(order, &library, text, error);
    }
    for (size_t i = 0; i < order->count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (strcmp(order->wanted[i].recipe, order->wanted[j].recipe) == 0) {
                return FAIL(error,
                            "%s is named twice; one class takes any tuning, or write two files",
                            order->wanted[i].recipe);
            }
        }
    }
    for (size_t i = 0; i < COUNT(languages); i++) {
        if (strcmp(languages[i]->format, order->format) == 0) {
            return write_classes(order, &library, languages[i], text, error);
        }
    }
    return FAIL(error, "%s has no classes; add --function, for a decay or a spring", order->format);
}
