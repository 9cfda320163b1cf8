/* The descriptor: all that the rest of the program knows about a recipe. */
#pragma once

#include "base/memory.h"
#include "recipe/field.h"
#include "recipe/state.h"

enum { MAX_COLUMNS = 32, MAX_TARGETS = 2 }; /* a set of columns is the bits of an unsigned */

enum {
    COLUMN_MAIN = 1,     /* what the recipe is for: `lut` bakes these */
    COLUMN_VELOCITY = 2, /* only `run` shows it unasked */
    COLUMN_WHOLE = 4,
    COLUMN_RUNNING = 8,     /* a running total, which need not stop for the motion to be at rest */
    COLUMN_ON_REQUEST = 16, /* no command shows it unasked */
};

/* Neighbouring columns that hold one value between them. */
typedef struct {
    const ValueKind *kind;
    const char *label;   /* for a plot's axis; groups with the same label share a panel */
    const char *starts;  /* the parameter that it starts at, if any */
    const char *follows; /* the input that it heads for, if any */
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
} Method;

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

/* The future, if no input comes. */
typedef struct {
    double rest[MAX_COLUMNS]; /* NaN for a column that never comes to rest */
    double period;            /* of the steady cycle; 0 if there is none */
    double wait;              /* until a steady cycle starts */
    double work;              /* the integrator steps that it took to see this */
} Outlook;

enum { MAX_SPELLING = 3 };

typedef struct {
    double rate; /* a spring's omega, or a decay's exponent */
    double zeta;
    double ref_fps; /* 0 unless it was given */
} Motion;

/* The names by which one engine gives a motion. */
typedef struct {
    const char *engine;
    Motion (*read)(const double *values, double ref_fps);
    /* Returns why it cannot express the motion, or null. It is null itself for presets. */
    const char *(*write)(Motion motion, double *values);
    const char *caveat;  /* how its stepping differs; may be null */
    double caveat_above; /* for damping ratios above this; negative for all */
    Field fields[MAX_SPELLING];
} Spelling;

/* One way to give a motion in the recipe's own parameters. */
typedef struct {
    const char *names; /* "frequency damping-ratio" */
    bool per_frame;    /* it has one row for each frame rate, which is passed as `ref_fps` */
    bool (*write)(Motion motion, double *values); /* false if this motion has no such row */
} OwnSpelling;

/* All that `convert` needs of a recipe. Both lists end with an empty row. */
typedef struct {
    const Spelling *spellings;
    Motion (*motion)(const Definition *definition);
    bool has_damping;
    const OwnSpelling *own;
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

    const Field *fields;
    size_t field_count;
    const Column *columns;
    size_t column_count;
    const Method *methods; /* the first is the default */
    size_t method_count;
    const Conversion *conversion; /* may be null */
    const Follower *follower;     /* may be null */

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
    /* What to warn of in parameters that are valid, but unlikely to do what was meant; or null. */
    const char *(*doubt)(const Settings *settings);
    /* What to warn of if the motion is too quick for this frame rate to show; or null. */
    const char *(*too_fast)(const Definition *definition, double fps);
    /* For an exact step: after the last input of an instant, and once at time 0. */
    void (*close)(State *state);
    /* A stride so short that no column turns twice within it. Null: straight lines only. */
    double (*stride)(const State *state);
    /* The time to the next corner or jump, or INFINITY. It need not look past `horizon`. */
    double (*next_corner)(const State *state, double horizon);
    /* Integrator steps taken so far. Null: a closed form. */
    double (*work)(const State *state);
    /* For a recipe that is costly to read: how many strides to follow before giving up. */
    int most_strides;
} Recipe;

enum { USUAL_STRIDES = 200000 }; /* that are followed to find where a motion rests */

/* The share of a limit on strides that this recipe gets. */
static inline double reading_share(const Recipe *recipe) {
    return recipe->most_strides > 0 ? (double)recipe->most_strides / USUAL_STRIDES : 1;
}
