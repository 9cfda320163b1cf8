/* The descriptor: all that the rest of the program knows about a recipe. */
#pragma once

#include "base/memory.h"
#include "recipe/field.h"
#include "recipe/formulas/terms.h"
#include "recipe/state.h"

enum { MAX_COLUMNS = 32, MAX_TARGETS = 3 }; /* a set of columns is the bits of an unsigned */

enum {
    COLUMN_MAIN = 1,     /* what the recipe is for: `lut` bakes these */
    COLUMN_VELOCITY = 2, /* only `run` shows it unasked */
    COLUMN_WHOLE = 4,
    COLUMN_RUNNING = 8,     /* a running total, which need not stop for the motion to be at rest */
    COLUMN_ON_REQUEST = 16, /* no command shows it unasked */
    COLUMN_SCALE = 32,      /* above 0, and at rest only when its logarithm is too */
};

/* Neighbouring columns that together hold one value, such as a position. */
typedef struct {
    const ValueKind *kind;
    const char *label;   /* for a plot's axis; groups with the same label share a panel */
    const char *starts;  /* the parameter that it starts at, if any */
    const char *follows; /* the input that it heads for, if any */
    /* Where the library's state has it, as in "target.at", if that is not the column's name. The
     * page of `play` reads it there; one column of a whole vector is its length. */
    const char *member;
} ColumnGroup;

typedef struct {
    const char *name;
    unsigned flags;
    int component; /* its place in the group */
    ColumnGroup group;
} Column;

static inline const char *column_label(const Column *column) {
    return column->group.label;
}

/* A column exists only in runs with more dimensions than its axis. */
static inline int column_axis(const Column *column) {
    return column->group.kind->measured == 1 ? column->component : 0;
}

/* The first of the columns that are measured together with this one. */
static inline size_t first_measured(const Column *columns, size_t index) {
    return index - (size_t)(columns[index].component - column_axis(&columns[index]));
}

typedef enum {
    METHOD_APPROXIMATE, /* its own formula, once a frame */
    METHOD_EXACT,       /* knows each input's instant, and the target's velocity */
    METHOD_SAMPLED,     /* sets the target to where it is at the frame's end, and steps exactly */
    METHOD_FOLLOW,      /* also samples, but assumes that the target came in a straight line */
} MethodKind;

typedef struct {
    const char *name;
    const char *help;
    bool (*step)(State *state, double dt); /* false if it has blown up or run out of work */
    const char *(*objection)(const Definition *definition); /* why it cannot be used; may be null */
    MethodKind kind;
    const char *label; /* for the one inexact method that the page shows beside the exact one */
} Method;

#define NO_VELOCITY SIZE_MAX /* for a target that can only jump */

/* How a recipe follows targets that can move. Inputs are given as indexes into its fields. */
typedef struct {
    size_t target_count;
    size_t positions[MAX_TARGETS], velocities[MAX_TARGETS];
    const double *(*target)(const State *state, size_t index); /* where it is */
    /* Sets a position. With a wrap it goes the short way from where the target stood, where the
     * input itself would go the short way from the follower. */
    void (*slide)(State *state, size_t input, const double *to);
    bool (*follow)(State *state, const Value *to, double dt); /* a value for each target */
} Follower;

/* For each column: how fast it is changing, and where it is heading (NaN for nowhere). */
typedef struct {
    double slope[MAX_COLUMNS], target[MAX_COLUMNS];
} Trend;

/* What happens in the end, if no more input comes. */
typedef struct {
    double rest[MAX_COLUMNS]; /* NaN for a column that never comes to rest */
    double period;            /* of the steady cycle; 0 if there is none */
    double wait;              /* until a steady cycle starts */
    double work;              /* the integrator steps that it took to see this */
} Outlook;

enum { MAX_SPELLING = 4, MAX_RESULTS = 3 };

#define OWN_ENGINE "settle"

/* How a spelling's numbers depend on the frame rate. */
typedef enum {
    AT_ANY_RATE,
    AT_EACH_RATE,  /* they mean nothing without one, so `convert` gives them for several */
    AT_TUNED_RATE, /* they hold at ref-fps, or if there is none, for short frames */
} FrameDependence;

/* The names by which one engine, or the recipe itself, gives a motion. */
typedef struct {
    const char *engine;
    const char *label;                        /* for the page's menu; null for its own */
    const char *names[MAX_SPELLING + 1];      /* a null ends them */
    const char *defaults[MAX_SPELLING];       /* the engine's own, where it has any */
    const char *(*objection)(const Terms *t); /* why it cannot express this motion; may be null */
    FrameDependence frames;
    const char *caveat; /* how the engine steps differently; may be null */
    double caveat_from; /* the least damping ratio for which that holds */
} Spelling;

/* A function of formulas/terms.h. The page calls its translation by name. */
typedef struct {
    void (*apply)(Terms *terms);
    const char *name;
} Formula;

/* What `convert --dt` can print of one exact step. */
typedef enum { STEP_UNKNOWN, STEP_FACTOR, STEP_MATRIX } StepForm;

/* For a recipe whose motion can be given in several ways. */
typedef struct {
    Formula resolve, spell;
    const Spelling *spellings; /* its own come first, and an empty row ends them */
    const Field *engine_fields;
    size_t engine_field_count;
    struct {
        const char *key; /* in the JSON of `convert` */
        TermPlace term;
    } results[MAX_RESULTS]; /* the terms that `resolve` must find */
    const char *members;    /* the terms that are members of the library's definition */
    /* The first line of `convert`, with a %s for each result; null if it has nothing to convert. */
    const char *heading;
    const char *infinite_heading; /* replaces it if the first result is infinite */
    StepForm step;
} Conversion;

typedef struct Setting Setting;
typedef struct Settings Settings;

typedef struct {
    const char *name;
    const char *summary;     /* one line */
    const char *description; /* the problem that it solves */
    const char *example;     /* the words after `settle` */
    const char *demo;        /* values for --at, split at blanks; may be null */
    int dimensions;          /* where no vector is given; 0 if it has none to choose */
    size_t stepper_size;     /* the bytes at the front of a State that exact steps use; 0 for all */

    const Field *fields;
    size_t field_count;
    const Column *columns;
    size_t column_count;
    const Method *methods; /* the first is the default */
    size_t method_count;
    const Conversion *conversion; /* may be null */
    const Follower *follower;     /* may be null */
    const void *program;          /* what a recipe that is made at run time runs; otherwise null */
    bool settles; /* it comes to rest gradually, so the page shows its overshoot and settle time */

    /* Resolves spellings and checks parameters against each other. */
    bool (*define)(Definition *definition, const Settings *settings, Error *error);
    bool (*start)(State *state, const Definition *definition);
    bool (*tune)(State *state, const Definition *definition);
    /* `input` indexes `fields`. False if the state cannot hold the result. */
    bool (*take)(State *state, size_t input, const double *value);
    void (*read)(const State *state, double *values);
    void (*trend)(const State *state, Trend *trend);
    void (*outlook)(const State *state, Outlook *outlook);

    /* The rest may be null. */

    /* Gives a quantity as a parameter that needs no other. A retune of the stiffness can drop
     * `damping`, for example, and the damping ratio then has to be kept. */
    Setting (*restate)(const Definition *definition, unsigned group);
    /* A warning about parameters that are valid, but unlikely to do what was meant; or null. */
    const char *(*doubt)(const Settings *settings);
    /* A warning if the motion is too quick for this frame rate to show; or null. */
    const char *(*too_fast)(const Definition *definition, double fps);
    /* With an exact method, this is called after the last input of an instant, and at time 0. */
    void (*close)(State *state);
    /* A time step so short that no column changes direction twice within it. If this is null,
     * every column moves in straight lines. */
    double (*stride)(const State *state);
    /* The time to the next corner or jump, or INFINITY. It need not look past `horizon`. */
    double (*next_corner)(const State *state, double horizon);
    /* The integrator steps taken so far. It is null for a recipe with a closed form. */
    double (*work)(const State *state);
    /* For a recipe that is costly to read: how many strides to follow before giving up. */
    int most_strides;
} Recipe;

enum { USUAL_STRIDES = 200000 }; /* the most that are followed to find where a motion rests */

/* The share of a limit on strides that this recipe gets. */
static inline double reading_share(const Recipe *recipe) {
    return recipe->most_strides > 0 ? (double)recipe->most_strides / USUAL_STRIDES : 1;
}
