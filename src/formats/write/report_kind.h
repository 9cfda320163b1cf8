/* The formats that a report can have, in the order of the commands' lists of them. */
#pragma once

typedef enum { REPORT_TEXT, REPORT_JSON, REPORT_CSV } ReportKind;
