/* In Godot 4 a script is a Resource, whose tuning the Inspector shows. Each exported property reads
 * the definition, and writes it through `tune`. */
#include "code/translate/gdscript.h"

#include "base/memory.h"

#include <string.h>

bool gdscript_is_exported(const Variable *field) {
    return !is_start_value(field) && list_kind(field) != LIST_BORROWED &&
           strcmp(field->name, "button_count") != 0;
}

/* The property and the definition both need the default, so it becomes a constant. */
static void print_default(Printer *printer, Variable *field) {
    Variable *constant = allocate(1, sizeof *constant);
    *constant = (Variable){.name = format("default_%s", field->name),
                           .type = field->type,
                           .role = ROLE_CONSTANT,
                           .initial = field->initial};
    print_line(printer, "const %s := %s", variable_name(printer, constant),
               field_value(printer, constant));
    field->initial = variable_expression(constant);
}

static void print_export(Printer *printer, const Class *script, Variable *field) {
    const char *name = variable_name(printer, field);
    const Enumeration *choices = field->type.enumeration;
    print_doc(printer, field->comment);
    field->comment = NULL;
    gdscript_allow_name(printer, field);
    print_line(printer, "@export var %s: %s = %s:", name,
               choices ? choices->name : type_name(printer, field->type),
               field_value(printer, field));
    print_line(printer, "\tget: return %s.%s%s", variable_name(printer, script->tuning), name,
               choices ? format(" as %s", choices->name) : "");
    print_line(printer, "\tset(given): _edit(\"%s\", given)", name);
}

void gdscript_print_exports(Printer *printer, const Class *script) {
    Variables fields = script->definition->fields;
    print_gap(printer);
    for (size_t i = 0; i < fields.count; i++) {
        if (gdscript_is_exported(fields.items[i])) {
            print_default(printer, fields.items[i]);
        }
    }
    print_gap(printer);
    for (size_t i = 0; i < fields.count; i++) {
        if (gdscript_is_exported(fields.items[i])) {
            print_export(printer, script, fields.items[i]);
        }
    }
}

void gdscript_print_edit(Printer *printer) {
    print_gap(printer);
    print_doc(printer,
              "A scene sets its values one by one, and they may fit only once all are in.");
    print_text(printer, "func _edit(key: String, given: Variant) -> void:\n"
                        "\t_edits[key] = given\n"
                        "\tif tune(_edits):\n"
                        "\t\t_edits.clear()\n"
                        "\telse:\n"
                        "\t\t_report_edits.call_deferred()\n"
                        "\n"
                        "func _report_edits() -> void:\n"
                        "\tif _edits: push_error(\"This tuning is out of range: %s\" % [_edits])\n"
                        "\t_edits.clear()");
}
