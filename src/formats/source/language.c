#include "formats/source/language.h"

#include <string.h>
#include <strings.h>

#define ARITHMETIC "+= -= *= /= %= == != <= >= << >> "
#define C_OPERATORS "<<= >>= ... " ARITHMETIC "&= |= ^= && || -> "

enum { C_FEATURES = LEX_SLASH_COMMENTS | LEX_DIRECTIVES | LEX_LINE_SPLICES | LEX_QUOTED_DIGITS };
enum { SCRIPT_FEATURES = LEX_SLASH_COMMENTS | LEX_TEMPLATES | LEX_REGEXES | LEX_DOLLAR_NAMES };

static const char script_operators[] =
    ">>>= === !== **= >>> &&= ||= ?\?= " C_OPERATORS "++ -- ** => ?. ??";

static const SourceLanguage languages[SOURCE_LANGUAGE_COUNT] = {
    {"C#", ".cs", "//", SOURCE_CSHARP,
     LEX_SLASH_COMMENTS | LEX_DIRECTIVES | LEX_TRIPLE_QUOTES | LEX_VERBATIM_STRINGS |
         LEX_NUMBER_METHODS,
     "?\?= " C_OPERATORS "++ -- => ?. ?? :: .."},
    {"GDScript", ".gd", "#", SOURCE_GDSCRIPT,
     LEX_HASH_COMMENTS | LEX_LINE_SPLICES | LEX_TRIPLE_QUOTES | LEX_MULTILINE_STRINGS |
         LEX_NODE_PATHS,
     "**= " C_OPERATORS "** := .."},
    {"JavaScript", ".js .mjs .cjs .jsx", "//", SOURCE_JAVASCRIPT, SCRIPT_FEATURES,
     script_operators},
    {"TypeScript", ".ts .mts .cts .tsx", "//", SOURCE_TYPESCRIPT, SCRIPT_FEATURES,
     script_operators},
    /* The last three extensions are Defold's. Luau and the Playdate's Lua have += and its kin. */
    {"Lua", ".lua .luau .script .gui_script .render_script", "--", SOURCE_LUA,
     LEX_DASH_COMMENTS | LEX_LONG_BRACKETS, "... ..= " ARITHMETIC "^= ~= // .. ::"},
    {"C", ".c", "//", SOURCE_C, C_FEATURES, C_OPERATORS "++ --"},
    /* A .h file may be either, and C++ reads both. */
    {"C++", ".cpp .cc .cxx .h .hpp .hh .hxx .inl", "//", SOURCE_CPP,
     C_FEATURES | LEX_RAW_PARENTHESES, "<=> " C_OPERATORS "++ -- ::"},
    {"Rust", ".rs", "//", SOURCE_RUST,
     LEX_SLASH_COMMENTS | LEX_NESTED_COMMENTS | LEX_MULTILINE_STRINGS | LEX_RAW_HASHES |
         LEX_LIFETIMES | LEX_NUMBER_METHODS,
     "..= " C_OPERATORS "=> :: .."},
    {"any language", "", "//", SOURCE_UNKNOWN,
     LEX_SLASH_COMMENTS | LEX_HASH_COMMENTS | LEX_DASH_COMMENTS | LEX_LINE_SPLICES |
         LEX_NUMBER_METHODS | LEX_DOLLAR_NAMES | LEX_NODE_PATHS,
     "=== !== **= " C_OPERATORS "++ -- ** => ?. ?? :: := ~= .."},
};

const SourceLanguage *source_language(SourceLanguageId id) {
    return &languages[id];
}

const SourceLanguage *source_language_of(const char *path) {
    const char *extension = strrchr(path, '.');
    for (int id = 0; extension && id < SOURCE_LANGUAGE_COUNT; id++) {
        for (const char *known = languages[id].extensions; *known;) {
            size_t length = strcspn(known, " ");
            if (strncasecmp(extension, known, length) == 0 && extension[length] == '\0') {
                return &languages[id];
            }
            known += length + (known[length] == ' ');
        }
    }
    return NULL;
}
