#include "formats/source/expression.h"

#include "base/memory.h"
#include "base/text.h"

#include <math.h>

#define WHOLE_TYPES                                                                                \
    "int long short char unsigned uint ulong ushort byte sbyte size_t isize usize "                \
    "i8 i16 i32 i64 u8 u16 u32 u64 int8 int16 int32 int64 uint8 uint16 uint32 uint64 "             \
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t Uint8 Uint16 Uint32"
#define CAST_TYPES                                                                                 \
    "float double real_t f32 f64 Vector2 Vector3 Vector4 Color Quaternion " WHOLE_TYPES

enum { LONGEST_TYPE_ARGUMENTS = 16 }; /* tokens */

static const char too_deep[] = "no more than 100 levels of brackets and operators";
_Static_assert(MAX_SYNTAX_DEPTH == 100, "the message states the limit");

/* From the loosest to the tightest. Powers bind tighter than a sign, so they are read with it. */
static const char *const binary_operators[] = {
    "|| or ??", "&& and", "| ^ &", "== != === !== ~=", "< > <= >=", "<< >>", "+ -", "* / % //"};
enum { COMPARISON_LEVEL = 3 };

SyntaxReader syntax_reader(const SourceLanguage *language, const SourceToken *first,
                           const SourceToken *end) {
    return (SyntaxReader){.language = language, .at = first, .end = end};
}

bool reader_sees(const SyntaxReader *reader, const char *words) {
    return reader->at < reader->end && source_is_any(reader->at, words);
}

bool reader_takes(SyntaxReader *reader, const char *words) {
    bool seen = reader_sees(reader, words);
    reader->at += seen;
    return seen;
}

const Syntax *reader_expected(SyntaxReader *reader, const char *expected) {
    reader->expected = reader->expected ? reader->expected : expected;
    return NULL;
}

bool reader_descends(SyntaxReader *reader) {
    return ++reader->nesting <= MAX_SYNTAX_DEPTH || reader_expected(reader, too_deep);
}

const char *syntax_failure(const SyntaxReader *reader) {
    return format("expected %s%s", reader->expected,
                  reader->expected == too_deep ? ""
                  : reader->at < reader->end
                      ? format(", not %s", quoted(source_text(reader->at, reader->at)))
                      : ", but the text ends");
}

Syntax *syntax_begin(SyntaxKind kind, const SourceToken *first, const SourceToken *token) {
    Syntax *node = allocate(1, sizeof *node);
    *node = (Syntax){kind, first, first, token, .items = NEW_ARRAY()};
    return node;
}

bool syntax_add(Syntax *node, const Syntax *item) {
    if (item) {
        APPEND(node->items, node->count) = item;
        node->depth = item->depth >= node->depth ? item->depth + 1 : node->depth;
    }
    return item != NULL;
}

const Syntax *syntax_finish(SyntaxReader *reader, Syntax *node) {
    node->last = reader->at > node->first ? reader->at - 1 : node->first;
    return node->depth <= MAX_SYNTAX_DEPTH ? node : reader_expected(reader, too_deep);
}

static Syntax *syntax_around(SyntaxKind kind, const Syntax *inner, const SourceToken *token) {
    Syntax *node = syntax_begin(kind, inner->first, token);
    syntax_add(node, inner);
    return node;
}

static bool may_be(const SyntaxReader *reader, SourceLanguageId id) {
    return reader->language->id == id || reader->language->id == SOURCE_UNKNOWN;
}

static bool sees_kind(const SyntaxReader *reader, size_t ahead, SourceTokenKind kind) {
    return reader->at + ahead < reader->end && reader->at[ahead].kind == kind;
}

/* Outside brackets, a line that starts with one of these words is a new statement. */
static bool sees_on_this_line(const SyntaxReader *reader, const char *words) {
    return reader_sees(reader, words) && (reader->brackets > 0 || !reader->at->starts_line);
}

static bool skip_brackets(SyntaxReader *reader) {
    if (reader->at->partner <= 0 || reader->at + reader->at->partner >= reader->end) {
        return reader_expected(reader, "a bracket that is closed");
    }
    reader->at += reader->at->partner + 1;
    return true;
}

/* An item in brackets, where a lambda may stand. */
static const Syntax *read_item(SyntaxReader *reader) {
    const SourceToken *first = reader->at;
    bool is_braced = reader_sees(reader, "(") && first->partner > 0;
    const SourceToken *after = first + (is_braced ? first->partner : 0) + 1;
    if (reader_sees(reader, "function func delegate | ||") ||
        (after < reader->end && source_is(after, "=>"))) {
        while (reader->at < reader->end && !reader_sees(reader, ", ) ]")) {
            reader->at += reader->at->partner > 0 ? 0 : 1;
            if (reader->at < reader->end && reader->at->partner > 0 && !skip_brackets(reader)) {
                return NULL;
            }
        }
        return syntax_finish(reader, syntax_begin(SYNTAX_OPAQUE, first, first));
    }
    return read_expression(reader);
}

static bool read_bracketed_items(SyntaxReader *reader, Syntax *node) {
    const char *closer = reader_sees(reader, "(") ? ")" : "]";
    int choices = reader->choices;
    reader->at++;
    reader->brackets++;
    reader->choices = 0;
    while (!reader_takes(reader, closer)) {
        const Syntax *item = read_item(reader);
        bool is_argument = node->kind != SYNTAX_OPAQUE;
        if (!syntax_add(node, is_argument ? item : read_assigned_to(reader, item))) {
            return false;
        }
        if (!reader_takes(reader, ",") && !reader_sees(reader, closer)) {
            return reader_expected(reader,
                                   *closer == ')' ? "an operator or )" : "an operator or ]");
        }
    }
    reader->brackets--;
    reader->choices = choices;
    return true;
}

static const Syntax *read_braced_value(SyntaxReader *reader) {
    const Syntax *value =
        reader_takes(reader, "{") ? read_expression(reader) : reader_expected(reader, "{");
    return !value || reader_takes(reader, "}") ? value : reader_expected(reader, "}");
}

/* Rust's: if a { b } else { c }. */
static const Syntax *read_if_expression(SyntaxReader *reader) {
    Syntax *node = syntax_begin(SYNTAX_CHOICE, reader->at, reader->at);
    reader->at++;
    bool read = syntax_add(node, read_expression(reader)) &&
                syntax_add(node, read_braced_value(reader)) &&
                (reader_takes(reader, "else") || reader_expected(reader, "else")) &&
                syntax_add(node, reader_sees(reader, "if") ? read_expression(reader)
                                                           : read_braced_value(reader));
    return read ? syntax_finish(reader, node) : NULL;
}

static const Syntax *read_primary(SyntaxReader *reader) {
    const SourceToken *first = reader->at;
    if (reader_sees(reader, "if") && may_be(reader, SOURCE_RUST)) {
        return read_if_expression(reader);
    }
    Syntax *node = syntax_begin(SYNTAX_OPAQUE, first, first);
    if (reader_sees(reader, "( [")) {
        if (!read_bracketed_items(reader, node)) {
            return NULL;
        }
        node->kind = node->count == 1 && *first->start == '(' ? SYNTAX_GROUP : SYNTAX_LIST;
    } else if (reader_sees(reader, "{")) {
        if (!skip_brackets(reader)) {
            return NULL;
        }
    } else if (sees_kind(reader, 0, SOURCE_NUMBER) && !isnan(source_number(first))) {
        node->kind = SYNTAX_NUMBER;
        reader->at++;
    } else if (sees_kind(reader, 0, SOURCE_NAME) && !reader_sees(reader, "if else then and or")) {
        node->kind = SYNTAX_NAME;
        reader->at++;
    } else if (sees_kind(reader, 0, SOURCE_STRING)) {
        reader->at++;
    } else {
        return reader_expected(reader, "a number, a name or (");
    }
    return syntax_finish(reader, node);
}

/* The <T> of f<T>(x), which is told from a comparison by the ( after it. */
static void skip_type_arguments(SyntaxReader *reader) {
    SyntaxReader ahead = *reader;
    reader_takes(&ahead, "::");
    if (!reader_takes(&ahead, "<")) {
        return;
    }
    for (int i = 0; i < LONGEST_TYPE_ARGUMENTS; i++) {
        if (reader_takes(&ahead, "> >>")) {
            reader->at = reader_sees(&ahead, "(") ? ahead.at : reader->at;
            return;
        }
        if (!reader_sees(&ahead, "< :: . *") &&
            (!sees_kind(&ahead, 0, SOURCE_NAME) || reader_sees(&ahead, "and or"))) {
            return;
        }
        ahead.at++;
    }
}

static bool sees_member(const SyntaxReader *reader) {
    if (!sees_kind(reader, 1, SOURCE_NAME) && !sees_kind(reader, 1, SOURCE_NUMBER)) {
        return false;
    }
    const SourceToken *at = reader->at;
    bool is_tight = at[1].start == at->start + 1 && at[-1].start + at[-1].length == at->start;
    bool is_method_colon =
        reader_sees(reader, ":") && at + 2 < reader->end && source_is(at + 2, "(") &&
        (reader->language->id == SOURCE_LUA ||
         (reader->language->id == SOURCE_UNKNOWN && is_tight && reader->choices == 0));
    return is_method_colon || reader_sees(reader, ". -> :: ?.");
}

static const Syntax *read_postfix(SyntaxReader *reader) {
    const Syntax *node = read_primary(reader);
    while (node) {
        Syntax *outer = NULL;
        if (node->kind == SYNTAX_NAME || node->kind == SYNTAX_MEMBER) {
            skip_type_arguments(reader);
        }
        if (reader_sees(reader, "!") && reader->at[1].kind != SOURCE_NAME &&
            !source_is_any(reader->at + 1, "( [ {") && !reader->at->starts_line) {
            reader->at++; /* TypeScript's and C#'s promise that it is not null */
        }
        if (sees_member(reader)) {
            outer = syntax_around(SYNTAX_MEMBER, node, reader->at + 1);
            reader->at += 2;
        } else if (sees_on_this_line(reader, "( [") && node->kind != SYNTAX_NUMBER) {
            outer = syntax_around(reader_sees(reader, "(") ? SYNTAX_CALL : SYNTAX_INDEX, node,
                                  reader->at);
            if (!read_bracketed_items(reader, outer)) {
                return NULL;
            }
        } else {
            break;
        }
        node = syntax_finish(reader, outer);
    }
    return node;
}

bool is_power_operator(const SourceToken *token, const SourceLanguage *language) {
    return source_is(token, "**") || (source_is(token, "^") && (language->id == SOURCE_LUA ||
                                                                language->id == SOURCE_UNKNOWN));
}

static bool sees_cast(const SyntaxReader *reader) {
    const SourceToken *at = reader->at;
    return reader_sees(reader, "(") && at->partner == 2 && at + 3 < reader->end &&
           (source_is_any(at + 1, CAST_TYPES) || (source_is(at + 3, "{") && reader->brackets > 0));
}

static const Syntax *read_unary(SyntaxReader *reader);

static const Syntax *read_prefixed(SyntaxReader *reader) {
    const SourceToken *first = reader->at;
    bool is_cast = sees_cast(reader);
    if (is_cast || reader_sees(reader, "- + ! ~ * & not") ||
        (reader_sees(reader, "new ref out") && sees_kind(reader, 1, SOURCE_NAME) &&
         !first[1].starts_line)) {
        Syntax *node = syntax_begin(is_cast ? SYNTAX_CAST : SYNTAX_UNARY, first, first + is_cast);
        reader->at += is_cast ? 3 : 1;
        reader->at += source_is(first, "&") && reader_sees(reader, "mut");
        return syntax_add(node, read_unary(reader)) ? syntax_finish(reader, node) : NULL;
    }
    const Syntax *base = read_postfix(reader);
    if (!base || reader->at >= reader->end || !is_power_operator(reader->at, reader->language)) {
        return base;
    }
    Syntax *power = syntax_around(SYNTAX_BINARY, base, reader->at++);
    return syntax_add(power, read_unary(reader)) ? syntax_finish(reader, power) : NULL;
}

static const Syntax *read_unary(SyntaxReader *reader) {
    const Syntax *node = reader_descends(reader) ? read_prefixed(reader) : NULL;
    reader->nesting--;
    return node;
}

static const Syntax *read_converted(SyntaxReader *reader) {
    const Syntax *node = read_unary(reader);
    while (node && sees_on_this_line(reader, "as") && sees_kind(reader, 1, SOURCE_NAME)) {
        reader->at += 2;
        node = syntax_finish(reader, syntax_around(SYNTAX_CAST, node, reader->at - 1));
    }
    return node;
}

static const Syntax *read_binary(SyntaxReader *reader, size_t level) {
    if (level == COUNT(binary_operators)) {
        return read_converted(reader);
    }
    /* GDScript's `not a < b` denies the comparison, where Lua's denies a. */
    if (level == COMPARISON_LEVEL && reader->language->id != SOURCE_LUA &&
        reader_sees(reader, "not")) {
        Syntax *node = syntax_begin(SYNTAX_UNARY, reader->at, reader->at);
        reader->at++;
        bool read = reader_descends(reader) && syntax_add(node, read_binary(reader, level));
        reader->nesting--;
        return read ? syntax_finish(reader, node) : NULL;
    }
    const Syntax *left = read_binary(reader, level + 1);
    while (left && (reader->language->id == SOURCE_GDSCRIPT ? sees_on_this_line : reader_sees)(
                       reader, binary_operators[level])) {
        Syntax *node = syntax_around(SYNTAX_BINARY, left, reader->at++);
        left =
            syntax_add(node, read_binary(reader, level + 1)) ? syntax_finish(reader, node) : NULL;
    }
    return left;
}

/* GDScript's: b if a else c. Lua may start its next statement with `if` on the same line. */
static const Syntax *read_trailing_if(SyntaxReader *reader, const Syntax *value) {
    SyntaxReader ahead = *reader;
    Syntax *node = syntax_begin(SYNTAX_CHOICE, value->first, ahead.at++);
    if (!syntax_add(node, read_binary(&ahead, 0)) || !reader_takes(&ahead, "else")) {
        return value;
    }
    *reader = ahead;
    syntax_add(node, value);
    return syntax_add(node, read_expression(reader)) ? syntax_finish(reader, node) : NULL;
}

static const Syntax *read_choice(SyntaxReader *reader) {
    const Syntax *first = read_binary(reader, 0);
    if (first && may_be(reader, SOURCE_GDSCRIPT) && sees_on_this_line(reader, "if") &&
        (reader->at + 1 >= reader->end || !source_is(reader->at + 1, "if"))) {
        return read_trailing_if(reader, first);
    }
    if (!first || !reader_sees(reader, "?")) {
        return first;
    }
    Syntax *node = syntax_around(SYNTAX_CHOICE, first, reader->at++);
    reader->choices++;
    bool read = syntax_add(node, read_expression(reader));
    reader->choices--;
    read = read && (reader_takes(reader, ":") || reader_expected(reader, "the : of a ? b : c")) &&
           syntax_add(node, read_expression(reader));
    return read ? syntax_finish(reader, node) : NULL;
}

const Syntax *read_expression(SyntaxReader *reader) {
    /* The level is that of its first operand, which read_unary counts. */
    bool is_chained =
        reader->brackets == 0 || reader->choices > 0 || !source_is_any(reader->at - 1, "( [ ,");
    const Syntax *node = !is_chained || reader_descends(reader) ? read_choice(reader) : NULL;
    reader->nesting -= is_chained;
    return node;
}

const Syntax *read_assigned_to(SyntaxReader *reader, const Syntax *place) {
    if (!place || !reader_sees(reader, "= += -= *= /=")) {
        return place;
    }
    Syntax *node = syntax_around(SYNTAX_ASSIGN, place, reader->at++);
    bool read = reader_descends(reader) &&
                syntax_add(node, read_assigned_to(reader, read_expression(reader)));
    reader->nesting--;
    return read ? syntax_finish(reader, node) : NULL;
}

const Syntax *read_whole_expression(SyntaxReader *reader) {
    const Syntax *node = read_expression(reader);
    return !node || reader->at == reader->end ? node : reader_expected(reader, "an operator");
}

const Syntax *without_parentheses(const Syntax *node) {
    while (node->kind == SYNTAX_GROUP) {
        node = node->items[0];
    }
    return node;
}

bool is_whole_type(const SourceToken *type) {
    return source_is_any(type, WHOLE_TYPES);
}

bool is_whole_literal(const Syntax *node) {
    const char *text = node->first->start;
    return node->kind == SYNTAX_NUMBER && strspn(text, "0123456789_'") >= node->first->length;
}

static bool is_whole_arithmetic(const Syntax *node) {
    bool whole = node->kind == SYNTAX_GROUP || node->kind == SYNTAX_UNARY ||
                 node->kind == SYNTAX_BINARY || is_whole_literal(node);
    for (size_t i = 0; whole && i < node->count; i++) {
        whole = is_whole_arithmetic(node->items[i]);
    }
    return whole || (node->kind == SYNTAX_CAST && is_whole_type(node->token));
}

static bool divides_wholly(const SourceLanguage *language) {
    SourceLanguageId id = language->id;
    return id != SOURCE_JAVASCRIPT && id != SOURCE_TYPESCRIPT && id != SOURCE_LUA &&
           id != SOURCE_UNKNOWN;
}

const Syntax *find_lost_remainder(const Syntax *node, const SourceLanguage *language) {
    const Syntax *found = NULL;
    if (node->kind == SYNTAX_BINARY && source_is(node->token, "/") && divides_wholly(language) &&
        is_whole_literal(node->items[0]) && is_whole_literal(node->items[1]) &&
        fmod(source_number(node->first), source_number(node->last)) != 0) {
        found = node;
    }
    for (size_t i = 0; i < node->count && !found; i++) {
        found = find_lost_remainder(node->items[i], language);
    }
    return found;
}

bool evaluate_arithmetic(const Syntax *node, const SourceLanguage *language, SyntaxLookup *lookup,
                         void *context, double *value, Error *error) {
    const SourceToken *token = node->token;
    bool is_arithmetic =
        node->kind == SYNTAX_NUMBER || node->kind == SYNTAX_GROUP || node->kind == SYNTAX_CAST ||
        (node->kind == SYNTAX_UNARY && source_is_any(token, "- +")) ||
        (node->kind == SYNTAX_BINARY &&
         (source_is_any(token, "+ - * / %") || is_power_operator(token, language)));
    if (!is_arithmetic) {
        return lookup(context, node, value, error);
    }
    double operands[2] = {0};
    for (size_t i = 0; i < node->count; i++) {
        if (!evaluate_arithmetic(node->items[i], language, lookup, context, &operands[i], error)) {
            return false;
        }
    }
    double a = operands[0];
    double b = operands[1];
    if (node->kind != SYNTAX_BINARY) {
        *value = node->kind == SYNTAX_NUMBER                         ? source_number(token)
                 : node->kind == SYNTAX_CAST && is_whole_type(token) ? trunc(a)
                 : source_is(token, "-")                             ? -a
                                                                     : a;
    } else if (source_is(token, "/")) {
        *value = divides_wholly(language) && is_whole_arithmetic(node) ? trunc(a / b) : a / b;
    } else if (source_is(token, "%")) {
        *value = language->id == SOURCE_LUA ? a - b * floor(a / b) : fmod(a, b);
    } else {
        *value = source_is(token, "+")   ? a + b
                 : source_is(token, "-") ? a - b
                 : source_is(token, "*") ? a * b
                                         : pow(a, b);
    }
    return isfinite(*value) || FAIL(error, "%s is not a finite number", quoted(syntax_text(node)));
}
