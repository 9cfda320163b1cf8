/* The comment that opens a file of classes: the command, lines of use, and whose file it is. */
#include "code/translate/printer.h"
#include "code/translate/usage.h"

#include <stdlib.h>
#include <string.h>

const Class *wanted_class(const Module *module, const Wanted *wanted) {
    Class *const *found = module->classes;
    while (strcmp(without_prefix((*found)->source_name, ""), wanted->recipe) != 0) {
        found++;
    }
    return *found;
}

static void print_example(Printer *printer, const char *code, const char *remark) {
    const char *beside = remark && *remark ? FILL(printer, SYNTAX_COMMENT, remark) : "";
    print_as_is(printer, FILL(printer, SYNTAX_COMMENT, format("    %-45s %s", code, beside)));
}

static const char *usage_text(const Printer *printer, Opening opening, const char *object,
                              const UsageLine *line) {
    WordList arguments = word_list();
    for (size_t i = 0; i < line->arguments.count; i++) {
        list_add(&arguments, spell(printer, line->arguments.items[i], ROLE_LOCAL));
    }
    if (line->part) {
        object = format("%s.%s", object, spell(printer, line->part, ROLE_PUBLIC_FIELD));
    }
    const char *code =
        line->is_call
            ? FILL(printer, SYNTAX_METHOD, object, spell(printer, line->name, ROLE_PUBLIC_METHOD),
                   join(arguments.words, ", "))
            : format("%s.%s", object, spell(printer, line->name, ROLE_PUBLIC_FIELD));
    if (line->result) {
        code =
            fill(opening.declare, (const char *[]){spell(printer, line->result, ROLE_LOCAL), code});
    }
    return format("%s%s", code, syntax(printer, SYNTAX_END_OF_STATEMENT));
}

/* The example sets the first field that is tuned by numbers, to about its default. */
static const char *tune_text(const Printer *printer, Opening opening, const char *object,
                             const Class *definition) {
    Variable *const *field = definition->fields.items;
    while ((*field)->type.kind != TYPE_REAL && list_kind(*field) != LIST_TUNING) {
        field++;
    }
    const Expression *initial = (*field)->initial;
    const char *value = initial->kind == EXPRESSION_NUMBER
                            ? format("%.3g", strtod(initial->text, NULL))
                            : expression_text(printer, initial);
    return fill(opening.tune, (const char *[]){object, variable_name(printer, *field), value});
}

void print_heading(Printer *printer, Opening opening) {
    const Order *order = printer->order;
    const char *imported = "";
    print_as_is(printer, FILL(printer, SYNTAX_COMMENT, order->command));
    for (const Wanted *wanted = order->wanted; wanted < order->wanted + order->count; wanted++) {
        const Class *class = wanted_class(printer->module, wanted);
        const char *object = spell(printer, wanted->recipe, ROLE_LOCAL);
        const char *const names[] = {order->file, class->name, object};
        print_example(printer, "", NULL);
        if (opening.import && strcmp(imported, fill(opening.import, names)) != 0) {
            imported = fill(opening.import, names);
            print_example(printer, imported, NULL);
        }
        Words lines = split(fill(opening.construct, names), '\n');
        for (size_t i = 0; i < lines.count; i++) {
            print_example(printer, lines.items[i], i == 0 ? opening.remark : NULL);
        }
        Usage usage = usage_of(wanted->recipe);
        for (const UsageLine *line = usage.lines; line < usage.lines + usage.count; line++) {
            print_example(printer, usage_text(printer, opening, object, line), line->remark);
        }
        print_example(printer, tune_text(printer, opening, object, class->definition),
                      "To change how it feels.");
    }
    print_example(printer, "", NULL);
    print_comment(printer,
                  "This file is yours to keep and change. Times are in seconds. A call that "
                  "returns false has refused its arguments and changed nothing.");
}
