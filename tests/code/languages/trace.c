/* Prints seeded random sessions with every recipe, for the other languages to replay. A line is
 *
 *     spring set_target [1,2] -> true x=[0.5,0,0] v=[3,0,0] target.at=[1,2,0]
 *
 * that is, a recipe, a call, its arguments, what the C returned (or "none"), and the public fields.
 * A value is a number, #whole, true, false or a [list]. `new` and `tune` take name=value pairs, and
 * a `new` that has none, or is refused, leaves the defaults. `save` copies the state, and `restore`
 * copies it back. `tune_some` is a `tune` with only some fields. `follow` and `slide` give the axes
 * that they were given, and a replayer ignores any more; or they give "throws".
 * Every other session leaves off the end of a list where a language should fill it in the same.
 * The recipes and the ranges of their numbers are in recipes.def. */
#include "settle.h"

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
typedef enum { REFUSED, ACCEPTED, NOTHING, RETURNED } Result;
typedef double Arguments[4][4];

/* A letter for each argument: n is a number, w a whole one, f a flag, v a vector, q a quaternion,
 * and t the time of a step. */
#define NO_ARGUMENT ""
#define NUMBER "n"
#define NUMBERS "nn"
#define WHOLE "w"
#define FLAG "f"
#define POINT "v"
#define POINTS "vv"
#define QUATERNION "q"
#define POSE "qv"
#define FOLLOW "vt"
#define FOLLOW_NUMBER "nt"
#define FOLLOW_TURN "qt"
#define FOLLOW_BOOM "vnnt"
#define CONTACTS "fft"

typedef struct {
    const char *name;
    size_t offset, size;
    double low, high, special;
    Result (*call)(void *state, Arguments a);
    void (*defaults)(void *def);
    bool (*init)(void *state, const void *def), (*tune)(void *state, const void *def);
    bool (*step)(void *state, double dt);
    Role role;
    Type type;
    const char *shape;
} Row;

/* ---- The rows as functions that all have the same type ---- */

#define PASS_NO_ARGUMENT state
#define PASS_NUMBER state, a[0][0]
#define PASS_NUMBERS state, a[0][0], a[1][0]
#define PASS_WHOLE state, (int64_t)a[0][0]
#define PASS_FLAG state, a[0][0] != 0
#define PASS_POINT state, a[0]
#define PASS_POINTS state, a[0], a[1]
#define PASS_QUATERNION PASS_POINT
#define PASS_POSE PASS_POINTS
#define PASS_FOLLOW state, a[0], a[1][0]
#define PASS_FOLLOW_NUMBER PASS_NUMBERS
#define PASS_FOLLOW_TURN PASS_FOLLOW
#define PASS_FOLLOW_BOOM state, a[0], a[1][0], a[2][0], a[3][0]
#define PASS_CONTACTS state, a[0][0] != 0, a[1][0] != 0, a[2][0]

static double returned; /* By the last call whose result was RETURNED. */

/* In a generated header, each recipe has its own copy of what it borrows. */
#ifdef GENERATED
#define SPRING_IN(r, f) settle_##r##_spring_##f
#else
#define SPRING_IN(r, f) settle_spring_##f
#endif

#define WRAPPER(name, result)                                                                      \
    static Result name(void *state, Arguments a) {                                                 \
        (void)a;                                                                                   \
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
#define CALL(r, f, shape, ...) WRAPPER(call_##r##_##f, settle_##r##_##f(PASS_##shape))
#define INPUT(r, f, shape, ...) WRAPPER(call_##r##_##f, (settle_##r##_##f(PASS_##shape), NOTHING))
#define PART(r, part, f)                                                                           \
    WRAPPER(call_##r##_##part##_##f, SPRING_IN(r, f)(&((settle_##r *)state)->part, a[0]))
#define VALUE(r, f, shape, ...)                                                                    \
    WRAPPER(call_##r##_##f, (returned = settle_##r##_##f(PASS_##shape), RETURNED))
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
#undef VALUE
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
#define VALUE CALL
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
    Block tuning, saved_tuning;                  /* The last definition that each accepted. */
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
    if (result == RETURNED) {
        printf(" -> ");
        print_number(returned);
    } else {
        printf(" -> %s", result == NOTHING ? "none" : result == ACCEPTED ? "true" : "false");
    }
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
        int count = (int)row->high;
        return starting ? s->number * 1009 % count : below(3) == 0 ? count - 1 : below(count);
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
    s->tuning = def && accepted ? *def : defaults;
    print_outcome(s, (Result)accepted);
}

static void try_tuning(Session *s, const Block *def) {
    bool accepted = s->recipe->tune(&s->state, def);
    s->tuning = accepted ? *def : s->tuning;
    print_outcome(s, (Result)accepted);
}

static void tune(Session *s, const Block *def) {
    print_definition(s, "tune", def);
    try_tuning(s, def);
}

/* Takes about a third of the fields from `other`. */
static void tune_some(Session *s, const Block *other) {
    Block def = s->tuning;
    printf("%s tune_some", s->recipe->name);
    EACH_ROW(s->recipe) {
        if ((row->role == IS_KEY || row->role == IS_CHOICE) && below(3) == 0) {
            memcpy(def.bytes + row->offset, other->bytes + row->offset, row->size);
            print_member(row, &def);
        }
    }
    try_tuning(s, &def);
}

static void step(Session *s) {
    double dt = random_dt();
    printf("%s step ", s->recipe->name);
    print_number(dt);
    print_outcome(s, (Result)s->recipe->step(&s->state, dt));
}

static int size_of(const Session *s, char kind) {
    return kind == 'q' ? 4 : kind == 'v' ? s->axes : 1;
}

static void draw_argument(const Session *s, const Row *row, char kind, double *value) {
    for (int i = 0; i < size_of(s, kind); i++) {
        value[i] = kind == 't' ? random_dt() : between(row->low, row->high);
    }
    if (kind == 'f') {
        value[0] = value[0] > 0.4;
    } else if (strchr("vq", kind) && below(6) == 0) {
        pad_end(value, size_of(s, kind), zeros);
    }
}

static void spoil_argument(const Session *s, char kind, double *value) {
    if (kind == 'w') {
        value[0] = ldexp(below(2) ? 1 : -1, 55);
    } else if (kind != 'f') {
        value[below(size_of(s, kind))] = bad_number();
    }
}

static void print_argument(const Session *s, char kind, const double *value, bool as_lists) {
    bool is_list = as_lists && strchr("vq", kind);
    printf(" ");
    if (kind == 'f') {
        printf("%s", value[0] != 0 ? "true" : "false");
    } else if (kind == 'w') {
        printf("#%lld", (long long)value[0]);
    } else {
        print_numbers(value, is_list ? needed_items(s, value, size_of(s, kind), zeros) : 1,
                      is_list);
    }
}

/* `slide` returns the displacement, and `follow` the first field. */
static const double *answer_of(const Session *s, const Row *call) {
    const Row *field = first_row(s, IS_FIELD);
    while (strcmp(call->name, "slide") == 0 && strcmp(field->name, "displacement") != 0) {
        field++;
    }
    return (const double *)(s->state.bytes + field->offset);
}

static void call(Session *s, const Row *row, bool spoil) {
    const char *shape = row->shape;
    int count = (int)strlen(shape);
    Arguments a = {{0}};
    for (int i = 0; i < count; i++) {
        draw_argument(s, row, shape[i], a[i]);
    }
    if (spoil && count > 0) {
        int which = below(count);
        spoil_argument(s, shape[which], a[which]);
    }

    /* In the other languages, follow returns the position and try_follow is the C function. */
    bool has_answer = strcmp(row->name, "follow") == 0 || strcmp(row->name, "slide") == 0;
    bool answers = has_answer && below(2);
    bool as_lists = strpbrk(shape, "vq") && (size_of(s, shape[0]) > 1 || below(2));
    printf("%s %s%s", s->recipe->name, has_answer && !answers ? "try_" : "", row->name);
    for (int i = 0; i < count; i++) {
        print_argument(s, shape[i], a[i], as_lists);
    }
    Result result = row->call(&s->state, a);
    if (!answers) {
        print_outcome(s, result);
        return;
    }
    printf(" -> %s", result == REFUSED ? "throws" : "");
    if (result != REFUSED) {
        print_numbers(answer_of(s, row), size_of(s, shape[0]), as_lists);
    }
    print_fields(s);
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
            s.saved_tuning = s.tuning;
            copy(&s, "save", &s.saved, &s.state);
        } else if (move == MOVES * 3 / 4) {
            s.tuning = s.saved_tuning;
            copy(&s, "restore", &s.state, &s.saved);
        } else if (kind < 8) {
            def = kind < 2 ? def : draw_definition(&s, false, kind >= 5);
            tune(&s, &def);
        } else if (kind >= 96 && move >= 3) {
            Block other = draw_definition(&s, true, kind == 96);
            tune_some(&s, &other);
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
