#include "formats/tuning/tree.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

Node *node_add(Node *parent, const char *key, size_t line) {
    Node *node = allocate(1, sizeof *node);
    *node = (Node){key, .line = line};
    *(parent->last ? &parent->last->next : &parent->first) = node;
    return parent->last = node;
}

Node *node_child(const Node *node, const char *key) {
    Node *found = node ? node->first : NULL;
    while (found && !(found->key && strcmp(found->key, key) == 0)) {
        found = found->next;
    }
    return found;
}

const char *node_text(const Node *node, const char *key) {
    const Node *found = node_child(node, key);
    return found && found->text ? found->text : "";
}

void node_refer(Node *alias, const Node *target) {
    alias->text = target->text;
    alias->problem = target->problem;
    alias->unit = target->unit;
    alias->first = target->first;
    alias->last = target->last;
}

size_t line_of(Reader *reader, const char *at) {
    while (reader->counted != at) {
        if (reader->counted < at) {
            reader->line += *reader->counted++ == '\n';
        } else {
            reader->line -= *--reader->counted == '\n';
        }
    }
    return reader->line;
}

bool reader_fail(const Reader *reader, size_t line, const char *problem) {
    return FAIL(reader->error, "%s: %s", file_place(reader->file->name, line), problem);
}

bool check_depth(const Reader *reader, size_t line, int depth) {
    return depth < MAX_DEPTH ||
           reader_fail(reader, line, format("it nests past the limit of %d levels", MAX_DEPTH));
}

bool never_closed(Reader *reader, const char *at) {
    return reader_fail(reader, line_of(reader, at),
                       "a quote or a bracket that starts here is never closed");
}

bool check_closed(Reader *reader, const SourceTokens *tokens) {
    for (const SourceToken *token = tokens->items; !tokens->unclosed && token->kind != SOURCE_END;
         token++) {
        if (token->partner == 0 && source_is_any(token, "( [ {")) {
            return never_closed(reader, token->start);
        }
    }
    return !tokens->unclosed || never_closed(reader, tokens->unclosed);
}
