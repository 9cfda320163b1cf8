/* Prints seeded random sessions with every recipe, for the other languages to replay. A line is
 *
 *     spring set_target [1,2] -> true x=[0.5,0,0] v=[3,0,0] target.at=[1,2,0]
 *
 * that is, a recipe, a call, its arguments, what the C returned (or "none"), and the public fields.
 * A value is a number, #whole, true, false or a [list]. `new` and `tune` take name=value pairs, and
 * a `new` that has none, or is refused, leaves the defaults. `save` copies the state, and `restore`
 * copies it back. `follow` gives the axes that it was given, and a replayer ignores any more.
 * Every other session leaves off the end of a list where a language should fill it in the same.
 * The recipes and the ranges of their numbers are in recipes.def. */
#include "settle.h"

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

/* The 14 ease families and 3 modes have no common factor, so 42 sessions meet every pair. */
enum { TUNED_SESSIONS = 42, MOVES = 40, MOST_BUTTONS = 4 };

typedef enum {
    IS_RECIPE,
    IS_AXES,
    IS_BUTTONS,
    IS_KEY,
    IS_VECTOR,
    IS_CHOICE,
    IS_FIELD,
    IS_CALL
} Role;
typedef enum { DOUBLES, BOOL, INT, INT64 } Type;
typedef enum {
    NUMBER,
    NUMBERS,
    WHOLE,
    FLAG,
    POINT,
    POINTS,
    QUATERNION,
    POSE,
    FOLLOW,
    FOLLOW_TURN
} Shape;
typedef enum { REFUSED, ACCEPTED, NOTHING } Result;

typedef struct {
    const char *name;
    size_t offset, size;
    double low, high, special;
    Result (*call)(void *state, const double *a, const double *b);
    void (*defaults)(void *def);
    bool (*init)(void *state, const void *def), (*tune)(void *state, const void *def);
    bool (*step)(void *state, double dt);
    Role role;
    Type type;
    Shape shape;
} Row;

/* ---- The rows as functions that all have the same type ---- */

#define PASS_NUMBER a[0]
#define PASS_NUMBERS a[0], b[0]
#define PASS_WHOLE (int64_t) a[0]
#define PASS_FLAG a[0] != 0
#define PASS_POINT a
#define PASS_POINTS a, b
#define PASS_QUATERNION a
#define PASS_POSE a, b
#define PASS_FOLLOW a, b[0]
#define PASS_FOLLOW_TURN a, b[0]

/* In a generated header, each recipe has its own copy of what it borrows. */
#ifdef GENERATED
#define SPRING_IN(r, f) settle_##r##_spring_##f
#else
#define SPRING_IN(r, f) settle_spring_##f
#endif

#define WRAPPER(name, result)                                                                      \
    static Result name(void *state, const double *a, const double *b) {                            \
        (void)b;                                                                                   \
        return (Result)(result);                                                                   \
    }
#define RECIPE(r)                                                                                  \
    static void r##_default(void *def) {                                                           \
        *(settle_##r##_def *)def = settle_##r##_defaults();                                        \
    }                                                                                              \
    static bool r##_start(void *state, const void *def) {                                          \
        return settle_##r##_init(state, def);                                                      \
    }                                                                                              \
    static bool r##_retune(void *state, const void *def) {                                         \
        return settle_##r##_tune(state, def);                                                      \
    }                                                                                              \
    static bool r##_stepped(void *state, double dt) {                                              \
        return settle_##r##_step(state, dt);                                                       \
    }
#define CALL(r, f, shape, ...) WRAPPER(call_##r##_##f, settle_##r##_##f(state, PASS_##shape))
#define INPUT(r, f, shape, ...)                                                                    \
    WRAPPER(call_##r##_##f, (settle_##r##_##f(state, PASS_##shape), NOTHING))
#define PART(r, part, f)                                                                           \
    WRAPPER(call_##r##_##part##_##f, SPRING_IN(r, f)(&((settle_##r *)state)->part, a))
#define AGAIN(...)
#define AXES(...)
#define BUTTONS(...)
#define KEY(...)
#define VECTOR(...)
#define CHOICE(...)
#define FIELD(...)
#include "recipes.def"
#undef RECIPE
#undef CALL
#undef INPUT
#undef PART
#undef AGAIN
#undef AXES
#undef BUTTONS
#undef KEY
#undef VECTOR
#undef CHOICE
#undef FIELD

/* ---- The rows as a table ---- */

#define TYPE_OF(x)                                                                                 \
    _Generic((x), double : DOUBLES, double * : DOUBLES, bool : BOOL, int64_t : INT64, default : INT)
#define MEMBER(owner, m)                                                                           \
    .name = #m, .offset = offsetof(owner, m), .size = sizeof(((owner *)0)->m),                     \
    .type = TYPE_OF(((owner *)0)->m)
#define RECIPE(r)                                                                                  \
    {.role = IS_RECIPE,                                                                            \
     .name = #r,                                                                                   \
     .defaults = r##_default,                                                                      \
     .init = r##_start,                                                                            \
     .tune = r##_retune,                                                                           \
     .step = r##_stepped},
#define CALL(r, f, s, l, h)                                                                        \
    {.role = IS_CALL, .name = #f, .call = call_##r##_##f, .shape = (s), .low = (l), .high = (h)},
#define INPUT CALL
#define AGAIN CALL
#define PART(r, part, f)                                                                           \
    {.role = IS_CALL,                                                                              \
     .name = #part "." #f,                                                                         \
     .call = call_##r##_##part##_##f,                                                              \
     .shape = POINT,                                                                               \
     .low = -9,                                                                                    \
     .high = 9},
#define AXES(r) {.role = IS_AXES, MEMBER(settle_##r##_def, dimensions)},
#define BUTTONS(r) {.role = IS_BUTTONS},
#define KEY(r, m, l, h, s)                                                                         \
    {.role = IS_KEY, MEMBER(settle_##r##_def, m), .low = (l), .high = (h), .special = (s)},
#define VECTOR(r, m, l, h)                                                                         \
    {.role = IS_VECTOR, MEMBER(settle_##r##_def, m), .low = (l), .high = (h)},
#define CHOICE(r, m, count) {.role = IS_CHOICE, MEMBER(settle_##r##_def, m), .high = (count)},
#define FIELD(r, m) {.role = IS_FIELD, MEMBER(settle_##r, m)},
static const Row rows[] = {
#include "recipes.def"
    {.role = IS_RECIPE}};

#define EACH_ROW(recipe) for (const Row *row = (recipe) + 1; row->role != IS_RECIPE; row++)

/* Room for any state or definition. */
typedef union {
    max_align_t alignment;
    unsigned char bytes[2048];
} Block;

typedef struct {
    const Row *recipe;
    int number, axes, definitions;
    Block state, saved;
    double buttons[MOVES + 2][2 * MOST_BUTTONS]; /* A magnet keeps pointers to these. */
} Session;

/* ---- Random numbers ---- */

static uint64_t seed;

static double chance(void) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(seed >> 11) / 9007199254740992.0;
}

static int below(int count) {
    return (int)(chance() * count);
}

/* Six digits, which every language's parser reads exactly. */
static double between(double low, double high) {
    char text[32];
    snprintf(text, sizeof text, "%.6g", low + (high - low) * chance());
    return strtod(text, NULL);
}

static double bad_number(void) {
    static const double numbers[] = {NAN, INFINITY, -INFINITY, 2e30, -2e30, -1, 0};
    return numbers[below(7)];
}

/* Mostly a frame at 20 to 500 fps; at times a hitch, a long pause, no time, or one to refuse. */
static double random_dt(void) {
    static const double odd[] = {0, 0, 1e-5, 8, -0.01, NAN, INFINITY, 2e12};
    int kind = below(20);
    return kind < 2 ? odd[below(8)] : kind < 5 ? between(0.05, 0.6) : between(0.002, 0.05);
}

/* ---- Printing ---- */

static void print_number(double x) {
    if (isnan(x)) {
        printf("nan");
    } else {
        printf("%.15g", x);
    }
}

static void print_numbers(const double *x, int count, bool as_list) {
    printf("%s", as_list ? "[" : "");
    for (int i = 0; i < count; i++) {
        printf("%s", i ? "," : "");
        print_number(x[i]);
    }
    printf("%s", as_list ? "]" : "");
}

static const double zeros[4];

/* How many items of a list to print, if those that are missing count as in `padding`. */
static int needed_items(const Session *s, const double *x, int count, const double *padding) {
    while (s->number % 2 == 1 && count > 0 &&
           (x[count - 1] == padding[count - 1] ||
            (isnan(x[count - 1]) && isnan(padding[count - 1])))) {
        count--;
    }
    return count;
}

/* Makes a list end early, perhaps with no items at all. */
static void pad_end(double *x, int count, const double *padding) {
    for (int i = below(count); i < count; i++) {
        x[i] = padding[i];
    }
}

static int count_of(const Row *row) {
    return row->type == DOUBLES ? (int)(row->size / sizeof(double)) : 1;
}

static void print_member(const Row *row, const Block *block) {
    const void *at = block->bytes + row->offset;
    printf(" %s=", row->name);
    switch (row->type) {
    case DOUBLES:
        print_numbers(at, count_of(row), count_of(row) > 1);
        break;
    case BOOL:
        printf("%s", *(const bool *)at ? "true" : "false");
        break;
    case INT:
        printf("#%d", *(const int *)at);
        break;
    case INT64:
        printf("#%lld", (long long)*(const int64_t *)at);
        break;
    }
}

static void print_fields(const Session *s) {
    EACH_ROW(s->recipe) {
        if (row->role == IS_FIELD) {
            print_member(row, &s->state);
        }
    }
    printf("\n");
}

static void print_outcome(const Session *s, Result result) {
    printf(" -> %s", result == NOTHING ? "none" : result == ACCEPTED ? "true" : "false");
    print_fields(s);
}

static const Row *first_row(const Session *s, Role role) {
    EACH_ROW(s->recipe) {
        if (row->role == role) {
            return row;
        }
    }
    return NULL;
}

/* ---- Definitions ---- */

static void store(const Row *row, Block *def, int i, double value) {
    void *at = def->bytes + row->offset;
    switch (row->type) {
    case DOUBLES:
        ((double *)at)[i] = value;
        break;
    case BOOL:
        *(bool *)at = value != 0;
        break;
    case INT:
        *(int *)at = isfinite(value) && fabs(value) < 1e9 ? (int)value : 99;
        break;
    case INT64:
        *(int64_t *)at = fabs(value) < 1e18 ? (int64_t)value : INT64_C(1) << 54;
        break;
    }
}

static Block default_definition(const Session *s) {
    Block def = {0};
    s->recipe->defaults(&def);
    if (first_row(s, IS_AXES)) {
        store(first_row(s, IS_AXES), &def, 0, s->axes);
    }
    return def;
}

/* A start is padded with zeros, a tuning of each axis with its defaults, and a Bezier with NaN. */
static const double *padding_of(const Row *row, const Block *defaults) {
    static const double missing[] = {NAN, NAN, NAN, NAN};
    return row->role == IS_VECTOR ? zeros
           : count_of(row) == 4   ? missing
                                  : (const double *)(defaults->bytes + row->offset);
}

static void draw_buttons(Session *s, Block *block, bool spoil) {
    settle_magnet_def *def = (void *)block;
    double *buttons = s->buttons[s->definitions];
    def->buttons = buttons;
    def->button_count = 1 + below(MOST_BUTTONS);
    for (int i = 0; i < 2 * def->button_count; i++) {
        buttons[i] = between(-80, 80);
    }
    if (spoil && below(2) == 0) {
        buttons[below(2) ? 1 : 2 * def->button_count - 1] = NAN;
    }
}

static double draw_key(const Session *s, const Row *row, bool starting) {
    if (row->role == IS_CHOICE) {
        /* 1009 is a prime, which spreads the sessions over a long range and misses none of a short
         * one. */
        return starting ? s->number * 1009 % (int)row->high : below((int)row->high);
    }
    return row->role == IS_KEY && below(3) == 0 ? row->special : between(row->low, row->high);
}

/* A spoilt definition has bad numbers in it, though the recipe may take some of them. */
static Block draw_definition(Session *s, bool starting, bool spoil) {
    const Block defaults = default_definition(s);
    Block def = defaults;
    EACH_ROW(s->recipe) {
        if (row->role == IS_BUTTONS) {
            draw_buttons(s, &def, spoil);
        } else if (row->role >= IS_KEY && row->role <= IS_CHOICE) {
            int used = count_of(row) == 3 ? s->axes : count_of(row);
            for (int i = 0; i < used; i++) {
                store(row, &def, i,
                      spoil && below(5) == 0 ? bad_number() : draw_key(s, row, starting));
            }
            if (count_of(row) > 1 && (spoil || !starting) && below(3) == 0) {
                pad_end((double *)(def.bytes + row->offset), used, padding_of(row, &defaults));
            }
        }
    }
    s->definitions++;
    return def;
}

static void print_definition(const Session *s, const char *call, const Block *def) {
    const Block defaults = default_definition(s);
    printf("%s %s", s->recipe->name, call);
    EACH_ROW(s->recipe) {
        if (row->role == IS_BUTTONS) {
            const settle_magnet_def *magnet = (const void *)def;
            printf(" button_count=#%d buttons=", magnet->button_count);
            /* Too few buttons for their count are refused, as the NaN is in C. */
            int count = 2 * magnet->button_count;
            print_numbers(magnet->buttons, count - (isnan(magnet->buttons[count - 1]) != 0), true);
        } else if ((row->role == IS_KEY || row->role == IS_VECTOR) && count_of(row) > 1) {
            const double *list = (const double *)(def->bytes + row->offset);
            printf(" %s=", row->name);
            print_numbers(list, needed_items(s, list, count_of(row), padding_of(row, &defaults)),
                          true);
        } else if (row->role >= IS_KEY && row->role <= IS_CHOICE) {
            print_member(row, def);
        }
    }
}

/* ---- Moves ---- */

static void construct(Session *s, const Block *def) {
    Block defaults = default_definition(s);
    bool accepted = s->recipe->init(&s->state, def ? def : &defaults);
    if (def) {
        print_definition(s, "new", def);
    } else {
        printf("%s new", s->recipe->name);
    }
    if (!accepted) {
        s->recipe->init(&s->state, &defaults);
    }
    print_outcome(s, (Result)accepted);
}

static void tune(Session *s, const Block *def) {
    print_definition(s, "tune", def);
    print_outcome(s, (Result)s->recipe->tune(&s->state, def));
}

static void step(Session *s) {
    double dt = random_dt();
    printf("%s step ", s->recipe->name);
    print_number(dt);
    print_outcome(s, (Result)s->recipe->step(&s->state, dt));
}

static void call(Session *s, const Row *row, bool spoil) {
    Shape shape = row->shape;
    bool follows = shape == FOLLOW || shape == FOLLOW_TURN, vectors = shape >= POINT;
    int a_count = shape == QUATERNION || shape == POSE || shape == FOLLOW_TURN ? 4
                  : vectors                                                    ? s->axes
                                                                               : 1;
    int b_count = shape == POINTS || shape == POSE ? s->axes : shape == NUMBERS || follows;
    double a[4] = {0}, b[4] = {0};
    for (int i = 0; i < a_count; i++) {
        a[i] = between(row->low, row->high);
    }
    for (int i = 0; i < b_count; i++) {
        b[i] = follows ? random_dt() : between(row->low, row->high);
    }
    if (vectors && below(6) == 0) {
        pad_end(a, a_count, zeros);
    }
    if (spoil && shape == WHOLE) {
        a[0] = ldexp(below(2) ? 1 : -1, 55);
    } else if (spoil && shape != FLAG) {
        double *spoilt = b_count && !follows && below(2) ? &b[below(b_count)] : &a[below(a_count)];
        *spoilt = bad_number();
    }

    /* In the other languages, follow returns the position and try_follow is the C function. */
    bool gives_position = follows && below(2);
    bool as_lists = vectors && (a_count > 1 || below(2));
    printf("%s %s ", s->recipe->name, follows && !gives_position ? "try_follow" : row->name);
    if (shape == FLAG) {
        a[0] = a[0] > 0.4;
        printf("%s", a[0] != 0 ? "true" : "false");
    } else if (shape == WHOLE) {
        printf("#%lld", (long long)a[0]);
    } else {
        print_numbers(a, as_lists ? needed_items(s, a, a_count, zeros) : a_count, as_lists);
    }
    if (b_count) {
        printf(" ");
        print_numbers(b, b_count, as_lists && !follows);
    }
    Result result = row->call(&s->state, a, b);
    if (gives_position) {
        printf(" -> ");
        print_numbers((void *)(s->state.bytes + first_row(s, IS_FIELD)->offset), a_count, as_lists);
        print_fields(s);
    } else {
        print_outcome(s, result);
    }
}

static void copy(Session *s, const char *name, Block *to, const Block *from) {
    *to = *from;
    printf("%s %s", s->recipe->name, name);
    print_outcome(s, NOTHING);
}

/* The first sessions have valid definitions, the next the defaults, and the rest spoilt ones. */
static void play(const Row *recipe, int number) {
    Session s = {.recipe = recipe, .number = number};
    s.axes = first_row(&s, IS_AXES) ? 1 + number % 3 : first_row(&s, IS_BUTTONS) ? 2 : 3;
    Block def = draw_definition(&s, true, number > TUNED_SESSIONS);
    if (number < TUNED_SESSIONS && !recipe->init(&s.state, &def)) {
        fprintf(stderr, "%s refuses a definition from the ranges in recipes.def\n", recipe->name);
        exit(1);
    }
    construct(&s, number == TUNED_SESSIONS ? NULL : &def);

    const Row *calls = first_row(&s, IS_CALL);
    int call_count = 1;
    while (calls[call_count].role == IS_CALL) {
        call_count++;
    }
    call(&s, calls, false);
    for (int move = 0; move < (number > TUNED_SESSIONS ? 4 : MOVES); move++) {
        int kind = move < 3 ? 99 : below(100);
        if (move == MOVES / 2) {
            copy(&s, "save", &s.saved, &s.state);
        } else if (move == MOVES * 3 / 4) {
            copy(&s, "restore", &s.state, &s.saved);
        } else if (kind < 8) {
            def = kind < 2 ? def : draw_definition(&s, false, kind >= 5);
            tune(&s, &def);
        } else if (kind < 45) {
            call(&s, calls + below(call_count), kind < 13);
        } else {
            step(&s);
        }
    }
}

int main(void) {
    for (const Row *row = rows; row->role != IS_RECIPE || row->name; row++) {
        seed = 1;
        for (int number = 0; row->role == IS_RECIPE && number < TUNED_SESSIONS + 12; number++) {
            play(row, number);
        }
    }
    return fflush(stdout) != 0;
}
