/* The former names, until cli/run.c has moved to the new ones. */
#pragma once

#include "plot/draw.h"
#include "plot/runs.h"

#define Figure Plot
#define figure_of_recipe plot_of_recipe
