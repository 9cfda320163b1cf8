#include "code/function/function.h"

#include "base/names.h"
#include "code/function/template.h"
#include "code/parse/lexer.h"
#include "code/parse/spelling.h"
#include "formats/write/escape.h"

#include <math.h>
#include <string.h>

extern const SourceFile function_files[];
extern const size_t function_file_count;

typedef struct {
    const char *format, *ending, *comment;
    const char *type, *angle_type; /* of what moves, where the language must be told */
    int digits;                    /* that its tuning is written with */
} Dialect;

static const Dialect dialects[] = {
    {"cs", "cs", "//", "double", "double", 12},
    {"unity", "cs", "//", "Vector3", "float", 7},
    {"gd", "gd", "#", "", "", 12},
    {"gd3", "gd", "#", "", "", 12},
    {"js", "js", "//", "", "", 12},
    {"ts", "js", "//", "", "", 12},
    {"lua", "lua", "--", "", "", 12},
    {"c", "h", "//", "", "", 12},
    {"rust", "rs", "//", "T", "f32", 7},
};

/* In a designer's terms. */
typedef struct {
    double time; /* s: a spring's smooth time, or a decay's half-life */
    double damping_ratio, wrap;
} Feel;

Words function_formats(void) {
    WordList names = word_list();
    for (size_t i = 0; i < COUNT(dialects); i++) {
        list_add(&names, dialects[i].format);
    }
    return names.words;
}

static const char *find_template(const Recipe *recipe, const char *ending) {
    for (size_t i = 0; i < function_file_count; i++) {
        if (strcmp(function_files[i].path, format("%s.%s.in", recipe->name, ending)) == 0) {
            return function_files[i].text;
        }
    }
    return NULL;
}

bool has_function(const Recipe *recipe) {
    return find_template(recipe, dialects->ending) != NULL;
}

static bool read_feel(const Settings *settings, Feel *feel, Error *error) {
    Definition definition;
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++) {
        if (item->field->flags & FIELD_START && !item->is_default) {
            return FAIL(error,
                        "%s: a function starts from the x that your game passes; leave it out",
                        item->field->name);
        }
        if (item->value.count > 1 && !item->is_default) {
            return FAIL(error,
                        "%s: a function has one tuning for all axes; give one number, and "
                        "pass another where you call it",
                        item->field->name);
        }
    }
    if (!settings->recipe->define(&definition, settings, error)) {
        return false;
    }
    if (strcmp(settings->recipe->name, "decay") == 0) {
        *feel = (Feel){log(2) / definition.decay.rate, 0, definition.decay.wrap};
        return isfinite(feel->time) || FAIL(error, "this decay never moves; give it a half-life");
    }
    const settle_spring_def *spring = &definition.spring;
    *feel = (Feel){2 / spring->omega, spring->damping_ratio, spring->wrap};
    return feel->time >= 1e-4 ||
           FAIL(error, "a function's smooth-time is at least 0.1 ms, as SmoothDamp's is; raise it, "
                       "or leave out --function");
}

/* With a point, so that no language takes it for a whole number. */
static const char *real_text(double value, const Dialect *dialect) {
    const char *text = number_text(value, dialect->digits);
    return strpbrk(text, ".e") ? text : format("%s.0", text);
}

bool write_function(const FunctionOrder *order, const char **text, Error *error) {
    const Recipe *recipe = order->settings->recipe;
    const Dialect *dialect = &dialects[find_name(function_formats(), order->format)];
    const char *name = in_case(order->name ? order->name : recipe->name, CASE_SNAKE);
    Feel feel;
    if (!has_function(recipe)) {
        return FAIL(error, "--function is for decay and spring; leave it out to get %s as a class",
                    recipe->name);
    }
    if (strcmp(name, "time") == 0) {
        return FAIL(error, "--name: smooth_time is one of the function's parameters; try my_time");
    }
    if (!read_feel(order->settings, &feel, error)) {
        return false;
    }
    bool wraps = feel.wrap > 0;
    bool is_unity = strcmp(order->format, "unity") == 0;
    const char *flags[] = {order->format, wraps ? "wrap" : "", is_unity && !wraps ? "vectors" : "",
                           order->name_space ? "namespace" : ""};
    const char *snake = format("smooth_%s", name);
    const TemplateValue values[] = {
        {"snake", snake},
        {"camel", in_case(snake, CASE_CAMEL)},
        {"Pascal", in_case(snake, CASE_PASCAL)},
        {"UPPER", upper_case(name)},
        {"namespace", order->name_space},
        {"type", wraps ? dialect->angle_type : dialect->type},
        {"real", is_unity ? "float" : "double"},
        {"cast", is_unity ? "(float)" : ""},
        {"time", real_text(feel.time, dialect)},
        {"ratio", real_text(feel.damping_ratio, dialect)},
        {"wrap", real_text(feel.wrap, dialect)},
        {NULL, NULL},
    };
    *text = format("%s %s\n%s", dialect->comment, order->command,
                   fill_template(find_template(recipe, dialect->ending), values, WORDS_OF(flags)));
    return true;
}
