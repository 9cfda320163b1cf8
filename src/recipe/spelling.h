/* A spelling is one set of names that gives a recipe's motion, such as a spring's frequency and
 * damping ratio. This reads any of them, and writes the same motion in any other. */
#pragma once

#include "recipe/settings.h"

/* The terms that the settings give on one axis, and those that follow from them for the library. */
Terms resolved_terms(const Settings *settings, int axis);

/* How many axes need terms of their own: 1, unless the settings differ between axes. */
int differing_axes(const Settings *settings);

double term_value(const Terms *terms, TermPlace term);

/* Writes the motion of `settings` in a spelling, for a frame rate of `fps`, or 0 for the one that
 * the settings have. Returns why the spelling cannot express the motion, or null. */
const char *respell(const Settings *settings, const Spelling *spelling, double fps,
                    Settings *spelled);
