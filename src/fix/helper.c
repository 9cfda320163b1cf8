#include "fix/helper.h"

#include "base/memory.h"

#include <ctype.h>

static const RuleTerm *add_parameter(Helper *helper, const RuleTerm *argument, const char *name,
                                     bool is_wide) {
    for (size_t i = 0; i < helper->parameter_count; i++) {
        if (same_term(helper->parameters[i].argument, argument) &&
            helper->parameters[i].is_wide == is_wide) {
            return helper->parameters[i].name;
        }
    }
    const Syntax *typed = argument->op == OP_VARIABLE && !argument->text
                              ? helper->style.rule->variables[argument->variable].place
                              : argument->syntax;
    name = name                                            ? name
           : argument->text && argument->op == OP_VARIABLE ? argument->text
                                                           : short_name(typed);
    /* In capitals it may be a macro, or a constant of Rust's, and so cannot name a parameter. */
    if ((writes_c(&helper->style) || writes(&helper->style, SOURCE_RUST)) &&
        !strpbrk(name, "abcdefghijklmnopqrstuvwxyz")) {
        name = format("%s_value", lower_case(name));
    }
    /* A plain name is kept. Any other avoids the rule's, so that the body also runs in place. */
    bool is_plain =
        argument->op == OP_VARIABLE && strcmp(print_value(&helper->style, argument), name) == 0;
    for (size_t i = 0; i < helper->parameter_count; i++) {
        is_plain = is_plain && strcmp(helper->parameters[i].name->text, name) != 0;
    }
    const RuleTerm *made = made_name(is_plain ? name : new_name(&helper->style, name));
    APPEND(helper->parameters, helper->parameter_count) = (Parameter){argument, made, is_wide};
    return made;
}

static const RuleTerm *constant_parameter(const void *context, const RuleTerm *term) {
    Helper *helper = *(Helper *const *)context;
    bool is_arithmetic = term->op >= OP_ADD && term->op <= OP_NEGATE;
    return !term->reads ? term : is_arithmetic ? NULL : add_parameter(helper, term, NULL, true);
}

const RuleTerm *helper_constant(Helper *helper, const RuleTerm *coefficient) {
    return replaced(coefficient, constant_parameter, (const void *)&helper);
}

const RuleTerm *helper_argument(Helper *helper, const RuleTerm *value) {
    return is_literal(value, 0) || is_literal(value, 1) ? value
                                                        : add_parameter(helper, value, NULL, false);
}

const RuleTerm *helper_weight(Helper *helper, const char *name, const RuleTerm *value) {
    return declare_weight(&helper->style, &helper->body, name, value);
}

void helper_remark(Helper *helper, const char *remark) {
    list_add(&helper->body, format("%s %s", helper->style.language->comment, remark));
}

const RuleTerm *helper_value(Helper *helper, const char *words, const RuleTerm *value) {
    Style *style = &helper->style;
    const char *name = new_name(style, words);
    list_add(&helper->body,
             print_declaration(style, writes(style, SOURCE_RUST) ? NULL : style->type, false, name,
                               print_vector(style, value)));
    return made_name(name);
}

/* n comes last. */
static const Parameter *parameter_at(const Helper *helper, size_t index) {
    size_t last = helper->parameter_count - 1;
    return &helper->parameters[index < 2 ? index : index == last ? 2 : index + 1];
}

static const char *parameter_list(const Helper *helper) {
    const Style *style = &helper->style;
    WordList list = word_list();
    for (size_t i = 0; i < helper->parameter_count; i++) {
        const Parameter *parameter = parameter_at(helper, i);
        const char *name = parameter->name->text;
        const char *type = parameter->is_wide ? wide_type(style) : style->type;
        list_add(&list, writes(style, SOURCE_RUST)
                            ? format("%s%s: %s", i < 2 ? "mut " : "", name, type)
                        : writes(style, SOURCE_TYPESCRIPT) ? format("%s: number", name)
                        : style->real                      ? format("%s %s", type, name)
                                                           : name);
    }
    return join(list.words, ", ");
}

/* How each language gives back two values. In each, $1 is the helper, $2 its parameters or its
 * arguments, $3 and $4 the states, $5 their type, $6 a name for the pair, and $7 and $8 its
 * members. */
typedef struct {
    const char *head, *result, *end, *call;
} Layout;

static const Layout *layout_of(const Style *style) {
    static const Layout script = {"function $1($2) {", "return [$3, $4]", "}", "[$3, $4] = $1($2)"};
    static const Layout typescript = {"function $1($2): [number, number] {", "return [$3, $4]", "}",
                                      "[$3, $4] = $1($2)"};
    static const Layout lua = {"local function $1($2)", "return $3, $4", "end", "$3, $4 = $1($2)"};
    static const Layout gdscript = {"func $1($2):", "return [$3, $4]", NULL,
                                    "var $6 = $1($2)\n$3 = $6[0]\n$4 = $6[1]"};
    static const Layout csharp = {"static ($5, $5) $1($2) {", "return ($3, $4)", "}",
                                  "($3, $4) = $1($2)"};
    static const Layout rust = {"fn $1($2) -> ($5, $5) {", "return ($3, $4)", "}",
                                "($3, $4) = $1($2)"};
    static const Layout c = {"struct $1_result { $5 $3, $4; };\nstruct $1_result $1($2) {",
                             "struct $1_result $6 = {$3, $4};\nreturn $6", "}",
                             "struct $1_result $6 = $1($2);\n$3 = $6.$7; $4 = $6.$8"};
    static const Layout *const layouts[SOURCE_LANGUAGE_COUNT] = {[SOURCE_CSHARP] = &csharp,
                                                                 [SOURCE_GDSCRIPT] = &gdscript,
                                                                 [SOURCE_JAVASCRIPT] = &script,
                                                                 [SOURCE_TYPESCRIPT] = &typescript,
                                                                 [SOURCE_LUA] = &lua,
                                                                 [SOURCE_C] = &c,
                                                                 [SOURCE_CPP] = &c,
                                                                 [SOURCE_RUST] = &rust};
    return layouts[style->language->id];
}

static void add_filled(WordList *lines, const char *pattern, const char *const *words,
                       const char *indent) {
    const char *text = "";
    for (const char *at = pattern; *at; at++) {
        text = *at == '$' ? format("%s%s", text, words[*++at - '1']) : format("%s%c", text, *at);
    }
    Words parts = split(text, '\n');
    for (size_t i = 0; i < parts.count; i++) {
        list_add(lines, format("%s%s", indent, parts.items[i]));
    }
}

static void define_helper(Helper *helper, const char **words) {
    Style *style = &helper->style;
    const Layout *layout = layout_of(style);
    WordList lines = word_list();
    list_add(&lines,
             format("%s Takes %s and %s through %s frames at %s fps, where %s need not be whole.",
                    style->language->comment, words[2], words[3], helper->n->text,
                    exact_text(style->rule->ref_fps), helper->n->text));
    add_filled(&lines, layout->head, words, "");
    for (size_t i = 0; i < helper->body.count; i++) {
        list_add(&lines, format("%s%s", style->indent, helper->body.items[i]));
    }
    add_filled(&lines,
               writes(style, SOURCE_RUST) ? "($3, $4)" : print_statement(style, layout->result),
               words, style->indent);
    if (layout->end) {
        list_add(&lines, layout->end);
    }
    list_add(&helper->repair->helpers, join(lines.words, style->line_end));
}

/* All that are taken but for members, so that the helper can call this.speed just speed. */
static WordList names_in_scope(const Style *style) {
    const SourceTokens *tokens = &style->rule->tokens;
    WordList names = word_list();
    for (size_t i = 0; i < style->taken.count; i++) {
        bool is_member = false;
        bool is_bare = false;
        for (size_t j = 0; j < tokens->count; j++) {
            bool follows_dot = j > 0 && source_is_any(&tokens->items[j - 1], ". ->");
            *(follows_dot ? &is_member : &is_bare) |=
                source_is(&tokens->items[j], style->taken.items[i]);
        }
        if (is_bare || !is_member) {
            list_add(&names, style->taken.items[i]);
        }
    }
    return names;
}

Helper helper_start(Repair *repair, const char *words, const size_t *states) {
    Style *style = &repair->style;
    const char *pair = new_name(style, "next");
    Helper helper = {repair,         *style,      NEW_ARRAY(), .body = word_list(),
                     .words = words, .pair = pair};
    helper.style.taken = names_in_scope(style);
    if (writes_c(style) &&
        style->type == style->real) { /* then it suits floats and doubles alike */
        helper.style.type = helper.style.real = "double";
        helper.style.is_single = false;
    }
    for (size_t i = 0; i < 2; i++) {
        helper.states[i] = add_parameter(&helper, term_variable(states[i]), NULL, false);
    }
    helper.n = add_parameter(&helper, repair->n, "n", true);
    return helper;
}

/* Its text with each variable as a number, so that two axes of one spring can share a helper. */
static const char *shape_of(const Helper *helper, const char *parameters) {
    const char *text = format("%s\n%s", parameters, join(helper->body.words, "\n"));
    SourceTokens tokens = source_tokens(text, helper->style.language);
    WordList pieces = word_list();
    for (const SourceToken *token = tokens.items; token->kind != SOURCE_END; token++) {
        const char *piece = source_text(token, token);
        const SourceToken *first = tokens.items;
        while (!source_is(first, piece)) {
            first++;
        }
        bool is_variable = token->kind == SOURCE_NAME && !source_is(token + 1, "(");
        list_add(&pieces, is_variable ? format("$%td", first - tokens.items) : piece);
    }
    return join(pieces.words, " ");
}

void helper_finish(Helper *helper, WordList *lines, WordList *pasted) {
    Style *style = &helper->repair->style;
    const char *first = helper->states[0]->text;
    const char *second = helper->states[1]->text;
    const char *words[] = {
        NULL,  parameter_list(helper), first, second, helper->style.type, helper->pair, first,
        second};
    Repair *repair = helper->repair;
    const char *shape = shape_of(helper, words[1]);
    size_t twin = 0;
    while (twin < repair->helper_shapes.count &&
           strcmp(repair->helper_shapes.items[twin], shape) != 0) {
        twin++;
    }
    if (twin == repair->helper_shapes.count) {
        const char *name = helper->words;
        words[0] = new_name(
            style, writes(style, SOURCE_CSHARP) ? format("%c%s", toupper(*name), name + 1) : name);
        define_helper(helper, words);
        list_add(&repair->helper_shapes, shape);
        list_add(&repair->helper_names, words[0]);
    }
    words[0] = repair->helper_names.items[twin];

    WordList arguments = word_list();
    for (size_t i = 0; i < helper->parameter_count; i++) {
        const Parameter *parameter = parameter_at(helper, i);
        const char *name = parameter->name->text;
        const char *argument =
            (parameter->is_wide ? print_wide : print_value)(style, parameter->argument);
        list_add(&arguments, argument);
        if (strcmp(print_value(style, parameter->argument), name) != 0) {
            list_add(pasted, format("%s = %s;", name, argument));
        }
    }
    words[1] = join(arguments.words, ", ");
    words[2] = arguments.items[0];
    words[3] = arguments.items[1];
    const char *call = print_statement(style, layout_of(style)->call);
    add_filled(lines, *call == '[' && !style->has_semicolons ? format(";%s", call) : call, words,
               "");
    list_append(pasted, helper->body.words);
    for (size_t i = 0; i < 2; i++) {
        list_add(pasted, print_copy(style, helper->parameters[i].argument, helper->states[i]));
    }
    style->calls_math = style->calls_math || helper->style.calls_math;
}
