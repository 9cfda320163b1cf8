/* A check file, parsed. The format is in settle-check(5). */
#pragma once

#include "base/file.h"
#include "measure/query.h"

/* Starts a comment that holds a value of the tuning file as it was when the section last held. */
#define REMEMBERED "# tuned with "

typedef enum { CLAIM_METRIC, CLAIM_BASELINE, CLAIM_MATCHES, CLAIM_CODE } ClaimKind;

/* A line that can pass or fail. */
typedef struct {
    ClaimKind kind;
    const char *text;
    size_t line;
    Expectation expectation; /* of a metric */
    const char *path;        /* of any other kind, as seen from the working folder */
} Claim;

typedef struct {
    const char *path, *value;
    size_t line;
} Remembered;

typedef enum {
    KEY_RUN,
    KEY_EXEC,
    KEY_RATES,
    KEY_TOLERANCE,
    KEY_TIME_TOLERANCE,
    KEY_BAND,
    KEY_TIMEOUT,
    KEY_DURATION,
    KEY_BASELINE,
    KEY_MATCHES,
    KEY_CODE
} SectionKey;

typedef struct {
    const char *file, *name;
    size_t line, run_line, exec_line;
    const char *file_text; /* the sections of one file share this pointer */
    bool is_editable;      /* its file is a real one, and no pipe */
    unsigned keys_given;   /* a bit for each SectionKey */
    Words run;
    const char *exec;         /* null unless it runs the game */
    double timeout, duration; /* of the game, in s; NaN unless they were given */
    Remembered *remembered;
    size_t remembered_count;
    const char *rates;       /* null unless they were given */
    double tolerance;        /* for curves, */
    bool tolerance_is_share; /* perhaps of each column's range */
    double time_tolerance, band;
    Claim *claims;
    size_t claim_count;
} Section;

typedef struct {
    Section *sections;
    size_t count;
} Checks;

const char *section_key_name(SectionKey key);

/* Adds the file's sections. A file or a section that checks nothing is an error. */
bool checks_parse(const File *file, Checks *checks, Error *error);
