#include "scan/scan.h"

#include "base/memory.h"
#include "base/progress.h"
#include "scan/caps.h"
#include "scan/judge.h"
#include "scan/names.h"
#include "scan/pace.h"
#include "scan/partners.h"
#include "scan/tangles.h"

#include <math.h>
#include <stdlib.h>

#define SILENCER "settle: ignore"

/* The greatest value of q - q^2. */
#define WORST_FOR_A_LERP 0.25

double divergence_of(const Finding *finding) {
    return finding->assumed || isnan(finding->effect.share) ? WORST_FOR_A_LERP
                                                            : finding->effect.share;
}

/* Marks each line that has the comment, and the line after one that has only the comment. */
static bool *silenced_lines(const Script *script) {
    const SourceTokens *tokens = &script->tokens;
    bool *lines = allocate(tokens->items[tokens->count].line + 2, sizeof *lines);
    for (const SourceToken *aside = tokens->asides; aside < tokens->asides + tokens->aside_count;
         aside++) {
        if (aside->kind == SOURCE_COMMENT && strstr(source_text(aside, aside), SILENCER)) {
            lines[aside->line] = true;
            lines[aside->line + 1] = aside->starts_line;
        }
    }
    return lines;
}

static bool is_silenced(const Motion *motion, const bool *lines) {
    for (size_t i = 0; i < motion->count; i++) {
        Span span = motion->statements[i]->span;
        for (uint32_t line = span.first->line; line <= span.end[-1].line; line++) {
            if (lines[line]) {
                return true;
            }
        }
    }
    return false;
}

static void scan_script(Scan *scan, Judge *judge, Script *script) {
    Motions motions = {NEW_ARRAY(), 0};
    find_motions(script, scan->options.wants_steps, &motions);
    if (script->cap) {
        scan->capped += motions.count;
        scan->cap = scan->cap || motions.count == 0 ? scan->cap : script->cap;
        return;
    }
    const bool *lines = motions.count > 0 ? silenced_lines(script) : NULL;
    size_t first = scan->count;
    for (const Motion *motion = motions.items; motion < motions.items + motions.count; motion++) {
        Finding finding;

        if (is_silenced(motion, lines)) {
            scan->silenced++;
        } else if (judge_motion(judge, motion, &finding)) {
            APPEND(scan->findings, scan->count) = finding;
        }
    }
    hold_back_tangles(scan->findings + first, scan->count - first);
}

/* Those within 1% of each other stay in the order of the source. */
static double rank_of(const Finding *finding) {
    double share = isnan(finding->effect.share) && !finding->motion.has_dt ? WORST_FOR_A_LERP
                                                                           : finding->effect.share;
    return share > 0 ? round(log(share) / log(1.01)) : -INFINITY;
}

static int worst_first(const void *left, const void *right) {
    const Finding *a = left;
    const Finding *b = right;
    if (rank_of(a) != rank_of(b)) {
        return rank_of(a) > rank_of(b) ? -1 : 1;
    }
    int order = strcmp(a->script->path, b->script->path);
    return order ? order
                 : (a->first->offset > b->first->offset) - (a->first->offset < b->first->offset);
}

Entries survey_tree(Tree *tree) {
    index_tree(tree);
    find_paces(tree);
    find_caps(tree);
    return find_reach(tree);
}

Scan scan_tree(Tree *tree, Omissions omissions, ScanOptions options) {
    Scan scan = {options, NEW_ARRAY(), .file_count = tree->script_count, .omissions = omissions};
    Judge judge = {options.ref_fps, allocate(1, sizeof(Verdicts)), .added = word_list()};
    scan.entries = survey_tree(tree);
    for (size_t i = 0; i < tree->script_count; i++) {
        scan_script(&scan, &judge, tree->scripts[i]);
        progress_report(READING_SHARE +
                        (1 - READING_SHARE) * (double)i / (double)tree->script_count);
    }
    hold_back_partners(scan.findings, scan.count);
    qsort(scan.findings, scan.count, sizeof *scan.findings, worst_first);
    return scan;
}
