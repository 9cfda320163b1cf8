#include "scan/names.h"

#include "base/memory.h"

enum { LONGEST_PATTERN = 16 }; /* in tokens, of the names that a loop declares */

Parts parameters_of(const Block *function) {
    Span head = function->head;
    const SourceToken *comma = span_find(head, ",");
    if (span_find((Span){head.first, comma ? comma : head.end}, "self void")) {
        head.first = comma ? comma + 1 : head.end;
    }
    return split_list(head);
}

const SourceToken *parameter_name(const Script *script, Span parameter) {
    bool type_is_first = script_is(script, SOURCE_C) || script_is(script, SOURCE_CSHARP);
    const SourceToken *end = span_find(parameter, type_is_first ? "=" : ": = :=");
    return final_name((Span){parameter.first, end ? end : parameter.end});
}

static void add_local(Local local) {
    Local *copy = allocate(1, sizeof *copy);
    *copy = local;
    lookup_add(&local.block->script->locals, local.block->function, local.name, copy);
}

static void add_names(Span names, Local local) {
    EACH_TOKEN(token, names) {
        if (token->kind == SOURCE_NAME) {
            local.name = token;
            add_local(local);
        }
    }
}

static void add_locals_of_head(Block *block) {
    if (block->kind == BLOCK_FUNCTION) {
        Parts parameters = parameters_of(block);
        for (size_t i = 0; i < parameters.count; i++) {
            Local local = {.name = parameter_name(block->script, parameters.items[i]),
                           .block = block,
                           .parameter = (int)i + 1,
                           .declarator = parameters.items[i]};
            if (local.name) {
                add_local(local);
            }
        }
    } else if (source_is_any(block->start, "for foreach") || source_is(block->head.first, "let")) {
        const SourceToken *end = span_find(block->head, "in of = :");
        if (end && end - block->head.first <= LONGEST_PATTERN) {
            Span names = {block->head.first, end};
            add_names(names, (Local){.block = block, .declarator = names});
        }
    }
}

static void add_statement(Script *script, Statement *statement) {
    Span target = statement->target;
    Block *function = statement->block->function;
    if (statement->declares && function->kind == BLOCK_FUNCTION) {
        add_names(target, (Local){.block = statement->block,
                                  .declaration = statement,
                                  .declarator = {statement->span.first, target.end}});
    }
    if (statement->change && !statement->is_setter && !span_is_empty(target)) {
        lookup_add(&script->writes, function, target.first, statement);
    }
}

static void index_script(Script *script) {
    if (script->locals.items) {
        return;
    }
    script->locals = lookup_new();
    script->writes = lookup_new();
    script->fields = lookup_new();
    size_t next = 0;
    EACH_STATEMENT(statement, script->blocks[0]) {
        for (; next < script->block_count && script->blocks[next]->head.first < statement->span.end;
             next++) {
            add_locals_of_head(script->blocks[next]);
        }
        add_statement(script, statement);
    }
    for (; next < script->block_count; next++) {
        add_locals_of_head(script->blocks[next]);
    }
    lookup_sort(&script->locals);
    lookup_sort(&script->writes);
    EACH_STATEMENT(statement, script->blocks[0]) {
        Span target = statement->target;
        const SourceToken *name =
            statement->change && !statement->is_method && !statement->is_setter ? main_name(target)
                                                                                : NULL;
        if (name && (name != target.first || !find_local(statement->block, name))) {
            lookup_add(&script->fields, script, name, statement);
        }
    }
    lookup_sort(&script->fields);
}

Local *find_local(Block *at, const SourceToken *name) {
    index_script(at->script);
    for (Block *function = at->function; function->kind == BLOCK_FUNCTION;
         function = function->parent->function) {
        Lookup found = lookup_find(at->script->locals, function, name);
        found = lookup_last(lookup_before(found, name + 1), MAX_CANDIDATES);
        for (size_t i = found.count; i-- > 0;) {
            Local *local = found.items[i].item;
            const Statement *declaration = local->declaration;
            bool is_hoisted = declaration && script_is(at->script, SOURCE_JAVASCRIPT) &&
                              source_is(declaration->span.first, "var");
            /* In `local x = x * 2`, the second x is an older one. */
            if ((is_hoisted || block_holds(local->block, at)) &&
                !(declaration && declaration->change && span_holds(declaration->value, name))) {
                return local;
            }
        }
    }
    return NULL;
}

Lookup locals_of(Script *script) {
    index_script(script);
    return script->locals;
}

Lookup writes_to(Block *at, const SourceToken *name) {
    index_script(at->script);
    return lookup_find(at->script->writes, at->function, name);
}

Lookup writes_to_field(Script *script, const SourceToken *name) {
    index_script(script);
    return lookup_find(script->fields, script, name);
}

const Statement *definition_of(Block *at, const SourceToken *name) {
    Local *local = is_member(name) ? NULL : find_local(at, name);
    if (!local) {
        return NULL;
    }
    Lookup writes = lookup_last(lookup_before(writes_to(local->block, name), name), MAX_CANDIDATES);
    for (size_t i = writes.count; i-- > 0;) {
        const Statement *write = writes.items[i].item;
        if (!span_holds(write->span, name) && write->span.end > local->name) {
            bool is_whole = write->change == CHANGE_SET && !write->is_method &&
                            same_span(write->target, span_of(name)) && !write->holds_block;
            return is_whole && block_holds(write->block, at) ? write : NULL;
        }
    }
    return NULL;
}

Lookup functions_named(const Script *from, const SourceToken *name) {
    return lookup_find(from->tree->functions, scope_of(from), name);
}

Lookup functions_in_script(const Script *script, const SourceToken *name) {
    return lookup_find(script->tree->functions, script, name);
}

Lookup calls_named(const Script *from, const SourceToken *name) {
    return lookup_find(from->tree->calls, scope_of(from), name);
}

Span sole_result(const Block *function) {
    if (function->end_statement != function->first_statement + 1) {
        return (Span){0};
    }
    Span result = function->script->statements[function->first_statement].span;
    result.first += source_is(result.first, "return");
    return result;
}

/* After `ship->update = chase`, a call of update may be one of chase. */
static void add_aliases(Tree *tree) {
    Lookup aliases = lookup_new();
    for (size_t i = 0; i < tree->script_count; i++) {
        const Script *script = tree->scripts[i];
        EACH_STATEMENT(statement, script->blocks[0]) {
            Span value = span_bare(statement->value);
            const SourceToken *alias = final_name(statement->target);
            if (statement->change == CHANGE_SET && alias && !span_is_empty(value) &&
                value.end[-1].kind == SOURCE_NAME &&
                operand_up_to(value.end - 1).first == value.first &&
                has_word(alias, "update* state func* fn callback handler tick mode")) {
                Lookup found = lookup_last(functions_named(script, value.end - 1), 1);
                if (found.count > 0 && !same_token(alias, value.end - 1)) {
                    lookup_add(&aliases, scope_of(script), alias, found.items[0].item);
                }
            }
        }
    }
    for (const LookupEntry *alias = aliases.items; alias < aliases.items + aliases.count; alias++) {
        lookup_add(&tree->functions, alias->scope, alias->name, alias->item);
    }
    lookup_sort(&tree->functions);
}

void index_tree(Tree *tree) {
    tree->functions = lookup_new();
    tree->calls = lookup_new();
    tree->time_fields = lookup_new();
    for (size_t i = 0; i < tree->script_count; i++) {
        Script *script = tree->scripts[i];
        for (size_t j = 0; j < script->block_count; j++) {
            Block *block = script->blocks[j];
            if (block->kind == BLOCK_FUNCTION && block->name) {
                lookup_add(&tree->functions, scope_of(script), block->name, block);
                lookup_add(&tree->functions, script, block->name, block);
            }
        }
        EACH_STATEMENT(statement, script->blocks[0]) {
            const SourceToken *name =
                statement->change == CHANGE_SET ? statement->target.end - 1 : NULL;
            bool is_local =
                statement->declares && statement->block->function->kind == BLOCK_FUNCTION;
            if (name && !is_local && has_word(name, TIME_WORDS)) {
                lookup_add(&tree->time_fields, scope_of(script), name, statement);
            }
        }
    }
    lookup_sort(&tree->functions);
    lookup_sort(&tree->time_fields);
    add_aliases(tree);
    for (size_t i = 0; i < tree->script_count; i++) {
        EACH_CALL(call, tree->scripts[i]->blocks[0]) {
            if (functions_named(tree->scripts[i], call->name).count > 0) {
                lookup_add(&tree->calls, scope_of(tree->scripts[i]), call->name, call);
            }
        }
    }
    lookup_sort(&tree->calls);
}
