/* A value with picks in it: @lag, -@gravity, 8/@ticks, or @x1,@y1,@x2,@y2. */
#pragma once

#include "formats/tuning/pick.h"

typedef struct {
    Key key;
    const char *unit; /* after its colon, or "" */
} Pick;

/* What stands between two commas. */
typedef struct {
    const char *text; /* with a plain name in place of each pick */
    Pick *picks;
    size_t count;
} PickFormula;

typedef struct {
    PickFormula *items;
    size_t count;
} PickFormulas;

bool formulas_parse(const Picker *picker, const char *text, PickFormulas *formulas, Error *error);

/* Whether it is one pick, with no arithmetic. */
bool is_lone_pick(const PickFormula *formula);

/* `operands` has a number for each pick. */
bool formula_evaluate(const PickFormula *formula, const double *operands, double *value,
                      Error *error);
