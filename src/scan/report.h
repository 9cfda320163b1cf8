/* Writes a scan's findings for a person, a program, or GitHub's annotations. */
#pragma once

#include "scan/scan.h"

Words scan_formats(void);

/* The tolerance is a share, or NaN if there is none. */
size_t count_over(const Scan *scan, double tolerance);

void write_scan(Output *out, const Scan *scan, double tolerance, size_t format);

/* With control characters and invalid UTF-8 as question marks. */
const char *printable(const char *text);
