/* Prints what the shells can complete, from the program's own tables, as the start of an awk
 * program: a call of offer(PLACE, WORD, HELP) for each. choose.awk says what the places are. */
#include "cli/dispatch.h"
#include "formats/write/escape.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"

#include <stdio.h>
#include <string.h>

static void offer(const char *place, const char *word, const char *help) {
    printf("    offer(%s, %s, %s)\n", json_string(place), json_string(word), json_string(help));
}

static void offer_all(const char *place, Words words) {
    for (size_t i = 0; i < words.count; i++) {
        offer(place, words.items[i], "");
    }
}

static void offer_command(const Command *command) {
    offer("commands", command->name, command->summary);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (command->options >> i & 1 || i == OPTION_HELP) {
            offer(format("%s -", command->name), format("--%s", option_table[i].name),
                  option_table[i].help);
        }
    }
    if (command->formats) {
        offer_all(format("%s --format", command->name), command->formats());
    }
    if (strstr(command->usage, "\nFILE") || starts_with(command->usage, "FILE")) {
        offer(format("%s subject", command->name), "FILE", "");
    }
}

static void offer_recipe(const Recipe *recipe) {
    const Field *field = NULL;
    offer("recipes", recipe->name, recipe->summary);
    for (size_t i = 0; (field = recipe_field(recipe, i)); i++) {
        offer(format("%s names", recipe->name), format("%s=", field->name),
              field->help ? field->help : "");
        for (size_t choice = 0; choice < field->choices.count; choice++) {
            offer(format("%s values", recipe->name),
                  format("%s=%s", field->name, field->choices.items[choice]), "");
        }
    }
    for (size_t i = 0; i < recipe->method_count; i++) {
        offer(format("%s --method", recipe->name), recipe->methods[i].name,
              recipe->methods[i].help);
    }
    for (size_t i = 0; i < recipe->column_count; i++) {
        offer(format("%s --columns", recipe->name), recipe->columns[i].name, "");
    }
}

static void offer_argument(const Option *option) {
    const char *place = format("--%s", option->name);
    offer("valued", place, "");
    if (strcmp(option->argument, "FILE") == 0) {
        offer(place, "FILE", "");
    } else if (*option->argument >= 'a') { /* not a placeholder, but the choices themselves */
        offer_all(place, split(option->argument, '|'));
    }
}

int main(void) {
    puts("function offer_all() {");
    for (size_t i = 0; commands[i]; i++) {
        offer_command(commands[i]);
    }
    for (size_t i = 0; i < recipe_count; i++) {
        offer_recipe(recipes[i]);
    }
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (option_table[i].argument) {
            offer_argument(&option_table[i]);
        }
    }
    puts("}");
    return 0;
}
