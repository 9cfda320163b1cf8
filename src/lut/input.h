/* `lut` starts here: the source's curve and columns become what is to be baked. bake.c then runs
 * the stages, which are rotation.c, prepare.c, rest.c, placement/ and verify.c, and report.c hands
 * the result to one of targets/. */
#pragma once

#include "lut/options.h"
#include "measure/source.h"

/* For options that have their target, their size and their error. It names the table too. */
bool take_source(const Request *request, const Source *source, BakeOptions *baking, Baked *baked,
                 Error *error);
