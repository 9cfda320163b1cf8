/* Unity's assets, prefabs and scenes: YAML with a document for each object, known by a number. */
#include "base/memory.h"
#include "base/text.h"
#include "formats/tuning/tree.h"

#include <stdlib.h>
#include <string.h>

/* Unity saves a property Lag as <Lag>k__BackingField. */
static const char *field_name(const char *key) {
    return key && *key == '<' && ends_with(key, ">k__BackingField")
               ? copy_text(key + 1, strcspn(key, ">") - 1)
               : key;
}

static void rename_fields(Node *node) {
    for (Node *child = node->first; child; child = child->next) {
        child->key = field_name(child->key);
        rename_fields(child);
    }
}

/* Overrides are sorted, so those of one table are neighbors. */
static Node *table_in(Node *parent, const char *key, NodeKind kind, size_t line) {
    Node *last = parent->last;
    Node *table = last && !last->text && last->key && strcmp(last->key, key) == 0
                      ? last
                      : node_add(parent, key, line);
    table->kind = kind;
    return table;
}

/* Adds an override as a key of the object that it changes. Its path spells an item of a list as
 * stages.Array.data[1]. */
static void add_override(Node *instance, const Node *entry) {
    const Node *value = node_child(entry, "value");
    Words path = split(node_text(entry, "propertyPath"), '.');
    if (!value || !value->text || !*path.items[0] || path.count > MAX_DEPTH) {
        return;
    }
    Node *node = table_in(instance, node_text(node_child(entry, "target"), "fileID"),
                          NODE_OVERRIDES, entry->line);
    for (size_t i = 0; i < path.count; i++) {
        const char *part = path.items[i];
        part = starts_with(part, "data[") ? copy_text(part + 5, strcspn(part + 5, "]"))
                                          : field_name(part);
        if (i + 1 == path.count) {
            node_add(node, part, value->line)->text = value->text;
        } else if (strcmp(part, "Array") != 0) {
            node = table_in(node, part, NODE_PARTIAL, entry->line);
        }
    }
}

/* An instance of a prefab lists only what it changes. Returns its name, or "". */
static const char *add_overrides(Node *document) {
    Node *list = node_child(node_child(document->first, "m_Modification"), "m_Modifications");
    const char *name = "";
    for (const Node *entry = list ? list->first : NULL; entry; entry = entry->next) {
        add_override(document, entry);
        name = !*name && strcmp(node_text(entry, "propertyPath"), "m_Name") == 0
                   ? node_text(entry, "value")
                   : name;
    }
    if (list) { /* or a pick of `value` would find another key's */
        list->first = list->last = NULL;
    }
    return name;
}

static int by_key(const void *a, const void *b) {
    return strcmp(((const Node *)a)->key, ((const Node *)b)->key);
}

/* Puts the name of each document's object after its number, for people. */
void label_unity_documents(Node *root) {
    Node *sorted = NEW_ARRAY();
    size_t count = 0;
    rename_fields(root);
    for (const Node *document = root->first; document; document = document->next) {
        if (*document->key) {
            APPEND(sorted, count) =
                (Node){document->key, node_text(document->first, "m_Name"), .line = 0};
        }
    }
    qsort(sorted, count, sizeof *sorted, by_key);
    for (Node *document = root->first; document; document = document->next) {
        if (!*document->key || !document->first) {
            continue;
        }
        Node id = {.key = node_text(node_child(document->first, "m_GameObject"), "fileID")};
        const Node *owner = bsearch(&id, sorted, count, sizeof *sorted, by_key);
        const char *name = add_overrides(document);
        name = *name ? name : owner ? owner->text : node_text(document->first, "m_Name");
        document->key = *name ? format("%s.%s", document->key, name) : document->key;
        document->kind = document->first->kind = NODE_LABEL;
    }
}
