#include "fix/lines.h"

const char *print_statement(const Style *style, const char *text) {
    return style->has_semicolons ? format("%s;", text) : text;
}

const char *print_declaration(Style *style, const char *type, bool changes, const char *name,
                              const char *value) {
    const char *head = writes(style, SOURCE_RUST)
                           ? format("let %s%s%s%s", changes ? "mut " : "", name, type ? ": " : "",
                                    type ? type : "")
                           : format("%s %s",
                                    writes(style, SOURCE_LUA)        ? "local"
                                    : writes(style, SOURCE_GDSCRIPT) ? "var"
                                    : writes_script(style)           ? (changes ? "let" : "const")
                                                                     : type,
                                    name);
    return print_statement(style, format("%s = %s", head, value));
}

const RuleTerm *declare_weight(Style *style, WordList *lines, const char *words,
                               const RuleTerm *value) {
    const char *name = new_name(style, words);
    const char *type = writes(style, SOURCE_RUST) ? NULL : wide_type(style);
    list_add(lines, print_declaration(style, type, false, name, print_wide(style, value)));
    return made_name(name);
}

/* p5.js, whose scale is mult, has no clone, and copies with set. */
static bool is_p5(const Style *style) {
    return strcmp(style->scale, ".mult") == 0;
}

const char *print_clone(Style *style, const RuleTerm *vector) {
    return style->vectors == VECTORS_IN_PLACE
               ? format("%s%c%s()", print_owner(style, vector), *style->scale,
                        is_p5(style) ? "copy" : "clone")
               : print_value(style, vector);
}

const char *print_copy(Style *style, const RuleTerm *place, const RuleTerm *vector) {
    const char *value = print_value(style, vector);
    return print_statement(style, style->vectors == VECTORS_IN_PLACE
                                      ? format("%s.%s(%s)", print_owner(style, place),
                                               is_p5(style) ? "set" : "copy", value)
                                      : format("%s = %s", print_value(style, place), value));
}

const RuleTerm *difference(const RuleTerm *a, const RuleTerm *b) {
    return is_literal(b, 0) ? a : applied(OP_SUBTRACT, a, b);
}

static const char *update_by_operators(Style *style, const RuleTerm *place, const RuleTerm *kept,
                                       Parts parts) {
    const char *name = print_value(style, place);
    const RuleTerm *change = literal(0);
    for (size_t i = 0; i < parts.count; i++) {
        const RuleTerm *addend = times(parts.items[i].base, parts.items[i].coefficient);
        change = i == 0               ? addend
                 : is_negated(addend) ? applied(OP_SUBTRACT, change, negated(addend))
                                      : applied(OP_ADD, change, addend);
    }
    bool keeps = is_literal(kept, 1);
    if (writes(style, SOURCE_LUA) || (!keeps && parts.count > 0)) {
        return format("%s = %s", name, print_value(style, plus(times(place, kept), change)));
    }
    bool subtracts = parts.count == 1 && is_negated(change);
    return format("%s %c= %s", name,
                  !keeps      ? '*'
                  : subtracts ? '-'
                              : '+',
                  print_value(style, !keeps      ? kept
                                     : subtracts ? negated(change)
                                                 : change));
}

static const char *scaled_vector(Style *style, const char *vector, const RuleTerm *scale) {
    return is_literal(scale, 1) ? vector
           : style->vectors == VECTORS_BY_FUNCTIONS
               ? format("%s(%s, %s)", style->scale, vector, print_value(style, scale))
               : format("%s%s(%s)", vector, style->scale, print_value(style, scale));
}

const char *print_vector(Style *style, const RuleTerm *value) {
    if (style->vectors != VECTORS_BY_FUNCTIONS || value->op != OP_SUBTRACT) {
        return print_value(style, value);
    }
    return format("%s(%s, %s)", style->add, print_value(style, value->operands[0]),
                  scaled_vector(style, print_value(style, value->operands[1]), literal(-1)));
}

/* With only an add and a scale, a difference is two parts. */
static const char *update_by_calls(Style *style, const RuleTerm *place, const RuleTerm *kept,
                                   Parts parts) {
    Parts plain = parts_new();
    for (const Part *part = parts.items; part < parts.items + parts.count; part++) {
        bool is_difference = part->base->op == OP_SUBTRACT && !part->base->syntax;
        parts_add(&plain, is_difference ? part->base->operands[0] : part->base, part->coefficient);
        if (is_difference && same_term(part->base->operands[1], place)) {
            kept = minus(kept, part->coefficient);
        } else if (is_difference) {
            parts_add(&plain, part->base->operands[1], negated(part->coefficient));
        }
    }
    const char *text = scaled_vector(style, print_owner(style, place), kept);
    for (const Part *part = plain.items; part < plain.items + plain.count; part++) {
        const char *base = print_owner(style, part->base);
        if (strcmp(style->scale, ".multiplyScalar") == 0) {
            text = format("%s.addScaledVector(%s, %s)", text, base,
                          print_value(style, part->coefficient));
        } else if (style->vectors == VECTORS_BY_FUNCTIONS) {
            text = format("%s(%s, %s)", style->add, text,
                          scaled_vector(style, base, part->coefficient));
        } else {
            text = format("%s%s(%s)", text, style->add,
                          scaled_vector(style, print_clone(style, part->base), part->coefficient));
        }
    }
    return style->vectors == VECTORS_IN_PLACE ? text
                                              : format("%s = %s", print_value(style, place), text);
}

const char *print_update(Style *style, const RuleTerm *place, const RuleTerm *kept, Parts parts) {
    bool by_operators = style->vectors == VECTORS_BY_OPERATORS;
    return print_statement(
        style, (by_operators ? update_by_operators : update_by_calls)(style, place, kept, parts));
}

void print_block(Style *style, WordList *lines, const char *keyword, const char *condition,
                 Words body) {
    bool is_lua = writes(style, SOURCE_LUA);
    bool is_gdscript = writes(style, SOURCE_GDSCRIPT);
    list_add(lines, is_lua ? format("%s %s %s", keyword, condition, *keyword == 'i' ? "then" : "do")
                    : is_gdscript                ? format("%s %s:", keyword, condition)
                    : writes(style, SOURCE_RUST) ? format("%s %s {", keyword, condition)
                                                 : format("%s (%s) {", keyword, condition));
    for (size_t i = 0; i < body.count; i++) {
        list_add(lines, format("%s%s", style->indent, body.items[i]));
    }
    if (!is_gdscript) {
        list_add(lines, is_lua ? "end" : "}");
    }
}
