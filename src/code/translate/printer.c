/* Prints expressions and statements from a language's patterns. */
#include "code/translate/printer.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

const char *spell(const Printer *printer, const char *name, NameRole role) {
    const Language *language = printer->language;
    name = in_case(name, language->cases[role]);
    if (language->private_prefix && (role == ROLE_PRIVATE_FIELD || role == ROLE_PRIVATE_METHOD)) {
        name = format("%s%s", language->private_prefix, name);
    }
    bool is_member = role != ROLE_LOCAL && role != ROLE_FUNCTION;
    const char *reserved = is_member ? language->reserved_members : language->reserved_locals;
    return reserved && is_among(reserved, name) ? format("%s_", name) : name;
}

const char *variable_name(const Printer *printer, const Variable *variable) {
    const char *name = spell(printer, variable->name, variable->role);
    /* A local must not hide a function, which in C could not have been called beside it. */
    for (size_t i = 0; variable->role == ROLE_LOCAL && i < printer->module->functions.count; i++) {
        if (strcmp(function_name(printer, printer->module->functions.items[i]), name) == 0) {
            return format("%s_", name);
        }
    }
    return variable->is_unused ? format("_%s", name) : name;
}

const char *function_name(const Printer *printer, const Function *function) {
    return spell(printer, function->name, function->role);
}

const char *type_name(const Printer *printer, Type type) {
    const Language *language = printer->language;
    const char *name =
        type.rows > 0 && language->table_type ? language->table_type : language->types[type.kind];
    return name ? name : type.of ? type.of->name : type.enumeration ? type.enumeration->name : "";
}

static bool is_sign(const Expression *expression, const char *sign) {
    return expression->kind == EXPRESSION_BINARY && strcmp(expression->text, sign) == 0;
}

static bool is_shifted(const Printer *printer, const Expression *expression) {
    return printer->language->first_index == 1 && expression->kind == EXPRESSION_VARIABLE &&
           expression->variable->counts_from_zero;
}

static bool is_term(const Expression *expression) {
    return expression->kind != EXPRESSION_BINARY && expression->kind != EXPRESSION_CHOICE &&
           expression->kind != EXPRESSION_UNARY;
}

/* As `fill`, with expressions. */
static const char *fill_operands(const Printer *printer, const char *pattern,
                                 Expression *const *operands) {
    const char *text = "";
    for (const char *mark = strpbrk(pattern, "$%@"); mark; mark = strpbrk(pattern, "$%@")) {
        if (!is_digit(mark[1])) {
            text = format("%s%.*s", text, (int)(mark + 1 - pattern), pattern);
            pattern = mark + 1;
            continue;
        }
        const Expression *operand = operands[mark[1] - '1'];
        bool is_loose = operand->kind == EXPRESSION_CHOICE || is_sign(operand, "||");
        bool enclosed = (*mark == '%' && !is_term(operand)) || (*mark == '@' && is_loose);
        text = format(enclosed ? "%s%.*s(%s)" : "%s%.*s%s", text, (int)(mark - pattern), pattern,
                      expression_text(printer, operand));
        pattern = mark + 2;
    }
    return format("%s%s", text, pattern);
}

static const char *operands_text(const Printer *printer, const Expression *expression,
                                 size_t first) {
    WordList texts = word_list();
    for (size_t i = first; i < expression->count; i++) {
        const Expression *operand = expression->operands[i];
        list_add(&texts, is_shifted(printer, operand)
                             ? format("%s - 1", variable_name(printer, operand->variable))
                             : expression_text(printer, operand));
    }
    return join(texts.words, ", ");
}

/* Writes a whole number plus or minus 1, as simply as it can. */
static const char *offset_text(const Printer *printer, const Expression *whole, int offset) {
    if (offset == 0) {
        return expression_text(printer, whole);
    }
    if (whole->kind == EXPRESSION_NUMBER) {
        return format("%ld", strtol(whole->text, NULL, 10) + offset);
    }
    if (offset == 1 && is_shifted(printer, whole)) {
        return variable_name(printer, whole->variable);
    }
    if (is_sign(whole, "+")) {
        return format("%s + %s", expression_text(printer, whole->operands[0]),
                      offset_text(printer, whole->operands[1], offset));
    }
    return format("%s %c 1", expression_text(printer, whole), offset > 0 ? '+' : '-');
}

static const char *number_text(const Printer *printer, const Expression *number) {
    RealStyle style = printer->language->reals;
    if (style == REALS_PLAIN && ends_with(number->text, ".0")) {
        return copy_text(number->text, strlen(number->text) - 2);
    }
    bool needs_mark =
        style == REALS_MARKED && number->type.kind == TYPE_REAL && !strpbrk(number->text, ".e");
    return needs_mark ? format("%s.0", number->text) : number->text;
}

static bool is_hidden_by_local(const Printer *printer, const char *name) {
    for (size_t i = 0; printer->function && i < printer->function->locals.count; i++) {
        if (strcmp(variable_name(printer, printer->function->locals.items[i]), name) == 0) {
            return true;
        }
    }
    return false;
}

static const char *field_text(const Printer *printer, const Expression *field) {
    const char *name = variable_name(printer, field->variable);
    return field->operands[0]->kind == EXPRESSION_SELF && !is_hidden_by_local(printer, name)
               ? FILL(printer, SYNTAX_OWN_FIELD, name)
               : format("%s.%s", expression_text(printer, field->operands[0]), name);
}

static const char *call_text(const Printer *printer, const Expression *call) {
    const char *name = function_name(printer, call->function);
    if (!call->function->owner) {
        const char *arguments = operands_text(printer, call, 0);
        return printer->function->owner ? FILL(printer, SYNTAX_FUNCTION, name, arguments)
                                        : format("%s(%s)", name, arguments);
    }
    const char *arguments = operands_text(printer, call, 1);
    return call->operands[0]->kind == EXPRESSION_SELF && !is_hidden_by_local(printer, name)
               ? FILL(printer, SYNTAX_OWN_METHOD, name, arguments)
               : FILL(printer, SYNTAX_METHOD, expression_text(printer, call->operands[0]), name,
                      arguments);
}

static const char *binary_text(const Printer *printer, const Expression *binary) {
    const char *sign = is_sign(binary, "&&")   ? syntax(printer, SYNTAX_AND)
                       : is_sign(binary, "||") ? syntax(printer, SYNTAX_OR)
                       : is_sign(binary, "==") ? syntax(printer, SYNTAX_EQUAL)
                       : is_sign(binary, "!=") ? syntax(printer, SYNTAX_UNEQUAL)
                                               : binary->text;
    return format("%s %s %s", expression_text(printer, binary->operands[0]), sign,
                  expression_text(printer, binary->operands[1]));
}

static const char *variable_text(const Printer *printer, const Expression *expression) {
    const char *name = variable_name(printer, expression->variable);
    if (expression->variable->role == ROLE_ITEM) {
        return FILL(printer, SYNTAX_ITEM, expression->type.enumeration->name, name);
    }
    return is_shifted(printer, expression) ? format("(%s - 1)", name) : name;
}

const char *expression_text(const Printer *printer, const Expression *expression) {
    Expression *const *operands = expression->operands;
    switch (expression->kind) {
    case EXPRESSION_NUMBER:
        return number_text(printer, expression);
    case EXPRESSION_VARIABLE:
        return variable_text(printer, expression);
    case EXPRESSION_SELF:
        return syntax(printer, SYNTAX_SELF);
    case EXPRESSION_FIELD:
        return field_text(printer, expression);
    case EXPRESSION_INDEX:
        return format("%s[%s]", expression_text(printer, operands[0]),
                      offset_text(printer, operands[1], printer->language->first_index));
    case EXPRESSION_CALL:
        return call_text(printer, expression);
    case EXPRESSION_BUILTIN:
        return fill_operands(
            printer, find_builtin(printer->language->dialect.builtins, expression->text), operands);
    case EXPRESSION_UNARY:
        return fill_operands(
            printer, *expression->text == '!' ? syntax(printer, SYNTAX_NOT) : "-%1", operands);
    case EXPRESSION_BINARY:
        return binary_text(printer, expression);
    case EXPRESSION_CHOICE:
        if (expression->type.kind == TYPE_BOOL && syntax(printer, SYNTAX_TRUTH_CHOICE)) {
            return fill_operands(printer, syntax(printer, SYNTAX_TRUTH_CHOICE), operands);
        }
        return fill_operands(printer, syntax(printer, SYNTAX_CHOICE), operands);
    case EXPRESSION_GROUP:
        return fill_operands(printer, "($1)", operands);
    case EXPRESSION_LIST:
        break;
    }
    return FILL(printer, expression->type.rows > 0 ? SYNTAX_TABLE : SYNTAX_LIST,
                operands_text(printer, expression, 0));
}

static const char *assignment_text(const Printer *printer, const Statement *statement) {
    const char *target = expression_text(printer, statement->target);
    if (*statement->sign == '=') {
        return format("%s = %s", target, expression_text(printer, statement->value));
    }
    const char *pattern = fill(syntax(printer, SYNTAX_UPDATE),
                               (const char *[]){target, copy_text(statement->sign, 1), "$1"});
    const char *mark = strstr(pattern, "%1");
    bool is_product = is_sign(statement->value, "*") || is_sign(statement->value, "/");
    if (mark && is_product && strchr("+-", *statement->sign)) {
        pattern = format("%.*s$%s", (int)(mark - pattern), pattern, mark + 1); /* It binds first. */
    }
    return fill_operands(printer, pattern, &statement->value);
}

/* Returns null for a statement that holds others. */
static const char *simple_text(const Printer *printer, const Statement *statement) {
    const char *value = statement->value ? expression_text(printer, statement->value) : NULL;
    const Variable *variable = statement->variable;
    const char *text = NULL;
    if (statement->kind == STATEMENT_DECLARE) {
        text = FILL(printer, variable->changes ? SYNTAX_DECLARE_CHANGING : SYNTAX_DECLARE,
                    variable_name(printer, variable), value, type_name(printer, variable->type));
    } else if (statement->kind == STATEMENT_ASSIGN && statement->value) {
        text = assignment_text(printer, statement);
    } else if (statement->kind == STATEMENT_CALL) {
        text = value;
    } else if (statement->kind == STATEMENT_BREAK) {
        text = "break";
    } else if (statement->kind == STATEMENT_RETURN) {
        text = value ? format("return %s", value) : "return";
    }
    return text ? format("%s%s", text, syntax(printer, SYNTAX_END_OF_STATEMENT)) : NULL;
}

static void print_block(Printer *printer, Block block);

static void print_end(Printer *printer) {
    if (*syntax(printer, SYNTAX_END)) {
        print_line(printer, "%s", syntax(printer, SYNTAX_END));
    }
}

/* Prints an `if` or a `for` of one plain statement on one line, if it fits there. */
static bool print_short(Printer *printer, const Statement *statement, Syntax which,
                        const char **arguments, size_t body_place) {
    if (statement->body.count != 1 || statement->otherwise.count > 0 ||
        statement->body.items[0]->comment || !*syntax(printer, which)) {
        return false;
    }
    arguments[body_place] = simple_text(printer, statement->body.items[0]);
    if (!arguments[body_place]) {
        return false;
    }
    size_t before = printer->lines.count;
    print_line(printer, "%s", fill(syntax(printer, which), arguments));
    bool fits = printer->lines.count == before + 1;
    printer->lines.count = fits ? before + 1 : before;
    return fits;
}

static void print_if(Printer *printer, const Statement *statement) {
    const char *arguments[] = {expression_text(printer, statement->value), NULL};
    if (print_short(printer, statement, SYNTAX_SHORT_IF, arguments, 1)) {
        return;
    }
    print_line(printer, "%s", FILL(printer, SYNTAX_IF, arguments[0]));
    print_block(printer, statement->body);
    while (statement->otherwise.count == 1 && statement->otherwise.items[0]->kind == STATEMENT_IF) {
        statement = statement->otherwise.items[0];
        print_line(printer, "%s",
                   FILL(printer, SYNTAX_ELSE_IF, expression_text(printer, statement->value)));
        print_block(printer, statement->body);
    }
    if (statement->otherwise.count > 0) {
        print_line(printer, "%s", syntax(printer, SYNTAX_ELSE));
        print_block(printer, statement->otherwise);
    }
    print_end(printer);
}

static void print_for(Printer *printer, const Statement *loop) {
    int shift = loop->variable->counts_from_zero ? printer->language->first_index : 0;
    bool through = strcmp(loop->sign, "<=") == 0;
    const char *arguments[] = {variable_name(printer, loop->variable),
                               offset_text(printer, loop->value, shift),
                               offset_text(printer, loop->target, through),
                               offset_text(printer, loop->target, shift + through - 1)};
    bool from_zero = strcmp(arguments[1], "0") == 0 && syntax(printer, SYNTAX_FOR_FROM_ZERO);
    Syntax which = through ? SYNTAX_FOR_THROUGH : from_zero ? SYNTAX_FOR_FROM_ZERO : SYNTAX_FOR;
    const char *head = fill(syntax(printer, which), arguments);
    if (through || shift != printer->language->first_index ||
        !print_short(printer, loop, SYNTAX_SHORT_FOR, arguments, 3)) {
        print_line(printer, "%s", head);
        print_block(printer, loop->body);
        print_end(printer);
    }
}

static void print_block(Printer *printer, Block block) {
    printer->depth++;
    for (size_t i = 0; i < block.count; i++) {
        const Statement *statement = block.items[i];
        const char *simple = simple_text(printer, statement);
        if (simple && !statement->comment_is_above) {
            print_commented(printer, simple, statement->comment);
            continue;
        }
        print_comment(printer, statement->comment);
        if (simple) {
            print_code(printer, simple);
        } else if (statement->kind == STATEMENT_IF) {
            print_if(printer, statement);
        } else if (statement->kind == STATEMENT_FOR) {
            print_for(printer, statement);
        } else {
            print_line(printer, "%s",
                       FILL(printer, SYNTAX_WHILE, expression_text(printer, statement->value)));
            print_block(printer, statement->body);
            print_end(printer);
        }
    }
    printer->depth--;
}

void print_body(Printer *printer, const Function *function) {
    printer->function = function;
    print_block(printer, function->body);
    printer->function = NULL;
}

const char *only_value(Printer *printer, const Function *function) {
    const Statement *only = function->body.count == 1 ? function->body.items[0] : NULL;
    if (!only || only->kind != STATEMENT_RETURN || only->comment) {
        return NULL;
    }
    printer->function = function;
    const char *value = expression_text(printer, only->value);
    printer->function = NULL;
    return value;
}
