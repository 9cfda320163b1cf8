#include "fix/layout.h"

#include "fix/edits.h"
#include "fix/style.h"

static void write_out_assignment(Edits *edits, const Syntax *node) {
    const char *place = syntax_text(node->items[0]);
    char sign = *node->token->start;
    if (node->count == 1) {
        edit_text(edits, syntax_start(node), syntax_end(node),
                  format("%s = %s %c 1", place, place, sign));
        return;
    }
    const Syntax *value = node->items[1];
    bool is_product = value->kind == SYNTAX_BINARY && source_is_any(value->token, "* /");
    bool is_loose = (value->kind == SYNTAX_BINARY || value->kind == SYNTAX_CHOICE) &&
                    !(is_product && (sign == '+' || sign == '-'));
    edit_text(edits, node->token->start, syntax_start(value),
              format("= %s %c %s", place, sign, is_loose ? "(" : ""));
    edit_text(edits, syntax_end(value), syntax_end(value), is_loose ? ")" : "");
}

static void adapt_number(const Style *style, Edits *edits, const Syntax *node) {
    const char *text = syntax_text(node);
    bool takes_suffix = writes_c(style) || writes(style, SOURCE_CSHARP);
    bool is_suffixed = ends_with(text, "f") && !strpbrk(text, "xX");
    const char *digits = copy_text(text, strlen(text) - is_suffixed);
    bool needs_point = !strpbrk(digits, ".eExXf") &&
                       (writes(style, SOURCE_RUST) || (is_suffixed && writes_c(style)));
    edit_node(edits, node,
              format("%s%s%s", digits, needs_point ? ".0" : "",
                     is_suffixed && takes_suffix ? text + strlen(digits) : ""));
}

static void adapt(const Style *style, Edits *edits, const Syntax *node, bool is_statement) {
    bool is_counted = node->kind == SYNTAX_ASSIGN && node->count == 1;
    if (node->kind == SYNTAX_ASSIGN && !source_is_any(node->token, "= :=") &&
        (writes(style, SOURCE_LUA) || (is_counted && writes(style, SOURCE_GDSCRIPT)))) {
        write_out_assignment(edits, node);
    }
    if (node->kind == SYNTAX_NUMBER) {
        adapt_number(style, edits, node);
    }
    bool is_indexed = node->kind == SYNTAX_INDEX ||
                      (node->kind == SYNTAX_CALL && source_is(node->items[0]->last, "powi"));
    for (size_t i = 0; i < (is_indexed ? 1 : node->count); i++) {
        adapt(style, edits, node->items[i], node->kind == SYNTAX_BLOCK);
    }
    if (is_statement && (node->kind == SYNTAX_ASSIGN || node->kind == SYNTAX_CALL)) {
        const SourceToken *last = node->last;
        bool is_ended = source_is_any(last, "; ,");
        if (style->has_semicolons && !is_ended && !source_is_any(last + 1, "; ,")) {
            edit_text(edits, syntax_end(node), syntax_end(node), ";");
        }
    }
}

const char *laid_out(const Rule *rule, const SourceLanguage *language) {
    Style style = style_of(rule, (FixOptions){.language = language});
    const char *text = rule->tokens.text;
    const char *indentation = line_indentation(rule->tokens.items);
    Edits edits = edits_new();
    adapt(&style, &edits, rule->syntax, false);
    for (size_t i = 0; i < rule->syntax->count; i++) {
        const Syntax *statement = rule->syntax->items[i];
        const SourceToken *last = statement->last;
        const SourceToken *next = last + 1;
        if (!*indentation && statement->first->starts_line) {
            indentation = line_indentation(statement->first);
        }
        bool is_separated = source_is_any(last, "; ,");
        if (is_separated && (!style.has_semicolons || source_is(last, ","))) {
            edit_text(&edits, last->start, syntax_end(statement), style.has_semicolons ? ";" : "");
        }
        const char *gap = syntax_end(statement);
        if (!next->starts_line && !source_is(next, ";")) {
            edit_text(&edits, gap, gap + strspn(gap, " \t"), "\n");
        }
    }
    WordList lines = word_list();
    for (const char *line = edited(edits, text, text + strlen(text)); *line;) {
        line += starts_with(line, indentation) ? strlen(indentation) : 0;
        size_t length = strcspn(line, "\r\n");
        if (strspn(line, " \t") < length) {
            list_add(&lines, copy_text(line, length));
        }
        line += length + strspn(line + length, "\r\n");
    }
    return join(lines.words, "\n");
}
