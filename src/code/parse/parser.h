/* Parses what some recipes reach of the library into a Module. src/README.md gives the subset of C.
 */
#pragma once

#include "base/text.h"
#include "code/parse/library.h"
#include "code/parse/order.h"
#include "code/parse/tree.h"

#include <setjmp.h>

/* A name of C's, and a pattern for what a language writes in its place. A list ends with nulls. */
typedef struct {
    const char *name, *pattern;
} Builtin;

/* Returns the pattern, or null. */
const char *find_builtin(const Builtin *builtins, const char *name);

/* What the parser must know of the language. */
typedef struct {
    /* Besides C's functions and constants, these must have true, false, is_given (not null),
     * to_real, to_long, to_int and item_to_int. What they lack comes from the library. */
    const Builtin *builtins;
    bool shares_tuning; /* Its `tune` makes a new definition, so states can share one uncopied. */
} Dialect;

/* `names` has the class's name for each recipe of the order. */
bool parse_module(const Library *library, const Order *order, const char *const *names,
                  const Dialect *dialect, Module *module, Error *error);

/* The rest is shared by the parser's own files. */

typedef struct {
    const Library *library;
    const Order *order;
    const char *const *names;
    const Dialect *dialect;
    Module *module;
    const char *recipe_name; /* The wanted class that is being parsed. */
    Class **begun;           /* The module lists a class only once it is whole. */
    size_t begun_count;
    Error *error;
    jmp_buf failed;
} Translation;

typedef struct {
    const char *name;
    Expression *meaning;
} Binding;

/* A place in the source. Each declaration that is reached gets a parser of its own. */
typedef struct Parser {
    Translation *translation;
    const struct Parser *caller;
    const Token *at, *last;
    Function *function;
    Binding *scope;
    size_t scope_count;
} Parser;

/* tokens.c */
Parser parser_at(Translation *translation, const Token *first, const Token *last);
_Noreturn void refuse(const Parser *parser, const char *problem);
bool take(Parser *parser, const char *text);
void expect(Parser *parser, const char *text);
const char *take_name(Parser *parser);
const char *without_prefix(const char *name, const char *prefix); /* It drops "settle_" too. */
bool is_at_type(const Parser *parser);
Type parse_base_type(Parser *parser);
Variable *parse_declarator(Parser *parser, Type base, NameRole role);

/* expression.c */
Expression *new_expression(ExpressionKind kind, Type type, const char *text);
Expression *with_operand(Expression *expression, Expression *operand);
Expression *number_literal(const char *text, TypeKind kind);
Expression *variable_expression(Variable *variable);
Expression *field_of(Expression *object, Variable *field);
Expression *call_of(const Function *function);
Expression *self_expression(Parser *parser);
Expression *converted(Expression *value, Type type);
Expression *parse_expression(Parser *parser);
Expression *parse_initializer(Parser *parser);
Expression *parse_formula(const Parser *parser, const char *text, Expression *x); /* C, in x */

/* statement.c */
void bind_name(Parser *parser, const char *name, Expression *meaning);
Expression *new_scratch(Parser *parser, const char *name, Type type);
Statement *add_statement(Block *block, StatementKind kind, Expression *value);
void assign(const Parser *parser, Block *block, Expression *target, const char *sign,
            Expression *value);
void store(Parser *parser, Block *block, Expression *target, Expression *value);
Block parse_block(Parser *parser);

/* reach.c. Each parses a declaration the first time that it is asked for. */
Function *reach_function(Parser *parser, const char *name);
Variable *reach_constant(Parser *parser, const char *name);
Variable *parse_table(Parser *parser, Type base);
const Enumeration *reach_enumeration(Parser *parser, const Declaration *declaration);

/* defaults.c. `definition` is the struct to read them from, or null. */
void set_defaults(Parser *parser, Class *class, const Declaration *defaults,
                  const void *definition);
Expression *real_literal(double value);

/* numbers.c */
bool is_plain_number(const char *type);
const char *plain_function(const char *name);
Expression *member_of_number(Parser *parser, Expression *number, const char *member);
bool parse_clock_statement(Parser *parser, Block *block); /* False if it is at something else. */

/* classes.c */
Class *reach_class(Parser *parser, const Declaration *declaration);
/* A game's follower always has three axes, so that it can take a vector of any size. */
bool is_fixed_at_three(const Class *class, const Variable *field);

/* methods.c */
void add_public_methods(Parser *parser, Class *class);

/* terms.c */
void add_terms(Parser *parser, Class *class);

/* module.c */
Function *copy_method(Class *class);
