/* YAML's aliases, as in *base, and its merges, as in <<: *base. */
#include "base/memory.h"
#include "formats/name_map.h"
#include "formats/tuning/keys.h"
#include "formats/tuning/tree.h"

#include <string.h>

typedef struct {
    Node **nodes;
    size_t count;
    NameMap places; /* in `nodes`, from 1 */
    size_t merged;  /* keys so far */
} Anchors;

/* In hexadecimal, since a map of names is blind to case and anchors are not. */
static const char *exact_name(const char *name) {
    char *digits = allocate(strlen(name) + 1, 2);
    for (size_t i = 0; name[i]; i++) {
        digits[2 * i] = "0123456789abcdef"[(unsigned char)name[i] / 16];
        digits[2 * i + 1] = "0123456789abcdef"[(unsigned char)name[i] % 16];
    }
    return digits;
}

static void merge_from(Anchors *anchors, Node *table, NameMap *keys, const Node *source) {
    if (source->problem || source->text) {
        table->problem = format("merges %s, which is no table of this file",
                                quoted(source->text ? source->text : ""));
    }
    for (const Node *child = source->first; child && anchors->merged++ <= MAX_KEYS;
         child = child->next) {
        if (child->key && name_map_add(keys, child->key, 1)) {
            node_refer(node_add(table, child->key, child->line), child);
        }
    }
    table->problem =
        anchors->merged > MAX_KEYS ? "merges past the limit of a million keys" : table->problem;
}

/* A table's own keys win over merged ones, and those of an earlier source over a later one's. */
static void merge(Anchors *anchors, Node *table) {
    NameMap keys = name_map_new();
    Node *child = table->first;
    Node merges = {0};
    table->first = table->last = NULL;
    for (Node *next = NULL; child; child = next) {
        Node *list = child->key && strcmp(child->key, "<<") == 0 ? &merges : table;
        next = child->next;
        child->next = NULL;
        *(list->last ? &list->last->next : &list->first) = child;
        list->last = child;
        name_map_add(&keys, child->key ? child->key : "", 1);
    }
    for (const Node *entry = merges.first; entry; entry = entry->next) {
        bool is_list = entry->first && !entry->first->key;
        for (const Node *source = is_list ? entry->first : entry; source;
             source = is_list ? source->next : NULL) {
            merge_from(anchors, table, &keys, source);
        }
    }
}

/* An anchor is entered once its node is whole, so no alias can lead into itself. */
static void follow(Anchors *anchors, Node *node) {
    for (Node *child = node->first; child; child = child->next) {
        follow(anchors, child);
    }
    if (node_child(node, "<<")) {
        merge(anchors, node);
    }
    if (node->text && *node->text == '&' && strchr(node->text, ' ')) { /* within brackets */
        size_t length = strcspn(node->text, " ");
        node->anchor = copy_text(node->text + 1, length - 1);
        node->text += length + strspn(node->text + length, " ");
    }
    if (node->text && *node->text == '*') {
        size_t place = name_map_get(&anchors->places, exact_name(node->text + 1));
        node->problem = format("is the alias %s, which has no anchor above it", quoted(node->text));
        if (place > 0) {
            node_refer(node, anchors->nodes[place - 1]);
        }
    }
    if (node->anchor) { /* It replaces an earlier one of its name. */
        APPEND(anchors->nodes, anchors->count) = node;
        name_map_set(&anchors->places, exact_name(node->anchor), anchors->count);
    }
}

void follow_yaml_aliases(Node *root) {
    follow(&(Anchors){NEW_ARRAY(), 0, name_map_new(), 0}, root);
}
