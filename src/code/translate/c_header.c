/* Each recipe gets a section that stands alone. Its own names stay as in settle.h, and all that it
 * borrows goes under its prefix, so that no two sections or headers define one name:
 *
 *     settle_spring_step   stays, or with --name pop becomes pop_step
 *     settle_target        settle_spring_target
 *     clamp                spring_clamp_ */
#include "code/translate/c_header.h"

#include "base/memory.h"
#include "base/output.h"
#include "base/text.h"
#include "code/translate/c_defaults.h"
#include "code/translate/usage.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const Library *library;
    const Wanted *wanted;
    const char *own;     /* settle_spring */
    const char *prefix;  /* The same, or the user's name. */
    bool *is_reached;    /* For each declaration of the library. */
    Declaration *needed; /* Each comes after those that it uses. */
    size_t count;
} Section;

/* C has log1p and the like, so it takes none of the stand-ins that other languages need. */
static Library without_portable_maths(const Library *library) {
    Library kept = {NEW_ARRAY(), 0};
    for (size_t i = 0; i < library->count; i++) {
        if (strcmp(library->declarations[i].first->file->path, "motion/portable/maths.c") != 0) {
            APPEND(kept.declarations, kept.count) = library->declarations[i];
        }
    }
    return kept;
}

static bool is_own(const Section *section, const char *name) {
    return starts_with(format("%s_", lower_case(name)), format("%s_", section->own));
}

static bool is_defaults(const Section *section, const Declaration *declaration) {
    return strcmp(declaration->name, format("%s_defaults", section->own)) == 0;
}

static bool is_variable(const Declaration *function, const char *name) {
    for (const Token *token = function->first + 1; token < function->last; token++) {
        if (token_is(token, name) && !token_is(token + 1, "(") &&
            (token[-1].kind == TOKEN_NAME || token_is(token - 1, "*")) &&
            !token_is(token - 1, "return")) {
            return true;
        }
    }
    return false;
}

/* What a token names, or null. A field or a variable may be spelt like a function, as length is. */
static const Declaration *referent(const Section *section, const Declaration *within,
                                   const Token *token) {
    if (token->kind != TOKEN_NAME ||
        (token > within->first && (token_is(token - 1, ".") || token_is(token - 1, "->")))) {
        return NULL;
    }
    const Declaration *found = library_find(section->library, token->text);
    bool is_other = found && found->kind == DECLARED_FUNCTION && !token_is(token + 1, "(") &&
                    (within->kind != DECLARED_FUNCTION || is_variable(within, token->text));
    return is_other ? NULL : found;
}

static void reach(Section *section, const Declaration *declaration) {
    bool *is_reached = &section->is_reached[declaration - section->library->declarations];
    if (*is_reached) {
        return;
    }
    *is_reached = true;
    /* The defaults are written afresh, so only their type counts. */
    const Token *last = is_defaults(section, declaration) ? declaration->first : declaration->last;
    for (const Token *token = declaration->first; token <= last; token++) {
        const Declaration *used = referent(section, declaration, token);
        if (used) {
            reach(section, used);
        }
    }
    APPEND(section->needed, section->count) = *declaration;
}

/* Array calls and coefficients have prototypes, but no text to copy. */
static void reach_functions_of(Section *section, const char *type) {
    const Library *library = section->library;
    for (const Declaration *each = library->declarations;
         each < library->declarations + library->count; each++) {
        const Declaration *function = each->kind == DECLARED_PROTOTYPE &&
                                              strcmp(each->first->file->path, "settle.h") == 0 &&
                                              starts_with(each->name, format("%s_", type))
                                          ? library_find(library, each->name)
                                          : NULL;
        if (function) {
            reach(section, function);
        }
    }
}

static Section section_of(const Library *library, const Wanted *wanted) {
    const char *own = format("settle_%s", wanted->recipe);
    Section section = {library,
                       wanted,
                       own,
                       wanted->name ? wanted->name : own,
                       allocate(library->count, sizeof(bool)),
                       NEW_ARRAY(),
                       0};
    const char *part = library_public_part(library, own);
    reach_functions_of(&section, own);
    if (part) {
        reach_functions_of(&section, part);
    }
    return section;
}

static const char *renamed(const Section *section, const char *name) {
    const Wanted *wanted = section->wanted;
    const char *prefix = section->prefix;
    const char *rest = NULL;
    if (is_own(section, name)) {
        rest = name + strlen(section->own);
    } else if (starts_with(lower_case(name), "settle_")) {
        rest = name + strlen("settle");
    } else {
        /* spring_restart need not say spring twice, unless there is a plain restart too. */
        const char *recipe = format("%s_", wanted->recipe);
        bool repeats = starts_with(lower_case(name), recipe) &&
                       !library_find(section->library, name + strlen(recipe));
        prefix = wanted->name ? wanted->name : wanted->recipe;
        rest = format("_%s_", name + (repeats ? strlen(recipe) : 0));
    }
    return format("%s%s", isupper((unsigned char)*name) ? upper_case(prefix) : prefix, rest);
}

/* Copies text that is not the library's tokens, such as comments. A name in it follows the code,
 * if it has an underscore and so is no ordinary word. */
static void put_renaming(Output *out, const Section *section, const char *text, const char *end) {
    while (text < end) {
        size_t length = 0;
        while (text + length < end &&
               (isalnum((unsigned char)text[length]) || text[length] == '_')) {
            length++;
        }
        const char *word = copy_text(text, length ? length : 1);
        const Declaration *found = strchr(word, '_') ? library_find(section->library, word) : NULL;
        bool follows = found && section->is_reached[found - section->library->declarations];
        put(out, follows ? renamed(section, word) : word);
        text += strlen(word);
    }
}

static void put_text(Output *out, const Section *section, const char *text) {
    put_renaming(out, section, text, text + strlen(text));
}

static const char *place_of(const Token *token) {
    return token->file->text + token->offset;
}

static void put_comment_above(Output *out, const Section *section, const Token *token) {
    const char *start = place_of(token);
    while (token->above && !starts_with(start, "/*")) {
        start--;
    }
    put_renaming(out, section, start, place_of(token));
}

/* What a function is for is said at its prototype, and how it works at its body. */
static void put_comments(Output *out, const Section *section, const Declaration *declaration) {
    const Library *library = section->library;
    for (const Declaration *each = library->declarations;
         each < library->declarations + library->count; each++) {
        if (each->kind == DECLARED_PROTOTYPE && strcmp(each->name, declaration->name) == 0) {
            put_comment_above(out, section, each->first);
            put_text(out, section,
                     each->last->beside ? format("/* %s */\n", each->last->beside) : "");
        }
    }
    put_comment_above(out, section, declaration->first);
}

static void put_declaration(Output *out, const Section *section, const Declaration *declaration) {
    const Token *token = declaration->first;
    put_comments(out, section, declaration);
    if (declaration->kind == DECLARED_FUNCTION) {
        put(out, "static inline ");
        token += token_is(token, "static");
        token += token_is(token, "inline");
    }
    /* A macro's last token is a semicolon that is not in the text. */
    const Token *last = declaration->last - (declaration->kind == DECLARED_MACRO);
    for (; token <= last; token++) {
        const char *after = place_of(token) + strlen(token->text);
        bool is_name = referent(section, declaration, token) != NULL;
        put(out, is_name ? renamed(section, token->text) : token->text);
        put_renaming(out, section, after,
                     token < last ? place_of(token + 1) : after + strcspn(after, "\n"));
    }
    put(out, "\n");
}

static void put_defaults(Output *out, const Section *section) {
    const char *type = format("%s_def", section->own);
    CDefinition spelt = c_definition(section->library, library_find(section->library, type),
                                     section->wanted->definition);
    put_text(out, section,
             format("static inline %s %s_defaults(void) {\n%s    %s def = {\n%s    };\n"
                    "    return def;\n}\n",
                    type, section->own, spelt.statements, type, spelt.members));
}

static void put_section(Output *out, const Section *section) {
    static const DeclarationKind kinds[] = {DECLARED_MACRO, DECLARED_ENUM, DECLARED_STRUCT,
                                            DECLARED_TABLE, DECLARED_FUNCTION};
    const char *title =
        library_find(section->library, format("%s_def", section->own))->first->apart;
    put(out, title && !strchr(title, '\n') ? format("\n/* %s */\n", title) : "");
    for (size_t k = 0; k < COUNT(kinds); k++) {
        bool is_first = true;
        for (const Declaration *each = section->needed; each < section->needed + section->count;
             each++) {
            if (each->kind != kinds[k]) {
                continue;
            }
            put(out, is_first || each->kind != DECLARED_MACRO ? "\n" : "");
            is_first = false;
            if (is_defaults(section, each)) {
                put_defaults(out, section);
            } else {
                put_declaration(out, section, each);
            }
        }
    }
}

/* The name becomes a type, which a variable or a field of the same name would hide. */
static bool check_name(const Section *section, Error *error) {
    const char *name = section->wanted->name;
    for (const Declaration *each = section->needed; name && each < section->needed + section->count;
         each++) {
        for (const Token *token = each->first; token <= each->last; token++) {
            if (token_is(token, name) && !referent(section, each, token)) {
                return FAIL(error, "--name: the C for %s already uses %s; try my_%s",
                            section->wanted->recipe, name, name);
            }
        }
    }
    return true;
}

static void put_example(Output *out, const char *code, const char *remark) {
    put_format(out, *remark ? " *     %-52s // %s\n" : " *     %s%s\n", code, remark);
}

static void put_usage_line(Output *out, const Section *section, const UsageLine *line) {
    const char *state = section->wanted->recipe;
    const char *type = section->prefix;
    const char *result = line->result ? format("%s = ", line->result) : "";
    if (line->part) {
        state = format("%s.%s", state, line->part);
        type = renamed(section, library_public_part(section->library, section->own));
    }
    if (line->is_call) {
        put_example(out,
                    format("%s%s_%s(&%s, %s);", line->in_c ? "" : result, type, line->name, state,
                           join(line->arguments, ", ")),
                    line->remark);
    }
    if (line->in_c || !line->is_call) {
        put_example(out, format("%s%s.%s;", result, state, line->in_c ? line->in_c : line->name),
                    line->is_call ? "" : line->remark);
    }
}

static void put_use(Output *out, const Section *section) {
    const char *type = section->prefix;
    const char *state = section->wanted->recipe;
    Usage usage = usage_of(state);
    put(out, " *\n");
    put_example(out, format("%s_def def = %s_defaults();", type, type), "");
    put_example(out, format("%s %s;", type, state), "");
    put_example(out, format("%s_init(&%s, &def);", type, state), "");
    for (size_t i = 0; i < usage.count; i++) {
        put_usage_line(out, section, &usage.lines[i]);
    }
}

/* Two tunings under one name get different guards, so they clash, and neither silently wins. */
static const char *guard_of(const Order *order) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (const char *c = order->command; *c; c++) {
        hash = (hash ^ (unsigned char)*c) * 16777619U;
    }
    return format("SETTLE_CODE_%08lX", (unsigned long)hash);
}

static void note_places(const Section *section) {
    DefaultPlaces *places = section->wanted->places;
    const char *scope = format("%s_defaults", section->prefix);
    if (places) {
        APPEND(places->items, places->count) = (DefaultPlace){scope, "def"};
    }
    if (places && strcmp(section->wanted->recipe, "magnet") == 0) {
        APPEND(places->items, places->count) = (DefaultPlace){scope, "buttons"};
    }
}

bool write_c_header(const Order *order, const Library *library, const char **text, Error *error) {
    Library source = without_portable_maths(library);
    Output out = output_to_memory();
    Output code = output_to_memory();
    put_format(&out, "/* %s\n *\n *     #include \"%s.h\"\n", order->command, order->file);
    for (size_t i = 0; i < order->count; i++) {
        Section section = section_of(&source, &order->wanted[i]);
        if (!check_name(&section, error)) {
            return false;
        }
        put_use(&out, &section);
        put_section(&code, &section);
        note_places(&section);
    }
    put_format(
        &out,
        " *\n * This file is yours to keep and change. It is C99 or C++, and needs only libm.\n"
        " * Times are in seconds, and a vector is an array of doubles. A call that returns false\n"
        " * has refused, and changed nothing. Avoid -ffast-math. */\n"
        "#ifndef %s\n#define %s\n\n#include <math.h>\n#include <stdbool.h>\n"
        "#include <stdint.h>\n#include <string.h>\n%s\n#endif\n",
        guard_of(order), guard_of(order), output_text(&code));
    *text = output_text(&out);
    return true;
}
