#include "scan/edits.h"

#include "base/memory.h"
#include "fix/fix.h"
#include "formats/source/token_ends.h"
#include "scan/excerpt.h"
#include "scan/types.h"

static size_t offset_of(const Script *script, const char *at) {
    return (size_t)(at - script->tokens.text);
}

/* Whether each comment between two places is in the new text too. */
static bool keeps_comments(const Script *script, const char *start, const char *end,
                           const char *text) {
    SourceTokens old =
        source_tokens(copy_text(start, (size_t)(end - start)), script->tokens.language);
    for (const SourceToken *aside = old.asides; aside < old.asides + old.aside_count; aside++) {
        if (aside->kind == SOURCE_DIRECTIVE || !strstr(text, source_text(aside, aside))) {
            return false;
        }
    }
    return true;
}

static void add_edit(Finding *finding, const char *start, const char *end, const char *text) {
    if (!keeps_comments(finding->script, start, end, text)) {
        finding->obstacle = "a comment or a directive lies inside it";
    }
    if (restarts_clock(finding->script->tokens.language, copy_text(start, (size_t)(end - start)),
                       text)) {
        finding->obstacle =
            "each call of getDelta() restarts its clock; store dt in a variable first";
    }
    APPEND(finding->edits, finding->edit_count) =
        (TextEdit){offset_of(finding->script, start), offset_of(finding->script, end), text};
}

void edit_span(Finding *finding, Span span, const char *text) {
    if (text) {
        add_edit(finding, span.first->start, span.end[-1].start + span.end[-1].length, text);
    } else {
        finding->obstacle =
            "its replacement does not fit in its place; give the line to settle fix";
    }
}

/* With its line, if it is alone there. */
static void remove_statement(Finding *finding, const Statement *statement) {
    const char *start = statement_start(statement);
    const char *end = statement_end(statement);
    end += strspn(end, " \t");
    if (statement->span.first->starts_line && is_line_end(*end)) {
        start -= strlen(indent_at(finding->script, start));
        end += starts_with(end, "\r\n") ? 2 : 1;
    }
    add_edit(finding, start, end, "");
}

/* Whether a label of Lua's comes later in the block, other than at its end. */
static bool precedes_label(const Statement *statement) {
    enum { TOKENS_SEARCHED = 2000 };
    const SourceToken *end = statement->block->body.end;
    for (const SourceToken *token = statement->span.end;
         token + 3 < end && token - statement->span.end < TOKENS_SEARCHED; token++) {
        if (source_is(token, "::") && source_is(token + 2, "::") && !source_is(token + 3, "end")) {
            return true;
        }
    }
    return false;
}

/* A body with no braces, or on the line of its condition, holds just one statement. A switch of
 * C's, or a goto of Lua's, may not jump past a new variable. */
static bool has_room(const Statement *statement) {
    const Block *block = statement->block;
    const Script *script = block->script;
    if (script_is(script, SOURCE_GDSCRIPT)) {
        return statement->span.first->starts_line;
    }
    if (script_is(script, SOURCE_LUA)) {
        return !precedes_label(statement);
    }
    return source_is(block->body.first, "{") && !source_is(statement->span.first - 1, "=>") &&
           !(script_is(script, SOURCE_C) && source_is(block->start, "switch"));
}

/* Of a repaired statement, what takes the place of the typed one's value; or null. */
static const char *repaired_value(const Statement *typed, const char *text) {
    const char *target = span_text(typed->target);
    if (!starts_with(text, target) || strpbrk(text, "\r\n")) {
        return NULL;
    }
    const char *rest =
        copy_text(text + strlen(target), strlen(text) - strlen(target) - ends_with(text, ";"));
    if (starts_with(rest, " += ")) {
        rest += strlen(" += ");
        return typed->change == CHANGE_ADD ? rest : format("%s + %s", target, rest);
    }
    return typed->change == CHANGE_SET && starts_with(rest, " = ") ? rest + strlen(" = ") : NULL;
}

void edit_statements(Finding *finding, const char *text) {
    const Motion *motion = &finding->motion;
    if (is_one_of_several(motion->main)) {
        edit_span(finding, motion->main->value, repaired_value(motion->main, text));
        return;
    }
    const Statement *last = motion->statements[motion->count - 1];
    bool is_whole = is_unbroken(motion) || motion->statements[0]->span.first == last->span.first;
    const Statement *first = is_whole ? motion->statements[0] : last;
    for (size_t i = 0; !is_whole && motion->statements[i]->span.first != last->span.first; i++) {
        if (i == 0 || motion->statements[i]->span.first != motion->statements[i - 1]->span.first) {
            remove_statement(finding, motion->statements[i]);
        }
    }
    text += strspn(text, " \t");
    const char *semicolon = strchr(text, ';');
    bool is_several = strpbrk(text, "\r\n") || (semicolon && semicolon[1]);
    if (is_several && !has_room(first)) {
        finding->obstacle = "its replacement has several statements; give it a block of its own";
    }
    add_edit(finding, statement_start(first), statement_end(last), text);
}

static size_t start_of_line(const Script *script, const char *at) {
    while (at > script->tokens.text && !is_line_end(at[-1])) {
        at--;
    }
    return offset_of(script, at) +
           (at == script->tokens.text && starts_with(at, "\xef\xbb\xbf") ? 3 : 0);
}

/* After the last #include that comes before any block, and under no #if that the finding is not. */
static size_t after_includes(const Finding *finding) {
    enum { MAX_CONDITIONALS = 32 };
    const Script *script = finding->script;
    const SourceTokens *tokens = &script->tokens;
    size_t places[MAX_CONDITIONALS] = {start_of_line(script, tokens->text)};
    size_t depth = 0;
    const char *limit = script->blocks[script->block_count > 1]->start->start;
    for (const SourceToken *aside = tokens->asides;
         aside < tokens->asides + tokens->aside_count && aside->start < finding->first->start;
         aside++) {
        const char *word = aside->kind == SOURCE_DIRECTIVE
                               ? aside->start + 1 + strspn(aside->start + 1, " \t")
                               : "";
        if (starts_with(word, "if") && depth + 1 < MAX_CONDITIONALS) {
            places[depth + 1] = places[depth];
            depth++;
        } else if (depth > 0 && starts_with(word, "el")) {
            places[depth] = places[depth - 1];
        } else if (depth > 0 && starts_with(word, "endif")) {
            depth--;
        } else if (starts_with(word, "include") && aside->start < limit) {
            const char *end = aside->start + aside->length;
            end += strcspn(end, "\r\n");
            places[depth] = offset_of(script, end) + (starts_with(end, "\r\n") ? 2 : *end != '\0');
        }
    }
    return places[depth];
}

/* Each line ends as the script's do. */
static const char *indented(const Script *script, const char *text, const char *indent) {
    WordList lines = word_list();
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        list_add(&lines,
                 format("%s%.*s%s", length ? indent : "", (int)length, text, line_end_of(script)));
        text += length;
        text += starts_with(text, "\r\n") ? 2 : *text != '\0';
    }
    return join(lines.words, "");
}

/* Every finding of a script or a class chooses the same place, so that they share the helper. */
static TextEdit helper_edit(const Finding *finding) {
    const Script *script = finding->script;
    const char *line_end = line_end_of(script);
    const char *helper = indented(script, finding->helper, "");
    size_t place = strlen(script->tokens.text);
    const Block *member = finding->motion.main->block;
    while (member->parent && member->parent->kind != BLOCK_TYPE) {
        member = member->parent;
    }
    if (script_is(script, SOURCE_C)) {
        place = after_includes(finding);
        return (TextEdit){place, place, format("%s%s", line_end, helper)};
    }
    if (script_is(script, SOURCE_LUA)) {
        place = start_of_line(script, script->tokens.items->start);
        return (TextEdit){place, place, format("%s%s", helper, line_end)};
    }
    if (member->parent && script_is(script, SOURCE_CSHARP)) {
        const SourceToken *closer = member->parent->body.end - 1;
        place = closer->starts_line ? start_of_line(script, closer->start) : closer->offset;
        helper = indented(script, finding->helper,
                          indent_at(script, member->parent->body.first[1].start));
    }
    bool ends_line = is_line_end(script->tokens.text[place - 1]);
    return (TextEdit){place, place, format("%s%s%s", ends_line ? "" : line_end, line_end, helper)};
}

size_t support_edits(const Finding *finding, TextEdit *edits) {
    const Script *script = finding->script;
    size_t count = 0;
    if (finding->calls_math && script_is(script, SOURCE_C) &&
        !strstr(script->tokens.text, "<math.h>") &&
        !is_unreal(finding->motion.main->block->script)) {
        size_t place = after_includes(finding);
        edits[count++] =
            (TextEdit){place, place, format("#include <math.h>%s", line_end_of(script))};
    }
    if (finding->helper) {
        edits[count++] = helper_edit(finding);
    }
    return count;
}

const char *with_edits(const Script *script, size_t start, size_t end, const TextEdit *edits,
                       size_t count) {
    WordList pieces = word_list();
    for (const TextEdit *edit = edits; edit < edits + count; edit++) {
        if (edit->start >= start && edit->end <= end) {
            list_add(&pieces, copy_text(script->tokens.text + start, edit->start - start));
            list_add(&pieces, edit->replacement);
            start = edit->end;
        }
    }
    list_add(&pieces, copy_text(script->tokens.text + start, end - start));
    return join(pieces.words, "");
}
