#include "code/parse/lexer.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const SourceFile *file;
    const char *at;
    int line;
    Token *tokens;
    size_t count;
    const char *comment, *apart; /* These wait for the next token. */
    int comment_end;             /* The line on which `comment` ended. */
    bool in_define;
} Lexer;

static bool is_name_letter(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static void advance_to(Lexer *lexer, const char *end) {
    for (; lexer->at < end; lexer->at++) {
        lexer->line += *lexer->at == '\n';
    }
}

static void set_comment_apart(Lexer *lexer) {
    lexer->apart = lexer->apart ? lexer->apart : lexer->comment;
    lexer->comment = NULL;
}

static void add_token(Lexer *lexer, TokenKind kind, const char *text) {
    if (lexer->comment_end + 1 < lexer->line) {
        set_comment_apart(lexer);
    }
    size_t offset = (size_t)(lexer->at - lexer->file->text);
    APPEND(lexer->tokens, lexer->count) =
        (Token){kind, text, lexer->file, offset, lexer->line, lexer->comment, NULL, lexer->apart};
    lexer->comment = NULL;
    lexer->apart = NULL;
}

/* Drops the " * " that starts each later line, and keeps any indentation after it. */
static const char *comment_text(const char *start, const char *end) {
    char *text = allocate((size_t)(end - start) + 1, 1);
    size_t length = 0;
    for (const char *c = start + strspn(start, " "); c < end; c++) {
        text[length++] = *c;
        if (*c == '\n') {
            c += strspn(c + 1, " ");
            c += c + 1 < end && c[1] == '*' ? 1 + (c[2] == ' ') : 0;
        }
    }
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

static void read_comment(Lexer *lexer) {
    const char *end = strstr(lexer->at + 2, "*/");
    const char *text = comment_text(lexer->at + 2, end);
    Token *last = lexer->count > 0 ? &lexer->tokens[lexer->count - 1] : NULL;
    bool beside = last && last->line == lexer->line;
    advance_to(lexer, end + 2);
    if (beside) {
        last->beside = text;
        return;
    }
    set_comment_apart(lexer);
    lexer->comment = text;
    lexer->comment_end = lexer->line;
}

static void read_directive(Lexer *lexer) {
    const char *line_end = lexer->at + strcspn(lexer->at, "\n");
    const char *name = lexer->at + strlen("#define ");
    /* An include guard has a name and no value. */
    if (starts_with(lexer->at, "#define ") && name + strcspn(name, " \n") < line_end) {
        add_token(lexer, TOKEN_DEFINE, "#define");
        lexer->in_define = true;
        advance_to(lexer, name);
        return;
    }
    set_comment_apart(lexer);
    bool for_cplusplus = starts_with(lexer->at, "#ifdef __cplusplus");
    advance_to(lexer, for_cplusplus ? strstr(lexer->at, "#endif") : line_end);
}

static size_t number_length(const char *text) {
    size_t length = 0;
    while (is_name_letter(text[length]) || text[length] == '.' ||
           (length > 0 && text[length - 1] == 'e' && strchr("+-", text[length]))) {
        length++;
    }
    return length;
}

static size_t sign_length(const char *text) {
    static const char *const pairs[] = {
        "->", "++", "--", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||"};
    for (size_t i = 0; i < COUNT(pairs); i++) {
        if (starts_with(text, pairs[i])) {
            return 2;
        }
    }
    return 1;
}

static void read_token(Lexer *lexer) {
    TokenKind kind = is_digit(*lexer->at)         ? TOKEN_NUMBER
                     : is_name_letter(*lexer->at) ? TOKEN_NAME
                                                  : TOKEN_SIGN;
    size_t length = kind == TOKEN_NUMBER ? number_length(lexer->at) : sign_length(lexer->at);
    while (kind == TOKEN_NAME && is_name_letter(lexer->at[length])) {
        length++;
    }
    add_token(lexer, kind, copy_text(lexer->at, length));
    lexer->at += length;
}

const Token *tokens_of(const SourceFile *file) {
    Lexer lexer = {.file = file, .at = file->text, .line = 1, .tokens = NEW_ARRAY()};
    while (*lexer.at) {
        if (*lexer.at == '\n' && lexer.in_define) {
            const char *beside = lexer.tokens[lexer.count - 1].beside;
            add_token(&lexer, TOKEN_SIGN, ";");
            lexer.tokens[lexer.count - 1].beside = beside;
            lexer.in_define = false;
        } else if (starts_with(lexer.at, "\\\n")) {
            advance_to(&lexer, lexer.at + 2);
        } else if (isspace((unsigned char)*lexer.at)) {
            advance_to(&lexer, lexer.at + 1);
        } else if (starts_with(lexer.at, "/*")) {
            read_comment(&lexer);
        } else if (*lexer.at == '#') {
            read_directive(&lexer);
        } else {
            read_token(&lexer);
        }
    }
    add_token(&lexer, TOKEN_END, "");
    return lexer.tokens;
}

bool token_is(const Token *token, const char *text) {
    return strcmp(token->text, text) == 0;
}
