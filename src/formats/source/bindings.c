/* One pass over the tokens, with a stack of the brackets and blocks that are open. */
#include "formats/source/bindings.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/source/blocks.h"

#include <ctype.h>

enum { MAX_NESTING = 64, MOST_TARGETS = 16 };

typedef struct {
    enum { IN_BLOCK, IN_TABLE, IN_BRACKETS } kind;
    const SourceToken *opener; /* a bracket or a keyword */
    size_t binding;            /* what holds the names that are given in it */
    size_t indent;             /* of the line that opened it */
    size_t positions;          /* the items with no key so far */
    bool is_conditional, is_branch, is_vector;
    bool has_designator; /* in C, the items after [2] = 1 count on from there */
} Level;

/* What the items after an opening bracket belong to. */
typedef struct {
    uint32_t binding; /* 0 if the bracket is not known to open a table */
    bool is_vector;
} Owner;

typedef struct {
    const SourceTokens *tokens;
    Bindings found;
    Owner *owners; /* for each token */
    Level levels[MAX_NESTING], *top;
    size_t indent; /* of the current line */
} Walk;

static bool is_language(const Walk *walk, SourceLanguageId id) {
    return walk->tokens->language->id == id;
}

static bool in_class(const Walk *walk) {
    return walk->top->kind == IN_BLOCK &&
           walk->found.items[walk->top->binding].kind == BINDING_CLASS;
}

static Binding *add(Walk *walk, BindingKind kind, TokenRange target, TokenRange value,
                    const SourceToken *at) {
    bool is_vector = false;
    bool has_value = value.first < value.end;
    const SourceToken *opener = has_value ? table_opener(walk->tokens, value, &is_vector) : NULL;
    if (opener) {
        walk->owners[opener - walk->tokens->items] =
            (Owner){(uint32_t)walk->found.count, is_vector};
    }
    bool is_conditional =
        kind == BINDING_ASSIGNMENT &&
        (walk->top->is_conditional || is_unbraced_branch(walk->tokens, target.first));
    APPEND(walk->found.items, walk->found.count) = (Binding){
        kind, walk->top->binding, target, value, NULL, at->line, opener != NULL, is_conditional};
    return &walk->found.items[walk->found.count - 1];
}

static void add_update(Walk *walk, TokenRange target, const SourceToken *at) {
    if (target.first < target.end) {
        add(walk, BINDING_UPDATE, target, (TokenRange){0}, at);
    }
}

/* Past the limit of nesting, what a block holds counts as its parent's. */
static void push(Walk *walk, Level level) {
    if (walk->top + 1 < walk->levels + MAX_NESTING) {
        level.indent = walk->indent;
        *++walk->top = level;
    }
}

/* A constructor has its class's name or, in JavaScript, a capital. */
static bool runs_at_start(const Walk *walk, TokenRange name) {
    TokenRange class = walk->found.items[walk->top->binding].target;
    return is_initializer(name) ||
           (name.first < name.end &&
            (is_javascript(walk->tokens)
                 ? isupper((unsigned char)*name.first->start)
                 : in_class(walk) && class.first < class.end &&
                       source_is(name.first, source_text(class.first, class.first))));
}

static void open_block(Walk *walk, Block block, const SourceToken *opener) {
    bool is_conditional = block.kind == BLOCK_BRANCH ||
                          (block.kind == BLOCK_FUNCTION && !runs_at_start(walk, block.name));
    add(walk, block.kind == BLOCK_CLASS ? BINDING_CLASS : BINDING_BLOCK, block.name,
        (TokenRange){0}, opener);
    push(walk, (Level){IN_BLOCK, opener, walk->found.count - 1, .is_conditional = is_conditional,
                       .is_branch = block.kind == BLOCK_BRANCH});
}

/* Whether a brace that no assignment has claimed opens a table, and not a block. */
static bool opens_table(const Walk *walk, const SourceToken *brace) {
    const SourceToken *before = token_before(walk->tokens, brace);
    if (is_javascript(walk->tokens)) {
        return source_is_any(before, "= ( , [ ? || ?? && return default") ||
               (source_is(before, ":") && walk->top->kind != IN_BLOCK);
    }
    if (is_language(walk, SOURCE_RUST)) {
        return before->kind == SOURCE_NAME && brace[1].kind == SOURCE_NAME &&
               source_is(brace + 2, ":") &&
               !source_is(token_before(walk->tokens, before), "struct");
    }
    return !is_c_family(walk->tokens);
}

static void add_nameless_table(Walk *walk, const SourceToken *brace) {
    const SourceToken *before = token_before(walk->tokens, brace);
    bool is_result = source_is_any(before, "return default");
    bool is_argument = walk->top->kind == IN_BRACKETS && source_is_any(before, "( ,");
    const SourceToken *name = is_argument ? token_before(walk->tokens, walk->top->opener) : before;
    bool is_default = is_argument && source_is_any(name, "assign merge extend") &&
                      source_is(brace + brace->partner + 1, ",");
    bool is_choice = is_default || source_is_any(before, "or and || ?? && ? : else =") ||
                     (is_result && walk->top->is_conditional);
    add(walk, is_result ? BINDING_RESULT : BINDING_ARGUMENT,
        (TokenRange){name, name + (name->kind == SOURCE_NAME && !is_result && !is_choice)},
        (TokenRange){brace, brace + brace->partner + 1}, brace)
        ->is_conditional = is_choice;
}

/* C++ gives a value with no =, in `float lag{1};` and in a constructor's `: lag(1)`. */
static void add_initializer(Walk *walk, const SourceToken *bracket) {
    const SourceToken *name = token_before(walk->tokens, bracket);
    const SourceToken *before = token_before(walk->tokens, name);
    const SourceToken *closer = bracket + bracket->partner;
    TokenRange value = {bracket + 1, closer};
    if (!is_c_family(walk->tokens) || is_language(walk, SOURCE_CSHARP) ||
        walk->top->kind != IN_BLOCK || name->kind != SOURCE_NAME || *bracket->start == '[') {
        return;
    }
    if (*bracket->start == '{' && source_is_any(before, "float double int auto") &&
        source_is(closer + 1, ";")) {
        add(walk, BINDING_DECLARATION, (TokenRange){name, bracket}, value, name);
    } else if (source_is_any(before, ": ,") && token_before(walk->tokens, before)->partner < 0 &&
               source_is_any(closer + 1, ", {")) {
        add(walk, BINDING_ASSIGNMENT, (TokenRange){name, bracket}, value, name);
    }
}

static void open_bracket(Walk *walk, const SourceToken *bracket) {
    const Owner *owner = &walk->owners[bracket - walk->tokens->items];
    bool unpacks = is_javascript(walk->tokens) && source_is(bracket + bracket->partner + 1, "=");
    bool is_brace = *bracket->start == '{' && !unpacks;
    if (is_brace && !owner->binding && opens_table(walk, bracket)) {
        add_nameless_table(walk, bracket);
    }
    if (is_brace && !owner->binding) {
        open_block(walk, block_of_brace(walk->tokens, bracket), bracket);
    } else {
        push(walk,
             (Level){owner->binding ? IN_TABLE : IN_BRACKETS, bracket,
                     owner->binding ? owner->binding : walk->top->binding,
                     .is_conditional = walk->top->is_conditional, .is_vector = owner->is_vector});
    }
}

static void close_levels(Walk *walk, const SourceToken *token) {
    while (token->partner < 0 && walk->top > walk->levels &&
           walk->top->opener >= token + token->partner) {
        walk->top--;
    }
    while (token->starts_line && is_language(walk, SOURCE_GDSCRIPT) && walk->top > walk->levels &&
           walk->top->kind == IN_BLOCK && walk->indent <= walk->top->indent) {
        walk->top--;
    }
    if (is_language(walk, SOURCE_LUA) && walk->top > walk->levels && walk->top->kind == IN_BLOCK &&
        source_is_any(token, "end until")) {
        walk->top--;
    }
}

/* Returns the token that its value starts with. */
static const SourceToken *add_item(Walk *walk, const SourceToken *first) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    bool is_lua = is_language(walk, SOURCE_LUA);
    if (source_is(first, "...") && !is_lua) { /* a spread, which may set any key before it again */
        add(walk, BINDING_ITEM, (TokenRange){first, first + 1}, (TokenRange){0}, first);
        return first;
    }
    bool is_literal = first->kind == SOURCE_STRING || first->kind == SOURCE_NUMBER;
    TokenRange key = is_literal ? (TokenRange){first, first + 1} : path_from(first);
    if (key.end > first && (source_is(key.end, "=") || (source_is(key.end, ":") && !is_lua))) {
        /* In JavaScript, {lag = 1} is the default of a parameter. */
        add(walk, BINDING_ITEM, key, value_from(walk->tokens, key.end + 1), first)->is_conditional =
            is_javascript(walk->tokens) && source_is(key.end, "=");
        walk->top->has_designator = is_c_family(walk->tokens);
        return key.end + 1;
    }
    size_t position = walk->top->positions++;
    add(walk, BINDING_ITEM, (TokenRange){0}, value_from(walk->tokens, first), first)->label =
        walk->top->has_designator                        ? "[computed]"
        : walk->top->is_vector && position < COUNT(axes) ? axes[position]
                                                         : format("%zu", position + is_lua);
    return first;
}

/* Lua's `a, b = 1, 2`, of which one target and one value is the usual case. */
static void add_each(Walk *walk, TokenRange last, const SourceToken *assigner) {
    TokenRange targets[MOST_TARGETS] = {last};
    size_t count = 1;
    const SourceToken *before = token_before(walk->tokens, last.first);
    while (is_language(walk, SOURCE_LUA) && source_is(before, ",") && count < MOST_TARGETS) {
        targets[count] = path_before(walk->tokens, before);
        before = token_before(walk->tokens, targets[count++].first);
    }
    TokenRange value = value_from(walk->tokens, assigner + 1);
    while (count-- > 0) {
        add(walk, is_declarer(before) ? BINDING_DECLARATION : BINDING_ASSIGNMENT, targets[count],
            value, assigner);
        /* With too few values, the rest come from a call, or are nil. */
        value = source_is(value.end, ",") ? value_from(walk->tokens, value.end + 1)
                                          : (TokenRange){value.end, value.end};
    }
}

/* [a, b] = f() and its kin set each name in the brackets. */
static void add_unpacked(Walk *walk, const SourceToken *closer) {
    const SourceToken *at = closer + closer->partner;
    if (is_declarer(token_before(walk->tokens, at))) {
        return;
    }
    for (int i = 0; i < MOST_TARGETS && at < closer; i++) {
        TokenRange path = path_from(at + 1);
        add_update(walk, path, closer);
        at = value_from(walk->tokens, path.end).end;
    }
}

/* Whether a name in brackets is a parameter with a default, or a loop's counter, and not the body
 * of a lambda, as in onClick(() => (lag = 1)). */
static bool starts_parameter(const Walk *walk, const SourceToken *name) {
    return source_is_any(token_before(walk->tokens, name), "( , : ; {") &&
           !source_is_any(token_before(walk->tokens, walk->top->opener), "=> && ||");
}

/* JavaScript's var within a branch is the variable of the function around it. */
static bool is_hoisted(const Walk *walk, const SourceToken *declarer) {
    return walk->top->is_branch && is_javascript(walk->tokens) && source_is(declarer, "var");
}

/* A GDScript setter's `speed = value` only stores what others give the property. */
static bool stores_argument(const Walk *walk, TokenRange path) {
    TokenRange block = walk->found.items[walk->top->binding].target;
    const SourceToken *value = path.end + 1;
    return is_language(walk, SOURCE_GDSCRIPT) && block.first < block.end &&
           source_is(block.first, "set") && source_is(block.end, "(") &&
           value->kind == SOURCE_NAME && value[1].starts_line &&
           source_is(block.end + 1, source_text(value, value));
}

static void add_assignment(Walk *walk, const SourceToken *assigner) {
    const SourceTokens *tokens = walk->tokens;
    const SourceToken *last = token_before(tokens, assigner);
    TokenRange path = path_before(tokens, assigner);
    if (!source_is_any(assigner, "= :=")) {
        add_update(walk, path, assigner);
        return;
    }
    TokenRange name = declared_name(tokens, assigner, in_class(walk));
    bool is_declared = name.first < name.end;
    bool is_plain = path.end - path.first == 1;
    bool is_parameter = walk->top->kind != IN_BLOCK &&
                        (is_declared || (is_plain && starts_parameter(walk, path.first)));
    if (last->partner < 0 && !is_declared && (path.first == path.end || path.first->partner > 0)) {
        add_unpacked(walk, last);
    } else if (is_declared && !is_parameter) {
        bool is_outer = is_hoisted(walk, token_before(tokens, name.first));
        add(walk, is_outer ? BINDING_ASSIGNMENT : BINDING_DECLARATION, name,
            value_from(tokens, assigner + 1), name.first);
    } else if (path.first < path.end && !is_parameter && !stores_argument(walk, path)) {
        add_each(walk, path, assigner);
    }
}

static void read_sign(Walk *walk, const SourceToken *sign) {
    const SourceToken *last = token_before(walk->tokens, sign);
    TokenRange name = {last, last + 1};
    bool follows_member = last->kind == SOURCE_NAME && is_language(walk, SOURCE_CSHARP) &&
                          in_class(walk) && token_before(walk->tokens, last)->kind == SOURCE_NAME;
    if (sign->partner > 0) {
        add_initializer(walk, sign);
        open_bracket(walk, sign);
    } else if (source_is(sign, "&") && source_is_any(last, "( ,") &&
               walk->top->kind == IN_BRACKETS && is_c_family(walk->tokens) &&
               sign[1].kind == SOURCE_NAME) {
        add(walk, BINDING_ADDRESS, path_from(sign + 1), (TokenRange){0}, sign);
    } else if (is_assigner(sign)) {
        add_assignment(walk, sign);
    } else if (source_is_any(sign, "++ --")) {
        bool is_after = !sign->starts_line && (last->kind == SOURCE_NAME || *last->start == ']');
        add_update(walk, is_after ? path_before(walk->tokens, sign) : path_from(sign + 1), sign);
    } else if (follows_member && source_is_any(sign, "; =>")) { /* float a; and float A => 1; */
        add(walk, BINDING_DECLARATION, name,
            *sign->start == ';' ? (TokenRange){0} : value_from(walk->tokens, sign + 1), last);
    }
}

/* The standard functions that set a table's keys, or move a list's items. */
static void add_changed_by_call(Walk *walk, const SourceToken *method) {
    const SourceToken *owner = token_before(walk->tokens, method - 1);
    if (source_is_any(owner, "Object Reflect table") &&
        source_is_any(method, "assign defineProperty defineProperties set insert remove sort")) {
        add_update(walk, path_from(method + 2), method);
    } else if (source_is_any(
                   method, "merge sort reverse shift unshift splice insert push_front pop_front")) {
        add_update(walk, path_before(walk->tokens, method - 1), method);
    }
}

static bool changes_next(const Walk *walk, const SourceToken *word) {
    return is_language(walk, SOURCE_CSHARP)
               ? source_is_any(word, "ref out") && source_is_any(path_from(word + 1).end, ", )")
               : is_javascript(walk->tokens) && source_is(word, "delete") &&
                     word[1].kind == SOURCE_NAME;
}

static void read_word(Walk *walk, const SourceToken *word) {
    const SourceToken *next = word + 1;
    Block block = block_of_keyword(walk->tokens, word);
    bool is_member = source_is(token_before(walk->tokens, word), ".");
    bool is_choice = block.kind == BLOCK_BRANCH && walk->top->kind != IN_BLOCK; /* a if b else c */
    if (block.kind != BLOCK_NONE && !is_member && !is_choice) {
        open_block(walk, block, word);
    } else if (source_is_any(word, "var let local") && !is_hoisted(walk, word) &&
               next->kind == SOURCE_NAME && !source_is_any(next, "function mut")) {
        add(walk, BINDING_DECLARATION, (TokenRange){next, next + 1}, (TokenRange){0}, next);
    } else if (changes_next(walk, word)) {
        add_update(walk, path_from(next), word);
    } else if (source_is(word, "rawset") && source_is(next, "(")) {
        add_update(walk, path_from(next + 1), word);
    } else if (is_language(walk, SOURCE_GDSCRIPT) && !is_member &&
               source_is_any(word, "set set_deferred") && source_is(next, "(") &&
               next[1].kind == SOURCE_STRING) {
        add_update(walk, (TokenRange){next + 1, next + 2}, word);
    } else if (is_member && source_is(next, "(")) {
        add_changed_by_call(walk, word);
    }
}

static void add_macros(Walk *walk) {
    const SourceTokens *tokens = walk->tokens;
    for (const SourceToken *aside = tokens->asides; aside < tokens->asides + tokens->aside_count;
         aside++) {
        if (!source_is_define(aside)) {
            continue;
        }
        SourceTokens macro =
            source_tokens(copy_text(aside->start + 1, aside->length - 1), tokens->language);
        const SourceToken *name = macro.items + 1;
        if (macro.count > 2 && name->start[name->length] != '(') {
            APPEND(walk->found.items, walk->found.count) =
                (Binding){BINDING_DECLARATION,
                          0,
                          {name, name + 1},
                          {name + 1, macro.items + macro.count},
                          .line = aside->line};
        }
    }
}

Bindings bindings_find(const SourceTokens *tokens) {
    Walk walk = {tokens,
                 {NEW_ARRAY(), 0},
                 allocate(tokens->count + 1, sizeof(Owner)),
                 .levels = {{.kind = IN_BLOCK}}};
    walk.top = walk.levels;
    APPEND(walk.found.items, walk.found.count) = (Binding){BINDING_BLOCK, .line = 1};
    for (const SourceToken *token = tokens->items; token < tokens->items + tokens->count; token++) {
        walk.indent = token->starts_line ? token_indent(tokens, token) : walk.indent;
        close_levels(&walk, token);
        if (walk.top->kind == IN_TABLE && token->partner >= 0 &&
            (token - 1 == walk.top->opener || source_is_any(token - 1, ", ;"))) {
            const SourceToken *value = add_item(&walk, token);
            token = value > token ? value - 1 : token;
            if (value > token) {
                continue;
            }
        }
        if (token->kind == SOURCE_SIGN) {
            read_sign(&walk, token);
        } else if (token->kind == SOURCE_NAME) {
            read_word(&walk, token);
        }
    }
    add_macros(&walk);
    return walk.found;
}
