/* The outcomes of checks, as text, JUnit, GitHub annotations or JSON. */
#pragma once

#include "base/output.h"
#include "check/file.h"

typedef enum { VERDICT_PASS, VERDICT_UPDATED, VERDICT_FAIL, VERDICT_ERROR } Verdict;

typedef struct {
    const Section *section;
    const char *claim;
    size_t line;
    Verdict verdict;
    const char *message;
    Words warnings;
    const char *cause; /* what has changed in the tuning file; "" if nothing is known to have */
    const char *pin;   /* the number with which a pin that fails would hold; "" if there is none */
    bool is_baseline;  /* one that the section's run or game can write */
} Outcome;

typedef struct {
    Outcome *items;
    size_t count;
} Outcomes;

size_t count_verdicts(Outcomes outcomes, Verdict verdict);

Words check_formats(void);
void write_outcomes(Output *out, Outcomes outcomes, size_t format);
