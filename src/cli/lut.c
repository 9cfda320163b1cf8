#include "base/names.h"
#include "cli/command.h"
#include "formats/write/escape.h"
#include "lut/bake.h"
#include "lut/input.h"
#include "lut/report.h"

#include <math.h>

#define OWN_OPTIONS                                                                                \
    (OUTPUT_OPTIONS | WITH(SIZE) | WITH(MAX_ERROR) | WITH(NORMALIZE) | WITH(LOOP) | WITH(NAME) |   \
     WITH(TYPE) | WITH(DIGITS) | WITH(KEYS))

static bool read_accuracy(const Arguments *arguments, BakeOptions *baking, Error *error) {
    static const Quantity sizes = {UNIT_WHOLE, "", 2, MAX_SAMPLES, 0};
    static const Quantity errors = {UNIT_SHARE, "", 1e-15, 1e15, 0};
    const char *named = arguments->values[OPTION_MAX_ERROR];
    double size = 0;
    if (named && has_option(arguments, OPTION_SIZE)) {
        return FAIL(error, "--size and --max-error each decide the other; give only one of them");
    }
    if (!option_number(arguments, OPTION_SIZE, &sizes, &size, error)) {
        return false;
    }
    baking->size = (size_t)size;
    baking->error_is_share = named && ends_with(named, "%");
    return option_number(arguments, OPTION_MAX_ERROR, &errors, &baking->error, error);
}

static bool read_keys(const char *keys, BakeOptions *baking, Error *error) {
    static const char *kinds[] = {"cubic", "linear"};
    int found = keys ? find_name(WORDS_OF(kinds), keys) : 0;
    baking->target = found == 1 ? baking->target->linear : baking->target;
    return found >= 0 ||
           FAIL(error, "--keys: got %s, expected %s", quoted(keys), listed(WORDS_OF(kinds), "or"));
}

static bool read_target(const Call *call, BakeOptions *baking, Baked *baked, Error *error) {
    static const char *types[] = {[TYPE_F32] = "f32",
                                  [TYPE_F64] = "f64",
                                  [TYPE_Q16] = "q16",
                                  [TYPE_Q15] = "q15",
                                  [TYPE_U8] = "u8"};
    const Arguments *arguments = &call->arguments;
    const char *type = arguments->values[OPTION_TYPE];
    const Target *target = baking->target = targets[call->format];
    OptionSet unused = (target->flags & TARGET_TYPED ? 0 : WITH(TYPE)) |
                       (target->flags & TARGET_PRINTED ? 0 : WITH(DIGITS)) |
                       (target->linear ? 0 : WITH(KEYS));
    int found = type ? find_name(WORDS_OF(types), type) : TYPE_F32;
    if (found < 0) {
        return FAIL(error, "--type: got %s, expected %s", quoted(type),
                    listed(WORDS_OF(types), "or"));
    }
    baked->type = (NumberType)found;
    return check_options(arguments, ~unused, format("--format %s", target->name), error) &&
           read_keys(arguments->values[OPTION_KEYS], baking, error);
}

static const char *command_line(const Arguments *arguments) {
    WordList words = word_list();
    for (size_t i = 0; i < arguments->typed.count; i++) {
        list_add(&words, shell_word(arguments->typed.items[i]));
    }
    return format("settle %s", join(words.words, " "));
}

static Status run(const Call *call, Output *out, Error *error) {
    const Arguments *arguments = &call->arguments;
    Source source;
    BakeOptions baking = {.error = NAN, .normalizes = has_option(arguments, OPTION_NORMALIZE)};
    Baked baked = {arguments->values[OPTION_NAME], command_line(arguments), .digits = call->digits,
                   .loops = has_option(arguments, OPTION_LOOP)};
    if (!read_accuracy(arguments, &baking, error) || !read_target(call, &baking, &baked, error) ||
        !check_source_options(arguments, &call->request, OWN_OPTIONS, error) ||
        !source_open(&call->request, MAIN_COLUMNS, &source, error) ||
        !take_source(&call->request, &source, &baking, &baked, error)) {
        return STATUS_FAILED;
    }
    BakeResult result = bake(&baking, &baked, error);
    if (result >= BAKE_MISSED) {
        return result == BAKE_MISSED ? STATUS_MISSED : STATUS_FAILED;
    }
    if (!source.file) {
        note_surprises(&source.description);
    }
    if (result == BAKE_ROUGH) {
        note("%s", error->text);
    }
    write_baked(&baking, &baked, out);
    return STATUS_OK;
}

const Command command_lut = {
    .name = "lut",
    .usage = "RECIPE [NAME=VALUE...]\nFILE",
    .summary = "bake a table or a keyed curve for another engine",
    .description =
        "Writes as few samples or keys as stay within --max-error (0.1% of the range by default), "
        "as the target interpolates them and after its rounding.",
    .example = "lut spring response=0.6 damping-ratio=0.75 --format css --max-error 0.01",
    .options = RUN_OPTIONS | OWN_OPTIONS | WITH(WINDOW),
    .common = WITH(MAX_ERROR) | WITH(SIZE) | WITH(LOOP) | WITH(NAME) | OUTPUT_OPTIONS,
    .option_help = {[OPTION_FPS] = "one sample or key a frame, at this rate",
                    [OPTION_SIZE] = "exactly this many even samples or keys"},
    .formats = target_names,
    .run = run,
};
