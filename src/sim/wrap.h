/* Wrapped angles. A recipe's angle runs on from 350 to 370, where a game usually logs 350 to 10.
 * Unwrapping the log makes it a smooth curve again, which can be measured like any other. */
#pragma once

#include "formats/table/recording.h"
#include "recipe/settings.h"

/* The period of one of a recipe's columns, such as 360; 0 if it is not a wrapped angle. */
double column_period(const Settings *settings, size_t column);

/* The period that a loaded column shows by itself: 360 or 2 pi if it stays within one turn, and
 * leaves it at one end only to go on at the same speed from the other. Otherwise 0. */
double recorded_period(const Recording *recording, size_t column);

/* The angle that is whole periods from `angle` and nearest to `near`. A period of 0 keeps it. */
double nearest_turn(double angle, double near, double period);

/* Adds whole periods to the rows of a loaded column, so that the first is nearest to `near` and
 * each other one is the short way from the row before. A column that spans more than a period was
 * never wrapped, so it keeps its steps. A period of 0, or a second call, changes nothing. */
void unwrap_column(const Recording *recording, size_t column, double period, double near);
