/* Words become the ways in which a run is stepped: frame rates, unevenness and methods. */
#pragma once

#include "request/columns.h"

typedef struct {
    Timing *timings;
    size_t timing_count;
    const Method **methods;
    size_t method_count;
    bool polls;
} Stepping;

/* Checked against the scenario. `rates` is the list to use where the request has none. */
bool read_stepping(const Request *request, const char *rates, const Scenario *scenario,
                   Stepping *stepping, Error *error);

/* As read_stepping, for a command that takes one rate and one method. */
bool read_one_stepping(const Request *request, const Scenario *scenario, Stepping *stepping,
                       Error *error);

bool check_stepping(const Stepping *stepping, const Scenario *scenario, Error *error);
bool has_one_method(const Stepping *stepping, Error *error);

/* For whatever steps frames: warns if the slowest rate cannot show the motion. */
void warn_of_slow_frames(const Stepping *stepping, const Scenario *scenario);

/* Sets the error for a method that blew up. */
void report_blow_up(const Method *method, const Timing *timing, double time, Error *error);
