/* A field is a name that a user gives a value to: a parameter or an input of a recipe. */
#pragma once

#include "base/quantity.h"
#include "base/text.h"
#include "recipe/kind.h"

typedef enum {
    ROLE_PARAMETER,
    ROLE_LEVEL,   /* an input that holds until it is set again */
    ROLE_IMPULSE, /* an input that happens once */
} Role;

typedef enum {
    SHAPE_SCALAR,
    SHAPE_VECTOR,   /* `size` numbers, or as many as the run has dimensions */
    SHAPE_LIST,     /* a vector that may be given up to MAX_LIST times */
    SHAPE_CHOICE,   /* one of `choices`, held as its index */
    SHAPE_ROTATION, /* typed as a quaternion or three angles, and held as a unit quaternion */
} FieldShape;

enum { MAX_LIST = 256 };

enum {
    FIELD_START = 1,     /* a start value: giving one turns the demo off */
    FIELD_PRESET = 2,    /* an input whose default is played at time 0 */
    FIELD_PERIOD = 4,    /* targets that differ by this much are the same */
    FIELD_FITTED = 8,    /* `fit` solves for it unless told otherwise */
    FIELD_DEPENDS = 16,  /* it is an error without `beside` */
    FIELD_PER_AXIS = 32, /* a vector for which one number serves every axis of the run */
    FIELD_ANY_TWO = 64,  /* any two of the fields with this flag decide the others */
};

/* Fields that share a group are spellings of one quantity, and exclude each other. */
enum { GROUP_SPEED = 1, GROUP_DAMPING = 2, GROUP_CURVE = 4 };

/* A member of Terms (formulas/terms.h). */
typedef struct {
    const char *name;
    size_t offset;
} TermPlace;

typedef struct {
    const char *name;
    const Quantity *quantity;
    const char *fallback; /* the default, as it would be typed; a list's is split at blanks */
    const char *help;
    Role role;
    FieldShape shape;
    int size;
    unsigned flags, groups;
    const char *beside;   /* the default applies only with this other field */
    const char *velocity; /* a target's companion input */
    Words choices;
    double typical[2];     /* the range in which `fit` starts looking */
    double period;         /* for a target that is always an angle */
    TermPlace term;        /* for a field that is one of several ways to give a quantity */
    const char *otherwise; /* the field whose value it takes if it is left out */
    /* The library's name for it, if that is not the field's own: a member of the definition, or the
     * call that an input makes, as in "eye.set_target". The page of `play` goes by this. */
    const char *member;
} Field;

typedef struct {
    int count;
    double at[MAX_COMPONENTS];
} Value;

/* The ranges that most fields use: wide enough for any game, and far from overflow. */
extern const Quantity quantity_time, quantity_wait, quantity_rate, quantity_frequency,
    quantity_position, quantity_velocity, quantity_length, quantity_amount, quantity_speed,
    quantity_acceleration, quantity_positive, quantity_stiffness, quantity_damping,
    quantity_damping_ratio, quantity_bounce, quantity_share, quantity_flag, quantity_whole,
    quantity_angle, quantity_spin;

bool field_parse(const Field *field, const char *text, Value *value, Error *error);

/* Fails unless the value of one field is at most that of another. */
bool check_order(const Field *lower, double low, const Field *upper, double high, Error *error);

/* As it would be typed, at full precision. */
const char *value_text(const Field *field, Value value);

/* Whether this value says how many dimensions the run has. */
bool states_dimensions(const Field *field, Value value);

/* Repeats a single number where the field needs one for each dimension, as for a default. */
Value value_filling(const Field *field, Value value, int dimensions);

/* What an axis that a list of numbers leaves out gets, where every axis must have one. */
double missing_axis_value(const Field *field);

/* A single number stands for every axis. */
static inline double value_on_axis(Value value, int axis) {
    return value.at[value.count == 1 ? 0 : axis];
}

static inline Value scalar_value(double number) {
    return (Value){1, {number}};
}
