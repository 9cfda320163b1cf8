/* Finds the motion in a game's source that depends on the frame rate. */
#pragma once

#include "scan/files.h"
#include "scan/finding.h"
#include "scan/reach.h"

typedef struct {
    double ref_fps;
    bool wants_steps;
} ScanOptions;

typedef struct {
    ScanOptions options;
    Finding *findings; /* the worst first */
    size_t count;
    size_t file_count;
    Entries entries;
    Omissions omissions;
    size_t silenced;
    size_t capped;  /* motions that were left alone, since the game limits its frame rate */
    const Cap *cap; /* the first such limit */
} Scan;

/* The first half of a scan: it learns which code runs every frame. */
Entries survey_tree(Tree *tree);

Scan scan_tree(Tree *tree, Omissions omissions, ScanOptions options);

/* As a share of the motion's range. For a finding that could not be measured, it is the most that
 * doubling the frame rate does to a lerp. */
double divergence_of(const Finding *finding);
