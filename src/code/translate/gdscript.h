/* What the files that write GDScript share. */
#pragma once

#include "code/translate/printer.h"

static inline bool is_godot3(const Printer *printer) {
    return printer->language == &gdscript3_language;
}

/* It is the script's own class, and not an inner one. */
static inline bool is_script(const Printer *printer, const Class *class) {
    return printer->order->count == 1 && class->wanted && class->kind == CLASS_RECIPE;
}

/* Godot can save only a script's own class in a scene, so only that shows in the Inspector. */
static inline bool has_exports(const Printer *printer, const Class *class) {
    return is_script(printer, class) && !is_godot3(printer);
}

/* gdscript_names.c */
/* The method that gives a recipe's field in Godot's own type, or null. */
const char *gdscript_accessor(const Variable *field);
/* Renames whatever would clash with a game's global classes, or draw a warning. */
void gdscript_rename(const Printer *printer);
/* Silences the warning about a field that has the name of a built-in function. */
void gdscript_allow_name(Printer *printer, const Variable *field);

/* gdscript_exports.c */
bool gdscript_is_exported(const Variable *field); /* It is a field of the definition. */
void gdscript_print_exports(Printer *printer, const Class *script);
void gdscript_print_edit(Printer *printer);
