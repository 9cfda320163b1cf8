/* C that other languages would read differently must be refused, with its line. */
#include "../harness.h"

#include "code/translate/printer.h"

#include <string.h>

static const char *translated(const char *statements, Error *error) {
    const SourceFile file = {
        "settle.h",
        format(
            "typedef struct settle_toy_def { double size; } settle_toy_def;\n"
            "typedef struct settle_toy { double x, list[2]; int n; bool on; } settle_toy;\n"
            "bool settle_toy_init(settle_toy *toy, const settle_toy_def *def);\n"
            "void settle_toy_poke(settle_toy *toy);\n"
            "settle_toy_def settle_toy_defaults(void) { settle_toy_def def = {1}; return def; }\n"
            "bool settle_toy_tune(settle_toy *toy, const settle_toy_def *def) { return true; }\n"
            "void copy_vector(double *to, const double *from, int n) { to[n] = from[n]; }\n"
            "bool settle_toy_init(settle_toy *toy, const settle_toy_def *def) { return true; }\n"
            "void settle_toy_poke(settle_toy *toy) {\n%s\n}\n",
            statements)};
    const double definition = 2;
    const Wanted wanted = {.recipe = "toy", .definition = &definition};
    const Order order = {.format = "js", .wanted = &wanted, .count = 1};
    Library library = library_read(&file, 1);
    Module module;
    if (!parse_module(&library, &order, (const char *[]){"Toy"}, &javascript_language.dialect,
                      &module, error)) {
        return NULL;
    }
    Printer printer = {.language = &javascript_language, .module = &module, .lines = word_list()};
    print_body(&printer, module.classes[module.class_count - 1]->methods.items[0]);
    return join(printer.lines.words, "\n");
}

static void keeps_the_order_of_operations(void) {
    static const char *const cases[][2] = {
        {"toy->x = 1. / 2 - (toy->x - 3);", "  this.x = 1 / 2 - (this.x - 3);"},
        {"toy->x = 2 * fmod(toy->x + 1, 3);", "  this.x = 2 * ((this.x + 1) % 3);"},
        {"toy->x = 2 * (double)(toy->n - 1);", "  this.x = 2 * (this.n - 1);"},
        {"toy->x = - -toy->x; /* Twice. */", "  this.x = -(-this.x); // Twice."},
        {"double a[1]; a[0] = 1;", "  this.#a[0] = 1;"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Error error;
        context(cases[i][0]);
        const char *text = translated(cases[i][0], &error);
        CHECK(text && strcmp(text, cases[i][1]) == 0);
    }
}

static void refuses_what_is_outside_the_subset(void) {
    static const char *const cases[] = {
        "toy->x = 1 / 2;",
        "toy->x = toy->list[0] = 0;",
        "toy->x = toy->on + 1;",
        "toy->x += toy->on;",
        "toy->x = toy->on;",
        "toy->n = toy->x;",
        "toy->n /= 2;",
        "toy->n = toy->n & 1;",
        "if (toy->n) { return; }",
        "switch (toy->n) { default: break; }",
        "while (toy->on) { continue; }",
        "for (;;) { break; }",
        "for (int i = 0; i < 2; i++) { i = 3; }",
        "double *p = &toy->x;",
        "copy_vector(toy->list + 1, toy->list, 1);",
        "copy_vector(toy->list, toy->list, 1, 2);",
        "double a[2] = {0};",
        "settle_toy before = *toy;",
        "settle_toy_poke(toy);",
        "toy->x = tgamma(2);",
        "memset(toy, 0, sizeof *toy);",
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Error error = {""};
        context(cases[i]);
        CHECK(!translated(cases[i], &error) && starts_with(error.text, "settle.h:10: "));
    }
}

const Test tests[] = {
    TEST(keeps_the_order_of_operations), TEST(refuses_what_is_outside_the_subset), {NULL, NULL}};
