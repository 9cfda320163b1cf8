/* A rule, read in each language, then run, printed for the page and repaired in one of them. */
#include "fuzz.h"

#include "fix/report.h"
#include "formats/source/statement.h"
#include "rule/frame.h"

#include <math.h>

static void check_tree(const Syntax *node, const SourceTokens *tokens) {
    REQUIRE(node->first >= tokens->items && node->last <= tokens->items + tokens->count);
    REQUIRE(node->depth <= MAX_SYNTAX_DEPTH);
    for (size_t i = 0; i < node->count; i++) {
        REQUIRE(node->items[i]->first >= node->first);
        check_tree(node->items[i], tokens);
    }
}

static Words values_for(const Rule *rule) {
    WordList words = word_list();
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (isnan(rule->variables[i].value)) {
            list_add(&words, format("%s=0.25", rule->variables[i].name));
        }
    }
    return words.words;
}

bool fuzz(const File *file, Error *error) {
    for (SourceLanguageId id = 0; id < SOURCE_LANGUAGE_COUNT; id++) {
        SourceTokens tokens = source_tokens(file->text, source_language(id));
        SyntaxReader reader =
            syntax_reader(tokens.language, tokens.items, tokens.items + tokens.count);
        const Syntax *block = read_statements(&reader);
        REQUIRE(block ? reader.at == reader.end : reader.expected && reader.at <= reader.end);
        if (block) {
            check_tree(block, &tokens);
        }
    }
    Rule rule;
    if (!rule_read(file->text, source_language(SOURCE_UNKNOWN), (Words){0}, &rule, error)) {
        return false;
    }
    REQUIRE(!strpbrk(rule_javascript(&rule), "\"'`\\$"));
    size_t length = strlen(file->text);
    FixOptions options = {source_language(length % SOURCE_UNKNOWN), .follows = length % 3 == 0};
    Output out = output_to_memory();
    return write_fix(file->text, values_for(&rule), options, length % 2, &out, error);
}
