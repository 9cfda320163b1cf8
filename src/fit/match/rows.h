/* The rows that a recipe is fitted to: a recording's columns, each paired with the recipe's. */
#pragma once

#include "request/request.h"
#include "sim/rotation.h"

/* What a column is used for, from most to least. */
typedef enum {
    USE_MAIN,    /* the motion itself, whose RMS error is reported */
    USE_GUIDE,   /* another smooth column, such as a shake's trauma, which is fitted too */
    USE_WITNESS, /* a velocity or a count, which is only checked: games log those a frame off */
} Use;

typedef struct {
    size_t column; /* the recipe's */
    const char *name;
    const double *values;
    Use use;
    int width;    /* 4 for the first component of a rotation, 0 for its others, and else 1 */
    double range; /* the greatest among the columns that share its unit; never 0 */
    double own_range;
    double step;     /* that its largest values were rounded to, or 0 */
    double steepest; /* slope from row to row */
    double blur;     /* the most that printing it and the clock can have changed a value by */
    double turned;   /* what unwrapping added to its last row */
    bool is_switch;  /* it has only two values */
} Paired;

typedef struct {
    const Recording *recording;
    const Recipe *recipe;
    Paired columns[MAX_COLUMNS]; /* in the order of their use */
    size_t count;
    int axes;      /* how many of x, y and z there are */
    double range;  /* the greatest among the main columns */
    double period; /* of a wrapped angle that the rows show by themselves, or 0 */

    const Paired *lead;               /* the main column that moves most */
    double excursion, onset_time;     /* how far it gets from its start, and when it is under way */
    size_t first_active, last_active; /* the rows around its motion */
} Rows;

/* A model and its rows are lined up where they have come this share of the way. */
#define ONSET 0.3

/* Reads the request's recording, for the recipe and the settings of `given`. */
bool rows_to_fit(const Request *request, const Settings *given, Rows *rows, Error *error);

/* The mean of a column's last tenth. */
double final_value(const Rows *rows, const Paired *column);

/* The four values from a rotation's first column on. */
void paired_rotation(const Paired *first, size_t row, double *rotation);
