/* What every format of the report says of a finding, and of the scan as a whole. */
#pragma once

#include "scan/scan.h"

const char *kind_name(const Finding *finding);

/* "twice as fast at 120 fps as at 60" */
const char *headline_of(const Finding *finding);

/* "halfway in 55 ms, not 110, with speed = 5"; or null. */
const char *detail_of(const Finding *finding);

/* The whole lines that it lies on, as they are and with the replacement; the second may be null. */
const char *lines_before(const Finding *finding);
const char *lines_after(const Finding *finding);

const char *counted(size_t count, const char *noun);

/* The sentences at the end of a report. */
Words summary_of(const Scan *scan);
