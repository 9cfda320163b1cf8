/* The formats that a report can have, in the order in which each command lists them. */
#pragma once

typedef enum { REPORT_TEXT, REPORT_JSON, REPORT_CSV } ReportKind;
