/* The JavaScript that the page gets, run in node, against the interpreter. */
#include "../harness.h"

#include "rule/frame.h"

#include <stdio.h>
#include <stdlib.h>

/* Between them they have every operation that can be typed. */
static const char *const rules[] = {
    "x = (x + 1) * 3 / 7 - -x + dt",
    "x += (x < 1) + 2 * (x <= 0.3) + 4 * (x > 0.3)",
    "x += (x >= 1) + 2 * (x == 0.3) + 4 * (x != 1)",
    "if (x > 0 && !(x > 1) || x < -5) x = x > 0.2 ? 7 : 8; else x = 9",
    "while (x < 50) x *= 2",
    "x = lerp(x, 5, 1.5) + Mathf.Lerp(x, 5, 1.5f) + lerp_angle(x, 6, 0.25)",
    "x = Mathf.LerpAngle(x, -200, 0.25f)",
    "x = Mathf.SmoothStep(x, 5, 0.3f) + move_toward(x, -5, 2) + move_toward(x, 1, 2)",
    "x = clamp(x, 1, 2) + min(x, 1) * 3 + max(x, 1) * 5 + min(x, INF)",
    "x = pow(x, 1.5) + exp(x) + log(x) + sqrt(x) + abs(-x) + sign(-x) + -7 % x",
    "x = sin(x) + 2 * cos(x) + 3 * tan(x) + 4 * asin(x) + 5 * acos(x) + atan2(x, -1) + tanh(x)",
    "x = floor(-x) + 2 * ceil(x) + 4 * trunc(-x - 1) + deltaMS",
};

static void node_agrees_with_the_interpreter(void) {
    if (system("command -v node >/dev/null") != 0) {
        puts("SKIP needs node");
        return;
    }
    FILE *script = fopen("rules.js", "w");
    if (!CHECK(script)) {
        return;
    }
    for (size_t i = 0; i < COUNT(rules); i++) {
        Rule rule;
        Error error;
        double values[MAX_RULE_VARIABLES] = {0, 0.3};
        context(rules[i]);
        if (CHECK(
                rule_read(rules[i], source_language(SOURCE_UNKNOWN), (Words){0}, &rule, &error))) {
            CHECK(rule_find(&rule, "x") == 1 && rule_frame(&rule, values, 0.01));
            fprintf(script,
                    "{ const s = [0, 0.3]; (%s)(s, 0.01);\n"
                    "  if (!(Math.abs(s[1] - (%.17g)) < 1e-12)) throw Error(`rule %zu gave "
                    "${s[1]}`); }\n",
                    rule_javascript(&rule), values[1], i);
        }
    }
    context("all of them");
    CHECK(fclose(script) == 0 && system("node rules.js") == 0);
}

const Test tests[] = {TEST(node_agrees_with_the_interpreter), {0}};
