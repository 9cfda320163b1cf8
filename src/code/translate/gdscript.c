/* GDScript for Godot 4 and for Godot 3.
 *
 * One recipe is the script's own class, and several are inner classes. An inner class sees the
 * script's constants and classes but not its functions, so these go in an inner class too. */
#include "code/translate/gdscript.h"

#include "code/translate/taken.h"

#include <string.h>

/* Godot's own type with this many floats. */
static const char *engine_type(const Printer *printer, int length) {
    return length < 4 ? format("Vector%d", length) : is_godot3(printer) ? "Quat" : "Quaternion";
}

static const char *any_type(const Printer *printer) {
    return is_godot3(printer) ? "" : ": Variant";
}

static const char *parameters_text(const Printer *printer, const Function *function) {
    WordList texts = word_list();
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        /* In Godot 3 a script cannot name its own class. */
        bool is_own = is_godot3(printer) && parameter->type.kind == TYPE_CLASS &&
                      is_script(printer, parameter->type.of);
        list_add(&texts, format("%s%s", variable_name(printer, parameter),
                                parameter->spare || is_own
                                    ? any_type(printer)
                                    : format(": %s", type_name(printer, parameter->type))));
    }
    return join(texts.words, ", ");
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
    print_gap(printer);
    print_doc(printer, function->comment);
    print_line(printer, "%sfunc %s(%s) -> %s:", function->owner ? "" : "static ",
               function_name(printer, function),
               is_tune(function) ? format("changes%s", any_type(printer))
                                 : parameters_text(printer, function),
               type_name(printer, function->result));
    if (is_tune(function)) {
        print_text(printer, "\tvar def := _merge(changes)\n\tif def == null: return false");
    }
    print_lines(printer,
                argument_lines(printer, function,
                               (ArgumentPatterns){[TYPE_ARRAY] = "\t$1 = _Maths.axes($1, $2)"}));
    print_lines(printer, list_guards(printer, function, short_lists));
    print_body(printer, function);
    if (function->result.kind != TYPE_VOID && ends_in_loop(function->body)) {
        print_line(printer, "\treturn %s # It is never reached, but Godot asks for it.",
                   zero_of(printer, function->result));
    }
}

static void print_axes(Printer *printer, bool takes_rotations) {
    print_gap(printer);
    print_doc(printer, "Copies a number, a vector or an array into `vector`. Other axes are 0.");
    print_line(printer, "static func axes(value%s, vector: Array) -> Array:", any_type(printer));
    printer->depth++;
    if (takes_rotations) {
        print_line(printer, "if value is %s and vector.size() == 4:", engine_type(printer, 4));
        for (int i = 0; i < 4; i++) {
            print_line(printer, "\tvector[%d] = value.%c", i, "xyzw"[i]);
        }
        print_line(printer, "\treturn vector");
    }
    print_text(printer, "var is_number: bool = value is float or value is int\nvar count: int = 1");
    print_line(printer, "if %s:",
               takes_rotations ? "(value is Vector2 or value is Vector3) and vector.size() < 4"
                               : "value is Vector2 or value is Vector3");
    print_text(printer,
               "\tcount = 2 if value is Vector2 else 3\n"
               "elif typeof(value) >= TYPE_ARRAY:\n"
               "\tcount = value.size()\n"
               "elif not is_number:\n"
               "\tpush_error(\"This type of vector is not supported: %s\" % [value])\n"
               "\treturn axes(NAN, vector)\n"
               "for i in vector.size():\n"
               "\tvector[i] = 1.0 * (value if is_number else value[i]) if i < count else 0.0\n"
               "return vector");
    printer->depth--;
}

static void print_maths(Printer *printer) {
    const Module *module = printer->module;
    print_gap(printer);
    print_line(printer, "class _Maths:");
    printer->depth++;
    print_functions(printer, print_function);
    if (axis_range(module).most > 0) {
        print_axes(printer, axis_range(module).most == 4);
    }
    printer->depth--;
}

static void print_constructor(Printer *printer, const Class *class) {
    const char *definition = class->definition->name;
    const char *set_up = function_name(printer, class->init);
    print_gap(printer);
    print_doc(printer, format("Takes a %s, or a Dictionary with some of its fields.", definition));
    print_line(printer, "func _init(changes%s = null) -> void:", any_type(printer));
    if (has_exports(printer, class)) {
        print_line(printer, "\tresource_local_to_scene = true # Each instance moves by itself.");
    }
    print_line(printer, "\tvar def: %s = _merge({} if changes == null else changes)", definition);
    print_line(printer, "\tif def == null or not %s(def):", set_up);
    print_line(printer, "\t\tpush_error(\"The %s is refused. Using the defaults.\")", definition);
    print_line(printer, "\t\tdef = %s.new()", definition);
    print_line(printer, "\t\t%s(def)", set_up);
    if (class->adds_tuning) {
        print_line(printer, "\t_tuning.copy_from(def)");
    }
}

/* Object.set says nothing of a wrong name or type, so this does. */
static void print_merge(Printer *printer, const Class *class) {
    const char *definition = class->definition->name;
    bool has_lists = list_lines(printer, class->definition, short_lists).count > 0;
    print_gap(printer);
    print_doc(printer, "Returns the tuning with these changes, or null if one makes no sense.");
    print_line(printer, "func _merge(changes%s) -> %s:", any_type(printer), definition);
    printer->depth++;
    print_line(printer, "if changes is %s: return changes", definition);
    print_line(printer, "var def := %s.new()", definition);
    print_line(printer, "def.copy_from(%s)", variable_name(printer, class->tuning));
    print_line(printer, "for key in changes:");
    print_line(printer, "\tvar given%s = changes[key]", any_type(printer));
    if (has_lists) {
        print_text(printer, "\tif given is Vector2: given = [given.x, given.y]\n"
                            "\tif given is Vector3: given = [given.x, given.y, given.z]");
    }
    if (has_lists && class->fields.items[0]->type.length == 4) {
        print_line(printer, "\tif given is %s: given = [given.x, given.y, given.z, given.w]",
                   engine_type(printer, 4));
    }
    print_line(printer, "\tvar fits: bool = given is float or given is int or given is bool");
    if (has_lists) {
        print_line(printer, "\tif def.get(key) is Array: fits = given is Array");
    }
    print_text(printer, "\tif not (fits and key in def):\n"
                        "\t\tpush_error(\"There is no field %s that takes %s.\" % [key, given])\n"
                        "\t\treturn null");
    print_line(printer, "\tdef.set(key, %s)",
               has_lists ? "given.duplicate() if given is Array else given" : "given");
    if (has_field(class->definition, "button_count")) {
        print_text(printer, "if \"buttons\" in changes and not \"button_count\" in changes:\n"
                            "\tdef.button_count = def.buttons.size() >> 1");
    }
    print_line(printer, "return def");
    printer->depth--;
}

static const char *engine_value(const Printer *printer, const Variable *field, int length) {
    return format("%s(%s)", engine_type(printer, length),
                  items_of("$1", variable_name(printer, field), length));
}

static void print_in_kind(Printer *printer, const char *given, const Variable *field) {
    const char *name = variable_name(printer, field);
    int most = field->type.length;
    for (int length = most == 4 ? 4 : 2; length <= most; length++) {
        print_line(printer, "\tif %s is %s: return %s", given, engine_type(printer, length),
                   engine_value(printer, field, length));
    }
    if (most < 4) {
        print_line(printer, "\tif %s is float or %s is int: return %s[0]", given, given, name);
    }
}

static void print_answer(Printer *printer, const Function *method) {
    const char *field = variable_name(printer, method->answer);
    bool is_vector = method->answer->type.kind == TYPE_ARRAY;
    print_gap(printer);
    print_doc(printer, answer_comment(printer, method, "reports an error", NULL));
    print_line(printer, "func %s(%s)%s:", answer_name(printer, method),
               parameters_text(printer, method),
               !is_vector           ? " -> float"
               : is_godot3(printer) ? ""
                                    : " -> Variant");
    if (method->owner->follow_number) {
        print_line(printer, "\tif to is float and _follow_number(to, dt): return %s[0]", field);
    }
    print_line(printer, "\tif not %s(%s): push_error(\"%s\")", function_name(printer, method),
               parameter_names(printer, method), refusal_message(printer, method));
    if (is_vector) {
        print_in_kind(printer, variable_name(printer, method->parameters.items[0]), method->answer);
    }
    print_line(printer, "\treturn %s", field);
}

/* Gives a recipe's public vectors in Godot's own types. */
static void print_accessors(Printer *printer, const Class *class) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        int length = field->type.length;
        const char *name = gdscript_accessor(field);
        if (name) {
            print_gap(printer);
            print_line(printer, "func %s() -> %s:", name, engine_type(printer, length));
            print_line(printer, "\treturn %s", engine_value(printer, field, length));
        }
    }
}

/* A definition's lists have no item type, so that a game can assign any array to them. */
static const char *field_type(const Printer *printer, const Class *class, const Variable *field) {
    bool is_own_list = field->type.kind == TYPE_ARRAY && field->type.rows == 0 &&
                       class->kind != CLASS_DEFINITION && !is_godot3(printer);
    return is_own_list ? "Array[float]" : type_name(printer, field->type);
}

static void print_fields(Printer *printer, const Class *class) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        const char *value = field_value(printer, field);
        bool is_shared = field->type.kind == TYPE_ARRAY && field->initial &&
                         field->initial->kind == EXPRESSION_VARIABLE;
        print_scratch_heading(printer, class, i);
        gdscript_allow_name(printer, field);
        print_commented(printer,
                        field->type.kind == TYPE_CLASS
                            ? format("var %s := %s", variable_name(printer, field), value)
                            : format("var %s: %s = %s%s", variable_name(printer, field),
                                     field_type(printer, class, field), value,
                                     is_shared ? ".duplicate()" : ""),
                        field->comment);
    }
}

static void print_alias(Printer *printer, const Alias *alias) {
    const char *name = variable_name(printer, alias->field);
    const char *get = format("return %s", expression_text(printer, alias->get));
    const char *set = format("%s = %s", variable_name(printer, alias->stored),
                             expression_text(printer, alias->set));
    print_gap(printer);
    print_doc(printer, alias->field->comment);
    if (is_godot3(printer)) {
        print_line(printer, "var %s: float setget _set_%s, _get_%s", name, name, name);
        print_line(printer, "func _get_%s() -> float:", name);
        print_line(printer, "\t%s", get);
        print_line(printer, "func _set_%s(value: float) -> void:", name);
        print_line(printer, "\t%s", set);
    } else {
        print_line(printer, "var %s: float:", name);
        print_line(printer, "\tget: %s", get);
        print_line(printer, "\tset(value): %s", set);
    }
}

static void print_members(Printer *printer, const Class *class) {
    print_fields(printer, class);
    if (has_exports(printer, class)) {
        print_line(printer, "var _edits: Dictionary = {}");
    }
    for (size_t i = 0; i < class->alias_count; i++) {
        print_alias(printer, &class->aliases[i]);
    }
    if (class->kind == CLASS_RECIPE) {
        print_constructor(printer, class);
        print_accessors(printer, class);
    }
    print_methods(printer, class, print_function, print_answer);
    if (class->kind == CLASS_RECIPE) {
        print_merge(printer, class);
    }
    if (has_exports(printer, class)) {
        gdscript_print_edit(printer);
    }
}

static void print_inner_class(Printer *printer, const Class *class) {
    print_gap(printer);
    print_doc(printer, class->comment);
    print_line(printer, "class %s:", class->name);
    printer->depth++;
    print_members(printer, class);
    printer->depth--;
}

static void print_opening(Printer *printer, const Class *script) {
    bool exports = script && has_exports(printer, script);
    print_heading(printer,
                  (Opening){.import = script ? NULL : "const Feel = preload(\"$1.gd\")",
                            .construct = script ? "var $3 := $2.new()" : "var $3 := Feel.$2.new()",
                            .remark = exports ? "With @export, the Inspector tunes it." : NULL,
                            .declare = "var $1 = $2",
                            .tune = "$1.tune({\"$2\": $3})"});
    print_gap(printer);
    if (script) {
        print_line(printer, "class_name %s", script->name);
    }
    print_line(printer, "extends %s",
               is_godot3(printer) ? "Reference"
               : exports          ? "Resource"
                                  : "RefCounted");
    print_doc(printer, script ? script->comment : NULL);
}

static void print_module(Printer *printer) {
    const Module *module = printer->module;
    const Class *script = wanted_class(module, printer->order->wanted);
    script = is_script(printer, script) ? script : NULL;
    gdscript_rename(printer);
    print_opening(printer, script);
    for (size_t i = 0; i < module->enumeration_count; i++) {
        print_enumeration(printer, module->enumerations[i], "enum $1 {", "$1,", "}");
    }
    print_constants(printer, "const $1 := $2");
    if (script && has_exports(printer, script)) {
        gdscript_print_exports(printer, script);
    }
    if (script) {
        print_gap(printer);
        print_members(printer, script);
    }
    for (size_t i = 0; i < module->class_count; i++) {
        if (module->classes[i] != script) {
            print_inner_class(printer, module->classes[i]);
        }
    }
    print_maths(printer);
}

/* Godot 3's float() rounds a whole number to 32 bits, which a product does not. */
#define BUILTINS                                                                                   \
    {"true", "true"}, {"false", "false"}, {"INFINITY", "INF"}, {"NAN", "NAN"},                     \
        {"SETTLE_PI", "PI"}, {"is_given", "$1.size() > 0"}, {"to_real", "(1.0 * %1)"},             \
        {"to_long", "int($1)"}, {"to_int", "int($1)"}, {"item_to_int", "%1"},                      \
        {"fmod", "fmod($1, $2)"}, {"sqrt", "sqrt($1)"}, {"pow", "pow($1, $2)"},                    \
        {"exp", "exp($1)"}, {"log", "log($1)"}, {"sin", "sin($1)"}, {"cos", "cos($1)"},            \
        {"atan", "atan($1)"}, {                                                                    \
        "atan2", "atan2($1, $2)"                                                                   \
    }

static const Builtin builtins4[] = {BUILTINS,
                                    {"fabs", "absf($1)"},
                                    {"floor", "floorf($1)"},
                                    {"lesser", "minf($1, $2)"},
                                    {"greater", "maxf($1, $2)"},
                                    {NULL, NULL}};

/* Its min, max and clamp round to 32 bits too, so the library's own are translated. */
static const Builtin builtins3[] = {
    BUILTINS, {"fabs", "abs($1)"}, {"floor", "floor($1)"}, {NULL, NULL}};

/* The keywords and global functions of either Godot, and the members that every object has. */
#define RESERVED                                                                                   \
    "and as assert await breakpoint class class_name elif export extends func in is master match " \
    "namespace not null onready or pass preload puppet remote self setget signal slave super "     \
    "sync tool trait var when yield abs ceil clamp convert ease floor hash len lerp load log max " \
    "min print range remap round seed sign smoothstep snapped str call connect free get new "      \
    "notification reference script set _get _init _notification _set"

/* Godot 3 has no types for enumerations. */
#define GDSCRIPT(doc, functions)                                                                   \
    .print_module = print_module,                                                                  \
    .types =                                                                                       \
        {[TYPE_VOID] = "void",  [TYPE_BOOL] = "bool", [TYPE_INT] = "int",    [TYPE_LONG] = "int",  \
         [TYPE_REAL] = "float", [TYPE_ENUM] = "int",  [TYPE_ARRAY] = "Array"},                     \
    .dialect = {functions, false}, .private_prefix = "_", .reals = REALS_MARKED,                   \
    .cases = {[ROLE_CONSTANT] = CASE_UPPER, [ROLE_ITEM] = CASE_UPPER},                             \
    .reserved_locals = RESERVED " wrap axes changed duplicate", .reserved_members = RESERVED,      \
    .taken_classes = taken_in_godot,                                                               \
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
               [SYNTAX_FUNCTION] = "_Maths.$1($2)",                                                \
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
               [SYNTAX_SHORT_IF] = "if $1: $2",                                                    \
               [SYNTAX_ELSE_IF] = "elif $1:",                                                      \
               [SYNTAX_ELSE] = "else:",                                                            \
               [SYNTAX_WHILE] = "while $1:",                                                       \
               [SYNTAX_FOR] = "for $1 in range($2, $3):",                                          \
               [SYNTAX_FOR_THROUGH] = "for $1 in range($2, $3):",                                  \
               [SYNTAX_FOR_FROM_ZERO] = "for $1 in $3:",                                           \
               [SYNTAX_SHORT_FOR] = "",                                                            \
               [SYNTAX_END] = ""}

const Language gdscript_language = {.format = "gd", GDSCRIPT("## $1", builtins4)};
const Language gdscript3_language = {.format = "gd3", GDSCRIPT("# $1", builtins3)};
