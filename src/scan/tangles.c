#include "scan/tangles.h"

#include "base/memory.h"
#include "base/text.h"
#include "scan/feedback.h"
#include "scan/paths.h"
#include "scan/reach.h"
#include "scan/ties.h"

enum { OPERANDS_FOLLOWED = 400, LOCALS_FOLLOWED = 4 }; /* the first is for each search */

/* A statement that changes a state each frame. */
typedef struct {
    const Statement *statement;
    const Motion *motion; /* that it is part of; or null */
    Path state;
    size_t seen_by[2]; /* the last search to come here with no culprit, and with one */
} Drive;

typedef struct {
    Lookup drives;
    size_t number; /* from 1 */
    const Motion *motion;
    Span start; /* one of its states */
    int operands_left;
} Search;

static bool is_state_in(const Motion *motion, Path path) {
    for (size_t i = 0; i < motion->count; i++) {
        if (paths_overlap(origin_of(path_of(state_at(motion, i), motion->main->block)), path)) {
            return true;
        }
    }
    return false;
}

/* A line that depends on the frame rate. Two findings that move one state are a matter for
 * partners.c. */
static bool is_culprit(const Search *search, const Drive *drive) {
    const Motion *other = drive->motion;
    for (size_t i = 0; other && i < other->count; i++) {
        if (is_state_in(search->motion,
                        origin_of(path_of(state_at(other, i), other->main->block)))) {
            return false;
        }
    }
    return other || adds_with_no_dt(drive->statement);
}

static const SourceToken *culprit_among(const Search *search, Lookup drives, Path state) {
    for (size_t i = 0; i < drives.count; i++) {
        const Drive *drive = drives.items[i].item;
        if (paths_overlap(drive->state, state) && is_culprit(search, drive)) {
            return drive->statement->span.first;
        }
    }
    return NULL;
}

/* A drag's position has no effect on its speed, so a way from the speed to it is no circle. */
static bool closes_circle(const Search *search, Path own_state) {
    const Motion *motion = search->motion;
    return motion->kind == MOTION_SPRING || same_span(search->start, state_of(motion)) ||
           paths_overlap(origin_of(path_of(search->start, motion->main->block)), own_state);
}

static const SourceToken *search_drives(Search *search, Path state, const SourceToken *culprit);

/* As a term or a factor. A direction or an angle that is made from it ties them too loosely. */
static bool is_driven_by(const Drive *drive, Span operand) {
    const Motion *motion = drive->motion;
    Feedback use = motion && !span_is_empty(motion->lerp.call)
                       ? feedback_in(goal_of_lerp(&motion->lerp), motion->main->block, operand)
                       : feedback_of(drive->statement, operand);
    return use.plain + use.weighted > 0;
}

/* The span is the drive's value, or that of a local in it. */
static const SourceToken *search_inputs(Search *search, const Drive *drive, Span span, Block *at,
                                        int depth, const SourceToken *culprit) {
    const SourceToken *found = NULL;
    for (const SourceToken *token = span.first; !found && token < span.end; token++) {
        if (token->kind != SOURCE_NAME || is_member(token) || --search->operands_left < 0) {
            continue;
        }
        Span operand = variable_from(token, span.end);
        Path input = origin_of(path_of(operand, at));
        const Statement *definition = depth < LOCALS_FOLLOWED ? definition_of(at, token) : NULL;
        if (!paths_overlap(input, drive->state) && is_driven_by(drive, operand)) {
            found = !is_state_in(search->motion, input) ? search_drives(search, input, culprit)
                    : closes_circle(search, input)      ? culprit
                                                        : NULL;
        }
        if (!found && definition) {
            found = search_inputs(search, drive, definition->value, definition->block, depth + 1,
                                  culprit);
        }
    }
    return found;
}

/* Goes back from a state to what drives it. Returns the first culprit on a way that ends at the
 * motion's own states, or null. */
static const SourceToken *search_drives(Search *search, Path state, const SourceToken *culprit) {
    Lookup drives =
        state.count > 0 ? lookup_find(search->drives, NULL, key_of(state)) : (Lookup){0};
    drives = lookup_last(drives, MAX_CANDIDATES);
    culprit = culprit ? culprit : culprit_among(search, drives, state);
    const SourceToken *found = NULL;
    for (size_t i = 0; !found && i < drives.count && search->operands_left > 0; i++) {
        Drive *drive = drives.items[i].item;
        const Statement *statement = drive->statement;
        size_t *seen_by = &drive->seen_by[culprit != NULL];
        if (*seen_by != search->number && paths_overlap(drive->state, state)) {
            *seen_by = search->number;
            found = search_inputs(search, drive, statement->value, statement->block, 0, culprit);
        }
    }
    return found;
}

static void add_drive(Lookup *drives, const Statement *statement, const Motion *motion,
                      Span state) {
    Drive *drive = allocate(1, sizeof *drive);
    *drive = (Drive){statement, motion, .state = origin_of(path_of(state, statement->block))};
    if (drive->state.count > 0) {
        lookup_add(drives, NULL, key_of(drive->state), drive);
    }
}

static Lookup index_drives(const Finding *findings, size_t count) {
    const Script *script = findings->script;
    Lookup drives = lookup_new();
    bool *is_found = allocate(script->statement_count, sizeof *is_found);
    for (const Finding *finding = findings; finding < findings + count; finding++) {
        const Motion *motion = &finding->motion;
        for (size_t i = 0; i < motion->count; i++) {
            add_drive(&drives, motion->statements[i], motion, state_at(motion, i));
            is_found[motion->statements[i] - script->statements] = true;
        }
    }
    EACH_STATEMENT(statement, script->blocks[0]) {
        if (!is_found[statement - script->statements] && statement->change &&
            !statement->declares && runs_steadily(statement)) {
            add_drive(&drives, statement, NULL, statement->target);
        }
    }
    lookup_sort(&drives);
    return drives;
}

void hold_back_tangles(Finding *findings, size_t count) {
    Lookup drives = count > 0 ? index_drives(findings, count) : (Lookup){0};
    size_t searches = 0;
    for (Finding *finding = findings; finding < findings + count; finding++) {
        const Motion *motion = &finding->motion;
        for (size_t i = 0; i < motion->count && !finding->obstacle; i++) {
            Search search = {drives, ++searches, motion, state_at(motion, i), OPERANDS_FOLLOWED};
            Path state = origin_of(path_of(search.start, motion->main->block));
            const SourceToken *culprit = search_drives(&search, state, NULL);
            if (culprit) {
                finding->obstacle =
                    format("it and line %u drive each other; give all their lines to settle fix",
                           culprit->line);
            }
        }
    }
}
