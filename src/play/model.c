#include "play/model.h"

#include "base/names.h"
#include "code/code.h"
#include "code/parse/spelling.h"
#include "play/range.h"
#include "recipe/lookup.h"

#include <string.h>

/* The build embeds recipe/formulas/ as these. */
extern const SourceFile formula_files[];
extern const size_t formula_file_count;

static const char *js_name(const char *name) {
    return in_case(name, CASE_CAMEL);
}

static const Method *shown_method(const Recipe *recipe) {
    for (size_t i = 0; i < recipe->method_count; i++) {
        if (recipe->methods[i].label) {
            return &recipe->methods[i];
        }
    }
    return NULL;
}

/* Whether it may be left out, with nothing taking its place. */
static bool is_optional(const Recipe *recipe, const Field *field) {
    if (field->fallback || field->beside || field->flags & FIELD_ANY_TWO) {
        return false;
    }
    for (size_t i = 0; i < recipe->field_count; i++) {
        if (recipe->fields[i].groups & field->groups && recipe->fields[i].fallback) {
            return false;
        }
    }
    return true;
}

/* A decay reads Cinemachine's number for each axis, but has only one speed. */
static bool varies_by_axis(const Recipe *recipe, const Field *field) {
    bool varies = field->flags & FIELD_PER_AXIS;
    for (size_t i = 0; i < recipe->field_count; i++) {
        const Field *own = &recipe->fields[i];
        varies = varies && (!(own->groups & field->groups) || own->flags & FIELD_PER_AXIS);
    }
    return varies;
}

static Words rivals_of(const Recipe *recipe, const Field *field) {
    WordList names = word_list();
    for (const Field *other = recipe->fields; other < recipe->fields + recipe->field_count;
         other++) {
        if (other != field && fields_conflict(recipe, field, other)) {
            list_add(&names, other->name);
        }
    }
    return names.words;
}

/* The recipe's own field that means what an engine's name does, or else that name's field. */
static const Field *own_twin(const Recipe *recipe, const Field *field) {
    for (size_t i = 0; field->term.name && i < recipe->field_count; i++) {
        if (recipe->fields[i].term.name && recipe->fields[i].term.offset == field->term.offset) {
            return &recipe->fields[i];
        }
    }
    return field;
}

static void write_suffixes(JsonWriter *json, Unit unit) {
    json_object(json, "suffixes");
    for (const Suffix *suffix = unit_suffixes; suffix->text; suffix++) {
        if (suffix->unit == unit) {
            json_array(json, suffix->text);
            json_number(json, NULL, suffix->divisor, EXACT_DIGITS);
            json_number(json, NULL, suffix->multiplier, EXACT_DIGITS);
            json_close(json);
        }
    }
    json_close(json);
}

static void write_parameter(JsonWriter *json, const Field *field, const Recipe *recipe,
                            double reach) {
    static const char *const flag_names[] = {"false", "true"};
    const Field *twin = own_twin(recipe, field);
    bool is_choice = field->shape == SHAPE_CHOICE;
    Unit unit = is_choice ? UNIT_WHOLE : field->quantity->unit;
    Range legal = legal_range(field);
    Range useful = useful_range(twin, reach);
    json_break(json, 2);
    json_object(json, NULL);
    json_text(json, "name", field->name);
    json_text(json, "help", *field->help ? field->help : twin->help);
    json_text(json, "unit", is_choice ? "" : field->quantity->label);
    write_suffixes(json, unit);
    json_number(json, "min", legal.low, EXACT_DIGITS);
    json_number(json, "max", legal.high, EXACT_DIGITS);
    json_array(json, "range");
    json_number(json, NULL, fmax(useful.low, legal.low), EXACT_DIGITS);
    json_number(json, NULL, fmin(useful.high, legal.high), EXACT_DIGITS);
    json_close(json);
    json_flag(json, "whole", unit == UNIT_WHOLE || unit == UNIT_FLAG);
    json_texts(json, "choices", unit == UNIT_FLAG ? WORDS_OF(flag_names) : field->choices);
    bool has_axes = field->flags & FIELD_PER_AXIS ? varies_by_axis(recipe, field)
                                                  : field->shape == SHAPE_VECTOR;
    json_count(json, "size", has_axes || field->size ? (size_t)field->size : 1);
    json_flag(json, "start", field->flags & FIELD_START);
    json_flag(json, "optional", is_optional(recipe, field));
    json_flag(json, "perAxis", varies_by_axis(recipe, field));
    json_flag(json, "isList", field->shape == SHAPE_LIST);
    json_flag(json, "anyTwo", field->flags & FIELD_ANY_TWO);
    json_text(json, "term", field->term.name ? js_name(field->term.name) : NULL);
    json_text(json, "member", js_name(field->member ? field->member : field->name));
    json_text(json, "otherwise", field->otherwise);
    json_text(json, "needs", field->flags & FIELD_DEPENDS ? field->beside : NULL);
    json_texts(json, "rivals", rivals_of(recipe, field));
    json_close(json);
}

static void write_parameters(JsonWriter *json, const Recipe *recipe, double reach) {
    json_array(json, "fields");
    for (size_t i = 0; i < recipe->field_count; i++) {
        if (recipe->fields[i].role == ROLE_PARAMETER) {
            write_parameter(json, &recipe->fields[i], recipe, reach);
        }
    }
    json_close(json);
    json_array(json, "engineFields");
    for (size_t i = recipe->field_count; recipe_field(recipe, i); i++) {
        write_parameter(json, recipe_field(recipe, i), recipe, reach);
    }
    json_close(json);
}

static void write_conversion(JsonWriter *json, const Conversion *conversion) {
    if (!conversion) {
        json_text(json, "conversion", NULL);
        return;
    }
    json_break(json, 1);
    json_object(json, "conversion");
    json_text(json, "resolve", js_name(conversion->resolve.name));
    json_text(json, "spell", js_name(conversion->spell.name));
    json_texts(json, "members", split(js_name(conversion->members), ' '));
    json_array(json, "results");
    for (size_t i = 0; i < MAX_RESULTS && conversion->results[i].key; i++) {
        json_text(json, NULL, js_name(conversion->results[i].term.name));
    }
    json_close(json);
    json_array(json, "spellings");
    for (const Spelling *spelling = conversion->spellings; spelling->engine; spelling++) {
        json_break(json, 2);
        json_object(json, NULL);
        json_text(json, "label", spelling->label);
        json_array(json, "names");
        for (const char *const *part = spelling->names; *part; part++) {
            json_text(json, NULL, *part);
        }
        json_close(json);
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

/* The call that an input makes: set_NAME for a level, and NAME for an impulse. `to` is the
 * library's `target`. */
static const char *call_of(const Field *input) {
    const char *name = input->name;
    if (input->member) {
        return input->member;
    }
    if (same_name(split(name, '-').items[0], "to")) {
        name = format("target%s", name + strlen("to"));
    }
    return input->role == ROLE_LEVEL ? format("set-%s", name) : name;
}

static void write_inputs(JsonWriter *json, const Recipe *recipe) {
    WordList names = word_list();
    json_break(json, 1);
    json_object(json, "calls");
    for (const Field *field = recipe->fields; field < recipe->fields + recipe->field_count;
         field++) {
        if (field->role != ROLE_PARAMETER) {
            list_add(&names, field->name);
            json_object(json, field->name);
            json_texts(json, "path", split(js_name(call_of(field)), '.'));
            json_flag(json, "flag", field->quantity->unit == UNIT_FLAG);
            json_close(json);
        }
    }
    json_close(json);
    json_texts(json, "inputs", names.words);
}

/* Where each column is in the state. One that is shown only on request may not be there at all. */
static void write_readers(JsonWriter *json, const Recipe *recipe) {
    const Column *end = recipe->columns + recipe->column_count;
    json_break(json, 1);
    json_object(json, "readers");
    for (const Column *column = recipe->columns; column < end; column++) {
        const char *member = column->group.member;
        if (member || !(column->flags & COLUMN_ON_REQUEST)) {
            bool is_component =
                column->component > 0 || (column + 1 < end && column[1].component > 0);
            const char *path = js_name(member ? member : column->name);
            json_texts(json, column->name,
                       split(is_component ? format("%s.%d", path, column->component) : path, '.'));
        }
    }
    json_close(json);
}

static void write_usual_method(JsonWriter *json, const Method *method) {
    if (!method) {
        json_text(json, "usual", NULL);
        return;
    }
    json_object(json, "usual");
    json_text(json, "name", method->name);
    json_text(json, "label", method->label);
    json_text(json, "help", method->help);
    json_text(json, "call", js_name(method->name));
    json_close(json);
}

void write_model(JsonWriter *json, const Recipe *recipe, double reach) {
    write_parameters(json, recipe, reach);
    write_conversion(json, recipe->conversion);
    write_inputs(json, recipe);
    write_readers(json, recipe);
    write_usual_method(json, shown_method(recipe));
    json_flag(json, "settles", recipe->settles);
}

static void add_formulas(WordList *functions, const Recipe *recipe) {
    const Method *usual = shown_method(recipe);
    if (usual) {
        list_add(functions, format("%s_%s", recipe->name, join(split(usual->name, '-'), "_")));
    }
    if (recipe->conversion) {
        list_add(functions, recipe->conversion->resolve.name);
        list_add(functions, recipe->conversion->spell.name);
        list_add(functions, "choose_frame_rate");
    }
}

/* The code is what `settle code` writes for the defaults, with the formulas as further methods. It
 * goes in a scope of its own, which keeps its names apart from the page's. */
bool write_classes(Output *out, const Spec *specs, size_t count, Error *error) {
    CodePart *parts = allocate(count, sizeof *parts);
    WordList functions = word_list();
    for (size_t i = 0; i < count; i++) {
        parts[i].spec = spec_new(specs[i].settings.recipe);
        add_formulas(&functions, specs[i].settings.recipe);
    }
    CodeRequest request = {"js", .parts = parts, .count = count,
                           .extra = {formula_files, formula_file_count, functions.words}};
    const char *code = NULL;
    if (!make_code(&request, &code, error)) {
        return false;
    }
    WordList classes = word_list();
    bool in_heading = true;
    put(out, "export const classes = (() => {");
    while (*code) {
        const char *line = copy_text(code, strcspn(code, "\n"));
        code += strlen(line) + (code[strlen(line)] != '\0');
        in_heading = in_heading && starts_with(line, "//");
        line += starts_with(line, "export ") ? strlen("export ") : 0;
        if (starts_with(line, "class ")) {
            list_add(&classes, split(line, ' ').items[1]);
        }
        put(out, in_heading ? "" : format("%s\n", line));
    }
    put_format(out, "\nreturn {%s};\n})();\n", join(classes.words, ", "));
    return true;
}
