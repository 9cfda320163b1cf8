/* The programming languages that games are written in, and how each spells its tokens. */
#pragma once

#include <stdbool.h>

typedef enum {
    SOURCE_CSHARP,
    SOURCE_GDSCRIPT,
    SOURCE_JAVASCRIPT,
    SOURCE_TYPESCRIPT,
    SOURCE_LUA,
    SOURCE_C,
    SOURCE_CPP,
    SOURCE_RUST,
    SOURCE_UNKNOWN, /* a few pasted statements, which may be in any of the others */
    SOURCE_LANGUAGE_COUNT
} SourceLanguageId;

typedef enum {
    LEX_SLASH_COMMENTS = 1 << 0,    /* C's two kinds */
    LEX_NESTED_COMMENTS = 1 << 1,   /* a block comment may hold another */
    LEX_HASH_COMMENTS = 1 << 2,     /* # to the end of the line */
    LEX_DASH_COMMENTS = 1 << 3,     /* -- to the end of the line, and --[[ ]] */
    LEX_DIRECTIVES = 1 << 4,        /* a line that starts with # is for the preprocessor */
    LEX_LINE_SPLICES = 1 << 5,      /* a backslash at the end of a line joins the next to it */
    LEX_LONG_BRACKETS = 1 << 6,     /* [[text]] and [==[text]==] */
    LEX_TRIPLE_QUOTES = 1 << 7,     /* """text""" */
    LEX_MULTILINE_STRINGS = 1 << 8, /* a plain string may hold a line break */
    LEX_TEMPLATES = 1 << 9,         /* `text ${code}` */
    LEX_VERBATIM_STRINGS = 1 << 10, /* @"text" and $"text {code}" */
    LEX_RAW_PARENTHESES = 1 << 11,  /* R"tag(text)tag" */
    LEX_RAW_HASHES = 1 << 12,       /* r#"text"# */
    LEX_REGEXES = 1 << 13,          /* /pattern/flags */
    LEX_LIFETIMES = 1 << 14,        /* 'a */
    LEX_QUOTED_DIGITS = 1 << 15,    /* 1'000 */
    LEX_NUMBER_METHODS = 1 << 16,   /* 1.max(2) and 1..2, where the point is not the number's */
    LEX_DOLLAR_NAMES = 1 << 17,     /* $name and this.#name */
    LEX_NODE_PATHS = 1 << 18,       /* $Arm/Camera and %Camera, each of which is one name */
} LexicalFeature;

typedef struct {
    const char *title;      /* as in "C#" */
    const char *extensions; /* separated by spaces */
    const char *comment;    /* what starts a comment that runs to the end of the line */
    SourceLanguageId id;
    unsigned features;     /* of LexicalFeature */
    const char *operators; /* those of several characters, longest first, separated by spaces */
} SourceLanguage;

const SourceLanguage *source_language(SourceLanguageId id);

/* By the file's extension, in any letter case. Null if it is none of these languages. */
const SourceLanguage *source_language_of(const char *path);
