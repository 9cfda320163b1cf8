/* The promises of the steppers with thresholds: counter, healthbar, swap, hitstop, hold. */
#include "../harness.h"

#include <stdlib.h>

enum { ROUNDS = 200, FRAMES = 200 };

static void counter_carries_on_never_steps_away_and_lands(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_counter_def def = {random_scale(0.01, 0.5), random_scale(1, 100), 0};
        settle_counter counter;
        CHECK(settle_counter_init(&counter, &def));
        for (int i = 0; i < FRAMES; i++) {
            if (random_below(30) == 0) {
                double value = counter.value;
                double amount =
                    random_scale(1, round % 2 ? 100 : 1e14) * (random_below(3) ? 1 : -1);
                CHECK(settle_counter_add(&counter, (int64_t)amount));
                CHECK_NEAR(counter.value, value,
                           1e-15 * (fabs(value) + fabs(amount) + fabs((double)counter.total)));
            }
            long long gap = llabs(counter.total - counter.shown);
            settle_counter_step(&counter, random_scale(1e-4, 0.1));
            CHECK(llabs(counter.total - counter.shown) <= gap);
        }
        settle_counter_step(&counter, 60);
        CHECK(counter.done && counter.shown == counter.total &&
              counter.value == (double)counter.total);
    }
}

static void healthbar_hits_never_move_the_chip_or_hold_it_for_ever(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_healthbar_def def = {1e4, 1e4, 0.5, random_between(0.5, 3), random_scale(1, 100)};
        settle_healthbar bar;
        double age = 0;
        CHECK(settle_healthbar_init(&bar, &def));
        while (age < def.max_delay + 0.01) {
            double dt = random_between(0, 0.4);
            CHECK(settle_healthbar_damage(&bar, random_between(50, 100)));
            CHECK(bar.chip == 1e4 || age > def.max_delay);
            settle_healthbar_step(&bar, dt);
            age += dt;
        }
        CHECK_NEAR(bar.chip, 1e4 - def.drain * (age - def.max_delay), 1e-9);
    }
}

static void swap_makes_one_swap_of_many_selections(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_swap_def def = {random_scale(0.05, 1), random_scale(0.05, 1), 1};
        settle_swap swap;
        int64_t last = 0;
        CHECK(settle_swap_init(&swap, &def));
        for (int i = 0; i < 5; i++) {
            last = 2 + random_below(9);
            settle_swap_select(&swap, last);
            settle_swap_step(&swap, random_between(0, def.lower_time / 5));
        }
        settle_swap back = swap;
        settle_swap_select(&back, 1);
        CHECK(back.lowered == swap.lowered);
        settle_swap_step(&back, def.raise_time);
        CHECK(back.swaps == 0 && back.item == 1 && back.ready);
        settle_swap_step(&swap, 10);
        CHECK(swap.swaps == 1 && swap.item == last && swap.ready);
    }
}

/* `debt` is the most by which frozen time has outrun the refill, over any window that ends now. */
static void hitstop_keeps_its_budget(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_hitstop_def def = {random_scale(0.05, 0.5), 0.02, random_scale(0.05, 0.5),
                                  random_scale(0.05, 2), 0};
        settle_hitstop stop;
        double debt = 0;
        double unbroken = 0;
        CHECK(settle_hitstop_init(&stop, &def));
        for (int i = 0; i < FRAMES; i++) {
            double dt = random_scale(1e-3, 0.1);
            double before = stop.game_time;
            settle_hitstop_hit(&stop, random_between(0, 0.4));
            settle_hitstop_step(&stop, dt);
            double running = stop.game_time - before;
            unbroken += dt - running;
            debt += dt - running;
            CHECK(unbroken <= def.budget + 1e-9 && debt <= def.budget + 1e-9);
            unbroken = running > 1e-12 ? 0 : unbroken;
            debt = fmax(0, debt - def.refill * running);
        }
        CHECK(stop.game_time > 0);
    }
}

static settle_hold random_ring(void) {
    settle_hold_def def = {random_scale(0.1, 2), random_scale(0.05, 2)};
    settle_hold hold;
    CHECK(settle_hold_init(&hold, &def));
    return hold;
}

static void hold_fires_once_and_keeps_progress_to_its_focus(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_hold hold = random_ring();
        settle_hold_set_held(&hold, true);
        settle_hold_step(&hold, random_between(0.01, 0.09));
        settle_hold away = hold;
        settle_hold_set_focus(&away, 2);
        for (int i = 0; i < FRAMES; i++) {
            settle_hold_set_held(&hold, true);
            settle_hold_step(&hold, random_between(0, 0.1));
            settle_hold_step(&away, random_between(0, 0.1));
            CHECK(away.progress == 0 && away.fired == 0);
        }
        CHECK(hold.fired == 1 && hold.used == 1 && hold.progress == 1);
    }
}

static void hold_never_fires_on_regular_short_taps(void) {
    for (int round = 0; round < ROUNDS; round++) {
        settle_hold hold = random_ring();
        double down = hold.def.fill_time * random_between(0.01, 0.99);
        double up = down * hold.def.unwind_time / hold.def.fill_time * random_between(1.001, 2);
        for (int i = 0; i < FRAMES; i++) {
            settle_hold_set_held(&hold, i % 2 == 0);
            settle_hold_step(&hold, i % 2 == 0 ? down : up);
        }
        CHECK(hold.fired == 0);
    }
}

static void sixty_sixtieths_fill_a_second(void) {
    settle_hold_def def = settle_hold_defaults();
    settle_hold hold;
    CHECK(settle_hold_init(&hold, &def));
    settle_hold_set_held(&hold, true);
    for (int i = 0; i < 60; i++) {
        CHECK(hold.fired == 0);
        settle_hold_step(&hold, 1.0 / 60);
    }
    CHECK(hold.fired == 1);
}

const Test tests[] = {
    TEST(counter_carries_on_never_steps_away_and_lands),
    TEST(healthbar_hits_never_move_the_chip_or_hold_it_for_ever),
    TEST(swap_makes_one_swap_of_many_selections),
    TEST(hitstop_keeps_its_budget),
    TEST(hold_fires_once_and_keeps_progress_to_its_focus),
    TEST(hold_never_fires_on_regular_short_taps),
    TEST(sixty_sixtieths_fill_a_second),
    {NULL, NULL},
};
