/* A generated file is compared with a tuning, whatever else in it has been edited. */
#include "../harness.h"

#include "base/output.h"
#include "code/code.h"
#include "code/function/function.h"
#include "code/shipped.h"
#include "recipe/registry.h"
#include "request/describe.h"

#include <string.h>

static Spec spec_of(const char *words) {
    Description description;
    Error error;
    Request request;
    CHECK(request_of_check(split(words, ' '), NULL, &request, &error) &&
          describe_as_given(&request, &description, &error));
    return description.spec;
}

static const char *generated(const char *words, const char *language, bool as_function) {
    Words all = split(words, ' ');
    CodePart part = {.spec = spec_of(words), .typed = {all.items + 1, all.count - 1}};
    CodeRequest request = {language, true, .parts = &part, .count = 1, .as_function = as_function};
    const char *text = "";
    Error error;
    CHECK(make_code(&request, &text, &error));
    return text;
}

/* Returns "same", the difference, or the error. */
static const char *verdict(const char *text, const char *words) {
    Output out;
    Error error;
    Spec spec = spec_of(words);
    const char *difference = NULL;
    CHECK(output_open(&out, "shipped", &error));
    put(&out, text);
    CHECK(output_close(&out, &error));
    return !compare_shipped_tuning("shipped", &spec, &difference, &error) ? format("%s", error.text)
           : difference                                                   ? difference
                                                                          : "same";
}

static bool is_same(const char *text, const char *words) {
    return strcmp(verdict(text, words), "same") == 0;
}

/* Replaces the first `old` that comes after the lines that repeat the tuning. */
static const char *edited(const char *text, const char *old, const char *new) {
    const char *at =
        strstr(strstr(text, strstr(text, "yours to keep") ? "yours to keep" : "Checksum"), old);
    return CHECK(at) ? format("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)) : text;
}

static void every_recipe_holds_its_own_defaults(void) {
    Words names = recipe_names();
    Words languages = code_formats();
    for (size_t i = 0; i < names.count; i++) {
        const char *language = languages.items[i % languages.count];
        context(format("%s in %s", names.items[i], language));
        CHECK(is_same(generated(names.items[i], language, false), names.items[i]));
    }
}

static void old_and_edited_numbers_are_noticed(void) {
    Words languages = code_formats();
    for (size_t i = 0; i < languages.count; i++) {
        const char *tuning = "chase smooth-time=0.125 from=1,2";
        const char *text = generated(tuning, languages.items[i], false);
        context(languages.items[i]);
        CHECK(is_same(text, "chase smooth-time=125ms from=1,2 to=5"));
        CHECK(is_same(edited(text, "0.125", "0.1250"), tuning));
        CHECK(is_same(edited(text, "1e30", "1e20"), tuning));
        CHECK(strstr(verdict(text, "chase smooth-time=0.25 from=1,2"), "gives 0.25"));
        CHECK(strstr(verdict(text, "chase smooth-time=0.125 from=1,-2"), "the tuning gives"));
        CHECK(strstr(verdict(edited(text, "0.125", "0.125 * 2"), tuning), "the tuning gives"));
        CHECK(strstr(verdict(text, "spring"), "holds no spring"));
    }
}

static void a_function_is_compared_by_its_tuning(void) {
    Words languages = function_formats();
    for (size_t i = 0; i < languages.count; i++) {
        const char *tuning = "spring smooth-time=0.125 damping-ratio=0.75";
        const char *text = generated(tuning, languages.items[i], true);
        context(languages.items[i]);
        CHECK(is_same(text, tuning));
        CHECK(is_same(edited(text, "1e-4", "1e-3"), tuning));
        CHECK(is_same(format("smooth_time = 3\n%s\nsmooth_time = 4\n", text), tuning));
        CHECK(strstr(verdict(text, "spring smooth-time=0.25 damping-ratio=0.75"), "gives 0.25"));
        CHECK(strstr(verdict(text, "spring smooth-time=0.125 damping-ratio=0.5"), "gives 0.5"));
        CHECK(strstr(verdict(edited(text, "0.125", "2 * 0.125"), tuning), "gives 0.125"));
        CHECK(strstr(verdict(text, format("%s wrap=360", tuning)), "has no default"));

        text = generated("decay half-life=0.125 wrap=360", languages.items[i], true);
        CHECK(is_same(text, "decay half-life=0.125 wrap=360"));
        CHECK(strstr(verdict(text, "decay half-life=0.25 wrap=360"), "gives 0.25"));
        CHECK(strstr(verdict(text, "decay half-life=0.125 wrap=24"), "gives 24"));
        CHECK(strstr(verdict(text, "decay half-life=0.125"), "the tuning does not give"));
    }
    const char *spaced = edited(generated("decay", "c", true), "#define DECAY", "# define DECAY");
    CHECK(is_same(spaced, "decay"));
    CHECK(strstr(verdict("local x = 1\n", "spring"), "lacks the comment"));
}

static void every_overload_of_a_function_counts(void) {
    const char *tuning = "decay half-life=0.125";
    const char *text = generated(tuning, "unity", true);
    const char *second = strstr(text, "    public static Vector2");
    if (CHECK(second)) {
        int before = (int)(second - text);
        CHECK(is_same(format("%.*s}\n", before, text), tuning));
        CHECK(!is_same(edited(text, "0.125f) =>", "0.5f) =>"), tuning));
    }
}

const Test tests[] = {TEST(every_recipe_holds_its_own_defaults),
                      TEST(old_and_edited_numbers_are_noticed),
                      TEST(a_function_is_compared_by_its_tuning),
                      TEST(every_overload_of_a_function_counts),
                      {NULL, NULL}};
