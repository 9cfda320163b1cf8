#include "lut/targets/target.h"

#include "base/names.h"
#include "formats/write/escape.h"

const Target *const targets[] = {
    &target_csv,    &target_json,  &target_c,      &target_glsl, &target_hlsl,
    &target_rust,   &target_js,    &target_lua,    &target_css,  &target_godot,
    &target_godot3, &target_unity, &target_unreal, &target_gltf,
};

Words target_names(void) {
    WordList names = word_list();
    for (size_t i = 0; i < COUNT(targets); i++) {
        list_add(&names, targets[i]->name);
    }
    return names.words;
}

/* Columns are numbered if their identifiers would clash, with each other or with our suffixes. */
const char *curve_name(const Baked *baked, size_t column) {
    if (baked->columns.count == 1) {
        return baked->name;
    }
    bool numbered = false;
    WordList seen = word_list();
    for (size_t i = 0; i < baked->columns.count; i++) {
        const char *own = lower_case(format("_%s", identifier(baked->columns.items[i])));
        numbered = numbered || !own[1] || find_name(seen.words, own) >= 0 ||
                   ends_with(own, "_at") || ends_with(own, "_at_q16") || ends_with(own, "_count") ||
                   ends_with(own, "_duration") || ends_with(own, "_scale") ||
                   ends_with(own, "_offset") || ends_with(own, "_h");
        list_add(&seen, own);
    }
    const char *own = identifier(baked->columns.items[column]);
    return format("%s%s%s%s", baked->name, *own ? "_" : "", own,
                  numbered ? format("_%zu", column + 1) : "");
}

bool target_check_name(const Target *target, const Baked *baked, Error *error) {
    const char *name = baked->name;
    if (!check_identifier("--name", name, error)) {
        return false;
    }
    if (is_reserved(target->reserved, name)) {
        return FAIL(error, "--name: %s is reserved in %s; try my_%s", name, target->name, name);
    }
    for (size_t i = 0; i < baked->columns.count; i++) {
        const char *table = curve_name(baked, i);
        if (is_reserved(target->reserved, table)) {
            return FAIL(error, "--name: %s makes %s, which is reserved in %s; try my_%s", name,
                        table, target->name, name);
        }
    }
    return true;
}
