#include "cli/help.h"

#include "base/names.h"
#include "formats/write/grid.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"

static void write_overview(const Command *const *commands, Output *out) {
    put(out, "settle: curves for game feel that are the same at any frame rate\n\n"
             "Start here:\n"
             "  settle scan                                find frame-rate faults in a game\n"
             "  settle fix 'x += (to - x) * 0.1'           repair one, and keep its feel\n"
             "  settle compare decay --method per-frame    what the usual lerp gets wrong\n"
             "  settle spring bounce=0.3                   a trajectory, as CSV\n"
             "  settle play spring                         feel it, and tune it with sliders\n"
             "  settle code spring -o Spring.cs            the fix, in your game's language\n"
             "  settle help spring                         a recipe's parameters\n\nCommands:\n");
    Grid grid = grid_of_prose();
    for (size_t i = 0; commands[i]; i++) {
        grid_add_row(&grid, (const char *[]){commands[i]->name, commands[i]->summary});
    }
    grid_write(&grid, out, 2);
    put(out, "\nRecipes:\n");
    grid = grid_of_prose();
    for (size_t first = 0, end = 0; first < recipe_count; first = end) {
        while (end < recipe_count && same_name(recipe_use(end), recipe_use(first))) {
            end++;
        }
        grid_add(&grid, format("%s:", recipe_use(first)));
        grid_add(&grid, join((Words){recipe_names().items + first, end - first}, " "));
    }
    grid_write(&grid, out, 2);
    put(out, "\nCommon options:\n"
             "  NAME=VALUE         a parameter, or an input at the start\n"
             "  --at T:NAME=VALUE  the same, at time T\n"
             "  --fps N            frames a second\n"
             "  -o FILE            write to FILE, in the format of its ending\n"
             "\nMore: settle help COMMAND, settle help RECIPE, man settle\n");
}

static const char *option_help(const Command *command, size_t id) {
    return command->option_help[id] ? command->option_help[id]
           : id == OPTION_FORMAT    ? join(command->formats(), ", ")
                                    : option_table[id].help;
}

static void write_options(const Command *command, const char *heading, OptionSet shown,
                          Output *out) {
    if (!shown) {
        return;
    }
    Grid grid = grid_of_prose();
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        const Option *option = &option_table[i];
        if (shown >> i & 1) {
            grid_add(&grid,
                     format("--%s %s", option->name, option->argument ? option->argument : ""));
            grid_add(&grid, option_help(command, i));
        }
    }
    put_format(out, "\n%s:\n", heading);
    grid_write(&grid, out, 2);
}

/* The options that describe a run are explained once, under run, and only named elsewhere. */
static void write_other_options(const Command *command, OptionSet rest, Output *out) {
    WordList as_in_run = word_list();
    for (size_t i = 0; command != &command_run && i < OPTION_COUNT; i++) {
        if ((rest & RUN_OPTIONS) >> i & 1 && !command->option_help[i]) {
            list_add(&as_in_run, format("--%s", option_table[i].name));
            rest &= ~((OptionSet)1 << i);
        }
    }
    OptionSet grouped = command == &command_run ? SCENARIO_OPTIONS | STEPPING_OPTIONS : 0;
    write_options(command, "More options", rest & ~grouped, out);
    write_options(command, "More options, for inputs and tuning", rest & grouped & SCENARIO_OPTIONS,
                  out);
    write_options(command, "More options, for frames", rest & grouped & STEPPING_OPTIONS, out);
    if (as_in_run.count > 0) {
        put(out, "\nAs in settle help run:\n  ");
        put_wrapped(out, join(as_in_run.words, " "), 2);
    }
}

static void write_command_help(const Command *command, Output *out) {
    Words forms = split(command->usage, '\n');
    for (size_t i = 0; i < forms.count; i++) {
        put_format(out, "%s settle %s%s%s\n", i ? "      " : "Usage:", command->name,
                   *forms.items[i] ? " " : "", forms.items[i]);
    }
    put(out, "\n");
    put_wrapped(out, command->description, 0);
    write_options(command, "Options", command->common, out);
    write_other_options(command, command->options & ~command->common, out);
    put_format(out, "\nExample:\n  settle %s\n", command->example);
}

static const char *field_help(const Field *field) {
    if (field->shape == SHAPE_ROTATION) {
        return format("%s (a quaternion x,y,z,w, or three angles such as 0,90deg,0)", field->help);
    }
    const char *allowed =
        field->shape == SHAPE_CHOICE ? join(field->choices, ", ") : quantity_range(field->quantity);
    const char *shape = field->shape == SHAPE_LIST      ? "repeatable; each "
                        : field->shape != SHAPE_VECTOR  ? ""
                        : field->flags & FIELD_PER_AXIS ? "one number, or one for each axis, "
                        : field->size                   ? format("%d numbers, ", field->size)
                                                        : "1 to 3 numbers, ";
    return format("%s%s (%s%s)", field->role == ROLE_IMPULSE ? "an impulse: " : "", field->help,
                  shape, allowed);
}

static void write_fields(const Recipe *recipe, bool inputs, Output *out) {
    Grid grid = grid_of_prose();
    unsigned groups = 0;
    for (const Field *field = recipe->fields; field < recipe->fields + recipe->field_count;
         field++) {
        if ((field->role != ROLE_PARAMETER) == inputs) {
            const char *indent = field->groups & groups ? " or " : "";
            groups |= field->groups;
            grid_add(&grid, format("%s%s%s%s", indent, field->name, field->fallback ? "=" : "",
                                   field->fallback ? field->fallback : ""));
            grid_add(&grid, field_help(field));
        }
    }
    grid_write(&grid, out, 2);
}

static void write_recipe_help(const Recipe *recipe, Output *out) {
    put_format(out, "%s: %s\n\n", recipe->name, recipe->summary);
    put_wrapped(out, recipe->description, 0);
    put(out, "\nParameters (NAME=VALUE, or --at T:NAME=VALUE to retune), with their defaults:\n");
    write_fields(recipe, false, out);
    WordList any_two = word_list();
    for (size_t i = 0; i < recipe->field_count; i++) {
        if (recipe->fields[i].flags & FIELD_ANY_TWO) {
            list_add(&any_two, recipe->fields[i].name);
        }
    }
    put(out, any_two.count ? format("\nGive any two of %s.\n", listed(any_two.words, "and")) : "");
    WordList spellings = word_list();
    for (size_t i = recipe->field_count; recipe_field(recipe, i); i++) {
        list_add(&spellings, recipe_field(recipe, i)->name);
    }
    if (spellings.count > 0) {
        put(out, "\nOr in another engine's terms (see man settle-engines):\n  ");
        put_wrapped(out, join(spellings.words, " "), 2);
    }
    put(out, "\nInputs (NAME=VALUE at the start, or --at T:NAME=VALUE):\n");
    write_fields(recipe, true, out);
    WordList on_request = word_list();
    put(out, "\nColumns:\n  t");
    for (const Column *column = recipe->columns; column < recipe->columns + recipe->column_count;
         column++) {
        if (column->flags & COLUMN_ON_REQUEST) {
            list_add(&on_request, column->name);
            continue;
        }
        put_format(
            out, recipe->dimensions && column_axis(column) >= recipe->dimensions ? " [%s]" : " %s",
            column->name);
    }
    put(out, "\n");
    if (on_request.count > 0) {
        put(out, "  ");
        put_wrapped(out, format("and when named: %s", join(on_request.words, " ")), 2);
    }
    put(out, "\nMethods (--method NAME):\n");
    Grid grid = grid_of_prose();
    for (size_t i = 0; i < recipe->method_count; i++) {
        grid_add_row(&grid, (const char *[]){recipe->methods[i].name, recipe->methods[i].help});
    }
    grid_write(&grid, out, 2);
    if (recipe->demo) {
        put_format(out, "\nDemo, played when no input or start value is given:\n  --at %s\n",
                   join(split(recipe->demo, ' '), "\n  --at "));
    }
    put_format(out, "\nExample:\n  settle %s\n", recipe->example);
}

void write_help_for(const Call *call, Output *out) {
    Words words = call->arguments.words;
    const Recipe *recipe = words.count ? find_recipe(words.items[0]) : NULL;
    if (recipe && (call->command == &command_run || call->command == &command_help)) {
        write_recipe_help(recipe, out);
    } else if (call->command == &command_help) {
        write_overview(call->commands, out);
    } else {
        write_command_help(call->command, out);
    }
}

const char *topic_hint(const Command *const *commands, const char *typed) {
    WordList known = copy_words(command_names(commands));
    for (size_t i = 0; i < recipe_count; i++) {
        list_add(&known, recipes[i]->name);
    }
    const char *hint = recipe_hint(known.words, typed);
    return hint ? hint : "settle --help shows the commands, and settle list the recipes";
}

static Status run_help(const Call *call, Output *out, Error *error) {
    const char *topic = call->arguments.words.count ? call->arguments.words.items[0] : NULL;
    const Command *command = topic ? find_command(call->commands, topic) : NULL;
    if (command) {
        write_command_help(command, out);
    } else if (!topic || find_recipe(topic)) {
        write_help_for(call, out);
    } else {
        error_set(error, "there is no help on %s; %s", quoted(topic),
                  topic_hint(call->commands, topic));
        return STATUS_FAILED;
    }
    return STATUS_OK;
}

static Status run_list(const Call *call, Output *out, Error *error) {
    if (call->arguments.words.count > 0) {
        error_set(error, "list takes no arguments; for one recipe, use settle help RECIPE");
        return STATUS_FAILED;
    }
    Grid grid = grid_new(3);
    for (size_t i = 0; i < recipe_count; i++) {
        grid_add_row(&grid, (const char *[]){recipes[i]->name, recipe_use(i), recipes[i]->summary});
    }
    grid_write(&grid, out, 0);
    return STATUS_OK;
}

const Command command_help = {
    .name = "help",
    .usage = "[COMMAND|RECIPE]",
    .summary = "explain a command or a recipe",
    .description = "Shows a command's options, or a recipe's parameters, inputs, columns, methods "
                   "and demo.",
    .example = "help spring",
    .run = run_help,
};

const Command command_list = {
    .name = "list",
    .usage = "",
    .summary = "list the recipes",
    .description = "Prints each recipe's name, its group and what it does, a line each.",
    .example = "list",
    .run = run_list,
};
