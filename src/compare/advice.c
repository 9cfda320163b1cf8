#include "compare/advice.h"

#include "formats/write/escape.h"
#include "formats/write/grid.h"
#include "rule/recipe.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *key, *name;
} causes[CAUSE_COUNT] = {
    [CAUSE_METHOD] = {"method", "the method"},
    [CAUSE_SAMPLING] = {"sampling", "a target seen once a frame"},
    [CAUSE_WAITING] = {"input-timing", "inputs that wait for a frame"},
    [CAUSE_PHYSICS] = {"physics", "a physics step"},
};

/* Above what rounding does to the widest column. */
static bool shows(const Comparison *comparison, double size) {
    return size > 1e-9 * widest_range(comparison);
}

/* A size for a sentence, in which mere rounding is 0. */
static const char *size_text(const Comparison *comparison, double size) {
    return isnan(size) ? "unknown" : format("%.2g", shows(comparison, size) ? size : 0);
}

static const char *fix_for(const Comparison *comparison, const Diagnosis *diagnosis, Cause cause) {
    switch (cause) {
    case CAUSE_METHOD:
        if (rule_of_recipe(comparison->scenario->recipe)) {
            return format(
                "The rule depends on the frame rate. settle fix rewrites it to give %s at "
                "every rate.",
                reference_name(comparison));
        }
        return format("Method %s is %s. Take the exact step, as --method %s does; man "
                      "settle-recipes has its equation.",
                      comparison->method->name, comparison->method->help,
                      diagnosis->target_moves ? "follow" : "exact");
    case CAUSE_SAMPLING:
        return "Each step takes the target to stand still. Call follow, which takes it to move in "
               "a straight line: --method follow.";
    case CAUSE_WAITING:
        return "No stepper can know when in the frame an input came. If the game knows, step to "
               "that time, give the input, and step the rest: --input-timing exact.";
    default:
        return format("The gap to the target shakes, and more smoothing does not cure it. Blend "
                      "between steps and call follow, which leaves a judder of %s: "
                      "--physics-blend --method follow.",
                      size_text(comparison, diagnosis->blended.judder));
    }
}

static void write_causes(Output *out, const Comparison *comparison, const Diagnosis *diagnosis) {
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        double size = diagnosis->sizes[cause];
        if (shows(comparison, size)) {
            const char *effect =
                cause == CAUSE_PHYSICS ? "a judder of" : "moving the curve by up to";
            put_format(out, "\nCause: %s (%s).\n  ", causes[cause].name,
                       isinf(size) ? "it blows up" : format("%s %.3g", effect, size));
            put_wrapped(out, fix_for(comparison, diagnosis, cause), 2);
        }
    }
}

static void write_game_loop(Output *out, const Comparison *comparison, const Diagnosis *diagnosis) {
    bool diverges = comparison->run_count > 1;
    Grid grid = grid_new(diverges ? 4 : 3);
    const Alternative *ways[] = {&diagnosis->sampled, &diagnosis->follow};
    grid_add_row(&grid, (const char *[]){"each frame", "error", "judder", "divergence"});
    for (size_t i = 0; i < COUNT(ways); i++) {
        grid_add_row(&grid, (const char *[]){i ? "follow" : "set_target, then step",
                                             size_text(comparison, ways[i]->error),
                                             size_text(comparison, ways[i]->judder),
                                             size_text(comparison, ways[i]->divergence)});
    }
    put(out, "\nThe target moves, and a game sees it only once a frame. It would get:\n");
    grid_write(&grid, out, 2);
    if (shows(comparison, diagnosis->follow.error)) {
        put(out, "What follow leaves comes from what happens between two frames.\n");
    }
}

static void write_other_methods(Output *out, const Recipe *recipe) {
    WordList names = word_list();
    for (size_t i = 0; i < recipe->method_count; i++) {
        if (recipe->methods[i].kind == METHOD_APPROXIMATE) {
            list_add(&names, recipe->methods[i].name);
        }
    }
    if (names.count > 0) {
        put_wrapped(
            out,
            format("To see what games usually ship, try --method %s.", listed(names.words, "or")),
            0);
    }
}

void write_advice(Output *out, const Comparison *comparison, const Diagnosis *diagnosis,
                  bool clean) {
    const Recipe *recipe = comparison->scenario->recipe;
    if (is_own_reference(comparison) && clean) {
        put_wrapped(
            out,
            format("That shows that the steps agree with each other, given each input at its "
                   "instant. The reference is the same code, so it does not show how near "
                   "they are to the true solution%s.",
                   recipe->work ? "; man settle-stepping gives the integrator's accuracy" : ""),
            0);
        write_other_methods(out, recipe);
    }
    write_causes(out, comparison, diagnosis);
    if (diagnosis->target_moves) {
        write_game_loop(out, comparison, diagnosis);
    }
}

/* The format of `settle code` that the game's command shows by a program or a file; or null. */
static const char *language_of(const char *exec) {
    static const struct {
        const char *language, *programs, *endings;
    } signs[] = {
        {"unity", "unity unity.exe -batchmode -nographics -projectpath", ""},
        {"gd3", "godot3 godot3-server godot3-runner", ""},
        {"cs", "dotnet mono", ".cs .csproj"},
        {"gd", "godot godot4 godot.exe", ".gd .tscn"},
        {"ts", "tsx ts-node", ".ts .mts"},
        {"js", "node nodejs deno bun npm npx", ".js .mjs .cjs"},
        {"lua", "love lovec love.exe lovr lua luajit lua5.1 lua5.2 lua5.3 lua5.4", ".lua .love"},
        {"c", "cc gcc clang tcc c++ g++ clang++", ".c .cc .cpp"},
    };
    char *text = format("%s", lower_case(exec));
    for (char *at = text; (at = strpbrk(at, "/\\;&|()\"'\t"));) {
        *at = ' ';
    }
    Words words = split(text, ' ');
    for (size_t i = 0; i < COUNT(signs); i++) {
        for (const char *const *word = words.items; word < words.items + words.count; word++) {
            const char *ending = strrchr(*word, '.');
            /* Godot's own downloads are named as Godot_v4.2-stable_linux.x86_64 is. */
            if (starts_with(*word, "godot_v")) {
                return starts_with(*word, "godot_v3") ? "gd3" : "gd";
            }
            if (strstr(format(" %s ", signs[i].programs), format(" %s ", *word)) ||
                (ending && strstr(format(" %s ", signs[i].endings), format(" %s ", ending)))) {
                return signs[i].language;
            }
        }
    }
    return NULL;
}

static const char *tuned_recipe(const Settings *settings) {
    WordList words = word_list();
    list_add(&words, settings->recipe->name);
    for (const Setting *item = settings->items; item < settings->items + settings->count; item++) {
        if (!item->is_default) {
            list_add(&words, shell_word(format("%s=%s", item->field->name,
                                               value_text(item->field, item->value))));
        }
    }
    return join(words.words, " ");
}

/* No code mends inputs that wait, a physics step, or what follow itself leaves. */
static bool code_mends(const Comparison *comparison, const Diagnosis *diagnosis, bool faulty) {
    if (comparison->method) {
        return shows(comparison, diagnosis->sizes[CAUSE_METHOD]) ||
               shows(comparison, diagnosis->sizes[CAUSE_SAMPLING]);
    }
    return faulty && !has_baseline(comparison) &&
           !(diagnosis->target_moves &&
             comparison_error(comparison).found.size <= 1.01 * diagnosis->follow.error);
}

/* The command has no -o, so that pasting it cannot replace a file of the game's. */
void write_mend(Output *out, const Comparison *comparison, const Diagnosis *diagnosis, bool faulty,
                const char *exec) {
    const Scenario *scenario = comparison->scenario;
    if (!code_mends(comparison, diagnosis, faulty)) {
        return;
    }
    if (scenario && rule_of_recipe(scenario->recipe)) {
        const char *command = fix_command(scenario);
        put(out, command ? format("\nTo mend it, and keep today's feel:\n  %s\n", command) : "");
        return;
    }
    if (scenario && !comparison->method) {
        put(out, "\nIf the game is tuned otherwise on purpose, settle fit finds its parameters.");
        put(out,
            scenario->recipe->follower
                ? "\nIf it calls follow, it must call set_target at the start and at each jump.\n"
                : "\n");
    }
    put(out,
        scenario
            ? "\nTo mend it, put this code in your game (settle help code lists the languages):\n"
            : "\nTo mend it, and keep today's feel, run settle scan in the game's folder.\n"
              "Or choose a recipe (settle list), tune it (settle fit), and put its code in\n"
              "your game (settle help code lists the languages). For a spring:\n");
    /* A recipe that we step has no game, so it gets the commonest engine as an example. */
    const char *language = comparison->method ? "unity" : exec ? language_of(exec) : NULL;
    put_format(out, "  settle code %s --format %s\n",
               scenario ? tuned_recipe(&scenario->settings) : "spring",
               language ? language : "LANGUAGE");
}

static void json_alternative(JsonWriter *json, const char *key, Alternative results, int digits) {
    json_break(json, 1);
    json_object(json, key);
    json_number(json, "max_divergence", results.divergence, digits);
    json_number(json, "max_error", results.error, digits);
    json_number(json, "judder", results.judder, digits);
    json_close(json);
}

void write_advice_json(JsonWriter *json, const Comparison *comparison, const Diagnosis *diagnosis,
                       int digits) {
    json_number(json, "judder", comparison_judder(comparison).size, digits);
    json_flag(json, "own_reference", is_own_reference(comparison));
    if (rule_of_recipe(comparison->scenario->recipe)) {
        json_text(json, "fix_command", fix_command(comparison->scenario));
    }
    json_array(json, "causes");
    for (Cause cause = 0; cause < CAUSE_COUNT; cause++) {
        if (shows(comparison, diagnosis->sizes[cause])) {
            json_break(json, 2);
            json_object(json, NULL);
            json_text(json, "cause", causes[cause].key);
            json_number(json, "size", diagnosis->sizes[cause], digits);
            json_text(json, "fix", fix_for(comparison, diagnosis, cause));
            json_close(json);
        }
    }
    json_close(json);
    if (diagnosis->target_moves) {
        json_alternative(json, "follow", diagnosis->follow, digits);
        json_alternative(json, "sampled", diagnosis->sampled, digits);
    }
}
