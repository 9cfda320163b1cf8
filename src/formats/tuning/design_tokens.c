/* A design token may be an alias of another, written as its path in braces: "{motion.pop}". */
#include "base/memory.h"
#include "base/text.h"
#include "formats/tuning/tree.h"

#include <string.h>

/* Each step of a path searches a table, so a file of nothing but aliases needs a bound. */
enum { MOST_STEPS = 50000000 };

typedef struct {
    Node *root;
    size_t steps;
} Tokens;

static Node *child_of(Tokens *tokens, const Node *node, const char *key) {
    Node *child = node && tokens->steps < MOST_STEPS ? node->first : NULL;
    for (; child && !(child->key && strcmp(child->key, key) == 0); child = child->next) {
        tokens->steps++;
    }
    return child;
}

/* The format's own key is $value. Tools older than it have value. */
static Node *value_at(Tokens *tokens, const char *alias) {
    Words path = split(copy_text(alias + 1, strlen(alias) - 2), '.');
    Node *node = tokens->root;
    for (size_t i = 0; i < path.count; i++) {
        node = child_of(tokens, node, path.items[i]);
    }
    Node *value = child_of(tokens, node, "$value");
    value = value || child_of(tokens, node, "unit") ? value : child_of(tokens, node, "value");
    return value ? value : node;
}

static void follow(Tokens *tokens, Node *node, int depth) {
    const char *text = node->text;
    if (!text || *text != '{' || node->problem || strcspn(text, "}") + 1 != strlen(text)) {
        return;
    }
    /* Until it is resolved, which a circle never is. */
    node->problem = format("is an alias of %s, which leads to no value in this file", quoted(text));
    Node *target = depth < MAX_DEPTH ? value_at(tokens, text) : NULL;
    if (target) {
        follow(tokens, target, depth + 1);
        node_refer(node, target);
    }
}

/* They are gathered first, since a table that an alias shares must not be walked again. */
static void gather(Node *node, Node ***aliases, size_t *count) {
    if (node->text && *node->text == '{') {
        APPEND(*aliases, *count) = node;
    }
    for (Node *child = node->first; child; child = child->next) {
        gather(child, aliases, count);
    }
}

void follow_design_tokens(Node *root) {
    Tokens tokens = {root, 0};
    Node **aliases = NEW_ARRAY();
    size_t count = 0;
    gather(root, &aliases, &count);
    for (size_t i = 0; i < count; i++) {
        follow(&tokens, aliases[i], 0);
    }
}
