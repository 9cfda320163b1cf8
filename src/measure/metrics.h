/* Metrics that describe a column, taken from the curve itself and not from any frame. */
#pragma once

#include "sim/rotation.h"

#define DEFAULT_BAND 0.02

typedef enum {
    METRIC_START,
    METRIC_FINAL,
    METRIC_MIN,
    METRIC_MAX,
    METRIC_PEAK_TIME,
    METRIC_OVERSHOOT,
    METRIC_RISE_TIME,
    METRIC_SETTLE_TIME,
    METRIC_MAX_RATE,
    METRIC_COUNT,
} Metric;

typedef enum { SWITCH_FIRST, SWITCH_TOTAL, SWITCH_LONGEST } SwitchMetric;

typedef struct {
    double value;    /* NaN if it does not exist, */
    const char *why; /* and then this says why */
} Finding;

/* Remembers what it has found, since one walk along the curve finds several metrics. */
typedef struct {
    Curve *curve;
    size_t column;
    double band;
    Finding found[METRIC_COUNT];
    bool knows_run, knows_response;
} ColumnMetrics;

Words metric_names(void);
Finding measure_metric(ColumnMetrics *metrics, Metric metric);

/* When and for how long a column has a value, in seconds from the start. */
Finding measure_switch(Curve *curve, size_t column, SwitchMetric metric, double value);

/* Where a column comes to rest after the last input; NaN if it does not. A recording has only its
 * last rows to go by. */
double resting_value(Curve *curve, size_t column);
bool resting_rotation(Curve *curve, RotationColumns columns, double *rest);
