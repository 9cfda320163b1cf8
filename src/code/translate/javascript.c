/* A JavaScript module, and TypeScript, which is the same with types. */
#include "code/translate/printer.h"

#include "base/memory.h"
#include "code/translate/taken.h"

#include <string.h>

static bool is_typed(const Printer *printer) {
    return printer->language == &typescript_language;
}

static const char *annotation(const Printer *printer, const char *type) {
    return is_typed(printer) ? format(": %s", type) : "";
}

/* A user's vectors have the type `vector`. */
static const char *signature(const Printer *printer, const Function *function, const char *vector,
                             const char *result) {
    WordList parameters = word_list();
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        const char *type = parameter->spare ? vector : type_name(printer, parameter->type);
        list_add(&parameters,
                 format("%s%s", variable_name(printer, parameter), annotation(printer, type)));
    }
    return format("(%s)%s", join(parameters.words, ", "), annotation(printer, result));
}

static const ArgumentPatterns argument_checks = {[TYPE_ARRAY] = "  $1 = axes($1, this.$2);",
                                                 [TYPE_REAL] = "  expectNumber($1);",
                                                 [TYPE_LONG] = "  expectNumber($1);",
                                                 [TYPE_BOOL] = "  $1 = Boolean($1);"};

static const char *changes_type(const Printer *printer, const Class *definition) {
    return annotation(printer, format("Changes<%s>", definition->name));
}

static const char *merged(const Printer *printer, const Class *class) {
    return format("%s.merge(this.%s, changes)", class->definition->name,
                  variable_name(printer, class->tuning));
}

static void print_function(Printer *printer, const Function *function) {
    const char *name = function_name(printer, function);
    const char *value = function->owner ? NULL : only_value(printer, function);
    const char *head = signature(printer, function, "Vector", type_name(printer, function->result));
    print_gap(printer);
    (function->role == ROLE_PUBLIC_METHOD ? print_doc : print_comment)(printer, function->comment);
    if (value) {
        print_line(printer, "const %s = %s => %s;", name, head, value);
        return;
    }
    if (function->owner && is_tune(function)) {
        print_line(printer, "tune(changes%s)%s {",
                   changes_type(printer, function->owner->definition),
                   annotation(printer, "boolean"));
        print_line(printer, "  const def = %s;", merged(printer, function->owner));
    } else {
        print_line(printer, "%s%s%s {", function->owner ? "" : "function ", name, head);
    }
    print_lines(printer, argument_lines(printer, function, argument_checks));
    print_body(printer, function);
    print_line(printer, "}");
}

static void print_types(Printer *printer) {
    print_gap(printer);
    print_text(printer,
               "type Point = { x: number; y: number; z?: number; w?: number; clone?(): Point };\n"
               "type List = number[] | Float32Array | Float64Array;\n"
               "type Vector = number | List | Point;\n"
               "type Changes<Def> = { [Name in keyof Def]?: Def[Name] extends number[] ? Vector : "
               "Def[Name] };");
}

static void print_axes(Printer *printer) {
    const char *array = annotation(printer, "number[]");
    print_gap(printer);
    print_line(printer,
               "const isList = (value%s)%s => Array.isArray(value) || ArrayBuffer.isView(value);",
               annotation(printer, "Vector"), annotation(printer, "value is List"));
    print_gap(printer);
    print_comment(printer,
                  "Copies a number, an array or { x, y, z } into `vector`. Other axes are 0.");
    print_line(printer, "function axes(value%s, vector%s)%s {", annotation(printer, "Vector"),
               array, array);
    print_text(printer,
               "  if (typeof value === \"number\") {\n"
               "    for (let i = 0; i < vector.length; i++) vector[i] = i === 0 ? value : 0;\n"
               "  } else if (isList(value)) {\n"
               "    for (let i = 0; i < vector.length; i++) vector[i] = expectNumber(i < "
               "value.length ? value[i] : 0);\n"
               "  } else {");
    static const char *const items[] = {"value.x", "value.y", "value.z ?? 0", "value.w"};
    AxisRange range = axis_range(printer->module);
    for (int i = 0; i < range.most; i++) {
        print_line(printer, "    %svector[%d] = expectNumber(%s);",
                   i < range.fewest ? "" : format("if (vector.length > %d) ", i), i, items[i]);
    }
    print_text(printer, "  }\n  return vector;\n}");
}

static void print_per_axis(Printer *printer) {
    const char *array = annotation(printer, "number[]");
    print_gap(printer);
    print_comment(printer,
                  "One number tunes every axis. An axis that is left out has its default.");
    print_line(printer, "function perAxis(value%s, defaults%s)%s {",
               annotation(printer, "number | object"), array, array);
    print_text(
        printer,
        "  if (typeof value !== \"object\") return defaults.fill(expectNumber(value));\n"
        "  return defaults.map((rest, i) =>\n"
        "      expectNumber(Reflect.get(value, i) ?? Reflect.get(value, \"xyzw\"[i]) ?? rest));\n"
        "}");
}

static void print_helpers(Printer *printer) {
    print_gap(printer);
    print_line(printer, "function expectNumber(value%s)%s {", annotation(printer, "unknown"),
               annotation(printer, "number"));
    print_text(printer, "  if (typeof value === \"number\") return value;\n"
                        "  throw new TypeError(`expected a number, not ${typeof value}`);\n"
                        "}");
    if (axis_range(printer->module).most > 0) {
        print_axes(printer);
    }
    if (has_list(printer->module, LIST_TUNING)) {
        print_per_axis(printer);
    }
}

/* Missing buttons are undefined, which the C's own checks refuse. */
static const ListPatterns list_conversions = {
    [LIST_VECTOR] = "$1 = axes($1, $3);", [LIST_TUNING] = "$1 = perAxis($1, $3);"};

static void print_merge(Printer *printer, const Class *class) {
    const char *type = annotation(printer, class->name);
    print_gap(printer);
    print_doc(printer, "Returns a changed copy. It is sealed, so that a misspelt field throws.");
    print_line(printer, "static merge(base%s, changes%s)%s {", type, changes_type(printer, class),
               type);
    printer->depth++;
    print_line(printer, "const def%s = Object.assign(Object.seal(new %s()), base, changes);", type,
               class->name);
    print_lines(printer, list_lines(printer, class, list_conversions));
    if (has_field(class, "button_count")) {
        print_line(printer, "if (changes.buttons && !(\"buttonCount\" in changes)) "
                            "def.buttonCount = def.buttons.length >> 1;");
    }
    print_text(printer,
               "for (const [name, value] of Object.entries(def)) {\n"
               "  const type = typeof Reflect.get(base, name);\n"
               "  if (typeof value !== type) throw new TypeError(`${name} must be a ${type}`);\n"
               "}\n"
               "return def;");
    printer->depth--;
    print_line(printer, "}");
}

static void print_accessor(Printer *printer, const char *head, const char *statement) {
    const char *line = format("%s { %s }", head, statement);
    print_text(printer,
               strlen(line) + 2 <= PAGE_WIDTH ? line : format("%s {\n  %s\n}", head, statement));
}

static void print_aliases(Printer *printer, const Class *class) {
    const char *number = annotation(printer, "number");
    for (const Alias *alias = class->aliases; alias < class->aliases + class->alias_count;
         alias++) {
        const char *name = variable_name(printer, alias->field);
        print_gap(printer);
        print_doc(printer, alias->field->comment);
        print_accessor(printer, format("get %s()%s", name, number),
                       format("return %s;", expression_text(printer, alias->get)));
        print_accessor(printer, format("set %s(value%s)", name, number),
                       format("this.%s = %s;", variable_name(printer, alias->stored),
                              expression_text(printer, alias->set)));
    }
}

static void print_constructor(Printer *printer, const Class *class) {
    const char *tuning = variable_name(printer, class->tuning);
    print_gap(printer);
    print_line(printer, "constructor(changes%s = {}) {", changes_type(printer, class->definition));
    print_line(printer, "  this.%s = %s;", tuning, merged(printer, class));
    print_line(printer, "  if (!this.%s(this.%s)) throw new RangeError(\"%s is out of range\");",
               function_name(printer, class->init), tuning, class->definition->name);
    print_line(printer, "}");
}

static void print_overloads(Printer *printer, const Function *method, const char *name) {
    static const char *const kinds[][3] = {
        {"", "number", "number"},
        {"", "List", "number[]"},
        {"<Kind extends Point & { clone(): Point }>", "Kind", "Kind"},
        {"<Kind extends Point>", "Kind", "Pick<Kind, keyof Kind & keyof Point>"}};
    for (size_t i = 0; i < COUNT(kinds); i++) {
        print_line(printer, "%s%s%s;", name, kinds[i][0],
                   signature(printer, method, kinds[i][1], kinds[i][2]));
    }
}

static void print_point(Printer *printer, const char *given, const char *field, int axes) {
    print_line(printer, "const point = this.#point ?\?= %s.clone?.() ?? { x: 0, y: 0 };", given);
    for (int i = 0; i < axes; i++) {
        print_line(printer, "%spoint.%c = %s[%d];",
                   axes == 3 && i == 2 ? format("if (%s.z !== undefined) ", given) : "", "xyzw"[i],
                   field, i);
    }
    print_line(printer, "return point;");
}

/* Ends `follow` with a call. With the point made inside it, `follow` and its shortcut outgrow what
 * V8 is sure to inline into a game's loop. */
static void open_point_method(Printer *printer, const char *given, const char *field) {
    const char *type = annotation(printer, "Point");
    print_line(printer, "return isList(%s) ? %s : this.#pointLike(%s);", given, field, given);
    printer->depth--;
    print_line(printer, "}");
    print_gap(printer);
    print_line(printer, "#pointLike(%s%s)%s {", given, type, type);
    printer->depth++;
}

static void print_answer(Printer *printer, const Function *method) {
    const char *name = answer_name(printer, method);
    const char *field = format("this.%s", variable_name(printer, method->answer));
    const char *given = variable_name(printer, method->parameters.items[0]);
    int axes = method->answer->type.length;
    print_gap(printer);
    print_doc(printer, answer_comment(printer, method, "throws", "object"));
    if (is_typed(printer) && axes > 0) {
        print_overloads(printer, method, name);
    }
    print_line(printer, "%s%s {", name,
               signature(printer, method, "Vector", axes > 0 ? "Vector" : "number"));
    printer->depth++;
    if (method->owner->follow_number) {
        print_line(printer,
                   "if (typeof to === \"number\" && this.#followNumber(to, expectNumber(dt))) "
                   "return %s[0];",
                   field);
    }
    print_line(printer, "if (!this.%s(%s)) throw new RangeError(\"%s\");",
               function_name(printer, method), parameter_names(printer, method),
               refusal_message(printer, method));
    if (axes > 0) {
        print_line(printer, "if (typeof %s === \"number\") return %s[0];", given, field);
        if (method->owner->follow_number) {
            open_point_method(printer, given, field);
        } else {
            print_line(printer, "if (isList(%s)) return %s;", given, field);
        }
        print_point(printer, given, field, axes);
    } else {
        print_line(printer, "return %s;", field);
    }
    printer->depth--;
    print_line(printer, "}");
}

static void print_fields(Printer *printer, const Class *class) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        bool needs_type = field->type.kind == TYPE_ENUM ||
                          (field->type.kind == TYPE_ARRAY && field->type.borrowed);
        print_scratch_heading(printer, class, i);
        print_commented(
            printer,
            format("%s%s = %s;", variable_name(printer, field),
                   needs_type ? annotation(printer, type_name(printer, field->type)) : "",
                   field_value(printer, field)),
            field->comment);
    }
    if (answers_in_kind(class)) {
        print_line(printer, "#point%s = null;", annotation(printer, "Point | null"));
    }
}

static void print_class(Printer *printer, const Class *class) {
    print_gap(printer);
    print_doc(printer, class->comment);
    print_line(printer, "%sclass %s {", class->wanted ? "export " : "", class->name);
    printer->depth++;
    print_fields(printer, class);
    print_aliases(printer, class);
    if (class->kind == CLASS_DEFINITION) {
        print_merge(printer, class);
    } else if (class->kind == CLASS_RECIPE) {
        print_constructor(printer, class);
    }
    print_methods(printer, class, print_function, print_answer);
    printer->depth--;
    print_line(printer, "}");
}

static void print_module(Printer *printer) {
    const Module *module = printer->module;
    const char *ending = strstr(printer->order->command, ".mjs") ? "mjs" : "js";
    print_heading(printer, (Opening){.import = format("import { $2 } from \"./$1.%s\";", ending),
                                     .construct = "const $3 = new $2();",
                                     .declare = "const $1 = $2",
                                     .tune = "$1.tune({ $2: $3 });"});
    if (is_typed(printer)) {
        print_types(printer);
    }
    print_constants(printer, "const $1 = $2;");
    for (size_t i = 0; i < module->enumeration_count; i++) {
        const Enumeration *enumeration = module->enumerations[i];
        const char *opening = format("%sconst $1 = Object.freeze({",
                                     is_for_users(module, enumeration) ? "export " : "");
        print_enumeration(printer, enumeration, opening, "$1: $2,", "});");
    }
    print_functions(printer, print_function);
    print_helpers(printer);
    for (size_t i = 0; i < module->class_count; i++) {
        print_class(printer, module->classes[i]);
    }
}

static const Builtin builtins[] = {{"true", "true"},
                                   {"false", "false"},
                                   {"INFINITY", "Infinity"},
                                   {"NAN", "NaN"},
                                   {"SETTLE_PI", "Math.PI"},
                                   {"SETTLE_LN2", "Math.LN2"},
                                   {"is_given", "Boolean($1)"},
                                   {"to_real", "%1"},
                                   {"to_long", "Math.trunc($1)"},
                                   {"to_int", "Math.trunc($1)"},
                                   {"item_to_int", "%1"},
                                   {"lesser", "Math.min($1, $2)"},
                                   {"greater", "Math.max($1, $2)"},
                                   {"fabs", "Math.abs($1)"},
                                   {"floor", "Math.floor($1)"},
                                   {"fmod", "(%1 % %2)"},
                                   {"sqrt", "Math.sqrt($1)"},
                                   {"pow", "Math.pow($1, $2)"},
                                   {"exp", "Math.exp($1)"},
                                   {"exp2", "Math.pow(2, $1)"},
                                   {"log", "Math.log($1)"},
                                   {"log1p", "Math.log1p($1)"},
                                   {"sin", "Math.sin($1)"},
                                   {"cos", "Math.cos($1)"},
                                   {"atan", "Math.atan($1)"},
                                   {"atan2", "Math.atan2($1, $2)"},
                                   {NULL, NULL}};

#define ECMASCRIPT                                                                                 \
    .print_module = print_module, .dialect = {builtins, .shares_tuning = true},                    \
    .types = {[TYPE_VOID] = "void",     [TYPE_BOOL] = "boolean", [TYPE_INT] = "number",            \
              [TYPE_LONG] = "number",   [TYPE_REAL] = "number",  [TYPE_ENUM] = "number",           \
              [TYPE_ARRAY] = "number[]"},                                                          \
    .private_prefix = "#", .cases = {CASE_CAMEL, CASE_CAMEL, CASE_CAMEL, CASE_CAMEL,               \
                                     CASE_CAMEL, CASE_CAMEL, CASE_UPPER, CASE_UPPER},              \
    .reserved_locals = "arguments await catch class delete export function import in let new "     \
                       "package super this throw try typeof var with yield axes isList perAxis",   \
    .taken_classes = taken_in_javascript

const Language typescript_language = {.format = "ts", ECMASCRIPT};

const Language javascript_language = {
    .format = "js",
    ECMASCRIPT,
    .syntax = {[SYNTAX_INDENT] = "  ",
               [SYNTAX_CONTINUE] = "",
               [SYNTAX_COMMENT] = "// $1",
               [SYNTAX_DOC] = "/** $1 */",
               [SYNTAX_DOC_START] = "/**",
               [SYNTAX_DOC_LINE] = " * $1",
               [SYNTAX_DOC_END] = " */",
               [SYNTAX_SELF] = "this",
               [SYNTAX_OWN_FIELD] = "this.$1",
               [SYNTAX_METHOD] = "$1.$2($3)",
               [SYNTAX_OWN_METHOD] = "this.$1($2)",
               [SYNTAX_FUNCTION] = "$1($2)",
               [SYNTAX_ITEM] = "$1.$2",
               [SYNTAX_NEW] = "new $1()",
               [SYNTAX_LIST] = "[$1]",
               [SYNTAX_TABLE] = "[$1]",
               [SYNTAX_AND] = "&&",
               [SYNTAX_OR] = "||",
               [SYNTAX_EQUAL] = "===",
               [SYNTAX_UNEQUAL] = "!==",
               [SYNTAX_NOT] = "!$1",
               [SYNTAX_CHOICE] = "$1 ? $2 : $3",
               [SYNTAX_END_OF_STATEMENT] = ";",
               [SYNTAX_DECLARE] = "const $1 = $2",
               [SYNTAX_DECLARE_CHANGING] = "let $1 = $2",
               [SYNTAX_UPDATE] = "$1 $2= $3",
               [SYNTAX_IF] = "if ($1) {",
               [SYNTAX_SHORT_IF] = "if ($1) $2",
               [SYNTAX_ELSE_IF] = "} else if ($1) {",
               [SYNTAX_ELSE] = "} else {",
               [SYNTAX_WHILE] = "while ($1) {",
               [SYNTAX_FOR] = "for (let $1 = $2; $1 < $3; $1++) {",
               [SYNTAX_FOR_THROUGH] = "for (let $1 = $2; $1 <= $4; $1++) {",
               [SYNTAX_SHORT_FOR] = "for (let $1 = $2; $1 < $3; $1++) $4",
               [SYNTAX_END] = "}"}};
