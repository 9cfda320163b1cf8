/* States that drive each other in a circle. A replacement holds its inputs still for a frame. In a
 * circle that error comes back to it and grows, so such lines cannot be mended one at a time. */
#pragma once

#include "scan/finding.h"

/* Leaves out of the patch each of one script's findings whose state comes back to it through
 * another finding, or through a step with no dt. */
void hold_back_tangles(Finding *findings, size_t count);
