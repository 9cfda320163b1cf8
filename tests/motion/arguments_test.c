/* What a game can hand the library, which the command line's own ranges would never let through. */
#include "../harness.h"

#include "recipe/lookup.h"
#include "recipe/registry.h"

#include <string.h>

static const double bad[] = {NAN, -INFINITY, -1e31};
static const double extreme[] = {0, 1e-30, 1e-9, 1, 1e9, 1e30, -1e30};

/* A stepper seen through its descriptor, so that one test serves them all. */
static void check_finite(const Recipe *recipe, const State *state) {
    double values[MAX_COLUMNS];
    recipe->read(state, values);
    for (size_t i = 0; i < recipe->column_count; i++) {
        CHECK(isfinite(values[i]));
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

/* The call must be refused, and leave `state` as it was. */
#define REFUSED(call)                                                                              \
    (memcpy(before, &state, sizeof state),                                                         \
     CHECK(!(call) && same_bytes(before, &state, sizeof state)))

/* Declares `def`, a `state` that has run for a while, and room for a copy of it. */
#define START(name)                                                                                \
    settle_##name##_def def = settle_##name##_defaults();                                          \
    settle_##name state;                                                                           \
    unsigned char before[sizeof state];                                                            \
    context(#name);                                                                                \
    CHECK(settle_##name##_init(&state, &def) && settle_##name##_step(&state, 0.1))

/* Puts each bad value in each of the listed fields of a definition. The first `tuned` of them are
 * parameters, which tune must refuse too, and the rest are start values. */
#define REFUSES(name, tuned, ...)                                                                  \
    do {                                                                                           \
        START(name);                                                                               \
        double *fields[] = {__VA_ARGS__};                                                          \
        for (size_t i = 0; i < COUNT(fields) * COUNT(bad); i++) {                                  \
            def = settle_##name##_defaults();                                                      \
            *fields[0] *= 2; /* a good change, which must not be taken beside a bad one */         \
            *fields[i / COUNT(bad)] = bad[i % COUNT(bad)];                                         \
            REFUSED(settle_##name##_init(&state, &def));                                           \
            if (i / COUNT(bad) < (tuned)) {                                                        \
                REFUSED(settle_##name##_tune(&state, &def));                                       \
            }                                                                                      \
        }                                                                                          \
    } while (0)

static void a_bad_parameter_is_refused_and_changes_nothing(void) {
    REFUSES(rotate, 2, &def.omega, &def.damping_ratio, &def.from[0], &def.velocity[2]);
    REFUSES(decay, 2, &def.rate, &def.wrap, def.from);
    REFUSES(spring, 3, &def.omega, &def.damping_ratio, &def.wrap, def.from, def.velocity);
    REFUSES(camera, 2, &def.eye_smooth_time, &def.look_smooth_time, def.eye_from,
            &def.look_from[2]);
    REFUSES(leash, 4, def.half_life, def.dead_zone, def.look_ahead, def.max_gap, def.from);
    REFUSES(chase, 3, &def.smooth_time, &def.max_speed, &def.wrap, &def.from[1], def.velocity);
    REFUSES(magnet, 4, &def.radius, &def.pull, &def.hysteresis, &def.speed, def.from);
    REFUSES(glide, 3, &def.gravity, &def.terminal, &def.open_terminal, &def.velocity);
    REFUSES(jump, 8, &def.height, &def.apex_time, &def.fall_time, &def.tap, &def.max_fall,
            &def.coyote, &def.buffer, &def.step_down);
    REFUSES(counter, 2, &def.half_life, &def.min_speed);
    REFUSES(pendulum, 4, &def.length, &def.gravity, &def.damping_ratio, &def.max_angle, &def.from,
            &def.velocity);
    REFUSES(move, 3, &def.speed, &def.start_time, &def.stop_time, def.from, def.velocity);
    REFUSES(bob, 4, &def.height, &def.sway, &def.full_speed, &def.half_life);
    REFUSES(shake, 6, &def.max_offset, &def.max_roll, &def.time, &def.power, &def.frequency,
            &def.seed);
    REFUSES(healthbar, 4, &def.max, &def.delay, &def.max_delay, &def.drain, &def.from);
    REFUSES(heartbeat, 7, &def.threshold, &def.slow, &def.fast, &def.width, &def.gap, &def.second,
            &def.half_life, &def.from);
    REFUSES(swap, 2, &def.lower_time, &def.raise_time);
    REFUSES(hitstop, 5, &def.max_stop, &def.min_stop, &def.budget, &def.refill, &def.slow);
    REFUSES(wobble, 3, &def.frequency, &def.damping_ratio, &def.max);
    REFUSES(hold, 2, &def.fill_time, &def.unwind_time);
    REFUSES(fling, 5, &def.rate, &def.max, &def.smooth_time, &def.stretch, &def.snap, &def.from,
            &def.velocity);
    REFUSES(ease, 1, &def.time, &def.from);
}

#define REFUSES_TO_FOLLOW(name)                                                                    \
    do {                                                                                           \
        START(name);                                                                               \
        REFUSED(settle_##name##_follow(&state, broken, 0.1));                                      \
        REFUSED(settle_##name##_follow(&state, broken, 0));                                        \
        REFUSED(settle_##name##_follow(&state, fine, broken[0]));                                  \
        REFUSED(settle_##name##_follow(&state, fine, -1e-9));                                      \
        REFUSED(settle_##name##_follow(&state, fine, 2 * SETTLE_MAX_DT));                          \
        CHECK(!settle_##name##_at_rest(&state, broken[0]));                                        \
    } while (0)

#define REFUSES_TO_PLACE(name, ...)                                                                \
    do {                                                                                           \
        START(name);                                                                               \
        REFUSED(settle_##name##_place(&state, __VA_ARGS__));                                       \
    } while (0)

static void a_bad_follow_or_place_is_refused_and_changes_nothing(void) {
    const double fine[] = {1, 2, 3};
    for (size_t i = 0; i < COUNT(bad); i++) {
        const double broken[] = {bad[i], 2, 3};
        REFUSES_TO_FOLLOW(decay);
        REFUSES_TO_FOLLOW(spring);
        REFUSES_TO_FOLLOW(leash);
        REFUSES_TO_PLACE(leash, broken);
        REFUSES_TO_FOLLOW(chase);
        REFUSES_TO_PLACE(decay, broken);
        REFUSES_TO_PLACE(spring, broken, fine);
        REFUSES_TO_PLACE(spring, fine, broken);
        REFUSES_TO_PLACE(camera, broken, fine);
        REFUSES_TO_PLACE(camera, fine, broken);
        REFUSES_TO_PLACE(chase, broken, fine);
        REFUSES_TO_PLACE(chase, fine, broken);
        REFUSES_TO_PLACE(magnet, broken);
        REFUSES_TO_PLACE(glide, 1, bad[i]);
        REFUSES_TO_PLACE(jump, 1, bad[i]);
        REFUSES_TO_PLACE(jump, bad[i], 1);
        REFUSES_TO_PLACE(pendulum, 1, bad[i]);
        REFUSES_TO_PLACE(move, broken, fine);
        REFUSES_TO_PLACE(move, fine, broken);
        REFUSES_TO_PLACE(healthbar, bad[i]);
        REFUSES_TO_PLACE(wobble, bad[i], 1);
        REFUSES_TO_PLACE(wobble, 1, bad[i]);
        REFUSES_TO_PLACE(ease, bad[i]);
    }
    REFUSES_TO_PLACE(chase, fine, (double[]){8, 8}); /* over its speed limit */
    REFUSES_TO_PLACE(counter, INT64_MIN);
    REFUSES_TO_PLACE(healthbar, 101);
}

static void a_meaningless_term_gives_a_value_that_is_refused(void) {
    static const double meaningless[] = {NAN, -1, -INFINITY};
    for (size_t i = 0; i < COUNT(meaningless); i++) {
        START(spring);
        def.omega = settle_omega_from_smooth_time(meaningless[i]);
        REFUSED(settle_spring_tune(&state, &def));
        def.omega = settle_omega_from_frequency(meaningless[i]);
        REFUSED(settle_spring_tune(&state, &def));
        def.omega = 1;
        def.damping_ratio = settle_damping_ratio_from_bounce(meaningless[i]);
        REFUSED(settle_spring_tune(&state, &def));
        CHECK(isnan(settle_rate_from_half_life(meaningless[i])));
    }
}

/* From the largest start, a swing soon moves faster than any argument may say. */
static void a_tune_that_cannot_carry_the_motion_over_changes_nothing(void) {
    {
        START(wobble);
        def.max = SETTLE_MAX_VALUE;
        CHECK(settle_wobble_tune(&state, &def) && settle_wobble_place(&state, def.max, 0));
        CHECK(settle_wobble_step(&state, 0.05));
        def.frequency = 5;
        REFUSED(settle_wobble_tune(&state, &def));
    }
    START(pendulum);
    def.small_angle = true;
    def.from = SETTLE_MAX_VALUE;
    CHECK(settle_pendulum_init(&state, &def) && settle_pendulum_step(&state, 0.3));
    def.length = 1;
    REFUSED(settle_pendulum_tune(&state, &def));
}

static void dimensions_outside_one_to_three_are_refused(void) {
    for (int dimensions = -1; dimensions <= 5; dimensions++) {
        settle_spring_def spring_def = {dimensions, .omega = 1};
        settle_decay_def decay_def = {dimensions, .rate = 1};
        settle_chase_def chase_def = {dimensions, .smooth_time = 1, .max_speed = 1};
        settle_spring spring;
        settle_decay decay;
        settle_chase chase;
        bool valid = dimensions >= 1 && dimensions <= 3;
        CHECK(settle_spring_init(&spring, &spring_def) == valid);
        CHECK(settle_decay_init(&decay, &decay_def) == valid);
        CHECK(settle_chase_init(&chase, &chase_def) == valid);
    }
}

static void a_bad_input_is_refused_and_changes_nothing(void) {
    for (const Recipe *const *recipe = recipes; recipe < recipes + recipe_count; recipe++) {
        Runner runner = runner_start(scenario_of((*recipe)->name), exact_method(*recipe), false);
        runner_advance(&runner, 0.3);
        for (size_t i = 0; i < (*recipe)->field_count * COUNT(bad); i++) {
            const Field *field = &(*recipe)->fields[i / COUNT(bad)];
            double value[3] = {bad[i % COUNT(bad)]};
            State state;
            memcpy(&state, &runner.state, sizeof state);
            /* The library takes whole numbers and flags as such; and chase has its own test. */
            if (field->role != ROLE_PARAMETER && field->quantity->unit < UNIT_WHOLE &&
                !(*recipe)->close) {
                CHECK(!(*recipe)->take(&state, i / COUNT(bad), value));
                CHECK(same_bytes(&state, &runner.state, sizeof state));
            }
        }
    }
    settle_chase_def def = settle_chase_defaults();
    settle_chase chase;
    settle_counter counter = {0};
    const double fine[] = {1, 2};
    CHECK(settle_chase_init(&chase, &def));
    for (size_t i = 0; i < COUNT(bad); i++) {
        const double broken[] = {1, bad[i]};
        CHECK(!settle_chase_aim(&chase, broken, fine) && !settle_chase_aim(&chase, fine, broken));
        CHECK(chase.target.at[0] == 0 && chase.target.velocity[0] == 0);
    }
    CHECK(!settle_counter_add(&counter, INT64_MAX) && !settle_counter_add(&counter, INT64_MIN));
    CHECK(counter.total == 0);
}

/* Starts a recipe with parameters far outside the command line's ranges, if the library agrees. */
static bool start_extreme(const Recipe *recipe, State *state) {
    Settings settings = scenario_of(recipe->name)->settings;
    Error error;
    for (Setting *item = settings.items; item < settings.items + settings.count; item++) {
        if (item->field->shape != SHAPE_CHOICE && item->field->quantity->unit < UNIT_WHOLE &&
            random_below(2)) {
            item->value.at[0] = extreme[random_below(COUNT(extreme))];
        }
    }
    context(format("%s %s", recipe->name, join(settings_words(&settings), " ")));
    Definition definition = {0};
    return recipe->define(&definition, &settings, &error) && recipe->start(state, &definition);
}

static void whatever_is_accepted_stays_finite(void) {
    static const double steps[] = {5e-324, 1e-9, 1.0 / 60, 1e3, SETTLE_MAX_DT};
    for (size_t round = 0; round < 200 * recipe_count; round++) {
        const Recipe *recipe = recipes[round % recipe_count];
        State state;
        /* The integrated steppers have tests of their own below, with steps that they can afford.
         */
        bool started = !recipe->work && start_extreme(recipe, &state);
        for (int turn = 0; started && turn < 12; turn++) {
            size_t input = (size_t)random_below((int)recipe->field_count);
            const Field *field = &recipe->fields[input];
            double value[MAX_COMPONENTS] = {field->quantity && field->quantity->unit < UNIT_WHOLE
                                                ? extreme[random_below(COUNT(extreme))]
                                                : random_below(2)};
            if (field->role != ROLE_PARAMETER) {
                recipe->take(&state, input, value);
            }
            CHECK(exact_method(recipe)->step(&state, steps[random_below(COUNT(steps))]));
            check_finite(recipe, &state);
        }
    }
}

static double any_extreme(void) {
    return extreme[random_below(COUNT(extreme))];
}

static double usual_or_extreme(double usual) {
    return random_below(2) ? usual : any_extreme();
}

/* An integrator's work grows with the step over the motion's own time scale, in seconds. Steps of
 * up to ten such scales reach every part of it, and stay far below its allowance. */
static double affordable_step(double time_scale) {
    static const double shares[] = {0, 1e-9, 0.1, 1, 10};
    return fmin(fmax(time_scale * shares[random_below(COUNT(shares))], 5e-324), SETTLE_MAX_DT);
}

static void a_pendulum_stays_finite(void) {
    for (int round = 0; round < 100; round++) {
        settle_pendulum_def def = settle_pendulum_defaults();
        settle_pendulum pendulum;
        def.length = usual_or_extreme(def.length);
        def.gravity = usual_or_extreme(def.gravity);
        def.damping_ratio = usual_or_extreme(def.damping_ratio);
        def.max_angle = usual_or_extreme(def.max_angle);
        def.from = any_extreme();
        bool started = settle_pendulum_init(&pendulum, &def);
        for (int turn = 0; started && turn < 6; turn++) {
            settle_pendulum_kick(&pendulum, usual_or_extreme(0));
            double rate =
                sqrt(def.gravity / def.length) * (1 + def.damping_ratio) + fabs(pendulum.velocity);
            CHECK(settle_pendulum_step(&pendulum, affordable_step(1 / rate)));
            CHECK(isfinite(pendulum.angle) && isfinite(pendulum.velocity));
        }
    }
}

static void a_chase_stays_finite_and_within_its_limit(void) {
    for (int round = 0; round < 400; round++) {
        settle_chase_def def = settle_chase_defaults();
        settle_chase chase;
        def.smooth_time = usual_or_extreme(def.smooth_time);
        def.max_speed = usual_or_extreme(def.max_speed);
        def.from[0] = any_extreme();
        bool started = settle_chase_init(&chase, &def);
        for (int turn = 0; started && turn < 6; turn++) {
            double to[] = {any_extreme(), usual_or_extreme(0)};
            double velocity[] = {usual_or_extreme(0), usual_or_extreme(0)};
            CHECK(settle_chase_aim(&chase, to, velocity));
            CHECK(settle_chase_step(&chase, affordable_step(def.smooth_time)));
            CHECK(isfinite(chase.x[0]) && isfinite(chase.x[1]));
            CHECK(hypot(chase.v[0], chase.v[1]) <= def.max_speed * (1 + 1e-9));
        }
    }
}

static void a_magnet_stays_finite(void) {
    for (int round = 0; round < 400; round++) {
        settle_magnet_def def = settle_magnet_defaults();
        settle_magnet magnet;
        def.radius = usual_or_extreme(def.radius);
        def.pull = usual_or_extreme(def.pull);
        def.hysteresis = usual_or_extreme(def.hysteresis);
        def.speed = usual_or_extreme(def.speed);
        def.from[0] = usual_or_extreme(90);
        bool started = settle_magnet_init(&magnet, &def);
        for (int turn = 0; started && turn < 6; turn++) {
            double stick[] = {any_extreme(), usual_or_extreme(0)};
            CHECK(settle_magnet_set_stick(&magnet, stick));
            CHECK(settle_magnet_step(&magnet, affordable_step(def.radius / def.speed)));
            CHECK(isfinite(magnet.x[0]) && isfinite(magnet.x[1]));
            CHECK(magnet.grip >= 0 && magnet.grip <= 1);
        }
    }
}

/* Swaps the state that the command line's defaults made for the library's own, and plays both. */
#define SAME_DEFAULTS(name)                                                                        \
    do {                                                                                           \
        Scenario *theirs = scenario_of(#name);                                                     \
        Scenario ours = *theirs;                                                                   \
        settle_##name##_def def = settle_##name##_defaults();                                      \
        CHECK(settle_##name##_init(&ours.start.name, &def));                                       \
        check_same_curve(&ours, theirs);                                                           \
    } while (0)

static void check_same_curve(const Scenario *a, const Scenario *b) {
    Curve *first = curve_of_scenario(a);
    Curve *second = curve_of_scenario(b);
    for (int part = 0; part <= 50; part++) {
        double time = a->duration * part / 50;
        for (size_t i = 0; i < a->recipe->column_count; i++) {
            CHECK_NEAR(curve_value(first, i, time), curve_value(second, i, time), 1e-9);
        }
    }
}

static void the_defaults_are_those_of_the_command_line(void) {
    SAME_DEFAULTS(decay);
    SAME_DEFAULTS(rotate);
    SAME_DEFAULTS(spring);
    SAME_DEFAULTS(camera);
    SAME_DEFAULTS(leash);
    SAME_DEFAULTS(chase);
    SAME_DEFAULTS(magnet);
    SAME_DEFAULTS(glide);
    SAME_DEFAULTS(jump);
    SAME_DEFAULTS(counter);
    SAME_DEFAULTS(pendulum);
    SAME_DEFAULTS(move);
    SAME_DEFAULTS(bob);
    SAME_DEFAULTS(shake);
    SAME_DEFAULTS(healthbar);
    SAME_DEFAULTS(heartbeat);
    SAME_DEFAULTS(swap);
    SAME_DEFAULTS(hitstop);
    SAME_DEFAULTS(wobble);
    SAME_DEFAULTS(hold);
    SAME_DEFAULTS(fling);
    SAME_DEFAULTS(ease);
}

const Test tests[] = {
    TEST(a_bad_parameter_is_refused_and_changes_nothing),
    TEST(a_bad_follow_or_place_is_refused_and_changes_nothing),
    TEST(a_meaningless_term_gives_a_value_that_is_refused),
    TEST(a_tune_that_cannot_carry_the_motion_over_changes_nothing),
    TEST(dimensions_outside_one_to_three_are_refused),
    TEST(a_bad_input_is_refused_and_changes_nothing),
    TEST(whatever_is_accepted_stays_finite),
    TEST(a_pendulum_stays_finite),
    TEST(a_chase_stays_finite_and_within_its_limit),
    TEST(a_magnet_stays_finite),
    TEST(the_defaults_are_those_of_the_command_line),
    {NULL, NULL},
};
