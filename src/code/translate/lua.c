/* A module for Lua 5.1 to 5.4 and LuaJIT.
 *
 * From 5.3 on, a whole number is an integer, whose products wrap around. So every double is written
 * as a float, and a user's numbers become floats where they come in. */
#include "code/translate/printer.h"

#include "base/memory.h"

#include <string.h>

/* Makes one line of the last `count`, if they fit and have no comment. */
static void join_lines(WordList *lines, size_t count) {
    size_t first = lines->count - count;
    const char *line = lines->items[first];
    for (size_t i = first + 1; i < lines->count; i++) {
        line = format("%s %s", line, unindented(lines->items[i]));
    }
    if (strlen(line) <= PAGE_WIDTH && !strstr(line, "--")) {
        lines->items[first] = line;
        lines->count = first + 1;
    }
}

/* Adds a line. A loop or a local function that holds only one short line becomes one line. */
static void add_folded(WordList *lines, const char *line) {
    list_add(lines, line);
    const char *head = lines->count >= 3 ? unindented(lines->items[lines->count - 3]) : "";
    bool opens = starts_with(head, "for ") || starts_with(head, "while ") ||
                 starts_with(head, "local function ");
    if (opens && !ends_with(head, " end") && strcmp(unindented(line), "end") == 0) {
        join_lines(lines, 3);
    }
}

/* Returns what a public method makes of a user's argument, or null if it takes it as it is. */
static const char *conversion(const Printer *printer, const Variable *parameter) {
    const char *name = variable_name(printer, parameter);
    if (parameter->spare) {
        return format("axes(%s, self.%s)", name, variable_name(printer, parameter->spare));
    }
    /* No time step is near the 3e9 whose square wraps, and a tolerance is only compared. */
    bool may_wrap = parameter->type.kind == TYPE_REAL && !is_among("dt tolerance", name);
    return may_wrap ? format("%s + 0.0", name) : NULL;
}

static void print_conversions(Printer *printer, const Function *method) {
    WordList names = word_list();
    WordList values = word_list();
    for (size_t i = 0; i < method->parameters.count; i++) {
        const char *value = conversion(printer, method->parameters.items[i]);
        if (value) {
            list_add(&names, variable_name(printer, method->parameters.items[i]));
            list_add(&values, value);
        }
    }
    if (names.count > 0) {
        print_line(printer, "  %s = %s", join(names.words, ", "), join(values.words, ", "));
    }
}

static void print_function(Printer *printer, const Function *function) {
    const Class *owner = function->owner;
    bool is_entry = owner && owner->kind == CLASS_RECIPE && function->role == ROLE_PUBLIC_METHOD;
    bool is_tune = is_entry && strcmp(function->name, "tune") == 0;
    WordList parameters = word_list();
    for (size_t i = 0; i < function->parameters.count; i++) {
        list_add(&parameters, variable_name(printer, function->parameters.items[i]));
    }
    print_gap(printer);
    print_doc(printer, function->comment);
    print_line(printer, "%s%s(%s)", owner ? format("function %s:", owner->name) : "local function ",
               function_name(printer, function), join(parameters.words, ", "));
    if (is_tune) {
        const char *const names[] = {parameters.items[0], owner->definition->name};
        print_commented(printer, fill("  $1 = complete($1, $2._defaults, $2._spare)", names),
                        "What is left out is reset.");
    } else if (is_entry) {
        print_conversions(printer, function);
    }
    print_lines(printer, list_guards(printer, function,
                                     (ListPatterns){[LIST_BORROWED] =
                                                        "  if #$1 < $2 then return false end"}));
    print_body(printer, function);
    print_line(printer, "end");
}

/* Fields that need no comment share a line with their like. */
static void print_fields(Printer *printer, const Class *class) {
    printer->depth += 2;
    const Variable *plain = NULL;
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        const char *comment = field_comment(class, i);
        const char *value = field_value(printer, field);
        print_commented(printer, format("%s = %s,", variable_name(printer, field), value), comment);
        if (plain && !comment && plain->role == field->role) {
            join_lines(&printer->lines, 2);
        }
        plain = comment ? NULL : field;
    }
    printer->depth -= 2;
}

static void print_constructor(Printer *printer, const Class *class) {
    const char *name = class->name;
    bool is_part = class->kind == CLASS_PART;
    bool has_methods = class->methods.count > 0;
    if (class->kind == CLASS_RECIPE) {
        print_gap(printer);
        print_doc(printer, "Fields that `def` leaves out keep their defaults.");
    }
    print_line(printer, "function %s.new(%s)", name, is_part ? "" : "def");
    print_line(printer, "  %s %s{",
               is_part ? "return" : "local self =", has_methods ? "setmetatable(" : "");
    print_fields(printer, class);
    print_line(printer, "  }%s", has_methods ? format(", %s)", name) : "");
    if (class->kind == CLASS_DEFINITION) {
        print_line(printer, "  return def and complete(def, self, self) or self");
    } else if (class->definition) {
        print_line(
            printer,
            "  return self:%s(%s.new(def)) and self or error(\"a field is out of range\", 2)",
            function_name(printer, class->init), class->definition->name);
    }
    print_line(printer, "end");
    if (class->kind == CLASS_DEFINITION) {
        print_line(printer, "%s._defaults, %s._spare = %s.new(), %s.new()", name, name, name, name);
    }
}

static void print_follow(Printer *printer, const Class *class) {
    const char *position = variable_name(printer, class->fields.items[0]);
    print_gap(printer);
    print_doc(printer,
              "Follows a moving target, and returns where it is now: a number, or else its "
              "own list.");
    print_line(printer, "function %s:follow(to, dt)", class->name);
    print_line(printer, "  self:try_follow(to, dt)");
    print_line(printer, "  return type(to) == \"number\" and self.%s[1] or self.%s", position,
               position);
    print_line(printer, "end");
}

/* A recipe's table holds its definition, and the enumerations that the definition uses. */
static const char *class_table(const Class *class) {
    if (!class->definition) {
        return "{}";
    }
    const char *members = format("Def = %s", class->definition->name);
    for (size_t i = 0; i < class->definition->fields.count; i++) {
        const Variable *field = class->definition->fields.items[i];
        if (field->type.kind == TYPE_ENUM) {
            members = format("%s, %s = %s", members, in_case(field->name, CASE_PASCAL),
                             field->type.enumeration->name);
        }
    }
    return format("{ %s }", members);
}

/* A local is unknown before its line, so the classes of its fields are printed first. */
static void print_class(Printer *printer, const Class *class, WordList *printed) {
    if (is_among(join(printed->words, " "), class->name)) {
        return;
    }
    list_add(printed, class->name);
    for (size_t i = 0; i < class->fields.count; i++) {
        if (class->fields.items[i]->type.kind == TYPE_CLASS) {
            print_class(printer, class->fields.items[i]->type.of, printed);
        }
    }
    if (class->definition) {
        print_class(printer, class->definition, printed);
    }
    print_gap(printer);
    print_doc(printer, class->comment);
    print_line(printer, "local %s = %s", class->name, class_table(class));
    if (class->methods.count > 0) {
        print_line(printer, "%s.__index = %s", class->name, class->name);
    }
    print_constructor(printer, class);
    if (class->try_follow) {
        print_follow(printer, class);
    }
    for (size_t i = 0; i < class->methods.count; i++) {
        print_function(printer, class->methods.items[i]);
    }
}

/* Returns a set of the names of such lists, or null if no definition has one. */
static const char *list_names(const Printer *printer, ListKind kind) {
    WordList members = word_list();
    WordList names = word_list();
    for (size_t i = 0; i < printer->module->class_count; i++) {
        const Class *class = printer->module->classes[i];
        for (size_t j = 0; class->kind == CLASS_DEFINITION && j < class->fields.count; j++) {
            const Variable *field = class->fields.items[j];
            if (list_kind(field) == kind && !is_among(join(names.words, " "), field->name)) {
                list_add(&names, field->name);
                list_add(&members, format("%s = true", variable_name(printer, field)));
            }
        }
    }
    return members.count > 0 ? format("{ %s }", join(members.words, ", ")) : NULL;
}

static void print_axes(Printer *printer) {
    print_gap(printer);
    print_doc(printer,
              "Takes a number or a short list as a vector of floats whose other axes are 0.");
    print_line(printer, "local function axes(value, vector)");
    print_line(printer, "  local is_list = type(value) ~= \"number\"");
    print_line(printer, "  vector[1] = (is_list and (value[1] or 0) or value) + 0.0");
    print_line(printer,
               "  for i = 2, #vector do vector[i] = (is_list and value[i] or 0) + 0.0 end");
    print_line(printer, "  return vector");
    print_line(printer, "end");
}

static void print_complete(Printer *printer) {
    const char *tuning = list_names(printer, LIST_TUNING);
    bool has_buttons = list_names(printer, LIST_BORROWED) != NULL;
    if (tuning) {
        print_gap(printer);
        print_line(printer, "local TUNING_LISTS = %s", tuning);
    }
    print_gap(printer);
    print_doc(printer, "Fills in a definition. Integers become floats, since their products can "
                       "wrap around.");
    print_line(printer, "local function complete(given, defaults, def)");
    print_line(printer, "  for key in pairs(given) do");
    print_line(printer, "    if rawget(defaults, key) == nil then "
                        "error(\"there is no field called \" .. key, 3) end");
    print_line(printer, "  end");
    print_line(printer, "  for key, default in pairs(defaults) do");
    print_line(printer, "    local value = given[key] or given[key] == nil and default");
    print_line(printer,
               "    if math.type and math.type(default) == \"float\" then value = value + 0.0 end");
    if (tuning) {
        print_line(printer, "    if TUNING_LISTS[key] and type(default) == \"table\" then");
        print_line(printer, "      for i = 1, #default do -- One number tunes every axis.");
        print_line(printer, "        local rest = #default == 3 and default[i] or 0 / 0 -- Only an "
                            "axis has a default.");
        print_line(printer,
                   "        def[key][i] = (type(value) == \"number\" and value or value[i] "
                   "or rest) + 0.0");
        print_line(printer, "      end");
        print_line(printer, "      value = def[key]");
        print_line(printer, "    end");
    }
    if (list_names(printer, LIST_VECTOR)) {
        print_line(printer,
                   "    def[key] = type(default) == \"table\" and %saxes(value, def[key]) or value",
                   has_buttons ? "key ~= \"buttons\" and " : "");
    } else {
        print_line(printer, "    def[key] = value");
    }
    print_line(printer, "  end");
    if (has_buttons) {
        print_line(printer, "  if given.buttons and not given.button_count then");
        print_line(printer, "    def.button_count = math.floor(#given.buttons / 2)");
        print_line(printer, "  end");
    }
    print_line(printer, "  return def");
    print_line(printer, "end");
}

/* Prints the functions written by hand that `code` calls. */
static void print_helpers(Printer *printer, const char *code) {
    if (strstr(code, "atan2(")) {
        print_gap(printer);
        print_line(printer, "local atan2 = math.atan2 or math.atan -- Lua 5.3 merged the two.");
    }
    if (strstr(code, "truncate(")) {
        print_gap(printer);
        print_line(printer, "local function truncate(value)");
        print_line(printer, "  return value < 0 and math.ceil(value) or math.floor(value)");
        print_line(printer, "end");
    }
    if (strstr(code, "axes(") || list_names(printer, LIST_VECTOR)) {
        print_axes(printer);
    }
    print_complete(printer);
}

static void print_exports(Printer *printer) {
    bool several = printer->order->count > 1;
    print_gap(printer);
    if (several) {
        print_line(printer, "return {");
    }
    for (size_t i = 0; i < printer->module->class_count; i++) {
        const Class *class = printer->module->classes[i];
        if (class->wanted && class->kind == CLASS_RECIPE) {
            print_line(printer, "%s",
                       fill(several ? "  $1 = $1," : "return $1", (const char *[]){class->name}));
        }
    }
    if (several) {
        print_line(printer, "}");
    }
}

static void print_module(Printer *printer) {
    const Module *module = printer->module;
    /* The code is printed first, to see which helpers must come before it. */
    Printer code = *printer;
    code.lines = word_list();
    for (size_t i = 0; i < module->functions.count; i++) {
        print_function(&code, module->functions.items[i]);
    }
    WordList printed = word_list();
    for (size_t i = 0; i < module->class_count; i++) {
        print_class(&code, module->classes[i], &printed);
    }
    print_heading(printer,
                  printer->order->count > 1 ? "local $2 = require(\"$1\").$2"
                                            : "local $2 = require(\"$1\")",
                  "local $3 = $2.new()");
    print_constants(printer, "local $1 = $2");
    for (size_t i = 0; i < module->enumeration_count; i++) {
        print_enumeration(printer, module->enumerations[i], "local $1 = {", "$1 = $2,", "}");
    }
    print_helpers(printer, join(code.lines.words, "\n"));
    print_gap(printer);
    for (size_t i = 0; i < code.lines.count; i++) {
        add_folded(&printer->lines, code.lines.items[i]);
    }
    print_exports(printer);
}

/* math.min and math.max are left out, since interpreters differ in what they make of NaN. */
static const Builtin builtins[] = {{"true", "true"},
                                   {"false", "false"},
                                   {"INFINITY", "math.huge"},
                                   {"NAN", "(0 / 0)"},
                                   {"SETTLE_PI", "math.pi"},
                                   {"is_given", "($1 ~= nil)"},
                                   {"to_real", "%1"},
                                   {"to_long", "truncate($1)"},
                                   {"to_int", "truncate($1)"},
                                   {"item_to_int", "%1"},
                                   {"fabs", "math.abs($1)"},
                                   {"floor", "math.floor($1)"},
                                   {"fmod", "math.fmod($1, $2)"},
                                   {"sqrt", "math.sqrt($1)"},
                                   {"pow", "%1 ^ %2"},
                                   {"exp", "math.exp($1)"},
                                   {"log", "math.log($1)"},
                                   {"sin", "math.sin($1)"},
                                   {"cos", "math.cos($1)"},
                                   {"atan", "math.atan($1)"},
                                   {"atan2", "atan2($1, $2)"},
                                   {NULL, NULL}};

#define KEYWORDS "and elseif end function in local nil not or repeat then until"

const Language lua_language = {.format = "lua",
                               .print_module = print_module,
                               .builtins = builtins,
                               .private_prefix = "_",
                               .cases = {[ROLE_CONSTANT] = CASE_UPPER, [ROLE_ITEM] = CASE_UPPER},
                               .reserved_locals =
                                   KEYWORDS " self math type pairs error axes complete truncate",
                               .reserved_members = KEYWORDS " new",
                               .taken_classes = "",
                               .reals = REALS_MARKED,
                               .first_index = 1,
                               .syntax = {[SYNTAX_COMMENT] = "-- $1",
                                          [SYNTAX_DOC] = "--- $1",
                                          [SYNTAX_DOC_START] = "",
                                          [SYNTAX_DOC_LINE] = "--- $1",
                                          [SYNTAX_DOC_END] = "",
                                          [SYNTAX_SELF] = "self",
                                          [SYNTAX_OWN_FIELD] = "self.$1",
                                          [SYNTAX_METHOD] = "$1:$2($3)",
                                          [SYNTAX_OWN_METHOD] = "self:$1($2)",
                                          [SYNTAX_NEW] = "$1.new()",
                                          [SYNTAX_LIST] = "{ $1 }",
                                          [SYNTAX_TABLE] = "{ $1 }",
                                          [SYNTAX_AND] = "and",
                                          [SYNTAX_OR] = "or",
                                          [SYNTAX_EQUAL] = "==",
                                          [SYNTAX_UNEQUAL] = "~=",
                                          [SYNTAX_NOT] = "not %1",
                                          [SYNTAX_CHOICE] = "@1 and @2 or $3",
                                          [SYNTAX_TRUTH_CHOICE] = "(@1 and @2) or (not %1 and @3)",
                                          [SYNTAX_END_OF_STATEMENT] = "",
                                          [SYNTAX_DECLARE] = "local $1 = $2",
                                          [SYNTAX_DECLARE_CHANGING] = "local $1 = $2",
                                          [SYNTAX_UPDATE] = "$1 = $1 $2 %1",
                                          [SYNTAX_IF] = "if $1 then",
                                          [SYNTAX_SHORT_IF] = "if $1 then $2 end",
                                          [SYNTAX_ELSE_IF] = "elseif $1 then",
                                          [SYNTAX_ELSE] = "else",
                                          [SYNTAX_WHILE] = "while $1 do",
                                          [SYNTAX_FOR] = "for $1 = $2, $4 do",
                                          [SYNTAX_FOR_THROUGH] = "for $1 = $2, $4 do",
                                          [SYNTAX_SHORT_FOR] = "for $1 = $2, $3 do $4 end",
                                          [SYNTAX_END] = "end"}};
