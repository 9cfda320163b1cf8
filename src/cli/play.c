#include "play/play.h"
#include "base/browser.h"
#include "cli/command.h"
#include "play/data.h"
#include "recipe/registry.h"
#include "request/describe.h"

#include <unistd.h>

static Words formats(void) {
    static const char *names[] = {"html"};
    return WORDS_OF(names);
}

static bool write_every_recipe(const Call *call, Output *out, Error *error) {
    for (size_t i = 0; i < call->arguments.count; i++) {
        OptionId id = call->arguments.given[i].id;
        if (!(OUTPUT_OPTIONS >> id & 1)) {
            return FAIL(error, "--%s is for one recipe; name it, as in settle play spring",
                        option_table[id].name);
        }
    }
    Spec *specs = allocate(recipe_count, sizeof *specs);
    for (size_t i = 0; i < recipe_count; i++) {
        specs[i] = demo_spec(recipes[i]);
    }
    return write_page(out, &(Page){specs, recipe_count, .plays_demos = true}, error);
}

static bool write_one_recipe(Request request, Output *out, Error *error) {
    Description description;
    Page page = {.specs = &description.spec, .count = 1};
    for (size_t i = 1; named_recipe(&request) && i < request.words.count; i++) {
        if (find_recipe(request.words.items[i])) {
            return FAIL(error, "a page holds one recipe or all of them; name one, or none");
        }
    }
    if (!read_game_rule(&request, &page.game, error) ||
        !describe_run(&request, &description, error) ||
        !read_game_recording(&request, &description.spec, &page.game, error)) {
        return false;
    }
    page.plays_demos = description.is_demo;
    if (!write_page(out, &page, error)) {
        return false;
    }
    /* A recording was probably not made with the demo's inputs, so that deserves its note. */
    if (!description.is_demo || page.game.recording) {
        note_surprises(&description);
    }
    return true;
}

static bool write_wanted(const Call *call, Output *out, Error *error) {
    return call->request.words.count == 0 ? write_every_recipe(call, out, error)
                                          : write_one_recipe(call->request, out, error);
}

static bool show_in_browser(const Call *call, Error *error) {
    const Recipe *recipe = named_recipe(&call->request);
    const char *name = format("%s.html", recipe ? recipe->name : "settle");
    const char *path = NULL;
    Output page = output_to_memory();
    if (!write_wanted(call, &page, error) || !save_page(name, output_text(&page), &path, error)) {
        return false;
    }
    if (!open_in_browser(path)) {
        return FAIL(error, "no browser would open the page; open %s yourself, or set BROWSER",
                    path);
    }
    note("opened %s", path);
    return true;
}

static Status run(const Call *call, Output *out, Error *error) {
    if (call->request.against.count == 0 &&
        has_any_option(&call->arguments, WITH(FPS) | WITH(DT))) {
        return status_of(FAIL(error, "a page has its own frame rates; --fps and --dt only give the "
                                     "rate of a recording after --against"));
    }
    bool opens = !has_option(&call->arguments, OPTION_OUTPUT) && isatty(STDOUT_FILENO);
    return status_of(opens ? show_in_browser(call, error) : write_wanted(call, out, error));
}

const Command command_play = {
    .name = "play",
    .usage = "[RECIPE [NAME=VALUE...] [--against FILE | --rule TEXT]]",
    .summary = "feel a recipe in the browser, and tune it with sliders",
    .description = "Makes one page that works offline, and runs the JavaScript that settle code "
                   "writes. With no recipe, it holds them all. --against and --rule show your game "
                   "as a ghost, to tune toward. With no -o, it opens in your "
                   "browser, or is printed to a pipe. See man settle-play.",
    .example = "play spring bounce=0.3 -o tune.html",
    .options = OUTPUT_OPTIONS | AGAINST_OPTIONS | WITH(FPS) | WITH(DT) | WITH(RULE) |
               (SCENARIO_OPTIONS & ~(WITH(PHYSICS_FPS) | WITH(PHYSICS_BLEND))),
    .common = WITH(AT) | WITH(PARAMS) | WITH(AGAINST) | WITH(RULE) | WITH(OUTPUT),
    .formats = formats,
    .refusal =
        "A page has its own frame rates, hitches and methods; use settle compare for others.",
    .run = run,
};
