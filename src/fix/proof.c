#include "fix/proof.h"

#include "fix/effect.h"
#include "rule/frame.h"

#include <math.h>

enum { PROOF_SECONDS = 3, SLOW_FPS = 30, FAST_FPS = 240, MOST_TUNED_FRAMES = 3000 };

#define ROUNDING 1e-6 /* of the largest value so far, in a run that may magnify it */

/* One of the two rules, with its variables matched to those of the typed one. */
typedef struct {
    const Rule *rule;
    int slots[MAX_RULE_VARIABLES];
    double values[MAX_RULE_VARIABLES];
    bool failed;
} Player;

static double target_at(double time) {
    return 5 * sin(2 * time);
}

static void move_targets(const Rule *typed, Player *player, double time) {
    for (size_t i = 0; i < typed->variable_count; i++) {
        if (is_target(&typed->variables[i]) && player->slots[i] >= 0) {
            player->values[player->slots[i]] = target_at(time);
        }
    }
}

static Player player_start(const Rule *typed, const double *lively, const Fix *fix, bool moves) {
    Player player = {.rule = fix ? fix->repaired : typed};
    double start[MAX_RULE_VARIABLES];
    memcpy(start, lively, sizeof start);
    for (size_t i = 0; i < typed->variable_count; i++) {
        const Variable *variable = &typed->variables[i];
        start[i] = moves && is_target(variable) ? target_at(0) : start[i];
        int slot = variable->place ? rule_find(player.rule, variable->name) : -1;
        bool is_same = slot >= 0 && strcmp(player.rule->variables[slot].name, variable->name) == 0;
        player.slots[i] = is_same ? slot : -1;
        if (is_same) {
            player.values[slot] = start[i];
        }
    }
    for (size_t i = 0; fix && i < fix->kept_count; i++) {
        int slot = rule_find(player.rule, fix->kept[i].name);
        player.values[slot < 0 ? DT_VARIABLE : slot] = evaluate_term(fix->kept[i].start, start);
    }
    return player;
}

static void play(const Rule *typed, Player *player, double fps, int frame, bool moves) {
    if (moves) {
        move_targets(typed, player, frame / fps);
    }
    player->failed = player->failed || !rule_frame(player->rule, player->values, 1 / fps);
}

/* The largest gap between two players' variables, and in `size` the largest of the first one's. */
static double gap_between(const Rule *typed, VariableSet compared, const Player *a, const Player *b,
                          double *size) {
    double gap = a->failed || b->failed ? INFINITY : 0;
    for (size_t i = 0; i < typed->variable_count; i++) {
        if (compared & variable_bit(i) && a->slots[i] >= 0 && b->slots[i] >= 0) {
            gap = fmax(gap, fabs(a->values[a->slots[i]] - b->values[b->slots[i]]));
            *size = fmax(*size, fabs(a->values[a->slots[i]]));
        }
    }
    return gap;
}

static double gap_between_rates(const Rule *typed, const double *start, const Fix *fix,
                                bool moves) {
    Player slow = player_start(typed, start, fix, moves);
    Player fast = slow;
    double gap = 0;
    double size = 0;
    for (int frame = 1; frame <= PROOF_SECONDS * FAST_FPS; frame++) {
        play(typed, &fast, FAST_FPS, frame, moves);
        if (frame % (FAST_FPS / SLOW_FPS) == 0) {
            play(typed, &slow, SLOW_FPS, frame / (FAST_FPS / SLOW_FPS), moves);
            gap = fmax(gap, gap_between(typed, typed->states, &slow, &fast, &size));
        }
    }
    return gap;
}

/* `share` gets the largest gap as a share of the values. It ends where the typed rule blows up. */
static double gap_when_tuned(const Rule *typed, const double *start, const Fix *fix, double seconds,
                             double *share) {
    Player before = player_start(typed, start, NULL, true);
    Player after = player_start(typed, start, fix, true);
    double largest = 0;
    double size = 1e-6;
    *share = 0;
    for (int frame = 1; frame <= fmin(fmax(seconds * typed->ref_fps, 3), MOST_TUNED_FRAMES);
         frame++) {
        play(typed, &before, typed->ref_fps, frame, true);
        play(typed, &after, typed->ref_fps, frame, true);
        if (before.failed || size > 1e100) {
            break;
        }
        double gap = gap_between(typed, steps_assign(typed->steps), &before, &after, &size);
        largest = fmax(largest, gap);
        *share = fmax(*share, gap / size);
    }
    return largest;
}

static Gaps gaps_of(const Rule *typed, const double *start, const Fix *fix) {
    bool has_target = false;
    for (size_t i = 0; i < typed->variable_count; i++) {
        has_target = has_target || is_target(&typed->variables[i]);
    }
    double share = 0;
    return (Gaps){gap_when_tuned(typed, start, fix, PROOF_SECONDS, &share),
                  gap_between_rates(typed, start, fix, false),
                  has_target ? gap_between_rates(typed, start, fix, true) : NAN};
}

bool has_tuned_curve(const Rule *rule) {
    double start[MAX_RULE_VARIABLES];
    lively_start(rule, start);
    Player player = player_start(rule, start, NULL, true);
    play(rule, &player, rule->ref_fps, 1, true);
    return !player.failed;
}

Proof prove(const Rule *rule, const Fix *fix) {
    double start[MAX_RULE_VARIABLES];
    lively_start(rule, start);
    return (Proof){gaps_of(rule, start, NULL), gaps_of(rule, start, fix)};
}

bool keeps_tuned_curve(const Rule *rule, const Fix *fix) {
    Error lack;
    double share = 0;
    if (rule_check_values(rule, &lack)) {
        double start[MAX_RULE_VARIABLES];
        lively_start(rule, start);
        gap_when_tuned(rule, start, fix, 0.5, &share);
    }
    return share <= ROUNDING;
}
