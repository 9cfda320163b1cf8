/* An enclosure holds the curve at every time of a frame, wherever in that frame its corner is. */
#include "../harness.h"

#include "compare/enclosure.h"

enum { ROWS = 40, FPS = 60 };

static double decay_from(double start, double rate, double time) {
    return time > start ? 1 - exp(-rate * (time - start)) : 0;
}

static void a_corner_inside_a_frame_is_enclosed_closely(void) {
    double times[ROWS];
    double values[ROWS];
    const double rounding[ROWS] = {0};
    for (int round = 0; round < 200; round++) {
        double start = random_between(15, 16) / FPS;
        double rate = random_between(5, 30);
        for (int row = 0; row < ROWS; row++) {
            times[row] = (double)row / FPS;
            values[row] = decay_from(start, rate, times[row]);
        }
        for (int step = 0; step < 100; step++) {
            double time = (13 + step / 20.0) / FPS;
            Enclosure found = enclose(&(Samples){ROWS, times, values, rounding, false}, time);
            CHECK_NEAR(found.value, decay_from(start, rate, time), found.radius + 1e-14);
            /* A straight line can miss by a quarter of the first frame's step. */
            CHECK(found.radius < 0.02 * rate / FPS);
        }
    }
}

const Test tests[] = {
    TEST(a_corner_inside_a_frame_is_enclosed_closely),
    {NULL, NULL},
};
