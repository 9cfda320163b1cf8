/* Seeded random rules. Each repair is run from its own text, against the rule that was typed. */
#include "../harness.h"

#include "fix/fix.h"
#include "rule/frame.h"

enum { RULES = 150, FRAMES = 12 };

static const char *one_of(const char *choices) {
    Words words = split(choices, '|');
    return words.items[random_below((int)words.count)];
}

/* Each is from 0 to 1 at 30 fps and above, for sliders that are. */
static const char *random_weight(void) {
    return one_of(
        "0.1|k|c|k * 0.5|5 * dt|k * 20 * dt|dt * c * 3 / 2|min(1, 8 * dt)|w|u|(1 - exp(-4 * dt))");
}

static const char *random_statement(void) {
    const char *s = one_of("x|v");
    const char *other = one_of(*s == 'x' ? "to|to|v|to + c" : "to|0|x|-to * 2");
    const char *weight = random_weight();
    switch (random_below(12)) {
    case 0:
        return format("%s = lerp(%s, %s, %s);", s, s, other, weight);
    case 1:
        return format("%s += (%s - %s) * %s;", s, other, s, weight);
    case 2:
        return format("%s *= 1 - %s;", s, weight);
    case 3:
        return format("%s -= %s * %s;", s, s, weight);
    case 4:
        return format("%s /= 1 + %s;", s, weight);
    case 5:
        return format("x += %s;", one_of("v|v * dt|dt * v * 2|3"));
    case 6:
        return format("v %s;", one_of("-= 9.8 * dt|+= to * dt|+= k|-= to * 0.5 + c * dt"));
    case 7:
        return format("v += (to - x) * %s * 0.2;", weight);
    case 8:
        return format("if (k > 0.5) { %s } else { %s }", random_statement(), one_of("|v *= 0.9;"));
    case 9:
        return format("seen = %s;", one_of("x * 2|abs(v)|x + v"));
    case 10:
        return format("gap = to - %s; %s += gap * %s;", s, s, weight);
    default:
        return one_of("v = min(v, 2);|v -= v * abs(v) * 0.01;|x += v * dt;|x += v * dt;|v *= 0.9;");
    }
}

typedef struct {
    const Rule *rule;
    double values[MAX_RULE_VARIABLES];
} Game;

static double *variable(Game *game, const char *name) {
    int index = rule_find(game->rule, name);
    return &game->values[index < 0 ? MAX_RULE_VARIABLES - 1 : index];
}

static void set_up(Game *game, const double *sliders) {
    *variable(game, "x") = 0.5;
    *variable(game, "v") = -1.5;
    *variable(game, "to") = 2;
    *variable(game, "k") = sliders[0];
    *variable(game, "c") = sliders[1];
}

static void start_both(const Rule *rule, const Fix *fix, Game *typed, Game *fixed) {
    double sliders[] = {random_below(4) ? random_between(0, 0.9) : 0,
                        random_below(4) ? random_between(0, 0.9) : 0};
    *typed = (Game){.rule = rule};
    *fixed = (Game){.rule = fix->repaired};
    set_up(typed, sliders);
    set_up(fixed, sliders);
    for (size_t i = 0; i < fix->kept_count; i++) {
        *variable(fixed, fix->kept[i].name) = evaluate_term(fix->kept[i].start, typed->values);
    }
}

static bool agree(Game *typed, Game *fixed, bool temporaries_too) {
    bool agreed = true;
    for (size_t i = 0; agreed && i < typed->rule->variable_count; i++) {
        const Variable *own = &typed->rule->variables[i];
        if (own->role == VARIABLE_STATE || (own->role == VARIABLE_TEMPORARY && temporaries_too)) {
            agreed = CHECK_NEAR(*variable(fixed, own->name), typed->values[i],
                                1e-7 * (1 + fabs(typed->values[i])));
        }
    }
    return agreed;
}

static void check_tuned_frames(const Rule *rule, const Fix *fix) {
    Game typed;
    Game fixed;
    start_both(rule, fix, &typed, &fixed);
    for (int frame = 0; frame < FRAMES && (frame == 0 || agree(&typed, &fixed, true)); frame++) {
        *variable(&typed, "to") = *variable(&fixed, "to") = random_between(-5, 5);
        rule_frame(rule, typed.values, 1 / rule->ref_fps);
        rule_frame(fix->repaired, fixed.values, 1 / rule->ref_fps);
    }
}

static void check_uneven_frames(const Rule *rule, const Fix *fix, double slope) {
    Game typed;
    Game fixed;
    start_both(rule, fix, &typed, &fixed);
    for (int frame = 1; frame <= FRAMES; frame++) {
        *variable(&typed, "to") = 2 + slope * frame;
        rule_frame(rule, typed.values, 1 / rule->ref_fps);
    }
    for (double time = 0; time < FRAMES;) {
        double length = fmin(random_below(5) ? random_scale(0.05, 6) : 0, FRAMES - time);
        time += length;
        *variable(&fixed, "to") = 2 + slope * time;
        CHECK(rule_frame(fix->repaired, fixed.values, length / rule->ref_fps));
    }
    agree(&typed, &fixed, false);
}

static void random_rules_keep_their_curves(void) {
    size_t kinds[FIX_FIXED_STEP + 1] = {0};
    for (int i = 0; i < RULES; i++) {
        MemoryMark mark = memory_mark();
        const char *text = "w = k * dt * 10; u = c / 2;";
        for (int count = 1 + random_below(3); count > 0; count--) {
            text = format("%s\n%s", text, random_statement());
        }
        const char *words[] = {"k=0.3", "c=0.6", one_of("ref-fps=60|ref-fps=30|ref-fps=144")};
        FixOptions options = {source_language(SOURCE_JAVASCRIPT), .follows = random_below(2)};
        Rule rule;
        Fix fix;
        Error error;
        context(text);
        if (CHECK(rule_read(text, options.language, WORDS_OF(words), &rule, &error) &&
                  rule_take_values(&rule, WORDS_OF(words), &error)) &&
            rule.states && CHECK(fix_rule(&rule, options, &fix, &error))) {
            context(format("%s\nbecame\n%s\n%s", text, fix.once, fix.each_frame));
            kinds[fix.kind]++;
            check_tuned_frames(&rule, &fix);
            check_uneven_frames(&rule, &fix, 0);
            if (options.follows && fix.kind == FIX_FOLLOWING &&
                rule_find(&rule, "x") * rule_find(&rule, "v") < 0) {
                check_uneven_frames(&rule, &fix, 0.25);
            }
        }
        context("");
        memory_release(mark);
    }
    for (FixKind kind = FIX_IN_PLACE; kind <= FIX_FIXED_STEP; kind++) {
        CHECK(kinds[kind] >= 3);
    }
}

static Game repaired_game(const char *text, const char *value) {
    Rule *rule = allocate(1, sizeof *rule);
    Fix fix = {0};
    Error error;
    Words words = {&value, 1};
    context(text);
    CHECK(rule_read(text, source_language(SOURCE_UNKNOWN), words, rule, &error) &&
          rule_take_values(rule, words, &error) && fix_rule(rule, (FixOptions){0}, &fix, &error));
    return (Game){.rule = fix.repaired};
}

static void a_weight_above_one_acts_as_one(void) {
    static const char *const rules[] = {"x = lerp(x, to, k)", "x = x * (1 - k) + to * k",
                                        "x -= x * k", "v = lerp(v, to, k); x += v",
                                        "v += to; v *= 1 - k; x += v"};
    for (size_t i = 0; i < COUNT(rules); i++) {
        Game one = repaired_game(rules[i], "k=0.5");
        Game above = one;
        set_up(&one, (double[]){1, 0});
        set_up(&above, (double[]){1.7, 0});
        CHECK(rule_frame(one.rule, one.values, 0.007) && rule_frame(one.rule, above.values, 0.007));
        CHECK_NEAR(*variable(&above, "x"), *variable(&one, "x"), 1e-12);
    }
}

/* Critical damping is where the helper changes branch: here at k = (1 - sqrt c)^2 / c = 1/16. */
static void a_spring_is_smooth_through_its_edges(void) {
    static const double stiffnesses[] = {
        0, 1e-13, 1e-9, 1e-5, 0.0625 - 1e-9, 0.0625 - 1e-12, 0.0625, 0.0625 + 1e-12};
    for (size_t i = 0; i < COUNT(stiffnesses); i++) {
        Game game = repaired_game("v += (to - x) * k - 0.1; v *= 0.64; x += v", "k=0.2");
        set_up(&game, (double[]){stiffnesses[i], 0});
        double x = 0.5;
        double v = -1.5;
        for (int frame = 0; frame < 5; frame++) {
            v = (v + (2 - x) * stiffnesses[i] - 0.1) * 0.64;
            x += v;
        }
        CHECK(rule_frame(game.rule, game.values, 1.3 / 60) &&
              rule_frame(game.rule, game.values, 3.7 / 60));
        CHECK_NEAR(*variable(&game, "x"), x, 1e-6);
    }
}

static void a_spring_that_is_made_too_stiff_stays_finite(void) {
    for (int k = 1; k <= 12; k++) {
        Game game = repaired_game("v += (to - x) * k; v *= 0.25; x += v", "k=0.2");
        set_up(&game, (double[]){k, 0});
        CHECK(rule_frame(game.rule, game.values, 0.4 / 60) && fabs(*variable(&game, "x")) < 100);
    }
}

static void repair(const char *text, bool follows, Rule *rule, Fix *fix) {
    Error error;
    *fix = (Fix){.repaired = rule};
    context(text);
    CHECK(rule_read(text, source_language(SOURCE_UNKNOWN), (Words){0}, rule, &error) &&
          fix_rule(rule, (FixOptions){.follows = follows}, fix, &error));
}

static void following_is_exact_behind_a_steady_target(void) {
    static const char *const rules[] = {"v += (to - x) * 0.2; v *= 0.8; x += v",
                                        "x += v; v += (to - x) * 0.01 - v * 0.5 - 1",
                                        "v = min(v + to, 9); x += v", "x += to"};
    for (size_t i = 0; i < COUNT(rules); i++) {
        Rule rule;
        Fix fix;
        repair(rules[i], true, &rule, &fix);
        check_uneven_frames(&rule, &fix, 0.25);
    }
}

/* The target turns by 0.5 a tuned frame, and is given from -pi to pi. */
static void an_angle_is_followed_across_its_wrap(void) {
    Rule rule;
    Fix fix;
    Game typed;
    Game fixed;
    repair("x = lerp_angle(x, to, 0.5)", true, &rule, &fix);
    start_both(&rule, &fix, &typed, &fixed);
    for (int third = 1; third <= 3 * FRAMES; third++) {
        *variable(&typed, "to") = *variable(&fixed, "to") = remainder(2 + third / 6.0, 2 * M_PI);
        rule_frame(fix.repaired, fixed.values, 1.0 / 180);
        if (third % 3 == 0 && rule_frame(&rule, typed.values, 1.0 / 60)) {
            agree(&typed, &fixed, false);
        }
    }
}

/* As a float, 1 / 60 is a little too long. */
static void the_fixed_step_keeps_time_with_a_rounded_dt(void) {
    Rule rule;
    Fix fix;
    Game typed;
    Game fixed;
    repair("x = max(x * 0.5 + to, -3)", false, &rule, &fix);
    start_both(&rule, &fix, &typed, &fixed);
    CHECK(fix.kind == FIX_FIXED_STEP);
    for (int frame = 0; frame < 1000; frame++) {
        *variable(&typed, "to") = *variable(&fixed, "to") = random_between(-5, 5);
        rule_frame(&rule, typed.values, 1.0F / 60);
        rule_frame(fix.repaired, fixed.values, 1.0F / 60);
    }
    agree(&typed, &fixed, false);
}

const Test tests[] = {TEST(following_is_exact_behind_a_steady_target),
                      TEST(an_angle_is_followed_across_its_wrap),
                      TEST(the_fixed_step_keeps_time_with_a_rounded_dt),
                      TEST(random_rules_keep_their_curves),
                      TEST(a_weight_above_one_acts_as_one),
                      TEST(a_spring_is_smooth_through_its_edges),
                      TEST(a_spring_that_is_made_too_stiff_stays_finite),
                      {0}};
