/* The one verdict on a comparison. The report's words, its exit status and JSON all come from it.
 */
#pragma once

#include "compare/comparison.h"

typedef enum {
    RULING_PASS,    /* every upper bound is within its limit, and the evidence is there */
    RULING_FAIL,    /* a lower bound is over its limit, which stands on any evidence */
    RULING_UNKNOWN, /* neither */
    RULING_NONE,    /* there is no limit */
} Ruling;

typedef struct {
    Ruling ruling;
    Limits limits;
    bool misses_divergence, misses_error;
    bool is_faulty; /* it fails; or with no limit, it differs by enough to see */
    bool is_close;  /* it is shown to differ by too little to see */
    bool is_same;   /* no difference shows at all */

    Worst worst;         /* the divergence that says most */
    const char *summary; /* a sentence */
    const char *missing; /* what evidence it lacks, and how to get that; or null */
    bool too_coarse;     /* what is missing is only bounds that are closer together */
} Judgement;

Judgement judge(const Comparison *comparison, Limits limits);

typedef enum { SIDE_LOWER, SIDE_FOUND, SIDE_UPPER } Side;

/* Of the bounds of each column, those whose given side is over the limit most; or null. */
const Bounds *most_over_limit(const Comparison *comparison, const Bounds *columns, Side side,
                              Limit limit);

/* For bounds with a limit between them: says so, and what to record to bring them closer.
 * `quantity` is "divergence" or "error". */
const char *why_undecided(const Comparison *comparison, const Bounds *bounds, const char *quantity);

/* "0.25 (25% of its range)". */
const char *difference_text(const Comparison *comparison, Worst worst);

/* "30 fps and 60 fps". */
const char *pair_text(const Comparison *comparison, Worst worst);
