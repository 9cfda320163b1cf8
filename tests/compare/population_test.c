/* The bounds against made-up games whose true divergence has a closed form. With LONG set there are
 * more of them, and the counts are printed. */
#include "../harness.h"

#include "base/output.h"
#include "base/warnings.h"
#include "compare/columns.h"
#include "compare/recorded.h"
#include "compare/verdict.h"
#include "request/recordings.h"

#include <stdio.h>
#include <stdlib.h>

#define DURATION 2.0

enum { MOST_COLUMNS = 3, MOST_RATES = 4, MOST_ROWS = 1024 };

typedef enum { DECAY, SPRING, RINGING, LANDING, BOUNCING, RAMP, EASE, TELEPORT, SHAPES } Shape;

typedef enum {
    RIGHT,
    POLLED,  /* the press waits for the next frame */
    STEPPED, /* its speed is off by a share of a frame, as that of lerp(a, b, k * dt) is */
    SCALED,  /* likewise its size */
    FAULTS
} Fault;

typedef struct {
    Shape shape;
    Fault fault;
    double press, speed, size, offset;
    int decimals;
} Movement;

typedef struct {
    double fps, times[MOST_ROWS];
    size_t count;
} Clock;

typedef struct {
    Movement columns[MOST_COLUMNS];
    Clock clocks[MOST_RATES]; /* slowest first */
    int column_count, rate_count, time_decimals;
    double jitter;
} Game;

/* Each hop lasts 0.7 of the one before, and the third is the last. */
static double bouncing(double u) {
    for (int hop = 0; hop < 3; hop++) {
        double length = pow(0.7, hop);
        if (u < length) {
            return 4 * u * (length - u);
        }
        u -= length;
    }
    return 0;
}

/* `u` is the time since the press, times the speed. Each has a range of about 1. */
static double shape_at(Shape shape, double u) {
    double part = fmin(u / 6, 1);
    switch (shape) {
    case DECAY:
        return 1 - exp(-u);
    case SPRING:
        return 1 - (1 + u) * exp(-u);
    case RINGING:
        return 1 - exp(-0.3 * u) * cos(u);
    case LANDING:
        return 4 * part * (1 - part);
    case BOUNCING:
        return bouncing(u / 12);
    case RAMP:
        return part;
    case EASE:
        return part * part * (3 - 2 * part);
    default:
        return 0.5 + 0.5 * (1 - exp(-u));
    }
}

static double value_at(const Movement *motion, const Clock *clock, double time) {
    double start = motion->press;
    for (size_t row = 0; motion->fault == POLLED && row < clock->count; row++) {
        if (clock->times[row] >= motion->press) {
            start = clock->times[row];
            break;
        }
    }
    double speed =
        motion->speed * (motion->fault == STEPPED ? 1 + motion->speed / 2 / clock->fps : 1);
    double size = motion->size * (motion->fault == SCALED ? 1 + 0.5 / clock->fps : 1);
    return motion->offset +
           (time > start ? size * shape_at(motion->shape, speed * (time - start)) : 0);
}

static void draw_clocks(Game *game) {
    static const double rates[] = {24, 30, 50, 59.94, 75, 90, 120, 144, 165, 240};
    static const double defaults[] = {30, 60, 144, 240};
    static const double jitters[] = {0, 0, 0.1, 0.3};
    bool is_default = random_below(3) == 0;
    int slow = random_below((int)COUNT(rates) - 1);
    int fast = slow + 1 + random_below((int)COUNT(rates) - 1 - slow);
    game->rate_count = is_default ? 4 : 2;
    game->jitter = is_default ? 0 : jitters[random_below(4)];
    game->time_decimals = (int[]){4, 6, 9, 9}[random_below(4)];
    for (int i = 0; i < game->rate_count; i++) {
        Clock *clock = &game->clocks[i];
        clock->fps = is_default ? defaults[i] : rates[i ? fast : slow];
        double delay = 0;
        for (clock->count = 0; (double)clock->count / clock->fps + delay <= DURATION;
             clock->count++) {
            clock->times[clock->count] = (double)clock->count / clock->fps + delay;
            delay += random_between(-game->jitter, game->jitter) / clock->fps;
        }
    }
}

static void draw_game(Game *game, bool is_right) {
    draw_clocks(game);
    game->column_count = 1 + random_below(MOST_COLUMNS);
    for (Movement *motion = game->columns; motion < game->columns + game->column_count; motion++) {
        motion->shape = (Shape)random_below(SHAPES);
        motion->fault = is_right ? RIGHT : (Fault)random_below(FAULTS);
        motion->press = random_below(4) == 0 ? 0 : random_between(0.05, 0.6);
        motion->speed = random_scale(motion->shape == BOUNCING ? 20 : 6, 30);
        int power = random_below(4) - 1;
        motion->size = random_between(1, 3) * pow(10, power) * (random_below(2) ? 1 : -1);
        motion->offset = random_below(2) * random_between(-1, 1) * motion->size;
        motion->decimals = (int[]){3, 4, 6, 9}[random_below(4)] - (power > 0 ? 1 : 0);
    }
}

static double true_divergence(const Game *game, int column) {
    const Movement *motion = &game->columns[column];
    const Clock *end = game->clocks + game->rate_count;
    double largest = 0;
    for (const Clock *slow = game->clocks; slow < end; slow++) {
        for (const Clock *fast = slow + 1; fast < end; fast++) {
            for (size_t row = 0;
                 row < slow->count && slow->times[row] <= fast->times[fast->count - 1]; row++) {
                largest = fmax(largest, fabs(value_at(motion, slow, slow->times[row]) -
                                             value_at(motion, fast, slow->times[row])));
            }
        }
    }
    return largest;
}

static Recording *log_of(const Game *game, const Clock *clock) {
    Output out = output_to_memory();
    Recording *recording = NULL;
    File file;
    Error error;
    put_format(&out, "%.*s\n", 1 + 2 * game->column_count, "t,a,b,c");
    for (size_t row = 0; row < clock->count; row++) {
        put_format(&out, "%.*f", game->time_decimals, clock->times[row]);
        for (const Movement *own = game->columns; own < game->columns + game->column_count; own++) {
            put_format(&out, ",%.*f", own->decimals, value_at(own, clock, clock->times[row]));
        }
        put(&out, "\n");
    }
    CHECK(file_decode(format("%g fps", clock->fps), out.buffer, out.used, &file, &error) &&
          parse_recording(&(Request){0}, &file, 0, &recording, &error));
    return recording;
}

static Comparison *compare_logs(const Game *game) {
    Comparison *comparison = allocate(1, sizeof *comparison);
    Error error;
    for (const Clock *clock = game->clocks; clock < game->clocks + game->rate_count; clock++) {
        Recording *log = log_of(game, clock);
        comparison->runs[comparison->run_count++] =
            (Run){log->name, recording_fps(log), .recording = log};
    }
    CHECK(select_compared(&(Request){0}, comparison, &error) &&
          compare_recordings(comparison, NULL, &error));
    return comparison;
}

static Ruling ruling_at(const Comparison *comparison, double size, bool is_share) {
    Ruling ruling = judge(comparison, (Limits){{size, is_share}, NO_LIMIT}).ruling;
    take_warnings();
    return ruling;
}

static const char *describe(const Game *game, int column, int round) {
    const Movement *own = &game->columns[column];
    return format("game %d: shape %d, fault %d, press %.4f, speed %.3g, size %.3g, %d and %d "
                  "decimals, %g to %g fps, jitter %g",
                  round, own->shape, own->fault, own->press, own->speed, own->size, own->decimals,
                  game->time_decimals, game->clocks->fps, game->clocks[game->rate_count - 1].fps,
                  game->jitter);
}

/* Returns the largest truth of any column. */
static double check_bounds(const Game *game, const Comparison *comparison, int round) {
    double largest = 0;
    for (int i = 0; i < game->column_count; i++) {
        double truth = true_divergence(game, i);
        double slack = 1e-12 * fabs(game->columns[i].size);
        Bounds bounds = comparison->divergences[i];
        context(format("%s: %.4g <= %.4g <= %.4g", describe(game, i, round), bounds.lower.size,
                       truth, bounds.upper.size));
        CHECK(bounds.lower.size <= truth + slack);
        CHECK(bounds.upper.size >= truth - slack);
        largest = fmax(largest, truth);
    }
    return largest;
}

static int population(void) {
    return getenv("LONG") ? 5000 : 300;
}

static void none_passes_a_limit_below_its_truth(void) {
    int faulty = 0;
    int undecided = 0;
    int failed = 0;
    for (int round = 0; round < population(); round++) {
        MemoryMark mark = memory_mark();
        Game *game = allocate(1, sizeof *game);
        draw_game(game, false);
        Comparison *comparison = compare_logs(game);
        double truth = check_bounds(game, comparison, round);
        if (truth > 0) {
            Ruling above = ruling_at(comparison, 2 * truth, false);
            CHECK(ruling_at(comparison, 0.999 * truth, false) != RULING_PASS);
            CHECK(above != RULING_FAIL);
            faulty++;
            undecided += above == RULING_UNKNOWN;
            failed += ruling_at(comparison, truth / 2, false) == RULING_FAIL;
        }
        memory_release(mark);
    }
    CHECK(undecided < 0.2 * faulty && failed > 0.9 * faulty);
    if (getenv("LONG")) {
        printf(
            "  of %d that diverge, %d get no verdict at twice their truth, and %d fail at half\n",
            faulty, undecided, failed);
    }
}

static void a_right_game_is_never_accused_and_passes_at_the_default_rates(void) {
    int counts[2] = {0};
    int undecided[2] = {0};
    for (int round = 0; round < population() / 2; round++) {
        MemoryMark mark = memory_mark();
        Game *game = allocate(1, sizeof *game);
        draw_game(game, true);
        Comparison *comparison = compare_logs(game);
        check_bounds(game, comparison, round);
        CHECK(!judge(comparison, (Limits){NO_LIMIT, NO_LIMIT}).is_faulty);
        double rounding = 0;
        for (int i = 0; i < game->column_count; i++) {
            rounding =
                fmax(rounding, pow(10, -game->columns[i].decimals) / fabs(game->columns[i].size));
        }
        bool is_default = game->rate_count == MOST_RATES;
        counts[is_default]++;
        undecided[is_default] += ruling_at(comparison, 1e-3 + 10 * rounding, true) != RULING_PASS;
        memory_release(mark);
    }
    CHECK(undecided[true] < 0.1 * counts[true]);
    if (getenv("LONG")) {
        printf(
            "  right games with no verdict at 0.1%% and ten last digits: %d of %d at the default "
            "rates, %d of %d at two others\n",
            undecided[true], counts[true], undecided[false], counts[false]);
    }
}

const Test tests[] = {
    TEST(none_passes_a_limit_below_its_truth),
    TEST(a_right_game_is_never_accused_and_passes_at_the_default_rates),
    {NULL, NULL},
};
