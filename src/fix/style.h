/* How the user writes: the language, the types, the names and the layout, as a rule shows them. */
#pragma once

#include "fix/result.h"

typedef enum {
    VECTORS_BY_OPERATORS, /* a + b * k, and all plain numbers */
    VECTORS_BY_FUNCTIONS, /* add(a, scale(b, k)) */
    VECTORS_BY_METHODS,   /* a.add(b.scale(k)), which give new vectors */
    VECTORS_IN_PLACE,     /* a.addScaledVector(b, k), as in three.js, which changes a */
} VectorStyle;

typedef struct {
    const Rule *rule;
    const SourceLanguage *language;
    const char *dt;
    const char *real; /* the game's type for a number; null in a language that names no types */
    const char *type; /* of its states: that, or a vector */
    bool is_single;   /* so a weight is cast from double */
    bool has_semicolons, is_snake_case;
    bool is_unreal;   /* so it calls FMath */
    const char *math; /* what stands before pow */
    const char *line_end, *indent;
    VectorStyle vectors;
    const char *add, *scale; /* the vector library's names for those */
    WordList taken;
    bool calls_math; /* set by printing */
} Style;

/* The likeliest language of a few pasted statements. */
const SourceLanguage *guess_language(const SourceTokens *tokens);

Style style_of(const Rule *rule, FixOptions options);

static inline bool writes(const Style *style, SourceLanguageId id) {
    return style->language->id == id;
}

static inline bool writes_script(const Style *style) {
    return writes(style, SOURCE_JAVASCRIPT) || writes(style, SOURCE_TYPESCRIPT);
}

static inline bool writes_c(const Style *style) {
    return writes(style, SOURCE_C) || writes(style, SOURCE_CPP);
}

static inline const char *wide_type(const Style *style) {
    return writes(style, SOURCE_RUST) ? "f64" : "double";
}

/* A name that is not taken, and now is. `words` has spaces between them: "was x". */
const char *new_name(Style *style, const char *words);

/* A word for a variable, to make names from: the x of self.pos.x. */
const char *short_name(const Syntax *place);
