/* C#, with the vectors of System.Numerics or of UnityEngine.
 *
 * Only what was asked for is global. The rest is inside a static class that is named after the
 * first recipe, so that files which were written apart can share a project. */
#include "code/translate/csharp_vectors.h"

#include "code/translate/taken.h"
#include "formats/write/escape.h"

#include <string.h>

enum { LONGEST_JOINED_LINE = 80 };

static void print_summary(Printer *printer, const char *text) {
    if (text) {
        text = escaped(text, "<&\n", (const char *[]){"&lt;", "&amp;", "\n"});
        print_doc(printer, format("<summary>%s</summary>", text));
    }
}

/* Puts each loop since line `first` that holds only one line on one line, if it fits there. */
static void join_short_loops(WordList *lines, size_t first) {
    size_t kept = first;
    for (size_t i = first; i < lines->count; i++) {
        const char *line = lines->items[i];
        bool is_loop =
            starts_with(unindented(line), "for (") || starts_with(unindented(line), "while (");
        if (is_loop && ends_with(line, "{") && strcmp(unindented(lines->items[i + 2]), "}") == 0) {
            const char *joined =
                format("%.*s%s", (int)strlen(line) - 1, line, unindented(lines->items[i + 1]));
            if (strlen(joined) <= PAGE_WIDTH) {
                line = joined;
                i += 2;
            }
        }
        lines->items[kept++] = line;
    }
    lines->count = kept;
}

static bool is_reference(Type type) {
    return type.kind == TYPE_ARRAY || type.kind == TYPE_CLASS;
}

static const char *new_value(const Printer *printer, Type type) {
    if (type.kind == TYPE_CLASS) {
        return zero_of(printer, type);
    }
    const char *row = format("new double[%d]", type.length);
    WordList rows = word_list();
    for (int i = 0; i < type.rows; i++) {
        list_add(&rows, row);
    }
    return type.rows > 0 ? format("{ %s }", join(rows.words, ", ")) : row;
}

/* In a declaration, a list need not repeat its type. */
static const char *declarator(const Printer *printer, const Variable *variable) {
    const char *name = variable_name(printer, variable);
    if (variable->initial) {
        const char *value = expression_text(printer, variable->initial);
        return format("%s = %s", name,
                      variable->initial->kind == EXPRESSION_LIST ? strchr(value, '{') : value);
    }
    bool owns = is_reference(variable->type) && !variable->type.borrowed;
    return owns ? format("%s = %s", name, new_value(printer, variable->type)) : name;
}

static const char *field_prefix(const Printer *printer, const Class *class, const Variable *field) {
    bool is_public = field->role == ROLE_PUBLIC_FIELD;
    /* Unity does not serialize a field that is readonly. */
    bool is_fixed = is_reference(field->type) && !field->type.borrowed &&
                    !(is_public && class->kind == CLASS_DEFINITION);
    return format("%s%s%s", is_public ? "public " : "", is_fixed ? "readonly " : "",
                  type_name(printer, field->type));
}

static bool is_inspected(const Printer *printer, const Class *class) {
    return is_unity(printer) && class->kind == CLASS_DEFINITION && class->wanted;
}

static void print_tooltip(Printer *printer, const char *text) {
    const char *const escapes[] = {" ", "\\\"", "\\\\"};
    print_line(printer, "[Tooltip(\"%s\")]", escaped(respelt(printer, text), "\n\"\\", escapes));
}

/* Fields that share a comment share a line, and so a tooltip. */
static void print_fields(Printer *printer, const Class *class) {
    Variable *const *fields = class->fields.items;
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = fields[i];
        const char *prefix = field_prefix(printer, class, field);
        const char *code = format("%s %s", prefix, declarator(printer, field));
        if (class->kind == CLASS_RECIPE && field->role == ROLE_PUBLIC_FIELD &&
            !is_reference(field->type)) {
            print_commented(printer, format("%s { get; private set; }", code), field->comment);
            continue;
        }
        const char *comment = field->comment;
        print_scratch_heading(printer, class, i);
        for (; i + 1 < class->fields.count; i++) {
            const Variable *next = fields[i + 1];
            const char *longer = format("%s, %s", code, declarator(printer, next));
            if (next->comment || !next->scratch != !field->scratch ||
                strcmp(field_prefix(printer, class, next), prefix) != 0 ||
                strlen(longer) > LONGEST_JOINED_LINE) {
                break;
            }
            code = longer;
        }
        if (comment && is_inspected(printer, class)) {
            print_tooltip(printer, comment);
            comment = NULL;
        }
        print_commented(printer, format("%s;", code), comment);
    }
}

/* Unity's Inspector shows fields and not properties, so it shows each tuning once. */
static void print_aliases(Printer *printer, const Class *class) {
    for (const Alias *alias = class->aliases; alias < class->aliases + class->alias_count;
         alias++) {
        print_gap(printer);
        print_summary(printer, alias->field->comment);
        print_line(printer, "public double %s {", variable_name(printer, alias->field));
        printer->depth++;
        print_line(printer, "get => %s;", expression_text(printer, alias->get));
        print_line(printer, "set => %s = %s;", variable_name(printer, alias->stored),
                   expression_text(printer, alias->set));
        printer->depth--;
        print_line(printer, "}");
    }
}

static void print_constructor(Printer *printer, const Class *class) {
    const char *definition = class->definition->name;
    print_gap(printer);
    print_line(printer, "public %s() : this(new %s()) { }", class->name, definition);
    print_gap(printer);
    print_line(printer, "public %s(%s def) {", class->name, definition);
    print_line(printer, "    def = def ?? new %s();", definition);
    print_line(printer, "    if (!%s(def)) throw new ArgumentException(\"Tuning out of range.\");",
               function_name(printer, class->init));
    if (class->adds_tuning) {
        print_line(printer, "    tuning.CopyFrom(def);");
    }
    print_line(printer, "}");
}

static void print_partial_tune(Printer *printer, const Class *class) {
    const char *definition = class->definition->name;
    print_gap(printer);
    print_summary(printer, class->tune->comment);
    print_line(printer, "public bool Tune(Action<%s> change) {", definition);
    print_line(printer, "    var changed = new %s();", definition);
    print_line(printer, "    changed.CopyFrom(%s);", variable_name(printer, class->tuning));
    print_text(printer, "    change(changed);\n    return Tune(changed);\n}");
}

static void print_answer(Printer *printer, const Function *method) {
    print_gap(printer);
    print_summary(printer, answer_comment(printer, method, "throws", NULL));
    csharp_print_answers(printer, method);
}

static const char *modifiers(const Function *function) {
    if (!function->owner) {
        return "internal static ";
    }
    if (function->role != ROLE_PUBLIC_METHOD) {
        return "";
    }
    return function->owner->kind != CLASS_PART && function != function->owner->init ? "public "
                                                                                    : "internal ";
}

static const ListPatterns short_lists = {[LIST_VECTOR] = "Array.Resize(ref $1, $2);",
                                         [LIST_TUNING] = "if ($1.Length < $2) $1 = Over($1, $3);",
                                         [LIST_BORROWED] =
                                             "if ($1 == null || $1.Length < $2) return false;"};

/* Prints the statements that ready a method's arguments, on one line if they are short. */
static void print_preamble(Printer *printer, Words statements) {
    const char *line = join(statements, " ");
    printer->depth++;
    print_lines(printer,
                *line && strlen(line) <= LONGEST_JOINED_LINE ? (Words){&line, 1} : statements);
    printer->depth--;
}

static void print_function(Printer *printer, const Function *function) {
    const char *head =
        format("%s%s %s(%s)", modifiers(function), type_name(printer, function->result),
               function_name(printer, function), csharp_parameters(printer, function, 0));
    Words paddings =
        argument_lines(printer, function, (ArgumentPatterns){[TYPE_ARRAY] = "$1 = Axes($1, $2);"});
    Words guards = list_guards(printer, function, short_lists);
    const char *value = paddings.count + guards.count > 0 || is_tune(function)
                            ? NULL
                            : only_value(printer, function);
    print_gap(printer);
    if (starts_with(head, "public ")) {
        print_summary(printer, is_tune(function) ? "Takes a whole definition, even in every frame."
                                                 : function->comment);
    } else {
        print_comment(printer, function->comment);
    }
    if (value) {
        print_line(printer, "%s => %s;", head, value);
        return;
    }
    print_line(printer, "%s {", head);
    print_preamble(printer, paddings);
    print_preamble(printer, guards);
    size_t first = printer->lines.count;
    print_body(printer, function);
    join_short_loops(&printer->lines, first);
    print_line(printer, "}");
    if (paddings.count > 0) {
        csharp_print_overloads(printer, function);
    } else if (is_tune(function)) {
        print_partial_tune(printer, function->owner);
    }
}

static void print_class(Printer *printer, const Class *class) {
    print_gap(printer);
    print_summary(printer, class->comment);
    if (is_inspected(printer, class)) {
        print_line(printer, "[Serializable]");
    }
    print_line(printer, "public sealed class %s {", class->name);
    printer->depth++;
    print_fields(printer, class);
    print_aliases(printer, class);
    if (class->init) {
        csharp_print_accessors(printer, class);
        print_constructor(printer, class);
    }
    print_methods(printer, class, print_function, print_answer);
    printer->depth--;
    print_line(printer, "}");
}

static void print_enum(Printer *printer, const Enumeration *enumeration) {
    print_enumeration(printer, enumeration, "public enum $1 {", "$1,", "}");
}

/* An enumeration is global only beside the class that it is named after. */
static bool is_global(const Module *module, const Enumeration *enumeration) {
    for (size_t i = 0; i < module->class_count; i++) {
        const Class *class = module->classes[i];
        if (class->wanted && strcmp(class->name, "Ease") == 0 &&
            starts_with(enumeration->name, class->name)) {
            return true;
        }
    }
    return false;
}

static bool has_answer(const Module *module) {
    for (size_t i = 0; i < module->class_count; i++) {
        for (size_t j = 0; j < module->classes[i]->methods.count; j++) {
            if (module->classes[i]->methods.items[j]->answer) {
                return true;
            }
        }
    }
    return false;
}

static void print_helpers(Printer *printer) {
    if (axis_range(printer->module).most > 0) {
        csharp_print_axes(printer);
    }
    if (has_list(printer->module, LIST_TUNING)) {
        print_gap(printer);
        print_text(printer, "internal static double[] Over(double[] start, double[] whole) {\n"
                            "    start.CopyTo(whole, 0);\n"
                            "    return whole;\n"
                            "}");
    }
    if (has_answer(printer->module)) {
        print_gap(printer);
        print_line(printer, "internal static Exception Refusal() => "
                            "new ArgumentException(\"An argument is NaN or out of range.\");");
    }
}

static void print_parts(Printer *printer, const char *parts) {
    const Module *module = printer->module;
    print_gap(printer);
    print_line(printer, "public static class %s {", parts);
    printer->depth++;
    for (size_t i = 0; i < module->constants.count; i++) {
        const Variable *constant = module->constants.items[i];
        print_commented(printer,
                        format("internal %s %s %s;",
                               is_reference(constant->type) ? "static readonly" : "const",
                               type_name(printer, constant->type), declarator(printer, constant)),
                        constant->comment);
    }
    for (size_t i = 0; i < module->enumeration_count; i++) {
        if (!is_global(module, module->enumerations[i])) {
            print_enum(printer, module->enumerations[i]);
        }
    }
    print_functions(printer, print_function);
    print_helpers(printer);
    for (size_t i = 0; i < module->class_count; i++) {
        if (!module->classes[i]->wanted) {
            print_class(printer, module->classes[i]);
        }
    }
    printer->depth--;
    print_line(printer, "}");
}

/* C# lets no function share the name of a class beside it. */
static void rename_namesakes(const Module *module) {
    for (size_t i = 0; i < module->functions.count; i++) {
        Function *function = module->functions.items[i];
        for (size_t j = 0; j < module->class_count; j++) {
            if (strcmp(in_case(function->name, CASE_PASCAL), module->classes[j]->name) == 0) {
                function->name = format("define_%s", function->name);
            }
        }
    }
}

static const char *parts_name(const Printer *printer) {
    return format("%sParts", wanted_class(printer->module, printer->order->wanted)->name);
}

/* Adds all that the code in a class calls by a name of one word. */
static void add_visible_names(const Printer *printer, const Class *class, WordList *names) {
    const Module *module = printer->module;
    for (size_t i = 0; i < class->fields.count; i++) {
        const char *accessor = csharp_accessor(printer, class->fields.items[i]);
        list_add(names, variable_name(printer, class->fields.items[i]));
        list_add(names, accessor ? format("%s %s2D", accessor, accessor) : "");
    }
    for (size_t i = 0; i < class->methods.count; i++) {
        const Function *method = class->methods.items[i];
        list_add(names, function_name(printer, method));
        list_add(names, method->answer ? answer_name(printer, method) : "");
    }
    for (size_t i = 0; i < module->functions.count; i++) {
        list_add(names, function_name(printer, module->functions.items[i]));
    }
    for (size_t i = 0; i < module->constants.count; i++) {
        list_add(names, variable_name(printer, module->constants.items[i]));
    }
    list_add(names, format("Axes Over Refusal %s", parts_name(printer)));
}

/* No member may have its class's name, and a class or a namespace would hide a helper. */
static bool check_names(const Printer *printer, Error *error) {
    const Order *order = printer->order;
    Words spaces = order->name_space ? split(order->name_space, '.') : (Words){0};
    for (size_t i = 0; i < order->count; i++) {
        const Class *class = wanted_class(printer->module, &order->wanted[i]);
        WordList names = word_list();
        add_visible_names(printer, class, &names);
        if (order->wanted[i].name && is_among(join(names.words, " "), class->name)) {
            return FAIL(error, "--name: the C# for %s already uses %s; try %s%s",
                        order->wanted[i].recipe, class->name, class->name,
                        capitalised(order->wanted[i].recipe));
        }
        list_add(&names, class->name);
        for (size_t j = 0; j < spaces.count; j++) {
            if (is_among(join(names.words, " "), spaces.items[j])) {
                return FAIL(error, "--namespace: the C# for %s already uses %s; try My%s",
                            order->wanted[i].recipe, spaces.items[j], spaces.items[j]);
            }
        }
    }
    return true;
}

static void print_opening(Printer *printer, const char *parts) {
    const char *space = printer->order->name_space;
    print_heading(printer,
                  (Opening){.import = space ? format("using %s;", space) : NULL,
                            .construct = is_unity(printer) ? "public $2Def $3Def = new $2Def();\n"
                                                             "var $3 = new $2($3Def);"
                                                           : "var $3 = new $2();",
                            .remark = is_unity(printer) ? "A field, for the Inspector." : NULL,
                            .declare = "var $1 = $2",
                            .tune = "$1.Tune(def => def.$2 = $3);"});
    print_gap(printer);
    print_line(printer, "using System;");
    if (is_unity(printer) || axis_range(printer->module).most > 0) {
        print_line(printer, "using %s;", is_unity(printer) ? "UnityEngine" : "System.Numerics");
    }
    print_line(printer, "using static %s%s;", space ? format("%s.", space) : "", parts);
    if (space) {
        print_gap(printer);
        print_line(printer, "namespace %s {", space);
        printer->depth++;
    }
}

static void print_module(Printer *printer) {
    const Module *module = printer->module;
    const char *parts = parts_name(printer);
    rename_namesakes(module);
    print_opening(printer, parts);
    print_parts(printer, parts);
    /* From here on a part goes by its full name, or a game's own Target or Clock would hide it. */
    for (size_t i = 0; i < module->enumeration_count; i++) {
        Enumeration *enumeration = module->enumerations[i];
        if (is_global(module, enumeration)) {
            print_enum(printer, enumeration);
        } else {
            enumeration->name = format("%s.%s", parts, enumeration->name);
        }
    }
    for (size_t i = 0; i < module->class_count; i++) {
        if (!module->classes[i]->wanted) {
            module->classes[i]->name = format("%s.%s", parts, module->classes[i]->name);
        }
    }
    for (size_t i = 0; i < module->class_count; i++) {
        if (module->classes[i]->wanted) {
            print_class(printer, module->classes[i]);
        }
    }
    if (printer->order->name_space) {
        printer->depth--;
        print_line(printer, "}");
    }
}

static const Builtin builtins[] = {{"true", "true"},
                                   {"false", "false"},
                                   {"INFINITY", "double.PositiveInfinity"},
                                   {"NAN", "double.NaN"},
                                   {"SETTLE_PI", "Math.PI"},
                                   {"is_given", "$1.Length > 0"},
                                   {"to_real", "(double)%1"},
                                   {"to_long", "(long)%1"},
                                   {"to_int", "(int)%1"},
                                   {"item_to_int", "(int)%1"},
                                   {"lesser", "Math.Min($1, $2)"},
                                   {"greater", "Math.Max($1, $2)"},
                                   {"fabs", "Math.Abs($1)"},
                                   {"floor", "Math.Floor($1)"},
                                   {"fmod", "(%1 % %2)"},
                                   {"sqrt", "Math.Sqrt($1)"},
                                   {"pow", "Math.Pow($1, $2)"},
                                   {"exp", "Math.Exp($1)"},
                                   {"exp2", "Math.Pow(2, $1)"},
                                   {"log", "Math.Log($1)"},
                                   {"sin", "Math.Sin($1)"},
                                   {"cos", "Math.Cos($1)"},
                                   {"atan", "Math.Atan($1)"},
                                   {"atan2", "Math.Atan2($1, $2)"},
                                   {NULL, NULL}};

#define KEYWORDS                                                                                   \
    "abstract as base byte catch checked class decimal delegate event explicit finally fixed "     \
    "foreach implicit in interface internal is lock namespace new null object operator out "       \
    "override params private protected public readonly ref sbyte sealed stackalloc string this "   \
    "throw try typeof uint ulong unchecked unsafe ushort using virtual"

#define C_SHARP                                                                                    \
    .print_module = print_module, .check_names = check_names,                                      \
    .types = {[TYPE_VOID] = "void", [TYPE_BOOL] = "bool",   [TYPE_INT] = "int",                    \
              [TYPE_LONG] = "long", [TYPE_REAL] = "double", [TYPE_ARRAY] = "double[]"},            \
    .table_type = "double[][]", .dialect = {builtins, false}, .reals = REALS_AS_WRITTEN,           \
    .reserved_locals = KEYWORDS, .reserved_members = KEYWORDS,                                     \
    .cases = {CASE_CAMEL,  CASE_PASCAL, CASE_CAMEL,  CASE_PASCAL,                                  \
              CASE_PASCAL, CASE_PASCAL, CASE_PASCAL, CASE_PASCAL},                                 \
    .syntax = {[SYNTAX_INDENT] = "    ",                                                           \
               [SYNTAX_DOC] = "/// $1",                                                            \
               [SYNTAX_DOC_START] = "",                                                            \
               [SYNTAX_DOC_LINE] = "/// $1",                                                       \
               [SYNTAX_DOC_END] = "",                                                              \
               [SYNTAX_OWN_FIELD] = "$1",                                                          \
               [SYNTAX_OWN_METHOD] = "$1($2)",                                                     \
               [SYNTAX_LIST] = "new double[] { $1 }",                                              \
               [SYNTAX_TABLE] = "new[] { $1 }",                                                    \
               [SYNTAX_EQUAL] = "==",                                                              \
               [SYNTAX_UNEQUAL] = "!=",                                                            \
               [SYNTAX_DECLARE] = "$3 $1 = $2",                                                    \
               [SYNTAX_DECLARE_CHANGING] = "$3 $1 = $2",                                           \
               [SYNTAX_FOR] = "for (int $1 = $2; $1 < $3; $1++) {",                                \
               [SYNTAX_FOR_THROUGH] = "for (int $1 = $2; $1 <= $4; $1++) {",                       \
               [SYNTAX_SHORT_FOR] = "for (int $1 = $2; $1 < $3; $1++) $4"}

const Language csharp_language = {.format = "cs", .taken_classes = taken_in_csharp, C_SHARP};

const Language unity_language = {.format = "unity", .taken_classes = taken_in_unity, C_SHARP};
