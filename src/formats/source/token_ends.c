#include "formats/source/token_ends.h"

#include "base/text.h"

#include <string.h>

/* Of strings in the code in a string. Deeper ones are read as plain strings. */
enum { MAX_STRING_NESTING = 16 };
enum { LONGEST_RAW_TAG = 16 }; /* by the C++ standard */

static bool has(const TokenContext *context, LexicalFeature feature) {
    return (context->language->features & feature) != 0;
}

static bool is_one_of(char c, const char *characters) {
    return c != '\0' && strchr(characters, c);
}

const char *blank_end(const char *at) {
    /* A byte order mark, a no-break space, a narrow one, and a space of no width. */
    static const char *const invisible[] = {"\xef\xbb\xbf", "\xc2\xa0", "\xe2\x80\xaf",
                                            "\xe2\x80\x8b"};
    if ((unsigned char)*at < 0x80) {
        return *at != '\0' && *at <= ' ' && !is_line_end(*at) ? at + 1 : NULL;
    }
    for (size_t i = 0; i < sizeof invisible / sizeof *invisible; i++) {
        if (starts_with(at, invisible[i])) {
            return at + strlen(invisible[i]);
        }
    }
    return NULL;
}

const char *splice_end(const char *at) {
    if (*at != '\\' || !is_line_end(at[1])) {
        return NULL;
    }
    return at + (at[1] == '\r' && at[2] == '\n' ? 3 : 2);
}

static bool is_letter(const char *at) {
    char lower = (char)(*at | 0x20);
    return (lower >= 'a' && lower <= 'z') || *at == '_' ||
           ((unsigned char)*at >= 0x80 && !blank_end(at));
}

static const char *word_end(const char *at) {
    while (is_letter(at) || is_digit(*at)) {
        at++;
    }
    return at;
}

static const char *line_end(const char *at) {
    return at + strcspn(at, "\r\n");
}

static const char *never_closed(TokenContext *context, const char *start, const char *end) {
    context->unclosed = context->unclosed ? context->unclosed : start;
    return end;
}

/* The end of the first `closer` that is followed by `count` of `fill` and then by `last`, if that
 * is not 0. So it finds ]==], "## and """. */
static const char *fence_end(TokenContext *context, const char *start, const char *at, char closer,
                             char fill, size_t count, char last) {
    for (; *at; at++) {
        if (*at == closer) {
            size_t run = strspn(at + 1, (char[]){fill, '\0'});
            if (last ? run == count && at[run + 1] == last : run >= count) {
                return at + 1 + (closer == fill ? run : count) + (last != '\0');
            }
            at += run;
        }
    }
    return never_closed(context, start, at);
}

static const char *long_bracket_end(TokenContext *context, const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') {
        return NULL;
    }
    return fence_end(context, at, at + level + 2, ']', '=', level, ']');
}

static const char *block_comment_end(TokenContext *context, const char *start) {
    const char *at = start + 2;
    for (size_t depth = 1; *at; at++) {
        if (at[0] == '*' && at[1] == '/') {
            if (--depth == 0) {
                return at + 2;
            }
            at++;
        } else if (at[0] == '/' && at[1] == '*' && has(context, LEX_NESTED_COMMENTS)) {
            depth++;
            at++;
        }
    }
    return never_closed(context, start, at);
}

/* Where the language is unknown, `i--` and `--i;` count down, and other dashes start a comment. */
static bool is_decrement(const TokenContext *context, const char *at) {
    const char *after = at + 2;
    if (!context->expects_operand && !is_blank(at[-1]) && !is_line_end(at[-1])) {
        return !is_letter(after + strspn(after, " \t"));
    }
    while (is_letter(after)) {
        after = word_end(after);
        after += *after == '.';
    }
    return after > at + 2 && is_one_of(*after, ";)");
}

const char *comment_end(TokenContext *context, const char *at) {
    if (at[0] == '/' && has(context, LEX_SLASH_COMMENTS)) {
        return at[1] == '*' ? block_comment_end(context, at) : at[1] == '/' ? line_end(at) : NULL;
    }
    if (at[0] == '-' && at[1] == '-' && has(context, LEX_DASH_COMMENTS)) {
        if (has(context, LEX_SLASH_COMMENTS) && is_decrement(context, at)) {
            return NULL;
        }
        const char *end = long_bracket_end(context, at + 2);
        return end ? end : line_end(at);
    }
    if (at[0] != '#') {
        return NULL;
    }
    bool is_first = at == context->text;
    bool is_private_name = has(context, LEX_DOLLAR_NAMES) && !is_first && at[-1] == '.';
    bool is_shebang = is_first && at[1] == '!' && at[2] != '[';
    return is_shebang || (has(context, LEX_HASH_COMMENTS) && !is_private_name) ? line_end(at)
                                                                               : NULL;
}

typedef struct {
    char quote;
    bool is_multiline;
    bool is_verbatim;   /* a quote is doubled, and a backslash is only a backslash */
    const char *opener; /* of code inside it, or null */
} Quoting;

static const char *nested_string_end(TokenContext *context, const char *at, int depth);

/* From just inside the brace that opens some code in a string. */
static const char *embedded_code_end(TokenContext *context, const char *at, int depth) {
    for (size_t open = 1; *at && open > 0;) {
        const char *end = is_one_of(*at, "\"'`$@")      ? nested_string_end(context, at, depth + 1)
                          : has(context, LEX_TEMPLATES) ? comment_end(context, at)
                                                        : NULL;
        if (!end && *at == '/' && is_one_of(at[-1], "(,")) {
            context->expects_operand = true;
            end = nested_string_end(context, at, depth + 1);
        }
        open += (size_t)(*at == '{') - (size_t)(*at == '}');
        at = end ? end : at + 1;
    }
    return at;
}

static const char *quoted_end(TokenContext *context, const char *start, Quoting how, int depth) {
    const char *at = start + 1;
    while (*at && (how.is_multiline || !is_line_end(*at))) {
        bool opens = how.opener && depth < MAX_STRING_NESTING && starts_with(at, how.opener);
        if (at[1] == *at && ((*at == how.quote && how.is_verbatim) || (opens && *at == '{'))) {
            at += 2;
        } else if (*at == how.quote) {
            return at + 1;
        } else if (opens) {
            at = embedded_code_end(context, at + strlen(how.opener), depth);
        } else if (*at == '\\' && at[1] && !how.is_verbatim) {
            at = splice_end(at) ? splice_end(at) : at + 2;
        } else {
            at++;
        }
    }
    return never_closed(context, start, at);
}

static const char *regex_end(TokenContext *context, const char *start) {
    if (!context->expects_operand || start < context->no_regex_before) {
        return NULL;
    }
    const char *at = start + 1;
    for (bool in_class = false; *at && !is_line_end(*at); at++) {
        if (*at == '/' && !in_class) {
            return word_end(at + 1);
        }
        in_class = *at == '[' || (in_class && *at != ']');
        at += *at == '\\' && at[1] && !is_line_end(at[1]);
    }
    context->no_regex_before = at;
    return NULL;
}

static const char *raw_parentheses_end(TokenContext *context, const char *quote) {
    size_t length = 0;
    while (length <= LONGEST_RAW_TAG && quote[length + 1] && quote[length + 1] != '(') {
        length++;
    }
    if (quote[length + 1] != '(') {
        return NULL;
    }
    const char *at = quote + length + 2;
    for (; *at; at++) {
        if (*at == ')' && strncmp(at + 1, quote + 1, length) == 0 && at[length + 1] == '"') {
            return at + length + 2;
        }
    }
    return never_closed(context, quote, at);
}

/* A string whose prefix is letters that change how it is read. */
static const char *raw_string_end(TokenContext *context, const char *at) {
    if (has(context, LEX_RAW_PARENTHESES) && is_one_of(*at, "RuUL")) {
        const char *r = at + (starts_with(at, "u8") ? 2 : *at != 'R');
        return starts_with(r, "R\"") ? raw_parentheses_end(context, r + 1) : NULL;
    }
    const char *r = at + (*at == 'b' || *at == 'c');
    if (has(context, LEX_RAW_HASHES) && *r == 'r') {
        size_t hashes = strspn(r + 1, "#");
        return r[hashes + 1] == '"' ? fence_end(context, at, r + hashes + 2, '"', '#', hashes, 0)
                                    : NULL;
    }
    return NULL;
}

static bool is_lifetime(const TokenContext *context, const char *at) {
    return *at == '\'' && has(context, LEX_LIFETIMES) && is_letter(at + 1) &&
           *word_end(at + 1) != '\'';
}

static const char *nested_string_end(TokenContext *context, const char *at, int depth) {
    Quoting how = {.is_multiline = has(context, LEX_MULTILINE_STRINGS)};
    for (int i = 0; i < 4 && has(context, LEX_VERBATIM_STRINGS) && is_one_of(*at, "@$"); i++) {
        how.opener = *at == '$' ? "{" : how.opener;
        how.is_multiline = how.is_verbatim = how.is_verbatim || *at == '@';
        at++;
    }
    how.quote = *at;
    switch (*at) {
    case '"':
        break;
    case '\'':
        /* The apostrophe of a word in JSX. */
        if (has(context, LEX_REGEXES) && at > context->text && is_letter(at - 1)) {
            return NULL;
        }
        break;
    case '`':
        return has(context, LEX_TEMPLATES)
                   ? quoted_end(context, at, (Quoting){'`', true, false, "${"}, depth)
                   : NULL;
    case '[':
        return has(context, LEX_LONG_BRACKETS) ? long_bracket_end(context, at) : NULL;
    case '/':
        return has(context, LEX_REGEXES) ? regex_end(context, at) : NULL;
    default:
        return raw_string_end(context, at);
    }
    if (has(context, LEX_TRIPLE_QUOTES) && !how.is_verbatim && at[1] == *at && at[2] == *at) {
        /* C# closes with as many quotes as it opened with. */
        size_t count = has(context, LEX_VERBATIM_STRINGS) ? strspn(at, (char[]){*at, '\0'}) : 3;
        return fence_end(context, at, at + count, *at, *at, count - 1, 0);
    }
    return is_lifetime(context, at) ? NULL : quoted_end(context, at, how, depth);
}

const char *string_end(TokenContext *context, const char *at) {
    return nested_string_end(context, at, 0);
}

/* It stops before a line comment, which is a token of its own. */
const char *directive_end(TokenContext *context, const char *at) {
    if (*at != '#' || !has(context, LEX_DIRECTIVES)) {
        return NULL;
    }
    bool in_quotes = false;
    while (*at && !is_line_end(*at) && (in_quotes || !starts_with(at, "//"))) {
        const char *end = has(context, LEX_LINE_SPLICES) ? splice_end(at) : NULL;
        if (!end && !in_quotes && has(context, LEX_LINE_SPLICES)) {
            end = comment_end(context, at);
        }
        in_quotes ^= *at == '"' && at[-1] != '\\' && at[-1] != '\'';
        at = end ? end : at + 1;
    }
    return at;
}

/* Whether the point that follows a number's first digits belongs to the number. */
static bool is_decimal_point(const TokenContext *context, const char *at) {
    if (*at != '.' || at[1] == '.') {
        return false;
    }
    /* Where the language is unknown, 1.f is still C's. */
    return !has(context, LEX_NUMBER_METHODS) || !is_letter(at + 1) ||
           (is_one_of(at[1], "fF") && word_end(at + 1) == at + 2);
}

const char *number_end(const TokenContext *context, const char *start) {
    bool is_fraction = *start == '.' && is_digit(start[1]);
    /* In Rust's pair.0.x the 0 is a field. */
    if (is_fraction ? !context->expects_operand && has(context, LEX_NUMBER_METHODS)
                    : !is_digit(*start)) {
        return NULL;
    }
    bool is_field = start > context->text + 1 && start[-1] == '.' && start[-2] != '.';
    bool has_point = is_fraction || is_field;
    const char *exponents = start[0] == '0' && is_one_of(start[1], "xX") ? "pP" : "eE";
    for (const char *at = start + 1;; at++) {
        if (!has_point && is_decimal_point(context, at)) {
            has_point = true;
        } else if (!is_letter(at) && !is_digit(*at) &&
                   !(is_one_of(*at, "+-") && is_one_of(at[-1], exponents) && is_digit(at[1])) &&
                   !(*at == '\'' && has(context, LEX_QUOTED_DIGITS) && word_end(at + 1) > at + 1)) {
            return at;
        }
    }
}

static const char *node_path_end(TokenContext *context, const char *at) {
    if (is_one_of(at[1], "\"'")) {
        return string_end(context, at + 1);
    }
    do {
        at = word_end(at + 1 + (at[1] == '%'));
    } while (*at == '/' && (is_letter(at + 1) || at[1] == '%'));
    return at;
}

const char *name_end(TokenContext *context, const char *at) {
    if (has(context, LEX_NODE_PATHS) &&
        (*at == '$' || (*at == '%' && context->expects_operand && is_letter(at + 1)))) {
        return node_path_end(context, at);
    }
    bool takes_dollars = has(context, LEX_DOLLAR_NAMES);
    bool is_marked =
        (*at == '#' && takes_dollars) || (*at == '@' && has(context, LEX_VERBATIM_STRINGS));
    if (!is_letter(at + is_marked) && !(*at == '$' && takes_dollars)) {
        return NULL;
    }
    do {
        at = word_end(at + 1);
    } while (*at == '$' && takes_dollars);
    return at;
}

const char *sign_end(const TokenContext *context, const char *at) {
    if (is_lifetime(context, at)) {
        return word_end(at + 1);
    }
    /* In a ?.5 : 1 the point is the number's. */
    if (!is_one_of(at[1], "=+-*/<>&|.?:") || (at[0] == '?' && at[1] == '.' && is_digit(at[2]))) {
        return at + 1;
    }
    for (const char *known = context->language->operators; *known;) {
        size_t length = 0;
        while (known[length] > ' ' && known[length] == at[length]) {
            length++;
        }
        if (known[length] <= ' ') {
            return at + length;
        }
        while (*known && *known++ != ' ') {
        }
    }
    return at + 1;
}
