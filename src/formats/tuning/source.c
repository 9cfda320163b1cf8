/* A file of source, whose constants formats/source/constants.c finds. */
#include "base/memory.h"
#include "base/quantity.h"
#include "base/text.h"
#include "formats/source/constants.h"
#include "formats/tuning/tree.h"

#include <math.h>

/* Finding where a name is set reads the whole list, so only so many messages say it. */
enum { MOST_LOOKUPS = 500 };

typedef struct {
    const char *name;
    SourceLanguageId language;
    Constants constants;
    size_t lookups;
} Source;

static bool is_name(const SourceToken *token, const Constant *constant) {
    return token->kind == SOURCE_NAME && *constant->name && source_is(token, constant->name);
}

/* ", from BASE at FILE:LINE", for the first name in its value that the file sets. */
static const char *origin_of(Source *source, const Constant *constant) {
    const Constants *all = &source->constants;
    for (const SourceToken *token = constant->first;
         token < constant->end && source->lookups < MOST_LOOKUPS; token++) {
        source->lookups += token->kind == SOURCE_NAME;
        for (const Constant *other = all->items;
             token->kind == SOURCE_NAME && other < all->items + all->count; other++) {
            if (other != constant && other->kind == CONSTANT_VALUE && !other->is_local &&
                is_name(token, other)) {
                return format(", from %s at %s", other->name,
                              file_place(source->name, other->line));
            }
        }
    }
    return "";
}

/* A number, true, false or a string; null for anything that is computed. Lua has no division of
 * whole numbers, so its 1/60 is the fraction that may be typed on a command line. */
static const char *literal_text(const Source *source, const Constant *constant) {
    const SourceToken *first = constant->first;
    size_t count = (size_t)(constant->end - first);
    if (isfinite(constant->value)) {
        return exact_text(constant->value);
    }
    if (count == 1 && first->kind == SOURCE_STRING && first->length > 1) {
        return trimmed(first->start + 1, first->length - 2);
    }
    if (count == 1 && source_is_any(first, "true false")) {
        return source_text(first, first);
    }
    bool is_fraction = source->language == SOURCE_LUA && count == 3 && source_is(first + 1, "/") &&
                       first->kind == SOURCE_NUMBER && first[2].kind == SOURCE_NUMBER;
    return is_fraction
               ? format("%s/%s", source_text(first, first), source_text(first + 2, first + 2))
               : NULL;
}

static void describe(Source *source, const Constant *constant, Node *node) {
    if (constant->kind == CONSTANT_VALUE && !(node->text = literal_text(source, constant))) {
        const char *start = constant->first->start;
        size_t length = (size_t)(constant->end[-1].start - start) + constant->end[-1].length;
        node->text = copy_text(start, length < 100 ? length : 100);
        node->problem =
            format("is computed, as %s%s", quoted(node->text), origin_of(source, constant));
    }
    if (constant->kind == CONSTANT_UNSET) {
        node->text = "";
        node->problem = "is given no value in this file";
    }
    if (constant->changed_line && constant->kind != CONSTANT_UNSET) {
        node->problem =
            format("is set again at %s", file_place(source->name, constant->changed_line));
    } else if (constant->is_conditional) {
        node->problem = "is set only in a branch or a function, which may never run";
    } else if (constant->getter_line) {
        node->problem = format("is read through a getter at %s",
                               file_place(source->name, constant->getter_line));
    } else if (constant->type_line) {
        node->problem = format("may not fit the whole-number type at %s",
                               file_place(source->name, constant->type_line));
    }
}

/* A local, or a field that the code sets on some other object, as in body.speed = speed. */
static bool is_incidental(const Source *source, const Constant *constant) {
    ConstantKind holder = source->constants.items[constant->parent].kind;
    bool keeps_tuning_in_tables = source->language == SOURCE_LUA ||
                                  source->language == SOURCE_JAVASCRIPT ||
                                  source->language == SOURCE_TYPESCRIPT;
    return constant->is_local ||
           ((holder == CONSTANT_UNSET || holder == CONSTANT_VALUE) &&
            (!keeps_tuning_in_tables || constant->is_conditional ||
             constant->kind == CONSTANT_UNSET || is_name(constant->end - 1, constant)));
}

/* As in return {lag = lag}, which only passes on what has that name already. */
static bool is_exported_again(const Source *source, const Constant *constant) {
    const Constant *holder = &source->constants.items[constant->parent];
    return holder->kind == CONSTANT_TABLE && !*holder->name && constant->kind == CONSTANT_VALUE &&
           constant->end - constant->first == 1 && is_name(constant->first, constant);
}

bool read_source(Reader *reader, Node *root) {
    const SourceLanguage *language = source_language_of(reader->file->name);
    language = language ? language : source_language(SOURCE_LUA);
    SourceTokens tokens = source_tokens(reader->file->text, language);
    /* In the others, macros and markup may leave a bracket or a quote open in a sound file. */
    if ((language->id == SOURCE_LUA || language->id == SOURCE_GDSCRIPT) &&
        !check_closed(reader, &tokens)) {
        return false;
    }
    Source source = {reader->file->name, language->id, constants_find(&tokens), 0};
    Node **nodes = allocate(source.constants.count, sizeof(Node *));
    bool *has_keys = allocate(source.constants.count, sizeof *has_keys);
    for (size_t i = source.constants.count; i-- > 1;) {
        const Constant *constant = &source.constants.items[i];
        has_keys[constant->parent] |= constant->kind != CONSTANT_SCOPE || has_keys[i];
    }
    nodes[0] = root;
    root->kind = NODE_SECTION;
    for (size_t i = 1; i < source.constants.count; i++) {
        const Constant *constant = &source.constants.items[i];
        if (!has_keys[i] &&
            (constant->kind == CONSTANT_SCOPE || is_exported_again(&source, constant))) {
            continue;
        }
        Node *node = nodes[i] = node_add(nodes[constant->parent], constant->name, constant->line);
        node->is_item = constant->is_positional;
        node->is_incidental = is_incidental(&source, constant);
        if (constant->kind == CONSTANT_SCOPE || (has_keys[i] && constant->kind == CONSTANT_UNSET)) {
            node->kind = NODE_SECTION;
        } else if (has_keys[i] && constant->kind == CONSTANT_VALUE) {
            node->kind = NODE_PARTIAL;
        } else {
            describe(&source, constant, node);
        }
    }
    return true;
}
