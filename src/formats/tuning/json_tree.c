/* JSON and JSON5, which formats/json.c reads. */
#include "formats/json.h"
#include "formats/tuning/tree.h"

#include "base/text.h"

#include <string.h>

static void copy_children(const JsonNode *from, Node *to) {
    to->text = from->text ? trimmed(from->text, strlen(from->text)) : NULL;
    EACH_CHILD(child, from) {
        copy_children(child, node_add(to, child->key, child->line));
    }
}

bool read_json(Reader *reader, Node *root) {
    Json json;
    if (!json5_parse(reader->file, &json, reader->error)) {
        return false;
    }
    copy_children(json.root, root);
    follow_design_tokens(root);
    return true;
}
