/* A target is a format that `lut` writes: a small file here, and a row in target.c. It says what it
 * can hold, and is handed keys that are already placed and rounded to suit. */
#pragma once

#include "base/output.h"
#include "formats/write/reserved.h"
#include "lut/placement/placement.h"
#include "lut/targets/playback.h"

typedef enum { TYPE_F32, TYPE_F64, TYPE_Q16, TYPE_Q15, TYPE_U8 } NumberType;

/* What a look-up in whole numbers adds to the error: half of 1/65536, and a little for its gain. */
#define Q16_ROUNDING (0.501 / 65536)

typedef struct {
    const char *name;    /* a valid identifier */
    const char *command; /* as typed: not yet safe for a comment */
    double seconds;      /* how long it takes to play */
    double error;
    double q16_error; /* of the look-up in whole numbers, where there is one */
    bool loops;
    NumberType type;
    int digits;
    Words columns;
    Placement *curves; /* for each column */
} Baked;

enum {
    TARGET_KEYED = 1,      /* keys anywhere, not even samples */
    TARGET_CUBIC = 2,      /* with slopes */
    TARGET_TWIN_KEYS = 4,  /* two may share a time */
    TARGET_SINGLE = 8,     /* it holds floats */
    TARGET_UNIT_TIME = 16, /* time runs from 0 to 1 */
    TARGET_PROGRESS = 32,  /* the value runs from 0 to 1, in short decimals */
    TARGET_ONE_CURVE = 64,
    TARGET_TYPED = 128,        /* it takes --type */
    TARGET_PRINTED = 256,      /* it takes --digits */
    TARGET_SHARED_TIMES = 512, /* all curves have their keys at the same times */
};

typedef struct Target {
    const char *name;
    void (*write)(Output *out, const Baked *baked);
    Playback (*read)(const char *text); /* what `write` made of one column */
    unsigned flags;
    const char *const *reserved;               /* names that it cannot take (reserved.h) */
    double least_gap;                          /* between two keys' times */
    const char *(*caveat)(const Baked *baked); /* where this file does not hold, or null */
    const struct Target *linear;               /* the same format with --keys linear */
    /* If it has a type for rotations: a component of what `write` made of one. */
    Playback (*read_rotation)(const char *text, size_t component);
} Target;

extern const Target target_csv, target_json, target_c, target_glsl, target_hlsl, target_rust,
    target_js, target_lua, target_css, target_godot, target_godot3, target_unity, target_unreal,
    target_gltf;

extern const Target *const targets[];

Words target_names(void);

/* Checks the name, and the identifiers that are made from it and the columns. */
bool target_check_name(const Target *target, const Baked *baked, Error *error);

/* The name of one column's table: the file's own name if it is alone. */
const char *curve_name(const Baked *baked, size_t column);
