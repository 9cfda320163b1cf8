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

/* Adding 0.0 also raises an error on what is no number. */
static const ArgumentPatterns conversions = {[TYPE_ARRAY] = "  $1 = axes($1, self.$2)",
                                             [TYPE_REAL] = "  $1 = $1 + 0.0",
                                             [TYPE_BOOL] = "  $1 = not not $1"};

static void print_function(Printer *printer, const Function *function) {
    const Class *owner = function->owner;
    print_gap(printer);
    print_doc(printer, function->comment);
    print_line(printer, "%s%s(%s)", owner ? format("function %s:", owner->name) : "local function ",
               function_name(printer, function),
               is_tune(function) ? "changes" : parameter_names(printer, function));
    if (owner && is_tune(function)) {
        print_line(printer, "  local def = %s.new(changes, self.%s)", owner->definition->name,
                   variable_name(printer, owner->tuning));
    }
    print_lines(printer, argument_lines(printer, function, conversions));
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
    for (size_t i = 0; i < class->fields.count && !class->fields.items[i]->scratch; i++) {
        const Variable *field = class->fields.items[i];
        const char *comment = field->comment;
        const char *value = field == class->tuning
                                ? format("%s.new(changes)", class->definition->name)
                                : field_value(printer, field);
        print_commented(printer, format("%s = %s,", variable_name(printer, field), value), comment);
        if (plain && !comment && plain->role == field->role) {
            join_lines(&printer->lines, 2);
        }
        plain = comment ? NULL : field;
    }
    printer->depth -= 2;
}

/* Lua has one thread, so all objects share their class's working space, and stay small. */
static void print_working_space(Printer *printer, const Class *class) {
    for (size_t i = 0; i < class->fields.count; i++) {
        const Variable *field = class->fields.items[i];
        print_scratch_heading(printer, class, i);
        if (field->scratch) {
            print_line(printer, "%s.%s = %s", class->name, variable_name(printer, field),
                       field_value(printer, field));
        }
    }
}

static void print_new(Printer *printer, const Class *class, const char *parameters,
                      const char *start) {
    bool has_metatable = class->methods.count + class->alias_count > 0;
    print_line(printer, "function %s.new(%s)", class->name, parameters);
    print_line(printer, "  %s %s{", start, has_metatable ? "setmetatable(" : "");
    print_fields(printer, class);
    print_line(printer, "  }%s", has_metatable ? format(", %s)", class->name) : "");
}

static void print_definition(Printer *printer, const Class *class) {
    static const ListPatterns lists = {
        [LIST_VECTOR] = "  $1 = axes($1, $3)", [LIST_TUNING] = "  $1 = per_axis($1, $3)"};
    print_doc(printer,
              "The fields that `changes` leaves out are those of `base`, or the defaults.");
    print_new(printer, class, "changes, base", "local def =");
    print_text(printer, "  if base then merge(def, base) end\n"
                        "  if changes then merge(def, changes) end");
    print_lines(printer, list_lines(printer, class, lists));
    if (has_field(class, "button_count")) {
        print_text(printer, "  if changes and changes.buttons and not changes.button_count then\n"
                            "    def.button_count = math.floor(#def.buttons / 2)\n"
                            "  end");
    }
    print_text(printer, "  return def\nend");
}

static void print_aliases(Printer *printer, const Class *class) {
    const Alias *end = class->aliases + class->alias_count;
    print_gap(printer);
    print_doc(printer, "These are other names for the same tuning.");
    print_line(printer, "function %s:__index(key)", class->name);
    for (const Alias *alias = class->aliases; alias < end; alias++) {
        print_line(printer, "  if key == \"%s\" then", variable_name(printer, alias->field));
        printer->depth += 2;
        print_line(printer, "return %s", expression_text(printer, alias->get));
        printer->depth -= 2;
        print_line(printer, "  end");
    }
    if (class->methods.count > 0) {
        print_line(printer, "  return %s[key]", class->name);
    }
    print_line(printer, "end");
    print_gap(printer);
    print_line(printer, "function %s:__newindex(key, value)", class->name);
    for (const Alias *alias = class->aliases; alias < end; alias++) {
        print_line(printer, "  %s key == \"%s\" then", alias == class->aliases ? "if" : "elseif",
                   variable_name(printer, alias->field));
        print_line(printer, "    self.%s = %s", variable_name(printer, alias->stored),
                   expression_text(printer, alias->set));
    }
    print_text(printer, "  else\n    error(\"there is no field called \" .. key, 2)\n  end\nend");
}

static void print_constructor(Printer *printer, const Class *class) {
    print_gap(printer);
    print_new(printer, class, "changes", "local self =");
    print_line(printer, "  if not self:%s(self.%s) then error(\"a field is out of range\", 2) end",
               function_name(printer, class->init), variable_name(printer, class->tuning));
    print_text(printer, "  return self\nend");
}

/* The table that it returns has the metatable of the first that it was given, as a library's
 * vectors need for their arithmetic. */
static void print_in_kind(Printer *printer, const char *given, const char *field, int axes) {
    print_line(printer, "  if type(%s) == \"number\" then return %s[1] end", given, field);
    print_line(printer, "  if not %s.x then return %s end", given, field);
    print_line(printer,
               "  local point = self._point or setmetatable({}, type(%s) == \"table\" and "
               "getmetatable(%s) or nil)",
               given, given);
    print_line(printer, "  self._point, point.x, point.y = point, %s[1], %s[2]", field, field);
    if (axes == 3) {
        print_line(printer, "  if %s.z then point.z = %s[3] end", given, field);
    } else if (axes == 4) {
        print_line(printer, "  point.z, point.w = %s[3], %s[4]", field, field);
    }
    print_line(printer, "  return point");
}

static void print_answer(Printer *printer, const Function *method) {
    const char *field = format("self.%s", variable_name(printer, method->answer));
    const char *parameters = parameter_names(printer, method);
    print_gap(printer);
    print_doc(printer, answer_comment(printer, method, "raises an error", "table"));
    print_line(printer, "function %s:%s(%s)", method->owner->name, answer_name(printer, method),
               parameters);
    if (method->owner->follow_number) {
        print_line(
            printer,
            "  if type(to) == \"number\" and self:_follow_number(to, dt) then return %s[1] end",
            field);
    }
    print_line(printer, "  if not self:%s(%s) then error(\"%s\", 2) end",
               function_name(printer, method), parameters, refusal_message(printer, method));
    if (method->answer->type.kind == TYPE_ARRAY) {
        print_in_kind(printer, variable_name(printer, method->parameters.items[0]), field,
                      method->answer->type.length);
    } else {
        print_line(printer, "  return %s", field);
    }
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
    if (class->methods.count > 0 && class->alias_count == 0) {
        print_line(printer, "%s.__index = %s", class->name, class->name);
    }
    print_working_space(printer, class);
    if (class->kind == CLASS_PART) {
        print_new(printer, class, "", "return");
        print_line(printer, "end");
    } else if (class->kind == CLASS_DEFINITION) {
        print_gap(printer);
        print_definition(printer, class);
    } else if (class->definition) {
        print_constructor(printer, class);
    }
    if (class->alias_count > 0) {
        print_aliases(printer, class);
    }
    print_methods(printer, class, print_function, print_answer);
}

static void print_axes(Printer *printer) {
    AxisRange range = axis_range(printer->module);
    static const char *const named[] = {"value.x", "value.y", "value.z or 0", "value.w"};
    static const char *const listed[] = {"value[1] or 0", "value[2] or 0", "value[3] or 0",
                                         "value[4] or 0"};
    static const char *const letters[] = {"x", "y", "z", "w"};
    static const char *const number[] = {"value", "0", "0", "0"};
    size_t count = (size_t)range.most;
    const char *names = join((Words){letters, count}, ", ");
    print_gap(printer);
    print_doc(printer,
              "Copies a number, a list or { x = , y = , z = } into `vector`. Other axes are 0.");
    print_line(printer, "local function axes(value, vector)");
    print_line(printer, "  local %s", names);
    print_line(printer, "  if type(value) == \"number\" then");
    print_line(printer, "    %s = %s", names, join((Words){number, count}, ", "));
    print_line(printer, "  elseif value.x then");
    print_line(printer, "    %s = %s", names, join((Words){named, count}, ", "));
    print_line(printer, "  else");
    print_line(
        printer,
        "    assert(value[1] or not next(value), \"expected a number, a list, or x and y\")");
    print_line(printer, "    %s = %s", names, join((Words){listed, count}, ", "));
    print_line(printer, "  end");
    for (int i = 0; i < range.most; i++) {
        const char *store = format("vector[%d] = %s + 0.0", i + 1, letters[i]);
        print_line(printer, "  %s",
                   i < range.fewest ? store : format("if vector[%d] then %s end", i + 1, store));
    }
    print_text(printer, "  return vector\nend");
}

static void print_per_axis(Printer *printer) {
    print_gap(printer);
    print_doc(printer, "One number tunes every axis. An axis that is left out has its default.");
    print_text(printer, "local function per_axis(value, vector)\n"
                        "  for i, default in ipairs(vector) do\n"
                        "    local key = (\"xyzw\"):sub(i, i)\n"
                        "    vector[i] = (type(value) == \"table\" and (value[i] or value[key] or "
                        "default) or value) + 0.0\n"
                        "  end\n"
                        "  return vector\n"
                        "end");
}

static void print_merge(Printer *printer, bool has_aliases) {
    print_gap(printer);
    print_doc(printer, "Copies fields into a definition. Integers become floats, since their "
                       "products can wrap around.");
    print_text(
        printer,
        "local function merge(def, changes)\n"
        "  for key, value in pairs(changes) do\n"
        "    local kind = type(def[key])\n"
        "    if kind == \"nil\" then error(\"there is no field called \" .. key, 4) end\n"
        "    if kind ~= \"table\" and kind ~= type(value) then error(key .. \" must be a \" .. "
        "kind, 4) end\n"
        "    def[key] = math.type and math.type(def[key]) == \"float\" and value + 0.0 or value\n"
        "  end");
    if (has_aliases) {
        print_text(printer, "  for key, value in pairs(changes) do -- Of two names for one tuning, "
                            "the alias wins.\n"
                            "    if rawget(def, key) == nil then def[key] = value + 0.0 end\n"
                            "  end");
    }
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
        print_text(printer, "local function truncate(value)\n"
                            "  return value < 0 and math.ceil(value) or math.floor(value)\n"
                            "end");
    }
    if (strstr(code, "axes(")) {
        print_axes(printer);
    }
    if (strstr(code, "per_axis(")) {
        print_per_axis(printer);
    }
    print_merge(printer, strstr(code, "__newindex") != NULL);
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
    print_functions(&code, print_function);
    WordList printed = word_list();
    for (size_t i = 0; i < module->class_count; i++) {
        print_class(&code, module->classes[i], &printed);
    }
    print_heading(printer,
                  (Opening){.import = printer->order->count > 1 ? "local $2 = require(\"$1\").$2"
                                                                : "local $2 = require(\"$1\")",
                            .construct = "local $3 = $2.new()",
                            .declare = "local $1 = $2",
                            .tune = "$1:tune({ $2 = $3 })"});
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
                               .dialect = {builtins, .shares_tuning = true},
                               .private_prefix = "_",
                               .cases = {[ROLE_CONSTANT] = CASE_UPPER, [ROLE_ITEM] = CASE_UPPER},
                               .reserved_locals = KEYWORDS
                               " self math type pairs error axes per_axis merge truncate",
                               .reserved_members = KEYWORDS " new",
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
