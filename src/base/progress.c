#include "base/progress.h"

#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>

static double next_report = INFINITY;
static bool showing;

double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void progress_enable(void) {
    next_report = monotonic_seconds() + 1;
}

void progress_report(double share_done) {
    if (isfinite(next_report) && monotonic_seconds() >= next_report) {
        fprintf(stderr, "\rsettle: %3.0f%%", 100 * fmin(share_done, 1));
        next_report = monotonic_seconds() + 0.2;
        showing = true;
    }
}

void progress_clear(void) {
    if (showing) {
        fputs("\r            \r", stderr);
        showing = false;
    }
}

void note(const char *pattern, ...) {
    va_list arguments;
    progress_clear();
    va_start(arguments, pattern);
    fputs("settle: ", stderr);
    vfprintf(stderr, pattern, arguments);
    fputs("\n", stderr);
    va_end(arguments);
}
