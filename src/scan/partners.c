#include "scan/partners.h"

#include "base/text.h"
#include "scan/feedback.h"
#include "scan/ties.h"

enum { NEIGHBOURS_SEARCHED = 8 }; /* findings, on each side */
enum { LONGEST_CHAIN = 16 };      /* of partners of partners */

static void mark(const Finding *finding, bool is_patched) {
    Statement *all = finding->script->statements;
    for (size_t i = 0; i < finding->motion.count; i++) {
        all[finding->motion.statements[i] - all].is_patched = is_patched;
    }
}

/* A state that both change, where the first has no dt; two springs that pull on each other; a drag
 * that adds up the first's state, and so its error too; or lines that lie among each other's. */
static bool are_partners(const Motion *held, const Motion *other) {
    if (held->main->block->function != other->main->block->function) {
        return false;
    }
    bool are_springs = held->kind == MOTION_SPRING && other->kind == MOTION_SPRING;
    bool may_add_up = !held->has_dt && other->kind == MOTION_DECAY && other->count > 1;
    const SourceToken *between = held->separated_by ? held->separated_by : use_between(held);
    for (size_t i = 0; i < held->count; i++) {
        for (size_t j = 0; j < other->count; j++) {
            const Statement *a = held->statements[i];
            const Statement *b = other->statements[j];
            if ((!held->has_dt && same_span(a->target, b->target)) ||
                (are_springs && reads(a->value, a->block, b->target)) ||
                ((are_springs || may_add_up) && reads(b->value, b->block, a->target)) ||
                (other->count > 1 && b->span.first == between)) {
                return true;
            }
        }
    }
    return false;
}

static const char *partner_outside(const Finding *findings, size_t count, size_t index) {
    const Motion *motion = &findings[index].motion;
    const Statement *step = step_tied_to(motion);
    if (step) {
        const Script *script = step->block->script;
        return format(
            "line %u%s uses the same state with no dt, so the two must be mended together",
            step->span.first->line,
            script == findings[index].script ? "" : format(" of %s", script->path));
    }
    for (size_t i = index > NEIGHBOURS_SEARCHED ? index - NEIGHBOURS_SEARCHED : 0;
         i < count && i <= index + NEIGHBOURS_SEARCHED; i++) {
        if (findings[i].obstacle && are_partners(&findings[i].motion, motion)) {
            return format("it goes with line %u, which is left out", findings[i].first->line);
        }
    }
    return NULL;
}

void hold_back_partners(Finding *findings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mark(&findings[i], !findings[i].obstacle);
    }
    bool has_changed = true;
    for (int link = 0; has_changed && link < LONGEST_CHAIN; link++) {
        has_changed = false;
        for (size_t i = 0; i < count; i++) {
            if (!findings[i].obstacle &&
                (findings[i].obstacle = partner_outside(findings, count, i))) {
                mark(&findings[i], false);
                has_changed = true;
            }
        }
    }
}
