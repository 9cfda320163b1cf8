#include "scan/macros.h"

#include "base/memory.h"
#include "base/text.h"
#include "scan/names.h"

enum { MACROS_FOLLOWED = 8 };

typedef struct {
    const SourceToken *same_as; /* the name that its value starts with; or null */
    bool is_loose;
} Macro;

static bool has_loose_parameter(Span parameters, Span body) {
    EACH_TOKEN(token, body) {
        if (token->kind == SOURCE_NAME && span_mentions(parameters, span_of(token)) &&
            !(source_is_any(token - 1, "( , [") && source_is_any(token + 1, ") , ]")) &&
            !is_accessor(token + 1)) {
            return true;
        }
    }
    return false;
}

static Macro read_macro(const SourceToken *name, const SourceToken *end) {
    bool has_parameters = name->start[name->length] == '(' && name[1].partner > 0;
    Span body = {has_parameters ? step_over(name + 1) : name + 1, end};
    if (has_parameters && has_loose_parameter(span_inside(name + 1), body)) {
        return (Macro){.is_loose = true};
    }
    body.first += source_is(body.first, "-");
    if (span_is_empty(body)) {
        return (Macro){0};
    }
    const SourceToken *first = body.first;
    bool is_cast = opens_with(first, '(') && first->partner == 2 && span_holds(body, first + 3) &&
                   first[3].kind != SOURCE_SIGN;
    return (Macro){first->kind == SOURCE_NAME ? first : NULL,
                   operand_from(is_cast ? first + 3 : first, end).end != end};
}

static void index_macros(Tree *tree) {
    tree->macros = lookup_new();
    for (size_t i = 0; i < tree->script_count; i++) {
        const Script *script = tree->scripts[i];
        for (size_t j = 0; script_is(script, SOURCE_C) && j < script->tokens.aside_count; j++) {
            const SourceToken *aside = &script->tokens.asides[j];
            if (!source_is_define(aside)) {
                continue;
            }
            SourceTokens line = source_tokens(copy_text(aside->start + 1, aside->length - 1),
                                              script->tokens.language);
            if (line.count > 2) {
                Macro *macro = allocate(1, sizeof *macro);
                *macro = read_macro(line.items + 1, line.items + line.count);
                lookup_add(&tree->macros, scope_of(script), line.items + 1, macro);
                lookup_add(&tree->macros, script, line.items + 1, macro);
            }
        }
    }
    lookup_sort(&tree->macros);
}

bool is_loose_macro(const Script *from, const SourceToken *name) {
    if (!script_is(from, SOURCE_C)) {
        return false;
    }
    if (!from->tree->macros.items) {
        index_macros(from->tree);
    }
    for (int depth = 0; name && depth < MACROS_FOLLOWED; depth++) {
        Lookup found = lookup_find(from->tree->macros, from, name);
        found = found.count > 0 ? found : lookup_find(from->tree->macros, scope_of(from), name);
        name = NULL;
        for (size_t i = 0; i < found.count && i < MAX_CANDIDATES; i++) {
            const Macro *macro = found.items[i].item;
            if (macro->is_loose) {
                return true;
            }
            name = macro->same_as ? macro->same_as : name;
        }
    }
    return false;
}
