#include "convert/conversion.h"

#include "base/names.h"
#include "convert/report.h"
#include "recipe/lookup.h"
#include "recipe/registry.h"
#include "recipe/spelling.h"
#include "request/describe.h"

#include <math.h>
#include <string.h>

static bool can_convert(const Recipe *recipe) {
    return recipe->conversion && recipe->conversion->heading;
}

static size_t names_known(const Recipe *recipe, Words words) {
    size_t known = 0;
    for (size_t i = 0; i < words.count; i++) {
        known += find_field(recipe, split(words.items[i], '=').items[0]) != NULL;
    }
    return known;
}

Request with_implied_recipe(const Request *request) {
    Request named = *request;
    if (request->words.count && !strchr(request->words.items[0], '=')) {
        return named;
    }
    const Recipe *best = find_recipe("spring");
    for (const Recipe *const *recipe = recipes; recipe < recipes + recipe_count; recipe++) {
        if (can_convert(*recipe) &&
            names_known(*recipe, request->words) > names_known(best, request->words)) {
            best = *recipe;
        }
    }
    WordList words = word_list();
    for (size_t i = 0; i <= request->words.count; i++) {
        list_add(&words, i ? request->words.items[i - 1] : best->name);
    }
    named.words = words.words;
    return named;
}

/* The first spelling that has this engine or first name, or failing that, this name anywhere. */
static const Spelling *find_spelling(const Conversion *conversion, const char *name) {
    const Spelling *fallback = NULL;
    for (const Spelling *spelling = conversion->spellings; spelling->engine; spelling++) {
        if (same_name(spelling->engine, name) || same_name(spelling->names[0], name)) {
            return spelling;
        }
        fallback = !fallback && spelling_has(spelling, name) ? spelling : fallback;
    }
    return fallback;
}

bool is_spelled_per_frame(const Request *request, const char *engine) {
    Request named = with_implied_recipe(request);
    const Spelling *spelling = find_spelling(named_recipe(&named)->conversion, engine);
    return spelling && spelling->frames != AT_ANY_RATE;
}

bool has_frame_rates(const Conversion *conversion) {
    const Spelling *spelling = conversion->spellings;
    while (spelling->engine && spelling->frames == AT_ANY_RATE) {
        spelling++;
    }
    return spelling->engine != NULL;
}

static Row row_of(const Spellings *found, const Spelling *spelling, double fps) {
    Row row = {spelling, .caveat = found->terms.damping_ratio < spelling->caveat_from
                                       ? NULL
                                       : spelling->caveat};
    row.objection = respell(&found->given, spelling, fps, &row.settings);
    return row;
}

/* An engine's row says why it cannot express the motion. One of the recipe's own is left out. */
static void add_every_row(Spellings *found, Rates rates) {
    for (const Spelling *spelling = found->given.recipe->conversion->spellings; spelling->engine;
         spelling++) {
        bool at_each_rate = spelling->frames == AT_EACH_RATE;
        for (size_t i = 0; i < (at_each_rate ? rates.count : 1); i++) {
            Row row = row_of(found, spelling, at_each_rate ? rates.items[i].fps : 0);
            if (!row.objection || !is_own_spelling(spelling)) {
                APPEND(found->rows, found->count) = row;
            }
        }
    }
}

static ConvertResult add_named_row(Spellings *found, const char *name, Rates asked, Error *error) {
    const Conversion *conversion = found->given.recipe->conversion;
    const Spelling *spelling = find_spelling(conversion, name);
    if (!spelling) {
        WordList known = word_list();
        for (spelling = conversion->spellings; spelling->engine; spelling++) {
            for (const char *const *part = spelling->names; *part; part++) {
                const char *word = is_own_spelling(spelling) ? *part : spelling->engine;
                if (find_name(known.words, word) < 0) {
                    list_add(&known, word);
                }
            }
        }
        error_set(error, "--to: %s",
                  why_no_spelling(name)
                      ? why_no_spelling(name)
                      : format("got %s; %s", quoted(name), name_hint(known.words, name)));
        return NOT_CONVERTED;
    }
    double fps = asked.count > 0 ? asked.items[0].fps : spelling->frames == AT_EACH_RATE ? 60 : 0;
    Row row = row_of(found, spelling, fps);
    /* Any of the recipe's own spellings will do for --to settle. */
    while (row.objection && same_name(name, OWN_ENGINE) && spelling[1].engine &&
           is_own_spelling(++spelling)) {
        row = row_of(found, spelling, spelling->frames == AT_EACH_RATE ? 60 : 0);
    }
    APPEND(found->rows, found->count) = row;
    if (row.objection) {
        error_set(error, "%s cannot express this motion: %s",
                  is_own_spelling(spelling) ? name : spelling->engine, row.objection);
    }
    return row.objection ? NOT_EXPRESSIBLE : CONVERTED;
}

static bool read_motion(const Request *request, Spellings *found, Error *error) {
    Description description;
    Scenario scenario;
    if (!describe_as_given(request, &description, error)) {
        return false;
    }
    const Recipe *recipe = description.spec.settings.recipe;
    description.spec.duration = 0;
    if (!can_convert(recipe)) {
        WordList names = word_list();
        for (size_t i = 0; i < recipe_count; i++) {
            if (can_convert(recipes[i])) {
                list_add(&names, recipes[i]->name);
            }
        }
        return FAIL(error, "%s has no other terms to convert to; convert takes %s", recipe->name,
                    listed(names.words, "or"));
    }
    if (!isnan(found->dt) && recipe->conversion->step == STEP_UNKNOWN) {
        return FAIL(error, "--dt: a step of %s is not one multiplication; use settle code %s",
                    recipe->name, recipe->name);
    }
    if (!build_run(&description, 0, &scenario, error)) {
        return false;
    }
    found->given = scenario.settings;
    found->terms = resolved_terms(&found->given, 0);
    return true;
}

ConvertResult write_conversion(const Request *request, ConvertOptions options, Output *out,
                               Error *error) {
    Spellings found = {.rows = NEW_ARRAY(), .dt = options.dt};
    const char *engine = options.engine;
    Rates rates = request->fps;
    if (!read_motion(request, &found, error) ||
        (!engine && rates.count == 0 &&
         !parse_rates("15,30,60,120,144,240", false, &rates, error))) {
        return NOT_CONVERTED;
    }
    ConvertResult status = engine ? add_named_row(&found, engine, rates, error) : CONVERTED;
    if (status != CONVERTED) {
        return status;
    }
    if (!engine) {
        add_every_row(&found, rates);
    }
    write_spellings(&found, options, out);
    return CONVERTED;
}
