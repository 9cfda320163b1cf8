/* A decay's terms. Those that count frames hold at `ref_fps`, the rate that they were tuned at. */
#include "recipe/formulas/given.h"
#include "recipe/formulas/terms.h"

#define LN_100 4.60517018598809136804 /* Cinemachine's damping is the time until 1% is left. */
#define USUAL_REF_FPS 60

static double decay_rate_of(const Terms *t) {
    if (is_stated(t->half_life)) {
        return settle_rate_from_half_life(t->half_life);
    }
    if (is_stated(t->cinemachine_damping)) {
        return t->cinemachine_damping > 0 ? LN_100 / t->cinemachine_damping : INFINITY;
    }
    if (is_stated(t->factor)) {
        return fabs(t->ref_fps * log(t->factor));
    }
    if (is_stated(t->lerp)) {
        return fabs(t->ref_fps * log1p(-t->lerp));
    }
    if (is_stated(t->interp_speed) && is_stated(t->ref_fps)) {
        return -t->ref_fps * log1p(-lesser(1, t->interp_speed / t->ref_fps));
    }
    return or_else(t->rate, t->interp_speed);
}

/* The k for which a frame at ref_fps covers k dt of the gap. With no ref_fps it is the rate, which
 * is the limit for short frames. */
static double interp_speed_of(const Terms *t) {
    if (!is_stated(t->ref_fps)) {
        return t->rate;
    }
    if (is_stated(t->factor)) {
        return t->ref_fps - t->ref_fps * t->factor;
    }
    return t->ref_fps * or_else(t->lerp, rise(t->rate / t->ref_fps));
}

/* Besides the rate and the half-life, it finds the two numbers that the per-frame methods use. */
void resolve_decay(Terms *t) {
    t->rate = decay_rate_of(t);
    if (t->rate > 1 / (SETTLE_INSTANT * SETTLE_INSTANT)) {
        t->rate = INFINITY; /* This is the same motion, with no slope left to overflow. */
    }
    t->half_life = or_else(t->half_life, SETTLE_LN2 / t->rate);
    t->interp_speed = or_else(t->interp_speed, interp_speed_of(t));
    t->factor = exp(-t->rate / or_else(t->ref_fps, USUAL_REF_FPS));
}

void choose_frame_rate(Terms *t, double fps) {
    if (fps != t->ref_fps) {
        t->ref_fps = fps;
        t->factor = fade(t->rate / fps);
        t->interp_speed = fps * rise(t->rate / fps);
    }
}

void spell_decay(Terms *t) {
    t->cinemachine_damping = LN_100 / t->rate;
    t->lerp = rise(t->rate / t->ref_fps);
}
