/* Parses statements, and turns C's values into objects that are made once and then copied into. */
#include "base/memory.h"
#include "code/parse/parser.h"

void bind_name(Parser *parser, const char *name, Expression *meaning) {
    APPEND(parser->scope, parser->scope_count) = (Binding){name, meaning};
}

/* No function here calls itself, so one field for each of its local arrays and structs is enough.
 */
Expression *new_scratch(Parser *parser, const char *name, Type type) {
    Expression *self = self_expression(parser);
    if (type.kind == TYPE_CLASS && type.of->kind == CLASS_RECIPE) {
        refuse(parser, "a recipe's whole state cannot be a local variable");
    }
    Variable *field = allocate(1, sizeof *field);
    *field = (Variable){
        .name = name, .type = type, .role = ROLE_PRIVATE_FIELD, .scratch = parser->function};
    APPEND(self->type.of->fields.items, self->type.of->fields.count) = field;
    return field_of(self, field);
}

Statement *add_statement(Block *block, StatementKind kind, Expression *value) {
    Statement *statement = allocate(1, sizeof *statement);
    *statement = (Statement){
        .kind = kind, .value = value, .body = {NEW_ARRAY(), 0}, .otherwise = {NEW_ARRAY(), 0}};
    APPEND(block->items, block->count) = statement;
    return statement;
}

void assign(const Parser *parser, Block *block, Expression *target, const char *sign,
            Expression *value) {
    if (target->kind == EXPRESSION_NUMBER) {
        return; /* It is the number of dimensions. */
    }
    bool is_real = target->type.kind == TYPE_REAL;
    if ((target->type.kind == TYPE_BOOL) != (value->type.kind == TYPE_BOOL) ||
        (!is_real && (value->type.kind == TYPE_REAL || *sign == '/'))) {
        refuse(parser, "only C would convert this value");
    }
    if (target->kind == EXPRESSION_VARIABLE) {
        target->variable->changes = true;
    }
    Statement *statement = add_statement(block, STATEMENT_ASSIGN, converted(value, target->type));
    statement->target = target;
    statement->sign = sign;
}

static bool is_shared_tuning(const Expression *place) {
    return place->kind == EXPRESSION_FIELD && place->type.kind == TYPE_CLASS &&
           place->type.borrowed;
}

void store(Parser *parser, Block *block, Expression *target, Expression *value) {
    if (target->type.kind != TYPE_CLASS || is_shared_tuning(target)) {
        assign(parser, block, target, "=", value);
    } else if (value->kind == EXPRESSION_CHOICE) {
        Statement *choice = add_statement(block, STATEMENT_IF, value->operands[0]);
        store(parser, &choice->body, target, value->operands[1]);
        store(parser, &choice->otherwise, target, value->operands[2]);
    } else if (value->kind == EXPRESSION_CALL) {
        add_statement(block, STATEMENT_CALL, with_operand(value, target));
    } else {
        Expression *copy = with_operand(call_of(copy_method(target->type.of)), target);
        add_statement(block, STATEMENT_CALL, with_operand(copy, value));
    }
}

/* Stores each item of an initializer in its own element or field. */
static void parse_into(Parser *parser, Block *block, Expression *target) {
    if (!take(parser, "{")) {
        store(parser, block, target, parse_expression(parser));
        return;
    }
    int count = 0;
    for (; !take(parser, "}"); count++) {
        Variable *field = target->type.of ? target->type.of->fields.items[count] : NULL;
        if (!field) {
            Expression *element = new_expression(EXPRESSION_INDEX, (Type){.kind = TYPE_REAL}, NULL);
            with_operand(with_operand(element, target),
                         number_literal(format("%d", count), TYPE_INT));
            parse_into(parser, block, element);
        } else if (field->type.kind == TYPE_HIDDEN) {
            /* From here on, a call through this field is a call of the function that it names. */
            field->source = field->type.borrowed ? NULL : parser->at;
            take_name(parser);
        } else {
            parse_into(parser, block, field_of(target, field));
        }
        take(parser, ",");
    }
    const Variables *fields = target->type.of ? &target->type.of->fields : NULL;
    if (fields ? (size_t)count < fields->count && !fields->items[count]->scratch
               : count < target->type.length) {
        refuse(parser, "an initializer must give every item");
    }
}

static bool is_returned(const Parser *parser, const char *name) {
    for (const Token *token = parser->at; token + 2 < parser->last; token++) {
        if (token_is(token, "return") && token_is(token + 1, name) && token_is(token + 2, ";")) {
            return true;
        }
    }
    return false;
}

static Variable *result_parameter(const Parser *parser) {
    return parser->function->parameters.items[parser->function->parameters.count - 1];
}

static void declare_local(Parser *parser, Variable *variable) {
    APPEND(parser->function->locals.items, parser->function->locals.count) = variable;
    bind_name(parser, variable->name, variable_expression(variable));
}

/* An array is a constant table if its initializer has only numbers. */
static bool is_at_table(const Parser *parser) {
    const Token *token = parser->at + 1;
    bool is_table = token_is(token, "[");
    while (is_table && !token_is(token, "=")) {
        token++;
    }
    for (; is_table && !token_is(token, ";"); token++) {
        is_table = token->kind != TOKEN_NAME;
    }
    return is_table;
}

static void parse_declaration(Parser *parser, Block *block) {
    bool is_constant = token_is(parser->at, "const") || token_is(parser->at, "static");
    Type base = parse_base_type(parser);
    if (is_constant && is_at_table(parser)) {
        const char *name = parser->at->text;
        bind_name(parser, name, variable_expression(parse_table(parser, base)));
        return;
    }
    Variable *variable = parse_declarator(parser, base, ROLE_LOCAL);
    Type type = variable->type;
    if (!type.borrowed && (type.kind == TYPE_ARRAY || type.kind == TYPE_CLASS)) {
        Expression *place = NULL;
        if (parser->function->fills_result && is_returned(parser, variable->name)) {
            result_parameter(parser)->name = variable->name;
            place = variable_expression(result_parameter(parser));
        } else {
            place = new_scratch(parser, variable->name, type);
        }
        if (take(parser, "=")) {
            parse_into(parser, block, place);
        }
        bind_name(parser, variable->name, place);
        return;
    }
    expect(parser, "=");
    Expression *value = converted(parse_expression(parser), type);
    if (value->kind == EXPRESSION_SELF) {
        bind_name(parser, variable->name, value);
        return;
    }
    add_statement(block, STATEMENT_DECLARE, value)->variable = variable;
    declare_local(parser, variable);
}

static Expression *parse_condition(Parser *parser) {
    expect(parser, "(");
    Expression *condition = converted(parse_expression(parser), (Type){.kind = TYPE_BOOL});
    if (condition->type.kind != TYPE_BOOL) {
        refuse(parser, "a number is not a truth value");
    }
    expect(parser, ")");
    return condition;
}

/* A comment beside a branch's opening brace goes above its first statement. */
static void comment_first(Block block, const char *comment) {
    if (comment && block.count > 0) {
        block.items[0]->comment = comment;
        block.items[0]->comment_is_above = true;
    }
}

static void parse_if(Parser *parser, Block *block) {
    Statement *statement = add_statement(block, STATEMENT_IF, parse_condition(parser));
    const char *comment = parser->at->beside;
    statement->body = parse_block(parser);
    comment_first(statement->body, comment);
    if (take(parser, "else")) {
        if (take(parser, "if")) {
            parse_if(parser, &statement->otherwise);
        } else {
            const char *beside = parser->at->beside;
            statement->otherwise = parse_block(parser);
            comment_first(statement->otherwise, beside);
        }
    }
}

static void parse_for(Parser *parser, Block *block) {
    size_t outer_scope = parser->scope_count;
    expect(parser, "(");
    expect(parser, "int");
    Variable *counter = parse_declarator(parser, (Type){.kind = TYPE_INT}, ROLE_LOCAL);
    expect(parser, "=");
    counter->counts_from_zero = token_is(parser->at, "0");
    Statement *loop = add_statement(block, STATEMENT_FOR, parse_expression(parser));
    loop->variable = counter;
    declare_local(parser, counter);
    expect(parser, ";");
    expect(parser, counter->name);
    loop->sign = token_is(parser->at, "<=") ? "<=" : "<";
    expect(parser, loop->sign);
    loop->target = parse_expression(parser);
    expect(parser, ";");
    expect(parser, counter->name);
    expect(parser, "++");
    expect(parser, ")");
    loop->body = parse_block(parser);
    if (counter->changes || loop->target->type.kind != TYPE_INT) {
        parser->at--;
        refuse(parser, "a for loop must only count");
    }
    parser->scope_count = outer_scope;
}

static void return_into(Expression *value, Variable *result) {
    if (value->kind == EXPRESSION_CHOICE) {
        return_into(value->operands[1], result);
        return_into(value->operands[2], result);
    } else if (value->kind == EXPRESSION_CALL) {
        with_operand(value, variable_expression(result));
    }
}

static void parse_return(Parser *parser, Block *block) {
    Expression *value = NULL;
    if (!token_is(parser->at, ";")) {
        value = converted(parse_expression(parser), parser->function->result);
        if (parser->function->fills_result) {
            return_into(value, result_parameter(parser));
        }
    }
    add_statement(block, STATEMENT_RETURN, value);
}

static void parse_action(Parser *parser, Block *block) {
    Expression *target = parse_expression(parser);
    if (take(parser, "=")) {
        store(parser, block, target, parse_expression(parser));
    } else if (take(parser, "++")) {
        assign(parser, block, target, "+=", number_literal("1", TYPE_INT));
    } else if (take(parser, "+=") || take(parser, "-=") || take(parser, "*=") ||
               take(parser, "/=")) {
        const char *sign = parser->at[-1].text;
        assign(parser, block, target, sign, parse_expression(parser));
    } else if (target->kind == EXPRESSION_CALL) {
        add_statement(block, STATEMENT_CALL, target);
    } else {
        refuse(parser, "expected an assignment or a call");
    }
}

static void parse_unused(Parser *parser) {
    expect(parser, "void");
    expect(parser, ")");
    const Expression *unused = parse_expression(parser);
    if (unused->kind == EXPRESSION_VARIABLE) {
        unused->variable->is_unused = true;
    }
}

static void parse_statement(Parser *parser, Block *block) {
    if (parse_clock_statement(parser, block)) {
        return;
    }
    if (take(parser, "if")) {
        parse_if(parser, block);
        return;
    }
    if (take(parser, "for")) {
        parse_for(parser, block);
        return;
    }
    if (take(parser, "while")) {
        Statement *loop = add_statement(block, STATEMENT_WHILE, parse_condition(parser));
        loop->body = parse_block(parser);
        return;
    }
    if (take(parser, "(")) {
        parse_unused(parser);
    } else if (token_is(parser->at, "memset") &&
               ends_with(parser->function->source_name, "_init")) {
        /* A new object is already zero. */
        while (!token_is(parser->at, ";")) {
            parser->at++;
        }
    } else if (take(parser, "break")) {
        add_statement(block, STATEMENT_BREAK, NULL);
    } else if (take(parser, "return")) {
        parse_return(parser, block);
    } else if (is_at_type(parser)) {
        parse_declaration(parser, block);
    } else {
        parse_action(parser, block);
    }
    expect(parser, ";");
}

Block parse_block(Parser *parser) {
    Block block = {NEW_ARRAY(), 0};
    size_t outer_scope = parser->scope_count;
    expect(parser, "{");
    while (!take(parser, "}")) {
        const char *above = parser->at->above;
        size_t first = block.count;
        parse_statement(parser, &block);
        if (first < block.count && !block.items[first]->comment) {
            block.items[first]->comment = above ? above : parser->at[-1].beside;
            block.items[first]->comment_is_above = above != NULL;
        }
    }
    parser->scope_count = outer_scope;
    return block;
}
