#include "scan/values.h"

#include "base/memory.h"
#include "formats/source/constants.h"
#include "rule/functions.h"
#include "scan/names.h"

#include <math.h>

enum { MAX_NAMES_FOLLOWED = 24, LONGEST_EXPRESSION = 400 }; /* the second is in tokens */

typedef struct {
    SourceToken name, holder; /* the class or table that it is in */
    double value;
} Named;

typedef struct {
    Block *at;
    int *names_left;
} Evaluation;

const Syntax *parse_span(const Script *script, Span span) {
    if (span_is_empty(span) || span.end - span.first > LONGEST_EXPRESSION) {
        return NULL;
    }
    SyntaxReader reader = syntax_reader(script->tokens.language, span.first, span.end);
    return read_whole_expression(&reader);
}

static SourceToken token_of_text(const char *text) {
    return (SourceToken){.start = text, .length = (uint32_t)strlen(text)};
}

static Lookup constants_of(Script *script) {
    if (!script->constants.items) {
        script->constants = lookup_new();
        Constants found = constants_find(&script->tokens);
        for (const Constant *item = found.items; item < found.items + found.count; item++) {
            if (item->kind == CONSTANT_VALUE && !item->is_local && !item->is_positional) {
                Named *named = allocate(1, sizeof *named);
                *named = (Named){token_of_text(item->name),
                                 token_of_text(found.items[item->parent].name), item->value};
                lookup_add(&script->constants, NULL, &named->name, named);
            }
        }
        lookup_sort(&script->constants);
    }
    return script->constants;
}

static Lookup constants_of_tree(Tree *tree) {
    if (!tree->constants.items) {
        tree->constants = lookup_new();
        for (size_t i = 0; i < tree->script_count; i++) {
            Lookup own = constants_of(tree->scripts[i]);
            for (const LookupEntry *entry = own.items; entry < own.items + own.count; entry++) {
                lookup_add(&tree->constants, scope_of(tree->scripts[i]), entry->name, entry->item);
            }
        }
        lookup_sort(&tree->constants);
    }
    return tree->constants;
}

/* The value that they all have, of those in `holder` if there are any. */
static double agreed_value(Lookup found, const SourceToken *holder) {
    double values[2] = {NAN, NAN}; /* outside the holder, and in it */
    size_t counts[2] = {0, 0};
    for (size_t i = 0; i < found.count && found.count <= MAX_CANDIDATES; i++) {
        const Named *named = found.items[i].item;
        bool is_held = holder && name_ends_with(&named->holder, holder);
        bool agrees = counts[is_held]++ == 0 || values[is_held] == named->value;
        values[is_held] = agrees ? named->value : NAN;
    }
    return values[counts[1] > 0];
}

static double evaluate(Span span, Evaluation evaluation);

static double value_of_name(const Syntax *node, Evaluation evaluation) {
    Block *at = evaluation.at;
    const SourceToken *name = node->token;
    if (node->kind == SYNTAX_NAME && find_local(at, name)) {
        const Statement *definition = definition_of(at, name);
        return definition ? evaluate(definition->value,
                                     (Evaluation){definition->block, evaluation.names_left})
                          : NAN;
    }
    const SourceToken *holder = node->kind == SYNTAX_MEMBER ? node->items[0]->last : NULL;
    Lookup own = lookup_find(constants_of(at->script), NULL, name);
    if (!holder || source_is_any(holder, "this self")) {
        /* Another class's field of the same name is not this one, but a capital marks a global. */
        if (own.count > 0 || holder ||
            (*name->start >= 'a' && !script_is(at->script, SOURCE_LUA))) {
            return agreed_value(own, NULL);
        }
    }
    return is_axis(name) ? NAN
                         : agreed_value(lookup_find(constants_of_tree(at->script->tree),
                                                    scope_of(at->script), name),
                                        holder);
}

static bool look_up(void *context, const Syntax *node, double *value, Error *error) {
    (void)error;
    const Evaluation *evaluation = context;
    if (!find_named_number(node, value)) {
        bool is_name = node->kind == SYNTAX_NAME || node->kind == SYNTAX_MEMBER;
        *value = is_name && --*evaluation->names_left >= 0 ? value_of_name(node, *evaluation) : NAN;
    }
    return !isnan(*value);
}

static double evaluate(Span span, Evaluation evaluation) {
    const Script *script = evaluation.at->script;
    const Syntax *node = parse_span(script, span);
    double value = NAN;
    Error ignored;
    bool is_known = node && evaluate_arithmetic(node, script->tokens.language, look_up, &evaluation,
                                                &value, &ignored);
    return is_known && isfinite(value) ? value : NAN;
}

double value_of(Span span, Block *at) {
    return evaluate(span, (Evaluation){at, &(int){MAX_NAMES_FOLLOWED}});
}
