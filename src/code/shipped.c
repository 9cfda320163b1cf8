/* The file's first line says how it was made. The same is made afresh with the wanted tuning, and
 * the two are compared token by token, at the places where the defaults are. */
#include "code/shipped.h"

#include "base/file.h"
#include "base/names.h"
#include "code/code.h"
#include "formats/source/tokens.h"
#include "recipe/registry.h"

#include <math.h>

#define COMMAND "settle code "

/* Tokens from `first` up to `end`. */
typedef struct {
    const SourceToken *first, *end;
} Span;

static const char *option_value(Words words, const char *option) {
    for (size_t i = 0; i + 1 < words.count; i++) {
        if (strcmp(words.items[i], option) == 0) {
            return words.items[i + 1];
        }
    }
    return NULL;
}

static const struct {
    const char *format;
    SourceLanguageId language;
} languages[] = {{"unity", SOURCE_CSHARP}, {"cs", SOURCE_CSHARP},     {"gd", SOURCE_GDSCRIPT},
                 {"gd3", SOURCE_GDSCRIPT}, {"js", SOURCE_JAVASCRIPT}, {"ts", SOURCE_TYPESCRIPT},
                 {"lua", SOURCE_LUA},      {"c", SOURCE_C},           {"c", SOURCE_CPP},
                 {"rust", SOURCE_RUST}};

/* By --format, or else by the file's ending. Returns a row of `languages`, or -1. */
static int language_of(const char *path, const char *named) {
    const SourceLanguage *by_ending = source_language_of(path);
    for (int i = 0; i < (int)COUNT(languages); i++) {
        if (named ? same_name(named, languages[i].format)
                  : by_ending && by_ending->id == languages[i].language) {
            return i;
        }
    }
    return -1;
}

static const SourceToken *find_token(const SourceToken *token, const char *text) {
    while (token->kind != SOURCE_END && !source_is(token, text)) {
        token++;
    }
    return token;
}

static const SourceToken *find_scope(const SourceTokens *tokens, const char *scope) {
    const SourceToken *token = find_token(tokens->items, scope);
    while (token->kind != SOURCE_END &&
           !(token > tokens->items && source_is_any(token - 1, "class local")) &&
           !(source_is(token + 1, "(") && source_is(token + 2, "void"))) {
        token = find_token(token + 1, scope);
    }
    return token;
}

/* From `first` to the end of its statement or argument. */
static Span value_from(const SourceToken *first) {
    Span span = {first, first};
    for (; span.end->kind != SOURCE_END; span.end++) {
        bool is_next_line = span.end > span.first && span.end->starts_line;
        if (is_next_line || source_is_any(span.end, "; , ) }")) {
            break;
        }
        span.end += span.end->partner > 0 ? span.end->partner : 0;
    }
    return span;
}

/* It is empty if there is none. */
static Span find_default(const SourceTokens *tokens, DefaultPlace place) {
    const SourceToken *token = place.scope ? find_scope(tokens, place.scope) : tokens->items;
    token = find_token(token, place.name);
    while (token->kind != SOURCE_END && !source_is_any(token, "= :=")) {
        token++;
    }
    return value_from(token + (token->kind != SOURCE_END));
}

/* The margin is for the last digit of a logarithm, in which two computers may differ. */
static bool are_alike(const SourceToken *a, const SourceToken *b) {
    if (a->kind == SOURCE_NUMBER && b->kind == SOURCE_NUMBER) {
        return fabs(source_number(a) - source_number(b)) <= 1e-14 * fabs(source_number(b));
    }
    return a->kind != SOURCE_END && source_is(a, source_text(b, b));
}

static const char *difference_at(const char *path, const char *name, Span found, Span wanted) {
    if (found.first == found.end) {
        return format("%s has no default for %s", path, name);
    }
    const SourceToken *a = found.first;
    const SourceToken *b = wanted.first;
    for (; a < found.end && b < wanted.end && are_alike(a, b); a++) {
        b++;
    }
    if (a == found.end && b == wanted.end) {
        return NULL;
    }
    if (found.first->line == found.end[-1].line) {
        return format(
            "%s has %s = %s, where the tuning gives %s", file_place(path, found.first->line), name,
            source_text(found.first, found.end - 1), source_text(wanted.first, wanted.end - 1));
    }
    a -= a == found.end;
    b -= b == wanted.end;
    return format("%s has %s, where the tuning gives %s", file_place(path, a->line),
                  source_text(a, a), source_text(b, b));
}

/* What a function's tuning is called, in any case style. A constant has a prefix too. */
static const char *const function_terms[] = {"halflife", "smoothtime", "dampingratio", "fullturn"};

static bool names_term(const SourceToken *token, const char *term) {
    return token->kind == SOURCE_NAME &&
           ends_with(lower_case(join(split(source_text(token, token), '_'), "")), term);
}

static bool names_any_term(const SourceToken *token) {
    for (size_t i = 0; i < COUNT(function_terms); i++) {
        if (names_term(token, function_terms[i])) {
            return true;
        }
    }
    return false;
}

/* The next value that a term is given: `name = 1`, `name: f32 = 1`, Lua's `name or 1`, or C's
 * `define name 1`. Leaves `*name` on its name, or at the end. */
static Span next_term_value(const SourceToken **name, const char *term) {
    for (; (*name)->kind != SOURCE_END; ++*name) {
        const SourceToken *next = *name + 1;
        if (!names_term(*name, term)) {
            continue;
        }
        if (source_is(*name - 1, "define")) {
            return value_from(next);
        }
        next += source_is(next, ":") && next[1].kind == SOURCE_NAME ? 2 : 0;
        if (source_is_any(next, "= := or") && !names_any_term(next + 1)) {
            return value_from(next + 1);
        }
    }
    return (Span){*name, *name};
}

/* The tokens from the line of the command on, since a function may be pasted into any file. A
 * directive is no token, so a #define loses its # to become some. */
static const SourceToken *function_tokens(const char *text, const SourceLanguage *language) {
    char *copy = copy_text(text, strlen(text));
    SourceTokens tokens = source_tokens(copy, language);
    for (const SourceToken *aside = tokens.asides; aside < tokens.asides + tokens.aside_count;
         aside++) {
        if (source_is_define(aside)) {
            copy[aside->offset] = ' ';
        }
    }
    const char *command = strstr(copy, COMMAND);
    const SourceToken *first = source_tokens(copy, language).items;
    while (first->kind != SOURCE_END && first->start < command) {
        first++;
    }
    return first;
}

/* C# repeats the defaults in each overload. Those that the file still has must all agree. */
static const char *term_difference(const char *path, const char *term, const SourceToken *found,
                                   const SourceToken *wanted) {
    const char *difference = NULL;
    for (bool is_first = true; !difference; is_first = false, found++, wanted++) {
        Span has = next_term_value(&found, term);
        Span should = next_term_value(&wanted, term);
        if (wanted->kind == SOURCE_END) {
            return is_first && found->kind != SOURCE_END
                       ? format("%s has %s, which the tuning does not give",
                                file_place(path, found->line), source_text(found, found))
                       : NULL;
        }
        if (found->kind == SOURCE_END && !is_first) {
            return NULL;
        }
        difference = difference_at(path, source_text(wanted, wanted), has, should);
    }
    return difference;
}

static const char *function_difference(const File *file, const char *fresh,
                                       const SourceLanguage *language) {
    const SourceToken *found = function_tokens(file->text, language);
    const SourceToken *wanted = function_tokens(fresh, language);
    const char *difference = NULL;
    for (size_t i = 0; i < COUNT(function_terms) && !difference; i++) {
        difference = term_difference(file->name, function_terms[i], found, wanted);
    }
    return difference;
}

static const char *class_difference(const File *file, const char *fresh,
                                    const SourceLanguage *language, DefaultPlaces places) {
    SourceTokens found = source_tokens(file->text, language);
    SourceTokens wanted = source_tokens(fresh, language);
    const char *difference = NULL;
    for (const DefaultPlace *place = places.items;
         place < places.items + places.count && !difference; place++) {
        difference = difference_at(file->name, place->name, find_default(&found, *place),
                                   find_default(&wanted, *place));
    }
    return difference;
}

static bool compare_part(const File *file, const SourceLanguage *language,
                         const CodeRequest *request, CodePart *part, const char **difference,
                         Error *error) {
    DefaultPlaces places = {NEW_ARRAY(), 0};
    const char *fresh = NULL;
    part->places = &places;
    bool made = make_code(request, &fresh, error);
    part->places = NULL;
    if (!made) {
        return false;
    }
    *difference = request->as_function ? function_difference(file, fresh, language)
                                       : class_difference(file, fresh, language, places);
    if (*difference) {
        *difference =
            format("%s; write it again with settle code, or mend it by hand", *difference);
    }
    return true;
}

/* The recipes of a command, which come before its options. Every other word there has an =. */
static Words recipes_in(Words command) {
    WordList held = word_list();
    for (size_t i = 0; i < command.count && !starts_with(command.items[i], "-"); i++) {
        if (find_recipe(command.items[i])) {
            list_add(&held, command.items[i]);
        }
    }
    return held.words;
}

bool compare_shipped_tuning(const char *path, const Spec *spec, const char **difference,
                            Error *error) {
    File file;
    if (!file_read(path, &file, error)) {
        return false;
    }
    const char *line = strstr(file.text, COMMAND);
    Words command = line ? split(copy_text(line, strcspn(line, "\n")), ' ') : (Words){0};
    int row = language_of(path, option_value(command, "--format"));
    if (!line || row < 0) {
        return FAIL(error, "%s lacks the comment with the settle code command that wrote it", path);
    }
    const char *recipe = spec->settings.recipe->name;
    const char *named = option_value(command, "--name");
    Words names = named ? split(named, ',') : (Words){0};
    Words held = recipes_in(command);
    /* GDScript lays out one recipe differently from several, so the others are made too. */
    CodePart *parts = allocate(held.count, sizeof *parts);
    for (size_t i = 0; i < held.count; i++) {
        parts[i].spec = spec_new(find_recipe(held.items[i]));
        parts[i].name = i < names.count ? names.items[i] : NULL;
    }
    CodeRequest request = {.format = languages[row].format,
                           .parts = parts,
                           .count = held.count,
                           .as_function = find_name(command, "--function") >= 0,
                           .name_space = option_value(command, "--namespace")};
    bool is_held = false;
    /* A C header may hold a recipe under several names, and then any of them will do. */
    for (size_t i = 0; i < held.count && !(is_held && !*difference); i++) {
        if (strcmp(held.items[i], recipe) == 0) {
            is_held = true;
            parts[i].spec.settings = spec->settings;
            if (!compare_part(&file, source_language(languages[row].language), &request, &parts[i],
                              difference, error)) {
                return false;
            }
        }
    }
    return is_held || FAIL(error, "%s holds no %s", path, recipe);
}
