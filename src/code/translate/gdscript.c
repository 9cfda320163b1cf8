/* GDScript for Godot 3 and for Godot 4, which differ only in two names and in doc comments.
 *
 * One recipe is the script's own class, and several are inner classes. An inner class sees the
 * script's constants and classes but not its functions, so these go in an inner class too. */
#include "code/translate/printer.h"

#include <string.h>

static bool is_godot3(const Printer *printer) {
    return printer->language == &gdscript3_language;
}

static bool is_script(const Printer *printer, const Class *class) {
    return printer->order->count == 1 && class->wanted && class->kind == CLASS_RECIPE;
}

/* Godot's own type with this many floats. */
static const char *engine_type(const Printer *printer, int length) {
    return length < 4 ? format("Vector%d", length) : is_godot3(printer) ? "Quat" : "Quaternion";
}

static const char *parameter_text(const Printer *printer, const Variable *parameter) {
    const char *name = variable_name(printer, parameter);
    /* In Godot 3 a script cannot name its own class. */
    bool is_own = parameter->type.kind == TYPE_CLASS && is_script(printer, parameter->type.of);
    return parameter->spare || is_own ? name
                                      : format("%s: %s", name, type_name(printer, parameter->type));
}

static bool ends_in_loop(Block body) {
    return body.items[body.count - 1]->kind == STATEMENT_WHILE;
}

/* A slice includes its end only in Godot 3, so this one ends past the last item. */
#define COMPLETE_LIST "\tif $1.size() < $2: $1 += $3.slice($1.size(), $2)"
static const ListPatterns short_lists = {[LIST_VECTOR] = COMPLETE_LIST,
                                         [LIST_TUNING] = COMPLETE_LIST,
                                         [LIST_BORROWED] = "\tif $1.size() < $2: return false"};

static void print_function(Printer *printer, const Function *function) {
    WordList parameters = word_list();
    for (size_t i = 0; i < function->parameters.count; i++) {
        list_add(&parameters, parameter_text(printer, function->parameters.items[i]));
    }
    print_gap(printer);
    print_doc(printer, function->comment);
    print_line(printer, "%sfunc %s(%s) -> %s:", function->owner ? "" : "static ",
               function_name(printer, function), join(parameters.words, ", "),
               type_name(printer, function->result));
    print_lines(printer, paddings_of(printer, function, "\t$1 = Maths.axes($1, $2)"));
    print_lines(printer, list_guards(printer, function, short_lists));
    print_body(printer, function);
    if (function->result.kind != TYPE_VOID && ends_in_loop(function->body)) {
        print_line(printer, "\treturn %s # It is never reached, but Godot asks for it.",
                   zero_of(printer, function->result));
    }
}

static void print_axes(Printer *printer, bool takes_rotations) {
    print_gap(printer);
    print_doc(printer, "Copies a number, an array or a vector into `spare`. Other axes are 0.");
    print_line(printer, "static func axes(value, spare: Array) -> Array:");
    printer->depth++;
    if (takes_rotations) {
        print_line(printer, "if value is %s and spare.size() == 4:", engine_type(printer, 4));
        for (int i = 0; i < 4; i++) {
            print_line(printer, "\tspare[%d] = value.%c", i, "xyzw"[i]);
        }
        print_line(printer, "\treturn spare");
    }
    print_line(printer, "var is_number: bool = value is float or value is int");
    print_line(printer, "var count: int = 1 if is_number else 2 if value is Vector2 else "
                        "3 if value is Vector3 else value.size()");
    print_line(printer, "for i in spare.size():");
    print_line(printer,
               "\tspare[i] = 1.0 * (value if is_number else value[i]) if i < count else 0.0");
    print_line(printer, "return spare");
    printer->depth--;
}

static void print_maths(Printer *printer) {
    const Module *module = printer->module;
    print_gap(printer);
    print_line(printer, "class Maths:");
    printer->depth++;
    for (size_t i = 0; i < module->functions.count; i++) {
        print_function(printer, module->functions.items[i]);
    }
    if (axes_taken(module)) {
        print_axes(printer, axes_taken(module) & (1U << 4));
    }
    printer->depth--;
}

static void print_constructor(Printer *printer, const Class *class) {
    const char *definition = class->definition->name;
    const char *set_up = function_name(printer, class->init);
    print_gap(printer);
    print_line(printer, "func _init(def: %s = null) -> void:", definition);
    print_line(printer, "\tif def == null:");
    print_line(printer, "\t\t%s(%s.new())", set_up, definition);
    print_line(printer, "\telif not %s(def):", set_up);
    print_line(printer,
               "\t\tpush_error(\"A field of the %s is out of range. Using the defaults.\")",
               definition);
    print_line(printer, "\t\t%s(%s.new())", set_up, definition);
}

static const char *engine_value(const Printer *printer, const Variable *field, int length) {
    return format("%s(%s)", engine_type(printer, length),
                  items_of("$1", variable_name(printer, field), length));
}

static void print_follow(Printer *printer, const Class *class) {
    const Variable *field = class->fields.items[0];
    const char *name = variable_name(printer, field);
    print_gap(printer);
    print_doc(printer, "Follows a moving target for dt seconds. Returns where it is now, in the "
                       "type of `to`.");
    print_line(printer, "func follow(to, dt: float):");
    print_line(printer, "\ttry_follow(to, dt)");
    bool is_rotation = field->type.length == 4;
    for (int length = is_rotation ? 4 : 2; length <= field->type.length; length++) {
        print_line(printer, "\tif to is %s:", engine_type(printer, length));
        print_line(printer, "\t\treturn %s", engine_value(printer, field, length));
    }
    print_line(printer, "\treturn %s",
               is_rotation ? name : format("%s if to is Array else %s[0]", name, name));
}

/* Gives a recipe's public vectors in Godot's own types. */
static void print_accessors(Printer *printer, const Class *class) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        int length = field->type.length;
        const char *name = strcmp(field->name, "q") == 0   ? "rotation"
                           : strcmp(field->name, "x") == 0 ? "position"
                           : strcmp(field->name, "v") == 0 ? "velocity"
                                                           : NULL;
        if (name && field->role == ROLE_PUBLIC_FIELD && field->type.kind == TYPE_ARRAY) {
            print_gap(printer);
            print_line(printer, "func %s() -> %s:", name, engine_type(printer, length));
            print_line(printer, "\treturn %s", engine_value(printer, field, length));
        }
    }
}

static void print_fields(Printer *printer, const Class *class) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        const char *value = field_value(printer, field);
        print_commented(printer,
                        format("var %s%s %s", variable_name(printer, field),
                               field->type.kind == TYPE_ENUM ? ": int =" : " :=", value),
                        field_comment(class, i));
    }
}

static void print_methods(Printer *printer, const Class *class) {
    if (class->init) {
        print_constructor(printer, class);
    }
    if (class->try_follow) {
        print_follow(printer, class);
    }
    if (class->kind == CLASS_RECIPE) {
        print_accessors(printer, class);
    }
    for (size_t i = 0; i < class->methods.count; i++) {
        print_function(printer, class->methods.items[i]);
    }
}

static void print_inner_class(Printer *printer, const Class *class) {
    print_gap(printer);
    print_doc(printer, class->comment);
    print_line(printer, "class %s:", class->name);
    printer->depth++;
    print_fields(printer, class);
    print_methods(printer, class);
    printer->depth--;
}

/* `_init` is GDScript's constructor, so the C's `init` needs another name. */
static void rename_init(const Class *class) {
    for (size_t i = 0; i < class->methods.count; i++) {
        if (class->methods.items[i] == class->init) {
            class->methods.items[i]->name = "set_up";
        }
    }
}

static void print_opening(Printer *printer, const Class *script) {
    if (script) {
        print_heading(printer, "var def := $2.$2Def.new()", "var $3 := $2.new(def)");
    } else {
        print_heading(printer, "const Feel = preload(\"$1.gd\")", "var $3 := Feel.$2.new()");
    }
    print_gap(printer);
    if (script) {
        print_line(printer, "class_name %s", script->name);
    }
    print_line(printer, "extends %s", is_godot3(printer) ? "Reference" : "RefCounted");
    print_doc(printer, script ? script->comment : NULL);
}

static void print_module(Printer *printer) {
    const Module *module = printer->module;
    const Class *script = NULL;
    for (size_t i = 0; i < module->class_count; i++) {
        rename_init(module->classes[i]);
        script = is_script(printer, module->classes[i]) ? module->classes[i] : script;
    }
    print_opening(printer, script);
    for (size_t i = 0; i < module->enumeration_count; i++) {
        print_enumeration(printer, module->enumerations[i], "enum $1 {", "$1,", "}");
    }
    print_constants(printer, "const $1 := $2");
    if (script) {
        print_gap(printer);
        print_fields(printer, script);
        print_methods(printer, script);
    }
    for (size_t i = 0; i < module->class_count; i++) {
        if (module->classes[i] != script) {
            print_inner_class(printer, module->classes[i]);
        }
    }
    print_maths(printer);
}

/* Godot 3's min, max and clamp round to 32 bits, so the library's own are translated. Its float()
 * does the same to a whole number, which a product does not. */
static const Builtin builtins[] = {{"true", "true"},           {"false", "false"},
                                   {"INFINITY", "INF"},        {"NAN", "NAN"},
                                   {"SETTLE_PI", "PI"},        {"is_given", "$1.size() > 0"},
                                   {"to_real", "(1.0 * %1)"},  {"to_long", "int($1)"},
                                   {"to_int", "int($1)"},      {"item_to_int", "%1"},
                                   {"fabs", "abs($1)"},        {"floor", "floor($1)"},
                                   {"fmod", "fmod($1, $2)"},   {"sqrt", "sqrt($1)"},
                                   {"pow", "pow($1, $2)"},     {"exp", "exp($1)"},
                                   {"log", "log($1)"},         {"sin", "sin($1)"},
                                   {"cos", "cos($1)"},         {"atan", "atan($1)"},
                                   {"atan2", "atan2($1, $2)"}, {NULL, NULL}};

/* The keywords and global functions of either Godot, and the members that every object has. */
#define RESERVED                                                                                   \
    "and as assert await breakpoint class class_name elif export extends func in is master match " \
    "namespace not null onready or pass preload puppet remote self setget signal slave super "     \
    "sync tool trait var when yield abs ceil clamp convert ease floor hash len lerp load log max " \
    "min print range remap round seed sign smoothstep snapped str call connect free get new "      \
    "notification reference script set _get _init _notification _set"

/* Godot 3 has no types for enumerations. */
#define GDSCRIPT(doc)                                                                              \
    .print_module = print_module,                                                                  \
    .types =                                                                                       \
        {[TYPE_VOID] = "void",  [TYPE_BOOL] = "bool", [TYPE_INT] = "int",    [TYPE_LONG] = "int",  \
         [TYPE_REAL] = "float", [TYPE_ENUM] = "int",  [TYPE_ARRAY] = "Array"},                     \
    .builtins = builtins, .private_prefix = "_", .reals = REALS_MARKED,                            \
    .cases = {[ROLE_CONSTANT] = CASE_UPPER, [ROLE_ITEM] = CASE_UPPER},                             \
    .reserved_locals = RESERVED " wrap", .reserved_members = RESERVED,                             \
    .taken_classes = "Maths Animation Array Basis Camera Camera2D Camera3D Color Control Curve "   \
                     "Dictionary Engine Input Node Node2D Node3D Object Path Plane Quat "          \
                     "Quaternion Range RefCounted Reference Resource Spatial SpringArm String "    \
                     "Time Timer Transform Tween Vector2 Vector3 INF NAN PI TAU",                  \
    .syntax = {[SYNTAX_INDENT] = "\t",                                                             \
               [SYNTAX_CONTINUE] = " \\",                                                          \
               [SYNTAX_COMMENT] = "# $1",                                                          \
               [SYNTAX_DOC] = (doc),                                                               \
               [SYNTAX_DOC_START] = "",                                                            \
               [SYNTAX_DOC_LINE] = (doc),                                                          \
               [SYNTAX_DOC_END] = "",                                                              \
               [SYNTAX_SELF] = "self",                                                             \
               [SYNTAX_OWN_FIELD] = "$1",                                                          \
               [SYNTAX_OWN_METHOD] = "$1($2)",                                                     \
               [SYNTAX_FUNCTION] = "Maths.$1($2)",                                                 \
               [SYNTAX_NEW] = "$1.new()",                                                          \
               [SYNTAX_AND] = "and",                                                               \
               [SYNTAX_OR] = "or",                                                                 \
               [SYNTAX_EQUAL] = "==",                                                              \
               [SYNTAX_UNEQUAL] = "!=",                                                            \
               [SYNTAX_NOT] = "not $1",                                                            \
               [SYNTAX_CHOICE] = "@2 if $1 else $3",                                               \
               [SYNTAX_END_OF_STATEMENT] = "",                                                     \
               [SYNTAX_DECLARE] = "var $1: $3 = $2",                                               \
               [SYNTAX_DECLARE_CHANGING] = "var $1: $3 = $2",                                      \
               [SYNTAX_IF] = "if $1:",                                                             \
               [SYNTAX_SHORT_IF] = "",                                                             \
               [SYNTAX_ELSE_IF] = "elif $1:",                                                      \
               [SYNTAX_ELSE] = "else:",                                                            \
               [SYNTAX_WHILE] = "while $1:",                                                       \
               [SYNTAX_FOR] = "for $1 in range($2, $3):",                                          \
               [SYNTAX_FOR_THROUGH] = "for $1 in range($2, $3):",                                  \
               [SYNTAX_FOR_FROM_ZERO] = "for $1 in $3:",                                           \
               [SYNTAX_SHORT_FOR] = "",                                                            \
               [SYNTAX_END] = ""}

const Language gdscript_language = {.format = "gd", GDSCRIPT("## $1")};
const Language gdscript3_language = {.format = "gd3", GDSCRIPT("# $1")};
