/* A JavaScript module, and TypeScript, which is the same with types. */
#include "code/translate/printer.h"

#include <string.h>

static bool is_typed(const Printer *printer) {
    return printer->language == &typescript_language;
}

static const char *annotation(const Printer *printer, const char *type) {
    return is_typed(printer) ? format(": %s", type) : "";
}

static const char *signature(const Printer *printer, const Function *function) {
    WordList parameters = word_list();
    for (size_t i = 0; i < function->parameters.count; i++) {
        const Variable *parameter = function->parameters.items[i];
        const char *type =
            parameter->spare ? "number | number[]" : type_name(printer, parameter->type);
        list_add(&parameters,
                 format("%s%s", variable_name(printer, parameter), annotation(printer, type)));
    }
    return format("(%s)%s", join(parameters.words, ", "),
                  annotation(printer, type_name(printer, function->result)));
}

/* The constructor pads a start. Missing points are undefined, which the C's own checks refuse. */
static const ListPatterns short_lists = {[LIST_TUNING] =
                                             "  if ($1.length < $2) $1 = Object.assign($3, $1);"};

static void print_function(Printer *printer, const Function *function) {
    const char *name = function_name(printer, function);
    const char *value = function->owner ? NULL : only_value(printer, function);
    print_gap(printer);
    print_doc(printer, function->comment);
    if (value) {
        print_line(printer, "const %s = %s => %s;", name, signature(printer, function), value);
        return;
    }
    print_line(printer, "%s%s%s {", function->owner ? "" : "function ", name,
               signature(printer, function));
    print_lines(printer, paddings_of(printer, function, "  $1 = axes($1, this.$2);"));
    print_lines(printer, list_guards(printer, function, short_lists));
    print_body(printer, function);
    print_line(printer, "}");
}

static void print_axes(Printer *printer) {
    print_gap(printer);
    const char *array = annotation(printer, "number[]");
    print_doc(printer, "Takes a number or a short array as a vector whose other axes are 0.");
    print_line(printer, "function axes(value%s, spare%s)%s {",
               annotation(printer, "number | number[]"), array, array);
    print_line(printer,
               "  if (typeof value === \"number\") return spare.fill(0).fill(value, 0, 1);");
    print_line(printer, "  if (!(value.length < spare.length)) return value;");
    print_line(
        printer,
        "  for (let i = 0; i < spare.length; i++) spare[i] = i < value.length ? value[i] : 0;");
    print_line(printer, "  return spare;");
    print_line(printer, "}");
}

/* Sealing the definition makes a misspelt field an error. */
static void print_constructor(Printer *printer, const Class *class) {
    const char *definition = class->definition->name;
    print_gap(printer);
    print_doc(printer, "Fields that `given` leaves out keep their defaults.");
    print_line(printer, "constructor(given%s = {}) {",
               annotation(printer, format("Partial<%s>", definition)));
    printer->depth++;
    print_line(printer, "const def = Object.assign(Object.seal(new %s()), given);", definition);
    for (size_t i = 0; axes_taken(printer->module) && i < class->definition->fields.count; i++) {
        const Variable *field = class->definition->fields.items[i];
        const char *name = variable_name(printer, field);
        if (list_kind(field) == LIST_VECTOR) {
            print_line(printer, "def.%s = axes(def.%s, %s);", name, name,
                       zero_of(printer, field->type));
        }
    }
    print_line(printer, "if (!this.%s(def)) throw new RangeError(\"%s is out of range\");",
               function_name(printer, class->init), definition);
    printer->depth--;
    print_line(printer, "}");
}

static void print_follow(Printer *printer, const Class *class) {
    const char *position = variable_name(printer, class->fields.items[0]);
    print_gap(printer);
    print_doc(printer,
              "Follows a moving target, and returns a number for a number, or else its own array.");
    if (is_typed(printer)) {
        print_line(printer, "follow(to: number, dt: number): number;");
        print_line(printer, "follow(to: number[], dt: number): number[];");
    }
    print_line(printer, "follow(to%s, dt%s)%s {", annotation(printer, "number | number[]"),
               annotation(printer, "number"), annotation(printer, "number | number[]"));
    print_line(printer, "  this.tryFollow(to, dt);");
    print_line(printer, "  return typeof to === \"number\" ? this.%s[0] : this.%s;", position,
               position);
    print_line(printer, "}");
}

static void print_fields(Printer *printer, const Class *class) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        bool needs_type = field->type.kind == TYPE_ENUM || field->type.borrowed;
        const char *value = field_value(printer, field);
        print_commented(
            printer,
            format("%s%s = %s;", variable_name(printer, field),
                   needs_type ? annotation(printer, type_name(printer, field->type)) : "", value),
            field_comment(class, i));
    }
}

static void print_class(Printer *printer, const Class *class) {
    print_gap(printer);
    print_doc(printer, class->comment);
    print_line(printer, "%sclass %s {", class->wanted ? "export " : "", class->name);
    printer->depth++;
    print_fields(printer, class);
    if (class->init) {
        print_constructor(printer, class);
    }
    if (class->try_follow) {
        print_follow(printer, class);
    }
    for (size_t i = 0; i < class->methods.count; i++) {
        print_function(printer, class->methods.items[i]);
    }
    printer->depth--;
    print_line(printer, "}");
}

static void print_module(Printer *printer) {
    const Module *module = printer->module;
    const char *ending = strstr(printer->order->command, ".mjs") ? "mjs" : "js";
    print_heading(printer, format("import { $2 } from \"./$1.%s\";", ending),
                  "const $3 = new $2();");
    print_constants(printer, "const $1 = $2;");
    for (size_t i = 0; i < module->enumeration_count; i++) {
        const Enumeration *enumeration = module->enumerations[i];
        const char *opening = format("%sconst $1 = Object.freeze({",
                                     starts_with(enumeration->name, "Ease") ? "export " : "");
        print_enumeration(printer, enumeration, opening, "$1: $2,", "});");
    }
    for (size_t i = 0; i < module->functions.count; i++) {
        print_function(printer, module->functions.items[i]);
    }
    if (axes_taken(module)) {
        print_axes(printer);
    }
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
                                   {"expm1", "Math.expm1($1)"},
                                   {"log", "Math.log($1)"},
                                   {"log1p", "Math.log1p($1)"},
                                   {"sin", "Math.sin($1)"},
                                   {"cos", "Math.cos($1)"},
                                   {"atan", "Math.atan($1)"},
                                   {"atan2", "Math.atan2($1, $2)"},
                                   {NULL, NULL}};

#define ECMASCRIPT                                                                                 \
    .print_module = print_module, .builtins = builtins,                                            \
    .types = {[TYPE_VOID] = "void",     [TYPE_BOOL] = "boolean", [TYPE_INT] = "number",            \
              [TYPE_LONG] = "number",   [TYPE_REAL] = "number",  [TYPE_ENUM] = "number",           \
              [TYPE_ARRAY] = "number[]"},                                                          \
    .private_prefix = "#", .cases = {CASE_CAMEL, CASE_CAMEL, CASE_CAMEL, CASE_CAMEL,               \
                                     CASE_CAMEL, CASE_CAMEL, CASE_UPPER, CASE_UPPER},              \
    .reserved_locals = "arguments await catch class delete export function import in let new "     \
                       "package super this throw try typeof var with yield axes",                  \
    .taken_classes = "Math Object Boolean RangeError Infinity NaN Partial"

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
