#include "formats/source/blocks.h"

#include "base/text.h"

enum { LONGEST_HEADER = 48 };

#define BRANCH_WORDS "if for foreach while switch catch"

static TokenRange name_at(const SourceToken *token) {
    return (TokenRange){token, token + (token->kind == SOURCE_NAME)};
}

static Block lua_block(const SourceTokens *tokens, const SourceToken *keyword) {
    const SourceToken *before = token_before(tokens, keyword);
    if (source_is(keyword, "function")) {
        TokenRange name =
            source_is(before, "=") ? path_before(tokens, before) : path_from(keyword + 1);
        name.end += source_is(name.end, ":") && name.end[1].kind == SOURCE_NAME ? 2 : 0;
        return (Block){BLOCK_FUNCTION, name};
    }
    /* Luau has an `if` that is an expression, with no `end`. */
    bool is_operand =
        source_is(before, "return") ||
        (before->kind == SOURCE_SIGN && before->partner >= 0 && !source_is_any(before, "; ::"));
    bool opens = source_is_any(keyword, "do repeat") || (source_is(keyword, "if") && !is_operand);
    return (Block){.kind = opens ? BLOCK_BRANCH : BLOCK_NONE};
}

static Block gdscript_block(const SourceToken *keyword) {
    if (source_is_any(keyword, "func class")) {
        return (Block){*keyword->start == 'f' ? BLOCK_FUNCTION : BLOCK_CLASS, name_at(keyword + 1)};
    }
    if (keyword->starts_line && source_is(keyword, "set") && source_is(keyword + 1, "(") &&
        keyword[2].kind != SOURCE_STRING) {
        return (Block){BLOCK_FUNCTION, name_at(keyword)};
    }
    bool opens = keyword->starts_line && source_is_any(keyword, "if elif else for while match");
    return (Block){.kind = opens ? BLOCK_BRANCH : BLOCK_NONE};
}

Block block_of_keyword(const SourceTokens *tokens, const SourceToken *keyword) {
    return tokens->language->id == SOURCE_LUA        ? lua_block(tokens, keyword)
           : tokens->language->id == SOURCE_GDSCRIPT ? gdscript_block(keyword)
                                                     : (Block){.kind = BLOCK_NONE};
}

Block block_of_brace(const SourceTokens *tokens, const SourceToken *brace) {
    const SourceToken *at = token_before(tokens, brace);
    for (int i = 0; i < LONGEST_HEADER && at->kind != SOURCE_END;
         i++, at = token_before(tokens, at)) {
        if (source_is_any(at, "class struct record namespace impl enum interface mod") &&
            !source_is_any(token_before(tokens, at), ": , .")) {
            return (Block){BLOCK_CLASS, name_at(at + 1)};
        }
        if (*at->start == ')' && at->partner < 0) {
            const SourceToken *name = token_before(tokens, at + at->partner);
            return source_is_any(name, BRANCH_WORDS) ? (Block){.kind = BLOCK_BRANCH}
                                                     : (Block){BLOCK_FUNCTION, name_at(name)};
        }
        if (source_is_any(at, "; { } ( => else do try " BRANCH_WORDS)) {
            break;
        }
    }
    return (Block){.kind = BLOCK_BRANCH};
}

bool is_initializer(TokenRange name) {
    if (name.first == name.end) {
        return false;
    }
    const char *text = lower_case(source_text(name.end - 1, name.end - 1));
    SourceToken word = {.start = text + (*text == '_')};
    word.length = (uint32_t)strlen(word.start);
    return source_is_any(
        &word, "constructor new init initialize default create setup load ready awake start");
}

bool is_unbraced_branch(const SourceTokens *tokens, const SourceToken *first) {
    const SourceToken *before = token_before(tokens, first);
    return source_is_any(before, "else ? && || =>") ||
           (source_is(before, ":") && tokens->language->id != SOURCE_GDSCRIPT) ||
           (before->partner < 0 && *before->start == ')' &&
            source_is_any(token_before(tokens, before + before->partner), BRANCH_WORDS));
}
