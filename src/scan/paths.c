#include "scan/paths.h"

#include "base/memory.h"
#include "scan/reach.h"

enum { ALIASES_FOLLOWED = 4 };
enum { TOKENS_SEARCHED = 400, LONGEST_PATTERN = 40 }; /* the second is in items and commas */

static void extend(Path *path, const SourceToken *name) {
    if (path->count < LONGEST_PATH) {
        path->names[path->count++] = name;
    }
}

/* ship["vx"] is ship.vx. */
static const SourceToken *name_of_index(const SourceToken *opener) {
    const SourceToken *index = opener + 1;
    if (opener->partner != 2 || index->kind != SOURCE_STRING || index->length < 3) {
        return opener->partner == 2 && index->kind == SOURCE_NUMBER ? index : opener;
    }
    SourceToken *pair = allocate(2, sizeof *pair); /* every name has a token before it */
    pair[0] = *opener;
    pair[1] = (SourceToken){index->start + 1, .length = index->length - 2, .kind = SOURCE_NAME};
    return pair + 1;
}

Path path_of(Span operand, Block *at) {
    Path path = {.at = at};
    EACH_OUTER_TOKEN(token, operand) {
        if (token->kind == SOURCE_NAME) {
            path.local = path.count > 0 ? path.local : find_local(at, token);
            extend(&path, token);
        } else if (path.count > 0 && opens_with(token, '[')) {
            extend(&path, name_of_index(token));
        }
    }
    return path;
}

/* Of a value that is a variable, its address, or a copy such as {...ship}. Any other has no names.
 */
static Path path_of_value(Span value, Block *at) {
    if (!span_is_empty(value) && opens_with(value.first, '{') &&
        source_is(value.first + 1, "...")) {
        value = operand_from(value.first + 2, span_inside(value.first).end);
    }
    if (!span_is_empty(value) && source_is(value.first, "&")) {
        value.first++;
    }
    value = span_bare(value);
    bool is_variable = !span_is_empty(value) && value.first->kind == SOURCE_NAME &&
                       !span_find(value, "(") &&
                       operand_from(value.first, value.end).end == value.end;
    return path_of(is_variable ? value : (Span){0}, at);
}

static Path path_given_by(const Statement *write) {
    bool is_set = write->change == CHANGE_SET && !write->is_method;
    return is_set ? path_of_value(write->value, write->block) : (Path){0};
}

/* The opener of the short brackets that have this as an item; or null. */
static const SourceToken *opener_around(const SourceToken *item) {
    const SourceToken *token = step_over(item);
    if (!source_is_any(item - 1, "{ [ ( , : mut") || !source_is_any(token, "} ] ) , =")) {
        return NULL;
    }
    for (int i = 0; i < LONGEST_PATTERN && token->kind != SOURCE_END && !source_is(token, ";");
         i++, token = step_over(token)) {
        if (token->partner < 0) {
            return token + token->partner;
        }
    }
    return NULL;
}

/* What an item of a pattern takes: this.vx for the s of `{vx: s} = this` or `[s] = [this.vx]`.
 * A place in any other list stands for all of it. */
static Path source_in_pattern(const SourceToken *item, Block *at, int depth) {
    const SourceToken *opener = depth < ALIASES_FOLLOWED ? opener_around(item) : NULL;
    if (!opener || (*opener->start == '[' && ends_operand(opener - 1) && !opener->starts_line &&
                    !source_is_any(opener - 1, "const let var auto"))) {
        return (Path){0}; /* an index */
    }
    const SourceToken *sign = step_over(opener);
    Path source = {0};
    if (source_is_any(sign, "= of") && sign + 1 < at->function->body.end) {
        const SourceToken *first = sign + 1 + source_is_any(sign + 1, "& *");
        Span value = operand_from(first, at->function->body.end);
        Parts items = split_list(span_inside(opener));
        Parts given = first->partner > 0 && *first->start != '{' ? split_list(span_inside(first))
                                                                 : (Parts){0};
        for (size_t i = 0; i < given.count && i < items.count; i++) {
            value = span_holds(items.items[i], item) ? given.items[i] : value;
        }
        source = path_of_value(value, at);
    } else if (*opener->start != '(') {
        source = source_in_pattern(opener, at, depth + 1);
    }
    const SourceToken *field = source_is(item - 1, ":") ? item - 2 : item;
    if (source.count > 0 && *opener->start == '{' && field->kind == SOURCE_NAME) {
        extend(&source, field);
    }
    return source;
}

/* From the last pattern before this use that has its name. */
static Path source_by_pattern(const SourceToken *use, Block *at) {
    Span body = at->function->body;
    for (const SourceToken *token = use;
         span_holds(body, token) && use - token < TOKENS_SEARCHED && token > body.first; token--) {
        Path source = same_token(token, use) ? source_in_pattern(token, at, 0) : (Path){0};
        if (source.count > 0) {
            return source;
        }
    }
    return (Path){0};
}

static Path source_of_local(const Local *local, const SourceToken *use) {
    Lookup writes = lookup_last(lookup_before(writes_to(local->block, use), use), MAX_CANDIDATES);
    for (size_t i = writes.count; i-- > 0;) {
        const Statement *write = writes.items[i].item;
        if (write->change == CHANGE_SET && !write->is_method && write->span.end > local->name &&
            same_span(write->target, span_of(use)) && !span_holds(write->value, use)) {
            return path_given_by(write);
        }
    }
    return (Path){0};
}

/* A field or a global is a second name only for an object. A number is copied, and so is a vector
 * outside JavaScript and Lua. */
static Path source_of_field(Path path, size_t length) {
    Script *script = path.at->script;
    if (length >= path.count ||
        (is_axis(path.names[length]) && !source_is(path.names[length] - 1, "->") &&
         !script_is(script, SOURCE_JAVASCRIPT) && !script_is(script, SOURCE_LUA))) {
        return (Path){0};
    }
    path.count = length;
    const SourceToken *name = path.names[is_axis(path.names[length - 1]) ? 0 : length - 1];
    Lookup writes = lookup_last(writes_to_field(script, name), MAX_CANDIDATES);
    for (size_t i = 0; i < writes.count; i++) {
        const Statement *write = writes.items[i].item;
        Path source = path_given_by(write);
        if (source.count > 0 && !source.local &&
            !source_is_any(source.names[0], "null nil nullptr NULL undefined") &&
            leads_to(path_of(write->target, write->block), path)) {
            return source;
        }
    }
    return (Path){0};
}

/* Before the fields of its own class. */
static bool may_omit_this(const Block *at) {
    return script_is(at->script, SOURCE_CSHARP) || script_is(at->script, SOURCE_GDSCRIPT) ||
           (script_is(at->script, SOURCE_C) && at->function->owner);
}

static Path with_this(Path path) {
    static const SourceToken own[] = {{"this", .length = 4, .kind = SOURCE_NAME},
                                      {"self", .length = 4, .kind = SOURCE_NAME}};
    if (path.count == 0 || path.local || source_is_any(path.names[0], "this self") ||
        !may_omit_this(path.at)) {
        return path;
    }
    Path whole = {{&own[script_is(path.at->script, SOURCE_GDSCRIPT)]}, 1, .at = path.at};
    for (size_t i = 0; i < path.count; i++) {
        extend(&whole, path.names[i]);
    }
    return whole;
}

Path origin_of(Path path) {
    for (int i = 0; i < ALIASES_FOLLOWED && path.count > 0; i++) {
        bool is_self = source_is_any(path.names[0], "this self");
        Path source = is_self ? (Path){0} : source_by_pattern(path.names[0], path.at);
        size_t length = is_self && !path.local ? 2 : 1;
        if (source.count == 0) {
            source = path.local ? source_of_local(path.local, path.names[0])
                                : source_of_field(path, length);
        }
        if (source.count == 0) {
            break;
        }
        for (size_t j = length; j < path.count; j++) {
            extend(&source, path.names[j]);
        }
        path = source;
    }
    return with_this(path);
}

bool leads_to(Path start, Path path) {
    if (start.count == 0 || start.count > path.count) {
        return false;
    }
    for (size_t i = 0; i < start.count; i++) {
        const SourceToken *a = start.names[i];
        const SourceToken *b = path.names[i];
        if (!same_token(a, b) && a->partner == 0 && b->partner == 0) {
            return false;
        }
    }
    return start.local == path.local;
}

/* The place of the last name before `end`; or 0. */
static size_t name_before(const Path *path, size_t end) {
    while (end > 1 && path->names[end - 1]->kind != SOURCE_NAME) {
        end--;
    }
    return end > 0 ? end - 1 : 0;
}

static size_t place_of_key(const Path *path) {
    size_t last = name_before(path, path->count);
    size_t before = name_before(path, last);
    return is_axis(path->names[last]) && !source_is_any(path->names[before], "this self") ? before
                                                                                          : last;
}

const SourceToken *key_of(Path path) {
    return path.count > 0 ? path.names[place_of_key(&path)] : NULL;
}

/* The x of ship.vel.x; or null. */
static const SourceToken *axis_of(const Path *path) {
    size_t last = name_before(path, path->count);
    return last > place_of_key(path) ? path->names[last] : NULL;
}

/* Whether it is a field of the class that names it, as this.v is. */
static bool is_own_field(const Path *path) {
    size_t key = place_of_key(path);
    return key > 0 ? source_is_any(path->names[key - 1], "this self") : may_omit_this(path->at);
}

/* The ship of ship.v, unless that may stand for any object, as a local, an item or `this` may. */
static const SourceToken *sure_owner(const Path *path) {
    size_t key = place_of_key(path);
    const SourceToken *owner = key > 0 ? path->names[key - 1] : NULL;
    return owner && owner->kind == SOURCE_NAME && !source_is_any(owner, "this self") &&
                   (key > 1 || !path->local)
               ? owner
               : NULL;
}

static bool differ(const SourceToken *a, const SourceToken *b) {
    return a && b && !same_token(a, b);
}

bool may_be_same(Path a, Path b) {
    if (differ(axis_of(&a), axis_of(&b)) || differ(sure_owner(&a), sure_owner(&b))) {
        return false;
    }
    const Local *locals[] = {place_of_key(&a) > 0 ? NULL : a.local,
                             place_of_key(&b) > 0 ? NULL : b.local};
    if (locals[0] || locals[1]) {
        return locals[0] == locals[1];
    }
    if (is_axis(key_of(a))) { /* everything has an x */
        return a.at->script == b.at->script && paths_overlap(a, b);
    }
    if (a.at->script == b.at->script || !is_own_field(&a) || !is_own_field(&b)) {
        return true;
    }
    /* Lua shows no base class. */
    return script_is(a.at->script, SOURCE_LUA) ||
           inherits(a.at->function, class_of(b.at->function)) ||
           inherits(b.at->function, class_of(a.at->function));
}

/* As a parameter, an item or `this` may. */
static bool may_be_any_object(const Path *path, size_t length) {
    const SourceToken *last = path->names[length - 1];
    return last->kind != SOURCE_NAME ||
           (length == 1 && (path->local || source_is_any(last, "this self")));
}

bool may_share_object(Path a, Path b) {
    if (a.count < 2 || b.count < 2 || !same_token(a.names[a.count - 1], b.names[b.count - 1])) {
        return false;
    }
    do {
        a.count--;
        b.count--;
    } while (a.count > 1 && b.count > 1 && a.names[a.count - 1]->kind == SOURCE_NAME &&
             same_token(a.names[a.count - 1], b.names[b.count - 1]));
    bool are_listed_apart = a.count == b.count && same_token(a.names[0], b.names[0]);
    return !paths_overlap(a, b) && !are_listed_apart && /* as ships[0] and ships[1] are */
           (may_be_any_object(&a, a.count) || may_be_any_object(&b, b.count));
}
