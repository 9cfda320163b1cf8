/* What the languages share: lines, comments, names, expressions and statements. A language says how
 * it differs from JavaScript in a table of patterns, and lays out the classes itself.
 *
 * In a pattern, $1 is the first argument, $2 the second, and so on. Where the arguments are
 * expressions, %1 puts one in parentheses unless it is a single term, and @1 only if it is an "or"
 * or a choice. */
#pragma once

#include "code/parse/parser.h"
#include "code/parse/spelling.h"

typedef enum {
    SYNTAX_INDENT,
    SYNTAX_CONTINUE,     /* It ends a line that is broken outside all brackets. */
    SYNTAX_COMMENT,      /* text */
    SYNTAX_DOC,          /* text, for a comment of one line on a declaration */
    SYNTAX_DOC_START,    /* A longer one has these three. The first and last may be empty. */
    SYNTAX_DOC_LINE,     /* text */
    SYNTAX_DOC_END,      /* */
    SYNTAX_SELF,         /* */
    SYNTAX_OWN_FIELD,    /* name, for a field of self that no local hides */
    SYNTAX_METHOD,       /* object, name, arguments */
    SYNTAX_OWN_METHOD,   /* name, arguments */
    SYNTAX_FUNCTION,     /* name, arguments, for a call from a method to a function of no class */
    SYNTAX_ITEM,         /* enumeration, item */
    SYNTAX_NEW,          /* class, for a new object with no arguments */
    SYNTAX_LIST,         /* items */
    SYNTAX_TABLE,        /* rows, for a list of lists */
    SYNTAX_AND,          /* */
    SYNTAX_OR,           /* */
    SYNTAX_EQUAL,        /* */
    SYNTAX_UNEQUAL,      /* */
    SYNTAX_NOT,          /* operand */
    SYNTAX_CHOICE,       /* condition, yes, no */
    SYNTAX_TRUTH_CHOICE, /* the same between two truth values, if that differs */
    SYNTAX_END_OF_STATEMENT,
    SYNTAX_DECLARE,          /* name, value, type, for a local that never changes */
    SYNTAX_DECLARE_CHANGING, /* name, value, type */
    SYNTAX_UPDATE,   /* target, operator, value, as in x += 1; write %1 for an enclosed value */
    SYNTAX_IF,       /* condition */
    SYNTAX_SHORT_IF, /* condition, statement; empty if the language has no such line */
    SYNTAX_ELSE_IF,  /* condition */
    SYNTAX_ELSE,
    SYNTAX_WHILE,         /* condition */
    SYNTAX_FOR,           /* counter, first, limit, last; the limit is 1 more than the last */
    SYNTAX_FOR_THROUGH,   /* the same, where the source says <= */
    SYNTAX_FOR_FROM_ZERO, /* the same, for a loop from 0, if that differs */
    SYNTAX_SHORT_FOR,     /* counter, first, limit, statement; empty if there is no such line */
    SYNTAX_END,           /* It ends a block, and may be empty. */
    SYNTAX_COUNT
} Syntax;

typedef enum {
    REALS_PLAIN,      /* 1.0 is written 1, since a division of whole numbers is no different. */
    REALS_AS_WRITTEN, /* as in the C */
    REALS_MARKED      /* 1 is written 1.0 wherever it is a double. */
} RealStyle;

enum { PAGE_WIDTH = 100 };

typedef struct Printer Printer;

typedef struct {
    const char *format;
    void (*print_module)(Printer *printer);
    bool (*check_names)(const Printer *printer, Error *error); /* Its own rules, or null. */
    /* A class goes by its own name, and so does an enumeration if it has none here. */
    const char *types[TYPE_HIDDEN + 1];
    const char *table_type; /* An array of two dimensions, if that differs. */
    Dialect dialect;
    const char *syntax[SYNTAX_COUNT]; /* A null pattern is JavaScript's. */
    LetterCase cases[ROLE_COUNT];
    const char *private_prefix;
    const char *reserved_locals, *reserved_members; /* These get an underscore after them. */
    const char *const *taken_classes;               /* The language or its engine has these. */
    RealStyle reals;
    int first_index; /* If this is 1, loops from 0 count from 1 too. */
} Language;

extern const Language javascript_language, typescript_language;
extern const Language csharp_language, unity_language;
extern const Language gdscript_language, gdscript3_language;
extern const Language lua_language;

struct Printer {
    const Language *language;
    const Order *order;
    const Module *module;
    const Function *function; /* The one whose body is being printed. */
    WordList lines;
    int depth;
};

/* lines.c. A line that is too long is broken at an operator or a comma. */
void print_code(Printer *printer, const char *text);
#define print_line(printer, ...) print_code(printer, format(__VA_ARGS__))
void print_lines(Printer *printer, Words lines);
void print_as_is(Printer *printer, const char *line);
void print_text(Printer *printer, const char *text); /* Several lines, each as it is. */
void print_gap(Printer *printer); /* One empty line, unless a block has only just opened. */
/* A comment may be null. It is refilled, and C's names in it are respelt. */
void print_comment(Printer *printer, const char *text);
void print_doc(Printer *printer, const char *text);
const char *unindented(const char *line);
const char *respelt(const Printer *printer, const char *text);
/* The comment goes beside the code if it fits, and otherwise above. */
void print_commented(Printer *printer, const char *code, const char *comment);
const char *syntax(const Printer *printer, Syntax which);
const char *fill(const char *pattern, const char *const *arguments);
#define FILL(printer, which, ...) fill(syntax(printer, which), (const char *[]){__VA_ARGS__})

/* printer.c */
const char *spell(const Printer *printer, const char *name, NameRole role);
const char *variable_name(const Printer *printer, const Variable *variable);
const char *function_name(const Printer *printer, const Function *function);
const char *type_name(const Printer *printer, Type type);
const char *expression_text(const Printer *printer, const Expression *expression);
/* Prints the statements of a function, one level further in. */
void print_body(Printer *printer, const Function *function);
/* Returns the value of a function that only returns, or else null. */
const char *only_value(Printer *printer, const Function *function);

/* members.c */
const char *zero_of(const Printer *printer, Type type);
const char *field_value(const Printer *printer, const Variable *field); /* Its default, or zero. */
bool has_field(const Class *class, const char *name);
/* Prints a comment if the working space begins at this field. */
void print_scratch_heading(Printer *printer, const Class *class, size_t field);
bool is_for_users(const Module *module, const Enumeration *enumeration);
/* Fills the pattern with each of the first items of an array, and puts commas between. */
const char *items_of(const char *pattern, const char *array, int count);

/* The lengths of the vectors that a user passes or starts from. Both are 0 if there are none. */
typedef struct {
    int fewest, most;
} AxisRange;
AxisRange axis_range(const Module *module);

/* For a method that a user calls, the lines that check or convert the arguments. A pattern may be
 * null. It takes the argument and, for a vector, the spare that it is copied into. */
typedef const char *ArgumentPatterns[TYPE_HIDDEN + 1];
Words argument_lines(const Printer *printer, const Function *method,
                     const ArgumentPatterns patterns);
bool is_tune(const Function *function);
const char *parameter_names(const Printer *printer, const Function *function);

/* A definition's list is a position or a velocity, a tuning, or borrowed points. */
typedef enum { LIST_NONE, LIST_VECTOR, LIST_TUNING, LIST_BORROWED, LIST_KINDS } ListKind;
ListKind list_kind(const Variable *field);
bool is_start_value(const Variable *field); /* `tune` ignores it. */
bool has_list(const Module *module, ListKind kind);
/* The lines that complete the lists of a definition called def. A pattern may be null. It takes the
 * list, its proper length, and a whole list to take the missing items from. */
typedef const char *ListPatterns[LIST_KINDS];
Words list_lines(const Printer *printer, const Class *definition, const ListPatterns patterns);
/* The same if the method is a recipe's `init` or `tune`, and otherwise no lines. */
Words list_guards(const Printer *printer, const Function *method, const ListPatterns patterns);

/* These are for a method that has an `answer`, and describe the one that the language adds. */
const char *answer_name(const Printer *printer, const Function *method);
const char *answer_comment(const Printer *printer, const Function *method, const char *failure,
                           const char *reused);
const char *refusal_message(const Printer *printer, const Function *method);
bool answers_in_kind(const Class *class); /* It has such a method, whose answer is a vector. */

void print_methods(Printer *printer, const Class *class,
                   void (*print_function)(Printer *, const Function *),
                   void (*print_answer)(Printer *, const Function *));
/* Prints the functions of no class. Those of one line stand together. */
void print_functions(Printer *printer, void (*print_function)(Printer *, const Function *));
/* The patterns of a constant and of an item take its name and its value. */
void print_constants(Printer *printer, const char *pattern);
void print_enumeration(Printer *printer, const Enumeration *enumeration, const char *opening,
                       const char *item, const char *closing);

/* heading.c */
const Class *wanted_class(const Module *module, const Wanted *wanted);
/* The patterns of the lines of use. */
typedef struct {
    const char *import, *construct; /* file, class, object; the first may be null */
    const char *remark;             /* beside `construct`; may be null */
    const char *declare;            /* name, value */
    const char *tune;               /* object, field, value */
} Opening;
void print_heading(Printer *printer, Opening opening);
