#include "compare/advice.h"

#include "formats/write/escape.h"
#include "formats/write/grid.h"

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

bool is_own_reference(const Comparison *comparison) {
    return comparison->method && comparison->method->kind == METHOD_EXACT && !comparison->polls;
}

/* Above what rounding does to the widest column. */
static bool shows(const Comparison *comparison, double size) {
    return size > 1e-9 * extent_of(comparison->ranges, comparison->names.count).high;
}

/* A figure for a sentence, in which rounding is no figure at all. */
static const char *figure(const Comparison *comparison, double size) {
    return isnan(size) ? "unknown" : format("%.2g", shows(comparison, size) ? size : 0);
}

static const char *fix_for(const Comparison *comparison, const Diagnosis *diagnosis, Cause cause) {
    switch (cause) {
    case CAUSE_METHOD:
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
                      figure(comparison, diagnosis->blended.judder));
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
                                             figure(comparison, ways[i]->error),
                                             figure(comparison, ways[i]->judder),
                                             figure(comparison, ways[i]->divergence)});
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

/* A guess, from the command that runs the game. */
static const char *language_of(const char *exec) {
    static const struct {
        const char *sign, *language;
    } signs[] = {{".ts ", "ts"},  {".js ", "js"},    {".mjs ", "js"},
                 {"node ", "js"}, {".lua ", "lua"},  {"godot3", "gd3"},
                 {"godot", "gd"}, {"dotnet ", "cs"}, {"mono ", "cs"}};
    for (size_t i = 0; exec && i < COUNT(signs); i++) {
        if (strstr(format("%s ", lower_case(exec)), signs[i].sign)) {
            return signs[i].language;
        }
    }
    return "unity";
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
    return faulty && !(diagnosis->target_moves &&
                       comparison_error(comparison).size <= 1.01 * diagnosis->follow.error);
}

/* The command has no -o, so that pasting it cannot replace a file of the game's. */
void write_mend(Output *out, const Comparison *comparison, const Diagnosis *diagnosis, bool faulty,
                const char *exec) {
    const Scenario *scenario = comparison->scenario;
    if (!code_mends(comparison, diagnosis, faulty)) {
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
            ? "\nTo mend it, put this code in your game (settle help code has other languages):\n"
            : "\nTo mend it, choose a recipe (settle list), tune it (settle fit), and put its\n"
              "code in your game. For a spring:\n");
    put_format(out, "  settle code %s --format %s\n",
               scenario ? tuned_recipe(&scenario->settings) : "spring", language_of(exec));
}

static void json_alternative(JsonWriter *json, const char *key, Alternative figures, int digits) {
    json_break(json, 1);
    json_object(json, key);
    json_number(json, "max_divergence", figures.divergence, digits);
    json_number(json, "max_error", figures.error, digits);
    json_number(json, "judder", figures.judder, digits);
    json_close(json);
}

void write_advice_json(JsonWriter *json, const Comparison *comparison, const Diagnosis *diagnosis,
                       int digits) {
    json_number(json, "judder", comparison_judder(comparison).size, digits);
    json_flag(json, "own_reference", is_own_reference(comparison));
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
