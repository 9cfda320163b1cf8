/* A level decays toward the danger that health implies, and sets both the tempo and the strength.
 * The phase is the integral of the tempo, so a change of health never moves it. */
#include "motion/turn.h"

static double heartbeat_bump(double s) {
    double wave = s > 0 && s < 1 ? sine_of_turns(s / 2) : 0;
    return wave * wave;
}

static double heartbeat_goal(const settle_heartbeat_def *def, double health) {
    return clamp(1 - health / def->threshold, 0, 1);
}

static void heartbeat_update(settle_heartbeat *heart) {
    const settle_heartbeat_def *def = &heart->def;
    double t = heart->clock.seconds;
    double z = SETTLE_LN2 * t / def->half_life;
    settle_shares shares = shares_at(z);
    heart->level = approach(heart->level0, heart->goal, shares);
    double mean_level = heart->level0 + (heart->goal - heart->level0) * mean_rise(shares.risen, z);
    heart->bpm = def->slow + (def->fast - def->slow) * heart->level;
    heart->beats = heart->beats0 + (def->slow + (def->fast - def->slow) * mean_level) * t / 60;
    double phase = heart->beats - floor(heart->beats);
    heart->pulse = heart->level * (heartbeat_bump(phase / def->width) +
                                   def->second * heartbeat_bump((phase - def->gap) / def->width));
}

static void heartbeat_restart(settle_heartbeat *heart) {
    heart->goal = heartbeat_goal(&heart->def, heart->health);
    heart->level0 = heart->level;
    heart->beats0 = heart->beats;
    clock_restart(&heart->clock);
}

static bool heartbeat_can_tune(const settle_heartbeat_def *def) {
    return is_positive(def->threshold) && is_positive(def->slow) && is_positive(def->fast) &&
           is_positive(def->width) && is_within(def->gap, def->width, 1 - def->width + 1e-12) &&
           is_amount(def->second) && is_positive(def->half_life);
}

settle_heartbeat_def settle_heartbeat_defaults(void) {
    settle_heartbeat_def def = {0.5, 60, 150, 0.18, 0.25, 0.6, 0.25, 1};
    return def;
}

bool settle_heartbeat_init(settle_heartbeat *heart, const settle_heartbeat_def *def) {
    if (!heartbeat_can_tune(def) || !is_within(def->from, 0, 1)) {
        return false;
    }
    memset(heart, 0, sizeof *heart);
    heart->def = *def;
    heart->health = def->from;
    heart->goal = heartbeat_goal(def, def->from);
    heart->level0 = heart->goal;
    heartbeat_update(heart);
    return true;
}

bool settle_heartbeat_tune(settle_heartbeat *heart, const settle_heartbeat_def *def) {
    if (!heartbeat_can_tune(def)) {
        return false;
    }
    const settle_heartbeat_def *old = &heart->def;
    bool changed = def->threshold != old->threshold || def->slow != old->slow ||
                   def->fast != old->fast || def->half_life != old->half_life;
    heart->def = *def;
    if (changed) {
        heartbeat_restart(heart);
    }
    heartbeat_update(heart);
    return true;
}

bool settle_heartbeat_set_health(settle_heartbeat *heart, double health) {
    if (!is_within(health, 0, 1)) {
        return false;
    }
    heart->health = health;
    if (heartbeat_goal(&heart->def, health) != heart->goal) {
        heartbeat_restart(heart);
    }
    return true;
}

bool settle_heartbeat_step(settle_heartbeat *heart, double dt) {
    if (!clock_advance(&heart->clock, dt)) {
        return dt == 0;
    }
    heartbeat_update(heart);
    return true;
}
