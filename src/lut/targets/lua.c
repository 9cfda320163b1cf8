/* A module with the same members as the JavaScript one. Its indexes start at 1. */
#include "base/numbers.h"
#include "lut/targets/source.h"

#include <stdlib.h>

/* Lua 5.1 numbers the different constants of a function in 18 bits. */
enum { MOST_LUA51_CONSTANTS = (1 << 18) - 1 };

static void write_module(Output *out, const Baked *baked) {
    size_t count = baked->curves->count;
    write_preamble(out, baked, "--", "");
    put_format(out, "local M = { duration = %s }\n", real_text(baked->seconds, 15));
    for (size_t i = 0; i < baked->columns.count; i++) {
        bool alone = baked->columns.count == 1;
        const char *table = alone ? "values" : curve_name(baked, i);
        put_format(out, "\nM.%s = {\n", table);
        write_samples(out, &baked->curves[i], baked->digits, "");
        put_format(out, "}\n\n-- %s\nfunction M.%s(u)\n", lookup_remark(baked),
                   alone ? "at" : format("%s_at", table));
        put_format(out, "    local x = %s * %zu\n",
                   baked->loops ? "(u % 1)" : "math.min(math.max(u, 0), 1)", count - 1);
        put_format(out, "    local i = math.min(math.floor(x), %zu)\n", count - 2);
        put_format(out, "    local a, b = M.%s[i + 1], M.%s[i + 2]\n", table, table);
        put(out, "    return a + (b - a) * (x - i)\nend\n");
    }
    put(out, "\nreturn M\n");
}

static Playback read_back(const char *text) {
    return playback_of_samples(numbers_between(text, "values = {", "}", false));
}

/* The module's constants are its different numbers, as printed, and the names of its members. */
static size_t count_constants(const Baked *baked) {
    size_t samples = baked->curves->count;
    size_t count = samples * baked->columns.count;
    double *numbers = allocate(count + 1, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        MemoryMark mark = memory_mark();
        double value = baked->curves[i / samples].keys[i % samples].value;
        numbers[i] = strtod(real_text(value, baked->digits), NULL);
        memory_release(mark);
    }
    numbers[count] = strtod(real_text(baked->seconds, 15), NULL);
    sort_numbers(numbers, count + 1);
    size_t different = 1;
    for (size_t i = 0; i < count; i++) {
        different += numbers[i] != numbers[i + 1];
    }
    return different + 1 + 2 * baked->columns.count;
}

static const char *caveat(const Baked *baked) {
    size_t constants = count_constants(baked);
    return constants <= MOST_LUA51_CONSTANTS
               ? NULL
               : format(
                     "Lua 5.1 cannot load this: it has %zu different constants, and the limit is "
                     "%d; use fewer samples or --digits, or LuaJIT or Lua 5.4",
                     constants, MOST_LUA51_CONSTANTS);
}

const Target target_lua = {"lua", write_module, read_back, TARGET_PRINTED, .caveat = caveat};
