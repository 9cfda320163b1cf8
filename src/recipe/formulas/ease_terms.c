/* An ease's curve, by its name or by a Bezier's handles. The names are in this order: each family
 * that has modes, in its three modes; the families that have none; and CSS's Bezier curves. */
#include "recipe/formulas/given.h"
#include "recipe/formulas/terms.h"

#define MODAL_CURVES 30
#define FIRST_CSS_CURVE 33

/* CSS's ease, ease-in, ease-out and ease-in-out. */
static const double css_handles[4][4] = {
    {0.25, 0.1, 0.25, 1}, {0.42, 0, 1, 1}, {0, 0, 0.58, 1}, {0.42, 0, 0.58, 1}};

void resolve_ease(Terms *t) {
    if (t->curve < MODAL_CURVES) {
        t->family = floor(t->curve / 3);
        t->mode = fmod(t->curve, 3);
    } else if (t->curve < FIRST_CSS_CURVE) {
        t->family = t->curve - MODAL_CURVES + (int)SETTLE_EASE_LINEAR;
    } else if (is_stated(t->curve)) {
        t->family = (int)SETTLE_EASE_BEZIER;
        copy_vector(t->bezier, css_handles[(int)t->curve - FIRST_CSS_CURVE], 4);
    } else if (is_stated(t->bezier[0])) {
        t->family = (int)SETTLE_EASE_BEZIER;
    }
}

/* Only CSS's curves have both a name and handles. For any other, ease-in-out stands in. */
void spell_ease(Terms *t) {
    int css = 3;
    for (int i = 0; i < 3; i++) {
        css = same_vector(t->bezier, css_handles[i], 4) ? i : css;
    }
    t->curve = or_else(t->curve, FIRST_CSS_CURVE + css);
    if (!is_stated(t->bezier[0])) {
        copy_vector(t->bezier, css_handles[css], 4);
    }
}
