/* Parses expressions, and works out their types. */
#include "base/memory.h"
#include "code/parse/parser.h"

#include <string.h>

Expression *new_expression(ExpressionKind kind, Type type, const char *text) {
    Expression *expression = allocate(1, sizeof *expression);
    *expression = (Expression){.kind = kind, .type = type, .text = text, .operands = NEW_ARRAY()};
    return expression;
}

Expression *with_operand(Expression *expression, Expression *operand) {
    APPEND(expression->operands, expression->count) = operand;
    return expression;
}

Expression *number_literal(const char *text, TypeKind kind) {
    return new_expression(EXPRESSION_NUMBER, (Type){.kind = kind}, text);
}

Expression *variable_expression(Variable *variable) {
    Expression *expression = new_expression(EXPRESSION_VARIABLE, variable->type, NULL);
    expression->variable = variable;
    return expression;
}

Expression *field_of(Expression *object, Variable *field) {
    field->is_used = true;
    if (is_fixed_at_three(object->type.of, field)) {
        return number_literal("3", TYPE_INT);
    }
    Expression *expression = new_expression(EXPRESSION_FIELD, field->type, NULL);
    expression->variable = field;
    return with_operand(expression, object);
}

Expression *call_of(const Function *function) {
    Expression *call = new_expression(EXPRESSION_CALL, function->result, NULL);
    call->function = function;
    return call;
}

Expression *self_expression(Parser *parser) {
    if (!parser->function || !parser->function->owner) {
        refuse(parser, "only a recipe's functions can have working space");
    }
    parser->function->uses_self = true;
    return new_expression(EXPRESSION_SELF,
                          (Type){.kind = TYPE_CLASS, .of = parser->function->owner}, NULL);
}

static Expression *builtin(const char *name, TypeKind kind) {
    return new_expression(EXPRESSION_BUILTIN, (Type){.kind = kind}, name);
}

static bool is_whole(Type type) {
    return type.kind == TYPE_INT || type.kind == TYPE_LONG;
}

/* Makes whole numbers that are written out into doubles, and returns whether all were. */
static bool make_literal_real(Expression *value) {
    bool literal = value->kind == EXPRESSION_NUMBER;
    if (value->kind == EXPRESSION_UNARY || value->kind == EXPRESSION_GROUP) {
        literal = make_literal_real(value->operands[0]);
    } else if (value->kind == EXPRESSION_CHOICE) {
        literal = make_literal_real(value->operands[1]) && make_literal_real(value->operands[2]);
    }
    value->type.kind = literal ? TYPE_REAL : value->type.kind;
    return literal;
}

Expression *converted(Expression *value, Type type) {
    bool counts = is_whole(value->type) || value->type.kind == TYPE_ENUM;
    if (type.kind == TYPE_REAL && counts && !make_literal_real(value)) {
        return with_operand(builtin("to_real", TYPE_REAL), value);
    }
    if (type.kind == TYPE_BOOL && value->type.kind == TYPE_ARRAY) {
        return with_operand(builtin("is_given", TYPE_BOOL), value);
    }
    return value;
}

static Expression *as_condition(const Parser *parser, Expression *value) {
    value = converted(value, (Type){.kind = TYPE_BOOL});
    if (value->type.kind != TYPE_BOOL) {
        refuse(parser, "a number is not a truth value");
    }
    return value;
}

/* A struct that is returned into the middle of an expression needs somewhere to be. */
static Expression *with_a_home(Parser *parser, Expression *value) {
    if (value->kind == EXPRESSION_CALL && value->function->fills_result) {
        const char *name = without_prefix(value->type.of->source_name, "");
        with_operand(value, new_scratch(parser, name, value->type));
    }
    return value;
}

static Expression *parse_call(Parser *parser, const char *name) {
    bool is_builtin = find_builtin(parser->translation->dialect->builtins, name);
    const Function *function = is_builtin ? NULL : reach_function(parser, name);
    Expression *call = function ? call_of(function) : builtin(name, TYPE_REAL);
    const Declaration *declared = library_find(parser->translation->library, name);
    size_t given = 0;
    expect(parser, "(");
    if (function && function->owner) {
        /* A method that has as many parameters as its C function was adopted by its caller. */
        size_t in_c = !token_is(parser->at, ")");
        for (const Token *token = declared->first; !token_is(token, "{"); token++) {
            in_c += token_is(token, ",");
        }
        bool adopted = in_c + function->fills_result == function->parameters.count;
        Expression *object = adopted ? NULL : parse_expression(parser);
        bool on_self = !object || object->type.kind == TYPE_HIDDEN;
        with_operand(call, on_self ? self_expression(parser) : object);
        take(parser, ",");
    }
    while (!take(parser, ")")) {
        if (function && given == function->parameters.count) {
            refuse(parser, "there are too many arguments");
        }
        Type type = function ? function->parameters.items[given++]->type : call->type;
        Expression *argument = with_a_home(parser, parse_expression(parser));
        with_operand(call, converted(argument, type));
        take(parser, ",");
    }
    return call;
}

static Expression *parse_name(Parser *parser) {
    const char *name = take_name(parser);
    for (size_t i = parser->scope_count; i-- > 0;) {
        if (strcmp(parser->scope[i].name, name) == 0) {
            return parser->scope[i].meaning;
        }
    }
    if (strcmp(name, "INT64_C") == 0) {
        expect(parser, "(");
        Expression *value = number_literal(parser->at++->text, TYPE_LONG);
        expect(parser, ")");
        return value;
    }
    if (token_is(parser->at, "(")) {
        return parse_call(parser, plain_function(name));
    }
    if (strcmp(name, "true") == 0 || strcmp(name, "false") == 0) {
        return builtin(name, TYPE_BOOL);
    }
    return find_builtin(parser->translation->dialect->builtins, name)
               ? builtin(name, TYPE_REAL)
               : variable_expression(reach_constant(parser, name));
}

static Expression *parse_primary(Parser *parser) {
    if (parser->at->kind == TOKEN_NUMBER) {
        const char *text = parser->at++->text;
        return number_literal(ends_with(text, ".") ? format("%s0", text) : text,
                              strpbrk(text, ".e") ? TYPE_REAL : TYPE_INT);
    }
    if (!take(parser, "(")) {
        return parse_name(parser);
    }
    Expression *inner = parse_expression(parser);
    expect(parser, ")");
    return inner->type.kind == TYPE_CLASS
               ? inner
               : with_operand(new_expression(EXPRESSION_GROUP, inner->type, NULL), inner);
}

static Expression *parse_member(Parser *parser, Expression *object) {
    const char *name = take_name(parser);
    if (object->type.kind == TYPE_REAL) {
        return member_of_number(parser, object, name);
    }
    for (size_t i = 0; object->type.of && i < object->type.of->fields.count; i++) {
        Variable *field = object->type.of->fields.items[i];
        if (field->scratch || strcmp(field->name, name) != 0) {
            continue;
        }
        if (field->role == ROLE_PRIVATE_FIELD && object->type.of != parser->function->owner) {
            refuse(parser, format("%s is private to another recipe", name));
        }
        return field->source ? parse_call(parser, field->source->text)
                             : field_of(with_a_home(parser, object), field);
    }
    refuse(parser, format("there is no field called %s", name));
}

static Expression *parse_postfix(Parser *parser) {
    Expression *value = parse_primary(parser);
    while (true) {
        if (take(parser, ".") || take(parser, "->")) {
            value = parse_member(parser, value);
        } else if (take(parser, "[")) {
            Type type = {.kind = value->type.rows > 0 ? TYPE_ARRAY : TYPE_REAL, .borrowed = true};
            value = with_operand(new_expression(EXPRESSION_INDEX, type, NULL), value);
            with_operand(value, parse_expression(parser));
            expect(parser, "]");
        } else {
            return value;
        }
    }
}

static Expression *parse_unary(Parser *parser);

static Expression *parse_cast(Parser *parser) {
    Type type = parse_base_type(parser);
    take(parser, "*");
    expect(parser, ")");
    Expression *value = parse_unary(parser);
    value = value->kind == EXPRESSION_GROUP ? value->operands[0] : value;
    if (type.kind == TYPE_CLASS) {
        return value;
    }
    const char *name = type.kind == TYPE_REAL          ? "to_real"
                       : value->type.kind == TYPE_ENUM ? "item_to_int"
                       : type.kind == TYPE_LONG        ? "to_long"
                                                       : "to_int";
    return with_operand(builtin(name, type.kind), value);
}

static Expression *parse_unary(Parser *parser) {
    if (take(parser, "&") || take(parser, "*")) {
        Expression *object = parse_unary(parser);
        if (object->type.kind != TYPE_CLASS) {
            refuse(parser, "only a struct can have its address taken");
        }
        return object;
    }
    if (take(parser, "-") || take(parser, "!")) {
        const char *sign = parser->at[-1].text;
        Expression *operand = parse_unary(parser);
        operand = *sign == '!' ? as_condition(parser, operand) : operand;
        return with_operand(new_expression(EXPRESSION_UNARY, operand->type, sign), operand);
    }
    if (take(parser, "(")) {
        if (is_at_type(parser)) {
            return parse_cast(parser);
        }
        parser->at--;
    }
    return parse_postfix(parser);
}

enum { LEVEL_OR, LEVEL_AND, LEVEL_EQUAL, LEVEL_ORDER, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_UNARY };

static bool is_operator(const Token *token, int level) {
    static const char *const signs[] = {" || ", " && ", " == != ", " < <= > >= ", " + - ", " * / "};
    return token->kind == TOKEN_SIGN && strstr(signs[level], format(" %s ", token->text));
}

static Type arithmetic_type(const Parser *parser, const char *sign, Type left, Type right) {
    if (!(is_whole(left) || left.kind == TYPE_REAL) ||
        !(is_whole(right) || right.kind == TYPE_REAL)) {
        refuse(parser, "arithmetic is only for numbers");
    }
    if (*sign == '/' && is_whole(left) && is_whole(right)) {
        refuse(parser, "languages differ on the division of whole numbers");
    }
    return (Type){.kind = left.kind > right.kind ? left.kind : right.kind};
}

static Expression *parse_binary(Parser *parser, int level) {
    if (level == LEVEL_UNARY) {
        return parse_unary(parser);
    }
    Expression *left = parse_binary(parser, level + 1);
    while (is_operator(parser->at, level)) {
        const char *sign = parser->at++->text;
        Expression *right = parse_binary(parser, level + 1);
        Type type = {.kind = TYPE_BOOL};
        if (level <= LEVEL_AND) {
            left = as_condition(parser, left);
            right = as_condition(parser, right);
        } else if (level >= LEVEL_SUM) {
            type = arithmetic_type(parser, sign, left->type, right->type);
        }
        if (left->type.kind == TYPE_REAL || right->type.kind == TYPE_REAL) {
            make_literal_real(left);
            make_literal_real(right);
        }
        left =
            with_operand(with_operand(new_expression(EXPRESSION_BINARY, type, sign), left), right);
    }
    return left;
}

Expression *parse_expression(Parser *parser) {
    Expression *condition = parse_binary(parser, LEVEL_OR);
    if (!take(parser, "?")) {
        return condition;
    }
    Expression *yes = parse_expression(parser);
    expect(parser, ":");
    Expression *no = parse_expression(parser);
    Type type = no->type.kind == TYPE_REAL || no->type.kind == TYPE_LONG ? no->type : yes->type;
    type = yes->type.kind == TYPE_REAL ? yes->type : type;
    Expression *choice = new_expression(EXPRESSION_CHOICE, type, NULL);
    with_operand(choice, as_condition(parser, condition));
    return with_operand(with_operand(choice, converted(yes, type)), converted(no, type));
}

Expression *parse_initializer(Parser *parser) {
    if (!take(parser, "{")) {
        return parse_expression(parser);
    }
    Expression *list = new_expression(EXPRESSION_LIST, (Type){.kind = TYPE_ARRAY}, NULL);
    while (!take(parser, "}")) {
        Expression *item = parse_initializer(parser);
        list->type.rows += item->kind == EXPRESSION_LIST;
        with_operand(list, converted(item, (Type){.kind = TYPE_REAL}));
        take(parser, ",");
    }
    return list;
}

Expression *parse_formula(const Parser *parser, const char *text, Expression *x) {
    SourceFile *file = allocate(1, sizeof *file);
    *file = (SourceFile){"a formula", text};
    Parser inner = parser_at(parser->translation, tokens_of(file), NULL);
    bind_name(&inner, "x", x);
    return parse_expression(&inner);
}
