#include "fix/nearest.h"

#include "fix/effect.h"
#include "rule/frame.h"

#include <complex.h>
#include <math.h>

enum { LATER_FRAMES = 120 };

#define NUDGE 1e-3
#define NEGLIGIBLE 1e-7

/* One tuned frame near some values, as x <- xx x + xv v + bx, and v likewise. */
typedef struct {
    double xx, xv, vx, vv, bx, bv;
} Frame;

static void run_from(const Rule *rule, const double *start, size_t nudged, double by,
                     double *values) {
    memcpy(values, start, MAX_RULE_VARIABLES * sizeof *values);
    values[nudged] += by;
    rule_frame(rule, values, 1 / rule->ref_fps);
}

static double slope(const Rule *rule, const double *start, size_t of, size_t by) {
    double before[MAX_RULE_VARIABLES];
    double after[MAX_RULE_VARIABLES];
    run_from(rule, start, by, 0, before);
    run_from(rule, start, by, NUDGE, after);
    return (after[of] - before[of]) / NUDGE;
}

/* With one state, v is x. */
static Frame frame_near(const Rule *rule, const double *start, size_t x, size_t v) {
    double next[MAX_RULE_VARIABLES];
    run_from(rule, start, x, 0, next);
    Frame frame = {slope(rule, start, x, x),
                   x == v ? 0 : slope(rule, start, x, v),
                   slope(rule, start, v, x),
                   slope(rule, start, v, v),
                   0,
                   0};
    frame.bx = next[x] - frame.xx * start[x] - frame.xv * start[v];
    frame.bv = next[v] - frame.vx * start[x] - frame.vv * start[v];
    return frame;
}

static bool is_near(double a, double b) {
    return fabs(a - b) < NEGLIGIBLE * fmax(1, fabs(a));
}

static const char *setting(const char *name, double value, double usual) {
    return is_near(value, usual) ? ""
                                 : format(" %s=%.6g", name, fabs(value) < NEGLIGIBLE ? 0 : value);
}

static const char *nearest_spring(Frame f, double fps, double from) {
    double complex root = csqrt((f.xx - f.vv) * (f.xx - f.vv) / 4 + f.xv * f.vx);
    double complex slow = clog((f.xx + f.vv) / 2 + root) * fps;
    double complex fast = clog((f.xx + f.vv) / 2 - root) * fps;
    double omega = sqrt(creal(slow * fast));
    double zeta = -creal(slow + fast) / (2 * omega);
    double rest = ((1 - f.vv) * f.bx + f.xv * f.bv) / ((1 - f.xx) * (1 - f.vv) - f.xv * f.vx);
    return isfinite(omega + zeta + rest) && omega > 1e-4 && zeta > -NEGLIGIBLE
               ? format("settle spring frequency=%.4g damping-ratio=%.4g%s%s", omega / (2 * M_PI),
                        zeta < NEGLIGIBLE ? 0 : zeta, setting("from", from, 0),
                        setting("to", rest, 1))
               : NULL;
}

/* x adds up v, which x does not touch. */
static const char *nearest_flight(Frame f, double fps, double v) {
    double pull = f.xv * f.bv * fps * fps;
    if (is_near(f.vv, 1)) {
        /* The speed of the parabola through the frames. */
        double speed = (f.xv * v + f.bx) * fps - pull / (2 * fps);
        return is_near(pull, 0) ? NULL
               : speed * pull < 0 && v != 0
                   ? format("settle jump gravity=%.6g speed=%.6g", fabs(pull), fabs(speed))
                   : format("settle jump gravity=%.6g apex-time=0.4", fabs(pull));
    }
    if (!(f.vv > 0 && f.vv < 1)) {
        return NULL;
    }
    double rate = -log(f.vv) * fps;
    double terminal = fabs((f.xv * f.bv / (1 - f.vv) + f.bx) * fps);
    return is_near(terminal, 0) ? format("settle fling factor=%.6g ref-fps=%g velocity=%.6g", f.vv,
                                         fps, f.xv * v / (1 - f.vv) * rate)
                                : format("settle glide drag=linear gravity=%.6g terminal=%.6g",
                                         terminal * rate, terminal);
}

const char *nearest_recipe(const Rule *rule) {
    if (!rule->states) {
        return NULL;
    }
    double start[MAX_RULE_VARIABLES];
    lively_start(rule, start);
    size_t x = rule_main_state(rule);
    size_t v = x;
    for (size_t i = 0; i < rule->variable_count; i++) {
        if (rule->states & variable_bit(i) && i != x && !is_near(slope(rule, start, x, i), 0)) {
            if (v != x) {
                return NULL;
            }
            v = i;
        }
    }
    Frame f = frame_near(rule, start, x, v);
    double further[MAX_RULE_VARIABLES];
    memcpy(further, start, sizeof further);
    for (int frame = 0; frame < LATER_FRAMES; frame++) { /* a cap or a branch may come into play */
        rule_frame(rule, further, 1 / rule->ref_fps);
    }
    Frame later = frame_near(rule, further, x, v);
    if (!is_near(f.xx, later.xx) || !is_near(f.vv, later.vv) || !is_near(f.xv, later.xv)) {
        return NULL;
    }
    if (v != x) {
        return is_near(f.xx, 1) && is_near(f.vx, 0) ? nearest_flight(f, rule->ref_fps, start[v])
                                                    : nearest_spring(f, rule->ref_fps, start[x]);
    }
    return f.xx > 0 && f.xx < 1 - NEGLIGIBLE
               ? format("settle decay lerp=%.6g ref-fps=%g%s%s", 1 - f.xx, rule->ref_fps,
                        setting("from", start[x], 0), setting("to", f.bx / (1 - f.xx), 1))
               : NULL;
}
