/* Writes a table that has been baked, and says on stderr how it turned out. */
#pragma once

#include "lut/options.h"

void write_baked(const BakeOptions *baking, const Baked *baked, Output *out);
