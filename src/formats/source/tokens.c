#include "formats/source/tokens.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/source/token_ends.h"

#include <math.h>
#include <stdlib.h>

/* A closing bracket looks this far out for its partner, past others that were left open. */
enum { MAX_UNCLOSED_BRACKETS = 8 };

typedef struct {
    size_t token;
    size_t outer; /* the bracket around it, as an index in `openers` plus 1, or 0 */
} Opener;

typedef struct {
    TokenContext context;
    SourceToken *items, *asides;
    size_t count, aside_count;
    uint32_t line;
    bool starts_line;
    Opener *openers;
    size_t opener_count, innermost; /* an index plus 1, or 0 */
    size_t *conditionals;           /* `innermost` at each #if that is still open */
    size_t conditional_count;
} Lexer;

static void count_lines(Lexer *lexer, const char *at, const char *end) {
    for (; at < end; at++) {
        lexer->line += *at == '\n' || (*at == '\r' && at[1] != '\n' && !starts_with(at, "\r\r\n"));
    }
}

static SourceToken token_from(Lexer *lexer, SourceTokenKind kind, const char *at, const char *end) {
    SourceToken token = {at,
                         (uint32_t)(at - lexer->context.text),
                         (uint32_t)(end - at),
                         lexer->line,
                         0,
                         kind,
                         lexer->starts_line};
    if (kind != SOURCE_NAME && kind != SOURCE_SIGN) {
        count_lines(lexer, at, end);
    }
    return token;
}

static void pair_bracket(Lexer *lexer) {
    size_t last = lexer->count - 1;
    char c = *lexer->items[last].start;
    if (c == '(' || c == '[' || c == '{') {
        APPEND(lexer->openers, lexer->opener_count) = (Opener){last, lexer->innermost};
        lexer->innermost = lexer->opener_count;
        return;
    }
    int wanted = c == ')' ? '(' : c == ']' ? '[' : c == '}' ? '{' : 0;
    size_t candidate = lexer->innermost;
    for (int i = 0; wanted && candidate > 0 && i < MAX_UNCLOSED_BRACKETS; i++) {
        Opener opener = lexer->openers[candidate - 1];
        SourceToken *token = &lexer->items[opener.token];
        if (*token->start == wanted) {
            token[token->partner].partner = 0; /* another branch of an #if may have closed it */
            token->partner = (int32_t)(last - opener.token);
            lexer->items[last].partner = -token->partner;
            lexer->innermost = opener.outer;
            return;
        }
        candidate = *token->start == '{' ? 0 : opener.outer;
    }
}

static bool precedes_operand(const SourceToken *token) {
    if (token->kind == SOURCE_NAME) {
        return source_is_any(token, "return case typeof in of else if and or not await yield");
    }
    /* After a < comes the slash of a closing JSX tag. */
    return token->kind == SOURCE_END ||
           (token->kind == SOURCE_SIGN && !strchr(")]}<", *token->start) &&
            !source_is(token, "++") && !source_is(token, "--"));
}

static const char *read_code(Lexer *lexer, const char *at) {
    TokenContext *context = &lexer->context;
    const char *end = NULL;
    SourceTokenKind kind = (end = string_end(context, at))   ? SOURCE_STRING
                           : (end = name_end(context, at))   ? SOURCE_NAME
                           : (end = number_end(context, at)) ? SOURCE_NUMBER
                                                             : SOURCE_SIGN;
    end = end ? end : sign_end(context, at);
    APPEND(lexer->items, lexer->count) = token_from(lexer, kind, at, end);
    lexer->starts_line = false;
    if (kind == SOURCE_SIGN) {
        pair_bracket(lexer);
    }
    return end;
}

/* What follows the # and any blanks, if the line is a directive; otherwise "". */
static const char *directive_at(const char *line) {
    line += strspn(line, " \t");
    return *line == '#' ? line + 1 + strspn(line + 1, " \t") : "";
}

static bool is_never_true(const char *directive) {
    if (!starts_with(directive, "if ")) {
        return false;
    }
    const char *condition = directive + 3;
    size_t length = *condition == '0' ? 1 : starts_with(condition, "false") ? 5 : 0;
    return length > 0 && strchr("/\r\n", condition[length + strspn(condition + length, " \t")]);
}

/* From the end of an `#if 0` to the line of its #else, #elif or #endif. */
static const char *hidden_end(const char *at) {
    for (size_t depth = 0; *at;) {
        at += strcspn(at, "\r\n");
        const char *line = at + strspn(at, "\r\n");
        const char *directive = directive_at(line);
        bool ends = starts_with(directive, "endif");
        if (depth == 0 && (ends || starts_with(directive, "el"))) {
            break;
        }
        depth += (size_t)starts_with(directive, "if") - (size_t)ends;
        at = line;
    }
    return at;
}

/* Each branch of an #if may open or close the same bracket, so each starts from the same depth. */
static const char *read_directive(Lexer *lexer, const char *at, const char *end) {
    const char *directive = directive_at(at);
    APPEND(lexer->asides, lexer->aside_count) = token_from(lexer, SOURCE_DIRECTIVE, at, end);
    if (starts_with(directive, "if")) {
        APPEND(lexer->conditionals, lexer->conditional_count) = lexer->innermost;
    } else if (lexer->conditional_count > 0 && starts_with(directive, "el")) {
        lexer->innermost = lexer->conditionals[lexer->conditional_count - 1];
    } else if (lexer->conditional_count > 0 && starts_with(directive, "endif")) {
        lexer->conditional_count--;
    }
    if (!is_never_true(directive)) {
        return end;
    }
    const char *hidden = hidden_end(end);
    APPEND(lexer->asides, lexer->aside_count) = token_from(lexer, SOURCE_COMMENT, end, hidden);
    return hidden;
}

static const char *read_next(Lexer *lexer, const char *at) {
    TokenContext *context = &lexer->context;
    const char *end = blank_end(at);
    if (end) {
        return end;
    }
    if (is_line_end(*at)) {
        count_lines(lexer, at, at + 1);
        lexer->starts_line = true;
        return at + 1;
    }
    if ((context->language->features & LEX_LINE_SPLICES) && (end = splice_end(at))) {
        lexer->line++;
        return end;
    }
    if (strchr("/%-.", *at)) { /* only these depend on what came before */
        context->expects_operand =
            precedes_operand(&lexer->items[lexer->count - 1]) || (*at == '%' && lexer->starts_line);
    }
    if ((end = comment_end(context, at))) {
        uint32_t line = lexer->line;
        APPEND(lexer->asides, lexer->aside_count) = token_from(lexer, SOURCE_COMMENT, at, end);
        lexer->starts_line = lexer->starts_line || lexer->line > line;
        return end;
    }
    if (lexer->starts_line && (end = directive_end(context, at))) {
        return read_directive(lexer, at, end);
    }
    return read_code(lexer, at);
}

SourceTokens source_tokens(const char *text, const SourceLanguage *language) {
    Lexer lexer = {.context = {text, language, true, text, NULL},
                   .items = NEW_ARRAY(),
                   .asides = NEW_ARRAY(),
                   .line = 1,
                   .starts_line = true};
    APPEND(lexer.items, lexer.count) = token_from(&lexer, SOURCE_END, text, text);
    MemoryMark mark = memory_mark();
    lexer.openers = NEW_ARRAY();
    lexer.conditionals = NEW_ARRAY();
    const char *at = text;
    while (*at) {
        at = read_next(&lexer, at);
    }
    memory_release(mark);
    lexer.starts_line = true;
    lexer.items = resize(lexer.items, lexer.count + 1, sizeof *lexer.items);
    lexer.items[lexer.count] = token_from(&lexer, SOURCE_END, at, at);
    return (SourceTokens){text,         language,          lexer.items + 1,       lexer.count - 1,
                          lexer.asides, lexer.aside_count, lexer.context.unclosed};
}

bool source_is_any(const SourceToken *token, const char *words) {
    for (const char *at = words; token->length > 0 && (at = strchr(at, *token->start)); at++) {
        if ((at == words || at[-1] == ' ') && strncmp(at, token->start, token->length) == 0 &&
            (at[token->length] == ' ' || at[token->length] == '\0')) {
            return true;
        }
    }
    return false;
}

bool source_is_define(const SourceToken *aside) {
    return aside->kind == SOURCE_DIRECTIVE &&
           starts_with(aside->start + 1 + strspn(aside->start + 1, " \t"), "define");
}

const char *source_text(const SourceToken *first, const SourceToken *last) {
    return copy_text(first->start, (size_t)(last->start - first->start) + last->length);
}

double source_number(const SourceToken *token) {
    static const char suffixes[] = "f d m l u n ul lu ll ull llu f32 f64 i8 i16 i32 i64 i128 isize "
                                   "u8 u16 u32 u64 u128 usize";
    MemoryMark mark = memory_mark();
    char *digits = allocate(token->length + 1, 1);
    for (size_t i = 0, count = 0; i < token->length; i++) {
        if (token->start[i] != '_' && token->start[i] != '\'') {
            digits[count++] = token->start[i];
        }
    }
    const char *text = lower_case(digits);
    int base = starts_with(text, "0b") ? 2 : starts_with(text, "0o") ? 8 : 0;
    char *end = NULL;
    double value = base ? (double)strtoull(text + 2, &end, base) : strtod(text, &end);
    SourceToken suffix = {.start = end, .length = (uint32_t)strlen(end)};
    bool is_whole = token->kind == SOURCE_NUMBER && (!*end || source_is_any(&suffix, suffixes));
    memory_release(mark);
    return is_whole ? value : NAN;
}

size_t column_in_line(const char *text, const char *at) {
    size_t column = 1;
    for (; at > text && !is_line_end(at[-1]); at--) {
        bool is_mark = at - 1 == text && starts_with(text, "\xef\xbb\xbf");
        column += ((unsigned char)at[-1] & 0xc0) != 0x80 && !is_mark;
    }
    return column;
}
