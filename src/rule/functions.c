#include "rule/functions.h"

#include "base/memory.h"

#include <ctype.h>
#include <math.h>

enum { LONGEST_FUNCTION_NAME = 48 };

#define UNITY_TYPES "Mathf Vector2 Vector3 Vector4 Color Color32 Quaternion"
#define CLAMPED_LERP "lerp(a, b, clamp01(c))"
#define SMOOTH_DAMP(limit, dt)                                                                     \
    "time = max(0.0001, d); x = 2 / time * " dt "; "                                               \
    "fade = 1 / (1 + x + 0.48 * x * x + 0.235 * x * x * x); "                                      \
    "gap = clamp(a - b, -" limit " * time, " limit " * time); "                                    \
    "push = (c + 2 / time * gap) * " dt "; x = a - gap + (gap + push) * fade; "                    \
    "passed = (b > a) == (x > b); result = passed ? b : x; "                                       \
    "c = passed ? 0 : (c - 2 / time * push) * fade"

/* The first row that fits is taken. A null definition is the operation of the first name. */
static const Function functions[] = {
    {"lerp", "Quaternion", 3, CLAMPED_LERP, FUNCTION_LERPS | FUNCTION_NORMALISES},
    {"lerp", UNITY_TYPES, 3, CLAMPED_LERP, FUNCTION_LERPS},
    {"slerp", UNITY_TYPES, 3, CLAMPED_LERP, FUNCTION_LERPS | FUNCTION_TURNS},
    {"lerp", "vmath", 3, "lerp(b, c, a)", FUNCTION_LERPS | FUNCTION_WEIGHT_FIRST},
    {"slerp", "vmath", 3, "lerp(b, c, a)", FUNCTION_LERPS | FUNCTION_WEIGHT_FIRST | FUNCTION_TURNS},
    {"nlerp fastlerp", NULL, 3, "lerp(a, b, c)", FUNCTION_LERPS | FUNCTION_NORMALISES},
    {"lerp lerpunclamped linearinterpolate mix linear lerpprecise interpolate", NULL, 3, NULL,
     FUNCTION_LERPS},
    {"slerp slerpunclamped slerpni interpolatewith", NULL, 3, "lerp(a, b, c)",
     FUNCTION_LERPS | FUNCTION_TURNS},
    {"lerpself slerpself lerpinplace", NULL, 3, "lerp(a, b, c)", FUNCTION_LERPS | FUNCTION_MUTATES},
    {"lerpvectors lerpcolors", NULL, 4, "lerp(b, c, d)", FUNCTION_MUTATES},
    {"slerpquaternions", NULL, 4, "lerp(b, c, d)", FUNCTION_MUTATES | FUNCTION_TURNS},
    {"lerpangle", "Mathf", 3, "lerp_angle(a, b, clamp01(c))", FUNCTION_LERPS | FUNCTION_DEGREES},
    {"lerpangle anglelerp", NULL, 3, "lerp_angle(a, b, c)", FUNCTION_LERPS},
    {"smoothstep", "Mathf MathHelper", 3, "smooth_step(a, b, c)", FUNCTION_LERPS},
    {"smoothstep", "MathUtils", 3, "smooth_step(0, 1, (a - b) / (c - b))", 0},
    {"SmoothStep", "", 3, "smooth_step(a, b, c)", FUNCTION_LERPS},
    {"smoothstep", NULL, 3, "smooth_step(0, 1, (c - a) / (b - a))", 0},
    {"finterpto vinterpto cinterpto interpto dinterpto", NULL, 4,
     "lerp(a, b, d > 0 ? clamp01(c * d) : 1)", FUNCTION_LERPS | FUNCTION_TAKES_SPEED},
    {"rinterpto", NULL, 4, "lerp_angle(a, b, d > 0 ? clamp01(c * d) : 1)",
     FUNCTION_LERPS | FUNCTION_TAKES_SPEED | FUNCTION_DEGREES},
    {"qinterpto", NULL, 4, "lerp(a, b, d > 0 ? clamp01(c * d) : 1)",
     FUNCTION_LERPS | FUNCTION_TAKES_SPEED | FUNCTION_TURNS},
    {"finterpconstantto vinterpconstantto", NULL, 4, "move_toward(a, b, c * d)", 0},
    {"damp", "MathUtils", 4, "lerp(a, b, 1 - exp(-c * d))", 0},
    {"smoothnudge", NULL, 4, "lerp(a, b, 1 - exp(-c * d))", 0},
    {"smoothdamp", NULL, 4, SMOOTH_DAMP("1e300", "dt"), FUNCTION_IMPLIES_DT},
    {"smoothdamp", NULL, 5, SMOOTH_DAMP("e", "dt"), FUNCTION_IMPLIES_DT},
    {"smoothdamp", NULL, 6, SMOOTH_DAMP("e", "f"), 0},
    {"movetoward movetowards rotatetoward rotatetowards approach", NULL, 3, NULL, 0},
    {"rotatetowards", "Vector3", 4, "move_toward(a, b, c)", 0},
    {"movetowardsangle", NULL, 3, "move_toward(a, lerp_angle(a, b, 1), c)", FUNCTION_DEGREES},

    {"clamp clampf", NULL, 3, NULL, 0},
    {"clamp01 saturate", NULL, 1, NULL, 0},
    {"clampmagnitude limitlength clamped clamplengthmax getclampedtomaxsize", NULL, 2,
     "clamp(a, -b, b)", 0},
    {"limit", NULL, 2, "clamp(a, -b, b)", FUNCTION_MUTATES},
    {"min fmin", NULL, 2, NULL, 0},
    {"max fmax", NULL, 2, NULL, 0},
    {"pow powi", NULL, 2, NULL, 0},
    {"exp", NULL, 1, NULL, 0},
    {"exp2", NULL, 1, "pow(2, a)", 0},
    {"expm1", NULL, 1, "exp(a) - 1", 0},
    {"log ln loge", NULL, 1, NULL, 0},
    {"log2", NULL, 1, "log(a) / log(2)", 0},
    {"log10", NULL, 1, "log(a) / log(10)", 0},
    {"sqrt", NULL, 1, NULL, 0},
    {"hypot", NULL, 2, "sqrt(a * a + b * b)", 0},
    {"abs fabs", NULL, 1, NULL, 0},
    {"length magnitude len", NULL, 1, "abs(a)", FUNCTION_PROPERTY},
    {"sqrmagnitude lengthsquared lengthsq lengthsqr square", NULL, 1, "a * a", FUNCTION_PROPERTY},
    {"distance distanceto dist", NULL, 2, "abs(b - a)", 0},
    {"directionto", NULL, 2, "sign(b - a)", 0},
    {"normalized normalize normalizeorzero getsafenormal", NULL, 1, "sign(a)",
     FUNCTION_PROPERTY | FUNCTION_NORMALISES},
    {"sign", "Mathf", 1, "a < 0 ? -1 : 1", 0},
    {"signum", NULL, 1, "a < 0 ? -1 : 1", 0},
    {"sign sgn", NULL, 1, NULL, 0},
    {"copysign", NULL, 2, "b < 0 ? -abs(a) : abs(a)", 0},
    {"sin", NULL, 1, NULL, 0},
    {"cos", NULL, 1, NULL, 0},
    {"tan", NULL, 1, NULL, 0},
    {"asin", NULL, 1, NULL, 0},
    {"acos", NULL, 1, NULL, 0},
    {"atan", NULL, 1, "atan2(a, 1)", 0},
    {"atan2", NULL, 2, NULL, 0},
    {"tanh", NULL, 1, NULL, 0},
    {"floor", NULL, 1, NULL, 0},
    {"ceil ceiling", NULL, 1, NULL, 0},
    {"trunc truncate", "Math MathF", 1, NULL, 0},
    {"trunc int", NULL, 1, NULL, 0},
    {"round", NULL, 1, "trunc(a + sign(a) / 2)", 0},
    {"fmod", NULL, 2, NULL, 0},
    {"fposmod repeat remeuclid", NULL, 2, "a - b * floor(a / b)", 0},
    {"wrap", NULL, 3, "a - (c - b) * floor((a - b) / (c - b))", 0},
    {"deltaangle", NULL, 2, "lerp_angle(a, b, 1) - a", FUNCTION_DEGREES},
    {"angledifference", NULL, 2, "lerp_angle(a, b, 1) - a", 0},
    {"inverselerp", NULL, 3, "(c - a) / (b - a)", 0},
    {"deg2rad degtorad rad radians toradians", NULL, 1, "a * (PI / 180)", 0},
    {"rad2deg radtodeg deg degrees todegrees", NULL, 1, "a * (180 / PI)", 0},
    {"float double staticcast clone", NULL, 1, "a", 0},
    {"truncate xy xz", NULL, 1, "a", FUNCTION_RESHAPES},
    {"extend", NULL, 2, "a", FUNCTION_RESHAPES},

    {"add", NULL, 2, "a + b", FUNCTION_VECTOR},
    {"sub subtract", NULL, 2, "a - b", FUNCTION_VECTOR},
    {"scale mul mult multiply", NULL, 2, "a * b", FUNCTION_VECTOR},
    {"div divide", NULL, 2, "a / b", FUNCTION_VECTOR},
    {"negate", NULL, 1, "-a", FUNCTION_VECTOR},
    {"multiplyscalar scaleinplace", NULL, 2, "a * b", FUNCTION_VECTOR | FUNCTION_MUTATES},
    {"dividescalar", NULL, 2, "a / b", FUNCTION_VECTOR | FUNCTION_MUTATES},
    {"addinplace", NULL, 2, "a + b", FUNCTION_VECTOR | FUNCTION_MUTATES},
    {"addscaledvector", NULL, 3, "a + b * c", FUNCTION_VECTOR | FUNCTION_MUTATES},
    {"scaleandadd", NULL, 3, "a + b * c", FUNCTION_VECTOR},
    {"addvectors", NULL, 3, "b + c", FUNCTION_VECTOR | FUNCTION_MUTATES},
    {"subvectors", NULL, 3, "b - c", FUNCTION_VECTOR | FUNCTION_MUTATES},
    {"copy copyfrom set", NULL, 2, "b", FUNCTION_VECTOR | FUNCTION_MUTATES},
    {"copy", NULL, 1, "a", 0},
};

/* A name in lower case with no underscores, as a token. `letters` is room for it. */
static SourceToken plain_name(const SourceToken *name, char letters[LONGEST_FUNCTION_NAME + 1]) {
    SourceToken plain = {.start = letters};
    for (size_t i = 0; i < name->length && plain.length < LONGEST_FUNCTION_NAME; i++) {
        if (name->start[i] != '_') {
            letters[plain.length++] = (char)tolower((unsigned char)name->start[i]);
        }
    }
    letters[plain.length] = '\0';
    return plain;
}

static bool is_named(const SourceToken *name, const char *names) {
    char letters[LONGEST_FUNCTION_NAME + 1];
    SourceToken plain = plain_name(name, letters);
    return plain.length > 0 && source_is_any(&plain, names);
}

/* C has no overloads, so a library puts the type first and an f last: vec3_mulf, Vector3Scale. */
static bool is_variant_of(const SourceToken *name, const char *names) {
    static const char *const types[] = {"vector2d", "vector2", "vector3",    "vector4", "vec2",
                                        "vec3",     "vec4",    "quaternion", "quat",    "color"};
    char letters[LONGEST_FUNCTION_NAME + 1];
    SourceToken plain = plain_name(name, letters);
    for (size_t i = 0; i < COUNT(types); i++) {
        if (starts_with(letters, types[i])) {
            plain.start += strlen(types[i]);
            plain.length -= (uint32_t)strlen(types[i]);
            break;
        }
    }
    if (plain.length < 2 || source_is_any(&plain, names) || source_is_any(name, names)) {
        return plain.length >= 2;
    }
    return plain.start[--plain.length] == 'f' && source_is_any(&plain, names);
}

const SourceToken *last_name(const Syntax *node) {
    node = node->kind == SYNTAX_CALL ? node->items[0] : node;
    return node->kind == SYNTAX_NAME || node->kind == SYNTAX_MEMBER ? node->token : NULL;
}

static const Syntax *owner_of(const Syntax *node) {
    node = node->kind == SYNTAX_CALL ? node->items[0] : node;
    return node->kind == SYNTAX_MEMBER ? node->items[0] : NULL;
}

static bool is_owned_by(const Syntax *node, const char *owners) {
    const Syntax *owner = owner_of(node);
    return owner ? last_name(owner) && source_is_any(last_name(owner), owners) : !*owners;
}

/* Math.abs() lacks an operand; it is no method of a number named Math. */
static bool is_namespace(const Syntax *node) {
    return last_name(node) && source_is_any(last_name(node), "Math math MathF FMath MathUtils std "
                                                             "glm f32 f64 vmath " UNITY_TYPES);
}

bool takes_result_first(const SourceToken *owner) {
    return source_is_any(owner, "vec2 vec3 vec4 quat");
}

const Syntax *result_argument(const Syntax *call) {
    const Syntax *owner = call->kind == SYNTAX_CALL && call->count > 3 ? owner_of(call) : NULL;
    const SourceToken *name = owner ? last_name(call) : NULL;
    size_t count = name && is_named(name, "lerp slerp scaleandadd") ? 5 : 4;
    return name && last_name(owner) && takes_result_first(last_name(owner)) &&
                   call->count == count &&
                   is_named(name, "lerp slerp scaleandadd add sub subtract scale")
               ? call->items[1]
               : NULL;
}

const Function *find_function(const Syntax *call, const Syntax **operands) {
    const SourceToken *name = last_name(call);
    size_t first = result_argument(call) ? 2 : 1;
    const Syntax *owner = first == 1 ? owner_of(call) : NULL;
    bool is_call = call->kind == SYNTAX_CALL;
    size_t count = is_call ? call->count - first : 0;
    for (const Function *row = functions; name && row < functions + COUNT(functions); row++) {
        bool is_method = owner && row->arity == count + 1 && !is_namespace(owner);
        if ((is_method || (row->arity == count && !(row->traits & FUNCTION_MUTATES))) &&
            (is_call || row->traits & FUNCTION_PROPERTY) && is_variant_of(name, row->names) &&
            (!row->owners || is_owned_by(call, row->owners))) {
            operands[0] = owner;
            for (size_t i = 0; i < count; i++) {
                operands[i + is_method] = call->items[i + first];
            }
            return row;
        }
    }
    return NULL;
}

bool is_function_name(const SourceToken *name) {
    for (size_t i = 0; i < COUNT(functions); i++) {
        if (!functions[i].owners && is_variant_of(name, functions[i].names)) {
            return true;
        }
    }
    return false;
}

Operation operation_named(const char *names) {
    for (Operation op = OP_LERP; op < OP_COUNT; op++) {
        const char *name = operations[op].name;
        if (is_named(&(SourceToken){name, .length = (uint32_t)strlen(name)}, names)) {
            return op;
        }
    }
    return OP_COUNT;
}

static bool is_vector_type(const SourceToken *name) {
    return name && is_named(name, "vector2 vector3 vector4 vector vec2 vec3 vec4 vec3a dvec2 dvec3 "
                                  "fvector fvector2d float2 float3 float4 color");
}

bool find_named_number(const Syntax *node, double *number) {
    static const struct {
        const char *names;
        double value;
        bool is_vector;
    } numbers[] = {
        {"PI M_PI", M_PI, false},
        {"TAU TWO_PI", 2 * M_PI, false},
        {"Deg2Rad DEG2RAD", M_PI / 180, false},
        {"Rad2Deg RAD2DEG", 180 / M_PI, false},
        {"Infinity INF INFINITY PositiveInfinity", INFINITY, false},
        {"true", 1, false},
        {"false", 0, false},
        {"zero zerovector", 0, true},
        {"one up right forward x y z upvector", 1, true},
        {"down left back negx negy negz downvector", -1, true},
    };
    const SourceToken *name = last_name(node);
    const Syntax *owner = owner_of(node);
    if (!name || (node->kind == SYNTAX_CALL && node->count > 1)) {
        return false;
    }
    /* Vector3.up, but not the vector.x of a variable. */
    bool of_vector = owner && is_vector_type(last_name(owner)) &&
                     isupper((unsigned char)*last_name(owner)->start);
    for (size_t i = 0; i < COUNT(numbers); i++) {
        *number = numbers[i].value;
        if (numbers[i].is_vector ? of_vector && is_named(name, numbers[i].names)
                                 : source_is_any(name, numbers[i].names)) {
            return true;
        }
    }
    bool of_math = owner && is_namespace(owner);
    *number = source_is(name, "pi") ? M_PI : source_is(name, "E") ? M_E : 0;
    return (of_math && *number != 0) || is_named(name, "vector2zero vector3zero");
}

bool is_vector_constructor(const Syntax *call) {
    const SourceToken *name = last_name(call);
    const Syntax *owner = owner_of(call);
    return call->kind == SYNTAX_CALL && name &&
           (is_vector_type(name) ||
            (owner && source_is_any(name, "new splat") && is_vector_type(last_name(owner))));
}

bool is_rotation_constructor(const Syntax *call) {
    const SourceToken *name = call->kind == SYNTAX_CALL ? last_name(call) : NULL;
    return name && is_named(name, "lookrotation euler angleaxis fromtorotation lookingat fromeuler "
                                  "fromaxisangle fromrotationx fromrotationy fromrotationz "
                                  "fromrotationarc findlookatrotation frotator quaternion basis");
}

bool draws_random_number(const Syntax *call) {
    const Syntax *owner = owner_of(call);
    return last_name(call) &&
           ((call->kind == SYNTAX_CALL &&
             is_named(last_name(call), "rand random randf randi randrange randfrange randirange "
                                       "randfloat frand frandrange genrange getrandomvalue")) ||
            (owner && last_name(owner) && source_is(last_name(owner), "Random")));
}

DtLikelihood names_dt(const Syntax *node, DtUnit *unit) {
    const SourceToken *name = last_name(node);
    const Syntax *owner = owner_of(node);
    *unit = DT_SECONDS;
    if (!name || (node->kind == SYNTAX_CALL && node->count > 1)) {
        return DT_NOT;
    }
    if (is_named(name, "deltams dtms elapsedms deltamillis deltatimems")) {
        *unit = DT_MILLISECONDS;
        return DT_SURELY;
    }
    if (is_named(name, "deltatime") && owner && last_name(owner) &&
        is_named(last_name(owner), "ticker")) {
        *unit = DT_TICKS;
        return DT_SURELY;
    }
    if (is_named(name, "totalseconds totalmilliseconds assecsf32 assecsf64 asseconds")) {
        *unit = is_named(name, "totalmilliseconds") ? DT_MILLISECONDS : DT_SECONDS;
        return owner && last_name(owner) &&
                       is_named(last_name(owner), "elapsedgametime delta dt deltatime")
                   ? DT_SURELY
                   : DT_NOT;
    }
    if (is_named(name, "dt deltatime unscaleddeltatime smoothdeltatime fixeddeltatime deltaseconds "
                       "deltasecs deltasecsf64 deltasecondsf64 getframetime frametime getdelta "
                       "getdeltatime getdeltaseconds getworlddeltaseconds deltatimeseconds "
                       "getprocessdeltatime getphysicsprocessdeltatime")) {
        return DT_SURELY;
    }
    bool is_own = !owner || (last_name(owner) && is_named(last_name(owner), "this self time"));
    return is_own && is_named(name, "delta timestep") ? DT_PERHAPS : DT_NOT;
}
