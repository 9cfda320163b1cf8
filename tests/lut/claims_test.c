/* The error that `lut` states must hold for the text that it writes. This parses that text and
 * plays it with code of its own, for random runs of every recipe in every format. LONG=1 draws
 * more. */
#include "../harness.h"

#include "cli/dispatch.h"
#include "lut/targets/target.h"
#include "lut/verify.h"
#include "recipe/registry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_TEXT = 1 << 25, MOST_KEYS = MAX_SAMPLES + 2, RANDOM_LOOKS = 1500 };

static char text[MOST_TEXT], notes[MOST_TEXT];
static struct { double time, value, in, out; } keys[MOST_KEYS];
static size_t key_count;

static int divert(int fd, FILE *file) {
    int saved = dup(fd);
    dup2(fileno(file), fd);
    return saved;
}

static void restore(int fd, int saved, FILE *file, char *into) {
    dup2(saved, fd);
    close(saved);
    rewind(file);
    into[fread(into, 1, MOST_TEXT - 1, file)] = '\0';
    fclose(file);
}

static Status run_lut(const char *words) {
    Words arguments = split(format("settle lut %s", words), ' ');
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    if (!out || !err) {
        abort();
    }
    fflush(stdout);
    int saved_out = divert(STDOUT_FILENO, out);
    int saved_err = divert(STDERR_FILENO, err);
    char **argv = allocate(arguments.count + 1, sizeof *argv);
    for (size_t i = 0; i < arguments.count; i++) {
        argv[i] = format("%s", arguments.items[i]);
    }
    Status status = settle_main((int)arguments.count, argv);
    restore(STDOUT_FILENO, saved_out, out, text);
    restore(STDERR_FILENO, saved_err, err, notes);
    return status;
}

static char *after(char *from, const char *mark) {
    char *at = strstr(from, mark);
    if (!at) {
        printf("  no %s in %.200s\n", mark, from);
        exit(1);
    }
    return at + strlen(mark);
}

/* Reads a number and the punctuation after it. */
static double take(char **at, bool single) {
    static const char infinity[] = "float.PositiveInfinity";
    double value = INFINITY;
    if (starts_with(*at, infinity)) {
        *at += strlen(infinity);
    } else {
        value = strtod(*at, at);
        *at += **at == 'f';
    }
    *at += strspn(*at, ",%)[] \n");
    return single ? (double)(float)value : value;
}

static bool has_number(const char *at) {
    return key_count < MOST_KEYS && (is_digit(*at) || *at == '-');
}

static void parse_gltf(bool cubic) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t *words = allocate(strlen(text), sizeof *words);
    size_t bytes = 0;
    uint32_t pool = 0;
    int bits = 0;
    for (const char *at = after(text, "base64,"); *at != '"' && *at != '='; at++) {
        pool = pool << 6 | (uint32_t)(strchr(alphabet, *at) - alphabet);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            words[bytes / 4] |= (pool >> bits & 255) << 8 * (bytes % 4);
            bytes++;
        }
    }
    float *floats = allocate(bytes / 4, sizeof *floats);
    memcpy(floats, words, bytes);
    key_count = bytes / (cubic ? 40 : 16);
    for (size_t i = 0; i < key_count; i++) {
        const float *key = floats + key_count + (cubic ? 9 : 3) * i;
        keys[i].time = floats[i];
        keys[i].in = key[0];
        keys[i].value = key[cubic ? 3 : 0];
        keys[i].out = key[cubic ? 6 : 0];
    }
}

static void parse_samples(const char *name) {
    bool lua = strcmp(name, "lua") == 0;
    bool fixed = strstr(text, "_SCALE") != NULL;
    bool single = !lua && !fixed && !strstr(text, "const double");
    double offset = fixed ? strtof(after(text, "_OFFSET ("), NULL) : 0;
    double scale =
        fixed ? strtof(after(text, "_SCALE "), NULL) / strtod(after(text, "entry / "), NULL) : 1;
    for (char *at = after(text, "\n    "); has_number(at);) {
        keys[key_count++].value = offset + scale * take(&at, single);
    }
    for (size_t i = 0; i < key_count; i++) {
        keys[i].time = (double)i / (double)(key_count - 1);
    }
}

/* Returns whether the keys are cubic. */
static bool parse(const char *name) {
    key_count = 0;
    if (strcmp(name, "gltf") == 0) {
        bool cubic = !strstr(text, "\"LINEAR\"");
        parse_gltf(cubic);
        return cubic;
    }
    if (starts_with(name, "godot") || strcmp(name, "unity") == 0) {
        const char *mark = *name == 'g' ? "Vector2(" : "Keyframe(";
        for (char *at = text; key_count < MOST_KEYS && (at = strstr(at, mark)); key_count++) {
            at += strlen(mark);
            keys[key_count].time = take(&at, true);
            keys[key_count].value = take(&at, true);
            keys[key_count].in = take(&at, true);
            keys[key_count].out = take(&at, true);
        }
        return true;
    }
    if (strcmp(name, "csv") == 0 || strcmp(name, "json") == 0) {
        for (char *at = after(text, *name == 'c' ? "\n" : "\n["); has_number(at); key_count++) {
            keys[key_count].time = take(&at, false);
            keys[key_count].value = take(&at, false);
        }
    } else if (strcmp(name, "css") == 0) {
        for (char *at = after(text, "linear("); has_number(at); key_count++) {
            keys[key_count].value = take(&at, false);
            keys[key_count].time = key_count == 0 ? 0 : *at == ';' ? 1 : take(&at, false) / 100;
        }
    } else if (strcmp(name, "unreal") == 0) {
        char *values = after(after(text, "\n"), ",");
        for (char *at = after(text, ","); has_number(at); key_count++) {
            keys[key_count].time = take(&at, true);
            keys[key_count].value = take(&values, true);
        }
    } else {
        parse_samples(name);
    }
    return false;
}

/* Cubics are played as Godot does, by Bezier's points. NaN is for the sliver beside a jump. */
static double play(const Target *target, bool cubic, double time) {
    size_t a = 0;
    for (size_t b = key_count - 1; b - a > 1;) {
        size_t middle = (a + b) / 2;
        *(keys[middle].time <= time ? &a : &b) = middle;
    }
    double width = keys[a + 1].time - keys[a].time;
    double sliver = 4e-7 * keys[key_count - 1].time;
    if (target->flags & TARGET_KEYED &&
        fmin(time - keys[a].time, keys[a + 1].time - time) < sliver) {
        return NAN;
    }
    double u = (time - keys[a].time) / width;
    double p[] = {keys[a].value, keys[a].value + keys[a].out * width / 3,
                  keys[a + 1].value - keys[a + 1].in * width / 3, keys[a + 1].value};
    if (starts_with(target->name, "godot") && width < 1e-5) {
        return p[3];
    }
    double v = 1 - u;
    return cubic ? v * v * v * p[0] + 3 * u * v * (v * p[1] + u * p[2]) + u * u * u * p[3]
                 : p[0] + u * (p[3] - p[0]);
}

/* Returns whether a table was written. */
static bool claim_holds(const char *run, size_t column, const Target *target, const char *options) {
    Curve *curve = curve_of_scenario(scenario_of(run));
    const char *words = format("%s --columns %s --format %s%s", run,
                               curve_column_name(curve, column), target->name, options);
    context(words);
    Status status = run_lut(words);
    if (status == STATUS_MISSED && !*text && strstr(notes, "give more --digits") &&
        !strstr(options, "--max-error")) {
        return CHECK(claim_holds(run, column, target, format("%s --digits 12", options)));
    }
    if (status != STATUS_OK) {
        CHECK(status == STATUS_MISSED && strstr(options, "--max-error") && !*text);
        return false;
    }
    char *summary =
        strstr(notes, " keys over ") ? after(notes, " keys over ") : after(notes, " samples over ");
    double seconds = strtod(summary, NULL);
    double stated = strtod(after(summary, "max error "), NULL);
    bool cubic = parse(target->name);
    if (!CHECK(key_count >= 2 && key_count < MOST_KEYS)) {
        return true;
    }
    double length = keys[key_count - 1].time;
    double truths[RANDOM_LOOKS];
    double played[RANDOM_LOOKS];
    size_t farthest = 0;
    double origin = target->flags & TARGET_PROGRESS ? curve_value(curve, column, 0) : 0;
    for (size_t i = 0; i < RANDOM_LOOKS; i++) {
        /* The looks crowd toward the start, where motion is fastest. */
        double share = pow(((double)i + random_between(0, 1)) / RANDOM_LOOKS, 2);
        truths[i] = curve_value(curve, column, share * seconds) - origin;
        played[i] = play(target, cubic, share * length);
        farthest =
            fabs(played[i]) > fabs(played[farthest]) || isnan(played[farthest]) ? i : farthest;
    }
    /* CSS has a unit of its own. Some one factor must bring every look within the error. */
    double least = target->flags & TARGET_PROGRESS ? -INFINITY : 1;
    double most = target->flags & TARGET_PROGRESS ? INFINITY : 1;
    for (size_t i = 0; i < RANDOM_LOOKS; i++) {
        /* The duration is stated to nine digits, which blurs the times a little. */
        double room = stated * 1.001 + 1e-8 * fabs(played[farthest]);
        if (truths[i] == 0) {
            CHECK(!(fabs(played[i]) > room));
        } else {
            least = fmax(least, played[i] / truths[i] - room / fabs(truths[i]));
            most = fmin(most, played[i] / truths[i] + room / fabs(truths[i]));
        }
    }
    CHECK(least <= most);
    if (strstr(options, "--max-error") && !strchr(options, '%')) {
        CHECK(stated <= strtod(strstr(options, "--max-error") + strlen("--max-error"), NULL));
    }
    return true;
}

static const char *random_run(const Recipe *recipe) {
    const char *words = recipe->name;
    for (int inputs = random_below(4); inputs > 0;) {
        const Field *field = &recipe->fields[random_below((int)recipe->field_count)];
        if (field->role == ROLE_PARAMETER) {
            continue;
        }
        const Quantity *quantity = field->quantity;
        bool whole = quantity->unit == UNIT_WHOLE || quantity->unit == UNIT_FLAG;
        double size = quantity->unit == UNIT_SECONDS ? 0.2 : whole ? 200 : 8;
        Value value = {field->size ? field->size : 1, {0}};
        for (int i = 0; i < value.count; i++) {
            double number = random_between(fmax(quantity->min, -size), fmin(quantity->max, size));
            value.at[i] = whole ? round(number) : number;
        }
        double time = random_below(2) ? random_between(0, 1.5) : random_below(30) / 20.0;
        words = format("%s --at %.9g:%s=%s", words, time, field->name, value_text(field, value));
        inputs--;
    }
    return random_below(2) ? words : format("%s --duration %.3g", words, random_between(1.6, 4));
}

static const char *random_options(const Target *target) {
    static const char *const types[] = {"f32", "f64", "q16", "q15", "u8"};
    const char *choices[] = {"", format(" --max-error %.3g%%", random_scale(0.02, 5)),
                             format(" --max-error %.3g", random_scale(1e-3, 1)),
                             format(" --size %d", 2 + random_below(200)),
                             format(" --fps %d", 20 + random_below(200))};
    const char *options = choices[random_below(COUNT(choices))];
    if (target->linear && random_below(2)) {
        return format("%s --keys linear", options);
    }
    return target->flags & TARGET_TYPED
               ? format("%s --type %s", options, types[random_below(COUNT(types))])
           : target->flags & TARGET_PRINTED
               ? format("%s --digits %d", options, 5 + random_below(12))
               : options;
}

static void random_claims_hold(void) {
    const char *is_long = getenv("LONG");
    size_t rounds = is_long && *is_long == '1' ? 20 : 2;
    size_t formats = target_names().count;
    size_t written = 0;
    for (size_t i = 0; i < rounds * recipe_count * formats; i++) {
        MemoryMark mark = memory_mark();
        const Recipe *recipe = recipes[i / formats % recipe_count];
        const char *run = random_run(recipe);
        const Scenario *scenario = scenario_of(run);
        size_t column = 0;
        do {
            column = (size_t)random_below((int)recipe->column_count);
        } while (!scenario_has_column(scenario, column));
        written +=
            claim_holds(run, column, targets[i % formats], random_options(targets[i % formats]));
        memory_release(mark);
    }
    context("most runs can be baked");
    CHECK(4 * written > 3 * rounds * recipe_count * formats);
}

static void crowded_ticks_are_counted(void) {
    const size_t shown = 1;
    claim_holds("counter to=10000", shown, &target_godot, " --max-error 1");
    CHECK(claim_holds("counter to=10000", shown, &target_godot, ""));
    CHECK(claim_holds("counter add=28900 --duration 8", shown, &target_unity, " --max-error 1%"));
}

/* The chord of t^2 from 0 to 1 is 1/4 off, whatever the placing may claim. */
static void reading_back_finds_a_wrong_table(void) {
    CurveKey chord[] = {{0, 0, 1, 1, false}, {1, 1, 1, 1, false}};
    Curve *curve = curve_of_scenario(scenario_of("ease curve=quad-in --duration 1"));
    Placement placement = {.shape = {curve, 0, 1, .unit = 1}, .keys = chord, .count = 2};
    Baked baked = {.seconds = 1, .digits = 9, .curves = &placement};
    for (size_t i = 0; i < target_names().count; i++) {
        context(targets[i]->name);
        CHECK_NEAR(verify_column(targets[i], &baked, 0).size, 0.25, 1e-7);
    }
}

const Test tests[] = {
    TEST(random_claims_hold),
    TEST(crowded_ticks_are_counted),
    TEST(reading_back_finds_a_wrong_table),
    {0},
};
