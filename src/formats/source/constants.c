/* Decides which bindings set the same variable. Where that cannot be known without running the
 * code, a variable counts as changed. */
#include "formats/source/constants.h"

#include "base/memory.h"
#include "formats/name_map.h"
#include "formats/source/bindings.h"
#include "formats/source/declared.h"

#include <math.h>

typedef struct {
    const SourceTokens *tokens;
    Bindings bindings;
    Declarations declarations;
    size_t *variables; /* for each binding, the constant that it sets or is */
    Constant *items;
    size_t count;
    uint32_t *slots; /* a hash table of the constants, by parent and name; 0 is free */
    size_t capacity;
    NameMap blind_writes; /* the line where each key is first set in a table that is not known */
} Finder;

static uint32_t *slot_of(const Finder *finder, size_t parent, const char *name) {
    uint32_t hash = (uint32_t)parent * 2654435761U; /* FNV-1a, seeded with the parent */
    for (const char *letter = name; *letter; letter++) {
        hash = (hash ^ (unsigned char)*letter) * 16777619U;
    }
    for (size_t i = hash;; i++) {
        uint32_t *slot = &finder->slots[i % finder->capacity];
        const Constant *known = &finder->items[*slot];
        if (!*slot || (known->parent == parent && strcmp(known->name, name) == 0)) {
            return slot;
        }
    }
}

static size_t add_constant(Finder *finder, ConstantKind kind, size_t parent, const char *name,
                           uint32_t line) {
    bool is_local = finder->count > 0 && finder->items[parent].is_local;
    APPEND(finder->items, finder->count) =
        (Constant){kind, name, parent, .value = NAN, .line = line, .is_local = is_local};
    return finder->count - 1;
}

static size_t member(Finder *finder, size_t parent, const char *name, uint32_t line) {
    uint32_t *slot = slot_of(finder, parent, name);
    if (!*slot) {
        *slot = (uint32_t)add_constant(finder, CONSTANT_UNSET, parent, name, line);
    }
    return *slot;
}

/* A name, or the inside of a string. Godot may write & or ^ before one. */
static const char *word_of(const SourceToken *token) {
    const char *text = source_text(token, token);
    const char *quote = token->kind == SOURCE_STRING ? strpbrk(text, "\"'`") : NULL;
    return quote && quote[1] ? copy_text(quote + 1, strlen(quote) - 2) : text;
}

static const char *last_word(TokenRange range, const char *otherwise) {
    return range.first < range.end ? word_of(range.end - 1) : otherwise;
}

/* The variable that a name means in a binding's scope, or 0 if it is not declared. */
static size_t look_up(const Finder *finder, const Binding *binding, const char *name) {
    for (size_t scope = binding->parent;; scope = finder->bindings.items[scope].parent) {
        bool is_block = finder->bindings.items[scope].kind <= BINDING_CLASS;
        size_t found = is_block ? *slot_of(finder, finder->variables[scope], name) : 0;
        if (found || scope == 0) {
            return found;
        }
    }
}

/* What `this` or `self` means there: the class or the table around it, or else the file. */
static size_t own_object(const Finder *finder, const Binding *binding) {
    for (size_t i = binding->parent; i > 0; i = finder->bindings.items[i].parent) {
        const Binding *around = &finder->bindings.items[i];
        if (around->kind != BINDING_BLOCK) {
            return finder->variables[i];
        }
        if (around->target.end - around->target.first == 3) { /* function Player:move() */
            return look_up(finder, around, word_of(around->target.first));
        }
    }
    return 0;
}

static size_t root_of(Finder *finder, const Binding *binding) {
    const SourceToken *first = binding->target.first;
    bool has_member = first + 1 < binding->target.end;
    if (has_member && source_is_any(first, "_G window globalThis")) {
        return 0;
    }
    if (has_member && source_is_any(first, "this self")) {
        return own_object(finder, binding);
    }
    const char *name = first->kind == SOURCE_SIGN ? "object" : word_of(first);
    size_t found = look_up(finder, binding, name);
    bool is_global = is_javascript(finder->tokens) || finder->tokens->language->id == SOURCE_LUA;
    return found ? found
                 : member(finder, is_global ? 0 : own_object(finder, binding), name, binding->line);
}

static void mark_changed(Constant *constant, uint32_t line) {
    constant->changed_line = constant->changed_line ? constant->changed_line : line;
}

/* Whether a bracket holds one number, or one string with nothing filled in. */
static bool is_literal_index(const SourceToken *bracket) {
    const SourceToken *key = bracket + 1;
    return bracket->partner == 2 && key->kind != SOURCE_NAME &&
           !(strchr("`$", *key->start) && memchr(key->start, '{', key->length));
}

/* An item whose key is [Mode.Walk] goes by Walk. One such as [prefix + "lag"] goes by no part. */
static const char *computed_name(const SourceToken *bracket) {
    const SourceToken *closer = bracket + bracket->partner;
    return path_from(bracket + 1).end == closer ? word_of(closer - 1) : "[computed]";
}

/* Follows a.b["c"] down from `variable`. Returns 0 at an index that is computed, which may be any.
 */
static size_t follow(Finder *finder, size_t variable, const SourceToken *at,
                     const Binding *binding) {
    for (; (at < binding->target.end); at += 1 + (at->partner > 0 ? at->partner : 0)) {
        bool is_index = *at->start == '[' && at->partner > 1;
        if (!is_index || is_literal_index(at)) {
            const SourceToken *key = at + is_index;
            variable = key->kind == SOURCE_SIGN
                           ? variable
                           : member(finder, variable, word_of(key), binding->line);
        } else if (binding->kind == BINDING_ITEM) {
            variable = member(finder, variable, computed_name(at), binding->line);
        } else {
            if (finder->items[variable].kind != CONSTANT_SCOPE) {
                mark_changed(&finder->items[variable], binding->line);
            }
            return 0;
        }
    }
    return variable;
}

/* 5, -0.5f, (2) or (float)3. A whole number with a leading zero may be octal, so it is left out. */
static double plain_number(TokenRange value) {
    double sign = 1;
    if (value.end - value.first > 2 && source_is(value.end - 2, "as") &&
        source_is_any(value.end - 1, "const number")) {
        value.end -= 2;
    }
    while (value.end - value.first > 1) {
        const SourceToken *first = value.first;
        if (*first->start == '(' && first + first->partner + 1 == value.end) {
            value.end--;
        } else if (*first->start == '(' && first->partner == 2 &&
                   source_is_any(first + 1, "float double")) {
            value.first += 2;
        } else if (source_is_any(first, "- +")) {
            sign *= *first->start == '-' ? -1 : 1;
        } else {
            return NAN;
        }
        value.first++;
    }
    const SourceToken *number = value.first;
    bool is_number = number < value.end && number->kind == SOURCE_NUMBER &&
                     !(number->start[0] == '0' && is_digit(number->start[1]));
    return is_number ? sign * source_number(number) : NAN;
}

/* `int lag = 2.5` and `var lags: Array[int] = [2.5]` hold 2. A field that C sets away from its
 * declaration is known only by its name, so there a fraction is in doubt. */
static void apply_type(const Finder *finder, Constant *constant, const Binding *binding) {
    const Constant *holder = &finder->items[constant->parent];
    if (binding->is_table && holds_whole_items(binding->value.first)) {
        constant->whole_type = binding->value.first;
    } else if (binding->kind == BINDING_ITEM) {
        constant->whole_type = holder->whole_type;
    }
    if (isnan(constant->value)) {
        return;
    }
    if (constant->whole_type) {
        constant->value = trunc(constant->value);
        constant->type_line =
            type_holds(constant->whole_type, constant->value) ? 0 : constant->whole_type->line;
    } else if (binding->kind != BINDING_DECLARATION && constant->value != trunc(constant->value)) {
        bool is_in_field =
            constant->is_positional && finder->bindings.items[binding->parent].kind == BINDING_ITEM;
        const char *field = is_in_field ? holder->name : constant->name;
        constant->type_line = (uint32_t)name_map_get(&finder->declarations.lines, field);
    }
}

static void set(const Finder *finder, Constant *constant, const Binding *binding) {
    bool has_value = binding->value.first < binding->value.end;
    if (binding->kind == BINDING_DECLARATION && binding->target.first < binding->target.end) {
        const SourceToken *name = binding->target.first;
        constant->whole_type = whole_type_of(&finder->declarations, name);
        constant->getter_line = getter_line(&finder->declarations, name, binding->value);
    }
    if (constant->kind == CONSTANT_SCOPE || (!has_value && binding->kind == BINDING_DECLARATION)) {
        return;
    }
    /* A struct goes by its address only to save a copy, and a number to be written. */
    if (binding->kind == BINDING_ADDRESS && constant->kind != CONSTANT_VALUE) {
        return;
    }
    if (constant->kind != CONSTANT_UNSET || !has_value) {
        mark_changed(constant, binding->line);
        return;
    }
    constant->kind = binding->is_table ? CONSTANT_TABLE : CONSTANT_VALUE;
    constant->first = binding->value.first;
    constant->end = binding->value.end;
    constant->value = plain_number(binding->value);
    apply_type(finder, constant, binding);
    constant->line = binding->line;
    constant->is_conditional = binding->is_conditional;
    constant->is_positional = binding->label && is_digit(*binding->label);
}

/* Whether the value reads a key of the name that it sets, as in sprite.speed = config.speed. */
static bool copies_its_name(const Binding *binding, const char *name) {
    return binding->value.first < binding->value.end && source_is(binding->value.end - 1, name);
}

/* Its name leads to its static fields, and a class may be written in several parts. */
static size_t class_named(Finder *finder, size_t parent, const Binding *binding) {
    const char *name = last_word(binding->target, "");
    uint32_t *slot = slot_of(finder, parent, name);
    if (*slot && *name && finder->items[*slot].kind == CONSTANT_SCOPE) {
        return *slot;
    }
    size_t class = add_constant(finder, CONSTANT_SCOPE, parent, name, binding->line);
    *slot = *slot ? *slot : (uint32_t) class;
    return class;
}

static size_t variable_of(Finder *finder, const Binding *binding) {
    size_t parent = finder->variables[binding->parent];
    const SourceToken *first = binding->target.first;
    switch (binding->kind) {
    case BINDING_CLASS:
        return class_named(finder, parent, binding);
    case BINDING_BLOCK:
        return add_constant(finder, CONSTANT_SCOPE, parent, last_word(binding->target, ""),
                            binding->line);
    case BINDING_ARGUMENT:
    case BINDING_RESULT:
        return add_constant(
            finder, CONSTANT_UNSET, parent,
            last_word(binding->target, binding->kind == BINDING_RESULT ? "" : "table"),
            binding->line);
    case BINDING_DECLARATION:
        return first < binding->target.end ? member(finder, parent, word_of(first), binding->line)
                                           : 0;
    case BINDING_ITEM:
        return binding->label ? member(finder, parent, binding->label, binding->line)
                              : follow(finder, parent, first, binding);
    default:
        return first < binding->target.end
                   ? follow(finder, root_of(finder, binding), first + 1, binding)
                   : 0;
    }
}

static bool is_spread(const Binding *binding) {
    return binding->kind == BINDING_ITEM && !binding->label &&
           source_is(binding->target.first, "...");
}

static void resolve(Finder *finder, size_t i) {
    const Binding *binding = &finder->bindings.items[i];
    size_t variable = variable_of(finder, binding);
    /* What a table with no known name holds must not land in the file's own scope. */
    finder->variables[i] = variable || !binding->is_table
                               ? variable
                               : add_constant(finder, CONSTANT_UNSET, 0, "table", binding->line);
    Constant *constant = &finder->items[finder->variables[i]];
    if (is_spread(binding)) {
        return;
    }
    constant->is_local = constant->is_local || binding->kind == BINDING_BLOCK;
    set(finder, constant, binding);
    ConstantKind holder = finder->items[constant->parent].kind;
    bool is_blind = binding->kind == BINDING_ITEM
                        ? finder->bindings.items[binding->parent].kind == BINDING_ARGUMENT
                        : holder == CONSTANT_UNSET || holder == CONSTANT_VALUE;
    if (is_blind && binding->kind != BINDING_ADDRESS && !constant->is_positional &&
        !copies_its_name(binding, constant->name)) {
        name_map_add(&finder->blind_writes, constant->name, binding->line);
    }
}

/* As in {[key]: 1}, and in GDScript's {key: 1}. */
static bool has_computed_key(const Finder *finder, const Binding *binding) {
    TokenRange key = binding->target;
    if (binding->kind != BINDING_ITEM || binding->label) {
        return false;
    }
    return finder->tokens->language->id == SOURCE_GDSCRIPT
               ? key.first->kind == SOURCE_NAME && source_is(key.end, ":")
               : *key.first->start == '[' && !is_literal_index(key.first);
}

/* The items before a spread or a computed key may be set again by it, and those after a spread in a
 * list are moved. Two computed keys, such as an enum's members, are taken to differ. */
static void mark_overridden(Finder *finder) {
    struct {
        uint32_t spread, computed;
    } *lines = allocate(finder->bindings.count, sizeof *lines); /* of each table's next */
    for (size_t i = finder->bindings.count; i-- > 1;) {
        const Binding *binding = &finder->bindings.items[i];
        const Binding *table = &finder->bindings.items[binding->parent];
        if (is_spread(binding) && *table->value.first->start == '[') {
            mark_changed(&finder->items[finder->variables[binding->parent]], binding->line);
        } else if (is_spread(binding)) {
            lines[binding->parent].spread = binding->line;
        } else if (binding->kind == BINDING_ITEM && finder->variables[i]) {
            Constant *item = &finder->items[finder->variables[i]];
            mark_changed(item, lines[binding->parent].spread);
            if (has_computed_key(finder, binding)) {
                lines[binding->parent].computed = binding->line;
            } else {
                mark_changed(item, lines[binding->parent].computed);
            }
        }
    }
}

/* The preprocessor may take items out of a list, which moves those after them. */
static void mark_directives(Finder *finder) {
    const SourceTokens *tokens = finder->tokens;
    const SourceToken *last = NULL; /* the last directive before the item */
    const SourceToken *aside = tokens->asides;
    for (const Binding *item = finder->bindings.items;
         item < finder->bindings.items + finder->bindings.count; item++) {
        if (item->kind != BINDING_ITEM || !item->label) {
            continue;
        }
        for (; aside < tokens->asides + tokens->aside_count && aside->line < item->line; aside++) {
            last = aside->kind == SOURCE_DIRECTIVE && !strstr(source_text(aside, aside), "region")
                       ? aside
                       : last;
        }
        if (last && last->line > finder->bindings.items[item->parent].line) {
            finder->items[finder->variables[item - finder->bindings.items]].is_conditional = true;
        }
    }
}

/* The names that are used whole, as in f(config) or c = config, and so may get another name. */
static NameMap shared_names(const SourceTokens *tokens) {
    NameMap shared = name_map_new();
    for (const SourceToken *token = tokens->items; token < tokens->items + tokens->count; token++) {
        const SourceToken *before = token_before(tokens, token);
        if (token->kind == SOURCE_NAME && source_is_any(before, "( , = . & of in") &&
            !source_is_any(token + 1, ". : ( =") &&
            !(token[1].partner == 2 && source_is(token + 4, "="))) {
            name_map_add(&shared, word_of(token), token->line);
        }
    }
    return shared;
}

/* What happens to a table happens to its keys. Once it is shared, a write to an unknown table may
 * be a write to it. */
static void mark_keys(Finder *finder) {
    NameMap shared =
        finder->blind_writes.names.count ? shared_names(finder->tokens) : name_map_new();
    bool *is_shared = allocate(finder->count, sizeof *is_shared);
    for (size_t i = 1; i < finder->count; i++) {
        Constant *constant = &finder->items[i];
        const Constant *parent = &finder->items[constant->parent];
        is_shared[i] = constant->kind == CONSTANT_TABLE &&
                       (is_shared[constant->parent] || name_map_get(&shared, constant->name));
        if (parent->kind == CONSTANT_SCOPE || constant->kind == CONSTANT_SCOPE) {
            continue;
        }
        mark_changed(constant, parent->changed_line);
        if (parent->kind != CONSTANT_UNSET && parent->line > constant->line) {
            mark_changed(constant, parent->line);
        }
        uint32_t blind_line = is_shared[constant->parent]
                                  ? (uint32_t)name_map_get(&finder->blind_writes, constant->name)
                                  : 0;
        mark_changed(constant, blind_line == constant->line ? 0 : blind_line);
        constant->is_conditional = constant->is_conditional || parent->is_conditional;
        constant->getter_line = parent->getter_line;
    }
}

Constants constants_find(const SourceTokens *tokens) {
    Finder finder = {tokens, bindings_find(tokens), declarations_find(tokens), .items = NEW_ARRAY(),
                     .blind_writes = name_map_new()};
    const Binding *bindings = finder.bindings.items;
    finder.variables = allocate(finder.bindings.count, sizeof *finder.variables);
    for (size_t i = 0; i < finder.bindings.count; i++) { /* twice as many as can be named */
        TokenRange target = bindings[i].target;
        size_t length = target.first < target.end ? (size_t)(target.end - target.first) : 0;
        finder.capacity += 2 * ((length < LONGEST_PATH ? length : LONGEST_PATH) + 3);
    }
    finder.slots = allocate(finder.capacity, sizeof *finder.slots);
    add_constant(&finder, CONSTANT_SCOPE, 0, "", 1);
    /* A field may be declared below the method that sets it, so declarations come first. */
    bool *is_early = allocate(finder.bindings.count, sizeof *is_early);
    for (size_t i = 1; i < finder.bindings.count; i++) {
        is_early[i] =
            bindings[i].kind <= BINDING_DECLARATION &&
            (bindings[i].parent == 0 ||
             (is_early[bindings[i].parent] && bindings[bindings[i].parent].kind <= BINDING_CLASS));
        if (is_early[i]) {
            resolve(&finder, i);
        }
    }
    for (size_t i = 1; i < finder.bindings.count; i++) {
        if (!is_early[i]) {
            resolve(&finder, i);
        }
    }
    mark_overridden(&finder);
    mark_directives(&finder);
    mark_keys(&finder);
    return (Constants){finder.items, finder.count};
}

bool constant_is_fixed(const Constant *constant) {
    return !isnan(constant->value) && !constant->changed_line && !constant->getter_line &&
           !constant->type_line && !constant->is_conditional;
}
