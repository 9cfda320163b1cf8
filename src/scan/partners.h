/* Lines that move one state go into the patch together or not at all, since mending half of them
 * can be worse than mending none. */
#pragma once

#include "scan/finding.h"

/* Gives an obstacle to each finding that has a partner outside the patch. They are in the order in
 * which they were found. */
void hold_back_partners(Finding *findings, size_t count);
