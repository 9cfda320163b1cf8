/* The descriptor: all that the rest of the program knows about a recipe. */
#ifndef SETTLE_RECIPE_RECIPE_H
#define SETTLE_RECIPE_RECIPE_H

#include "io/memory.h"
#include "recipe/field.h"
#include "recipe/state.h"

enum { MAX_COLUMNS = 8 };

enum {
    COLUMN_MAIN = 1,     /* what the recipe is for: `lut` bakes these */
    COLUMN_VELOCITY = 2, /* only `run` shows it unasked */
    COLUMN_WHOLE = 4,
    COLUMN_RUNNING = 8, /* a running total, which need not stop for the motion to be at rest */
};

typedef struct {
    const char *name;
    const char *label; /* for an axis; columns that share one share a panel */
    unsigned flags;
    int axis;            /* 0 to 2: it exists in runs with more dimensions than this */
    const char *starts;  /* the parameter that it starts at, if any */
    const char *follows; /* the input that it heads for, if any */
} Column;

typedef struct {
    const char *name;
    const char *help;
    bool (*step)(State *state, double dt);        /* false if it has blown up or run out of work */
    const char *(*objection)(const State *state); /* why it cannot be used; may be null */
} Method;

/* For each column: how fast it is changing, and where it is heading (NaN for nowhere). */
typedef struct {
    double slope[MAX_COLUMNS], target[MAX_COLUMNS];
} Trend;

/* The future, if no input comes. */
typedef struct {
    double rest[MAX_COLUMNS]; /* NaN for a column that never comes to rest */
    double period;            /* of the steady cycle; 0 if there is none */
    double wait;              /* until a steady cycle starts */
    double work;              /* the integrator steps that it took to see this */
} Outlook;

typedef struct Settings Settings;
typedef struct Spelling Spelling;

typedef struct {
    const char *name;
    const char *summary;     /* one line */
    const char *description; /* the problem that it solves */
    const char *example;     /* the words after `settle` */
    const char *demo;        /* values for --at, split at blanks; may be null */
    int dimensions;          /* where no vector is given; 0 if it has none to choose */

    const Field *fields;
    size_t field_count;
    const Column *columns;
    size_t column_count;
    const Method *methods; /* the first is the exact one */
    size_t method_count;
    const Spelling *spellings; /* of other engines; may be null */

    /* Resolves spellings and checks parameters against each other. */
    bool (*start)(State *state, const Settings *settings, Error *error);
    /* `input` indexes `fields`. False if the state cannot hold the result. */
    bool (*take)(State *state, size_t input, const double *value);
    void (*read)(const State *state, double *values);
    void (*trend)(const State *state, Trend *trend);
    void (*outlook)(const State *state, Outlook *outlook);

    /* The rest may be null. */

    /* For the exact method: after the last input of an instant, and once at time 0. */
    void (*close)(State *state);
    /* A stride so short that no column turns twice within it. Null: straight lines only. */
    double (*stride)(const State *state);
    /* The time to the next corner or jump, or INFINITY. It need not look past `horizon`. */
    double (*next_corner)(const State *state, double horizon);
    /* Integrator steps taken so far. Null: a closed form. */
    double (*work)(const State *state);
} Recipe;

#define RECIPE_TABLES(fields_, columns_, methods_)                                                 \
    .fields = (fields_), .field_count = COUNT(fields_), .columns = (columns_),                     \
    .column_count = COUNT(columns_), .methods = (methods_), .method_count = COUNT(methods_)

#define EXACT_METHOD(step_)                                                                        \
    { "exact", "solves the equation: the same curve at any frame rate", step_, NULL }

/* For a descriptor's `start`, where the ranges of the fields should have made a refusal by the
 * library impossible. */
#define STARTED(accepted, error) ((accepted) || FAIL(error, "these parameters are too extreme"))

#endif
