/* Two of the library's structs exist only to save the last digits. In a translation each is one
 * plain number: a clock is its `seconds`, and a decay's shares are `risen`, from rise(). */
#include "code/parse/parser.h"

#include <string.h>

bool is_plain_number(const char *type) {
    return strcmp(type, "settle_clock") == 0 || strcmp(type, "settle_shares") == 0;
}

const char *plain_function(const char *name) {
    return strcmp(name, "shares_at") == 0 ? "rise" : name;
}

Expression *member_of_number(Parser *parser, Expression *number, const char *member) {
    return strcmp(member, "left") == 0 ? parse_formula(parser, "(1 - x)", number) : number;
}

static Expression *parse_clock(Parser *parser) {
    take_name(parser);
    expect(parser, "(");
    expect(parser, "&");
    return parse_expression(parser);
}

static Expression *parse_time(Parser *parser) {
    expect(parser, ",");
    Expression *dt = parse_expression(parser);
    expect(parser, ")");
    return dt;
}

bool parse_clock_statement(Parser *parser, Block *block) {
    const Token *at = parser->at;
    if (token_is(at, "clock_restart")) {
        assign(parser, block, parse_clock(parser), "=", number_literal("0", TYPE_INT));
        expect(parser, ")");
        expect(parser, ";");
    } else if (token_is(at, "clock_advance")) {
        Expression *clock = parse_clock(parser);
        assign(parser, block, clock, "+=", parse_time(parser));
        expect(parser, ";");
    } else if (token_is(at, "if") && token_is(at + 2, "!") && token_is(at + 3, "clock_advance")) {
        parser->at += 3;
        Expression *clock = parse_clock(parser);
        Expression *dt = parse_time(parser);
        expect(parser, ")");
        Expression *refused = parse_formula(parser, "!(x > 0 && x <= SETTLE_MAX_DT)", dt);
        Block body = parse_block(parser);
        if (body.count == 0 || body.items[body.count - 1]->kind != STATEMENT_RETURN) {
            refuse(parser, "a step that the clock refuses must return");
        }
        add_statement(block, STATEMENT_IF, refused)->body = body;
        assign(parser, block, clock, "+=", dt);
    }
    return parser->at != at;
}
