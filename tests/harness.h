/* What the C tests share. A test file defines `tests`; the harness runs them, a line for each. */
#ifndef SETTLE_TESTS_HARNESS_H
#define SETTLE_TESTS_HARNESS_H

#include "sim/curve.h"

#include <math.h>
#include <stdint.h>

typedef struct {
    const char *name;
    void (*run)(void);
} Test;

/* Ends with an empty row. */
extern const Test tests[];

#define TEST(function)                                                                             \
    { #function, function }

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define CHECK_NEAR(found, expected, tolerance)                                                     \
    check_near(found, expected, tolerance, #found, __FILE__, __LINE__)

bool check(bool passed, const char *text, const char *file, int line);
bool check_near(double found, double expected, double tolerance, const char *text, const char *file,
                int line);

/* Shown beside a failure, to say which case of a loop it was. */
void context(const char *text);

/* Seeded afresh for each test. */
uint64_t random_bits(void);
double random_between(double low, double high);
double random_scale(double low, double high); /* even in the logarithm */
int random_below(int limit);

/* From the words of a command line, such as "spring to=2 --duration 1". */
Scenario *scenario_of(const char *words);

#endif
