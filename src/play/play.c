#include "play/play.h"

#include "base/names.h"
#include "code/code.h"
#include "code/function/function.h"
#include "formats/write/json_writer.h"
#include "play/data.h"
#include "play/model.h"
#include "rule/frame.h"

#include <string.h>

/* Takes the next line off the text, with its line end. */
static const char *take_line(const char **text) {
    size_t length = strcspn(*text, "\n");
    const char *line = format("%s\n", copy_text(*text, length));
    *text += length + ((*text)[length] != '\0');
    return line;
}

/* It is empty if there is no such file. */
static const char *page_file(const char *path) {
    for (size_t i = 0; i < page_file_count; i++) {
        if (strcmp(page_files[i].path, path) == 0) {
            return page_files[i].text;
        }
    }
    return "";
}

/* With no < in it, no text among the data can end the script or open a comment. */
static void put_json(Output *out, Output *json) {
    for (const char *c = output_text(json); *c; c++) {
        put_bytes(out, *c == '<' ? "\\u003c" : c, *c == '<' ? 6 : 1);
    }
}

static bool put_recipes(Output *out, const Spec *specs, size_t count, Error *error) {
    put(out, "export const recipes = [\n");
    for (size_t i = 0; i < count; i++) {
        Output data = output_to_memory();
        if (!write_recipe_data(&data, &specs[i], error)) {
            return false;
        }
        put(out, i > 0 ? "," : "");
        put_json(out, &data);
    }
    put(out, "];\n");
    return true;
}

/* The files become one module, so they have nothing to import. */
static void put_module(Output *out, const char *text) {
    while (*text) {
        const char *line = take_line(&text);
        put(out, starts_with(line, "import ") ? "" : line);
    }
}

static bool is_shared_module(const char *path) {
    static const char *const placed[] = {"types.js", "data.js", "command.js", "main.js"};
    return ends_with(path, ".js") && !strchr(path, '/') && find_name(WORDS_OF(placed), path) < 0;
}

static void put_code_formats(Output *out, const Page *page) {
    WordList with_function = word_list();
    for (size_t i = 0; i < page->count; i++) {
        if (has_function(page->specs[i].settings.recipe)) {
            list_add(&with_function, page->specs[i].settings.recipe->name);
        }
    }
    put(out, "export const codeFormats = ");
    JsonWriter json = json_begin(out);
    json_texts(&json, "classes", code_formats());
    json_texts(&json, "functions", function_formats());
    json_texts(&json, "functionRecipes", with_function.words);
    json_finish(&json);
}

/* This takes the place of page/command.js. */
static void put_command(Output *out, const Page *page) {
    const Game *game = &page->game;
    Output data = output_to_memory();
    put_format(out, "export const playsDemo = %s;\n", page->plays_demos ? "true" : "false");
    if (game->recording) {
        write_game_recording(&data, game, page->specs->settings.recipe);
        put(out, "export const rule = null;\nexport const recording = ");
        put_json(out, &data);
    } else if (game->rule) {
        write_game_rule(&data, game, page->specs->settings.recipe);
        put(out, "export const recording = null;\nexport const rule = ");
        put_json(out, &data);
        put_format(out, "rule.frame = %s;\n", rule_javascript(game->rule));
    } else {
        put(out, "export const recording = null;\nexport const rule = null;\n");
    }
    put_code_formats(out, page);
}

static bool put_script(Output *out, const Page *page, Error *error) {
    const Spec *specs = page->specs;
    size_t count = page->count;
    put_module(out, page_file("types.js"));
    if (!put_recipes(out, specs, count, error) || !write_classes(out, specs, count, error)) {
        return false;
    }
    put_command(out, page);
    for (size_t i = 0; i < page_file_count; i++) {
        put_module(out, is_shared_module(page_files[i].path) ? page_files[i].text : "");
    }
    for (size_t i = 0; i < count; i++) {
        put(out, "{\n");
        put_module(out, page_file(format("stages/%s.js", specs[i].settings.recipe->name)));
        put(out, "}\n");
    }
    put_module(out, page_file("main.js"));
    return true;
}

bool write_page(Output *out, const Page *page, Error *error) {
    Output script = output_to_memory();
    if (!put_script(&script, page, error)) {
        return false;
    }
    for (const char *html = page_file("page.html"); *html;) {
        const char *line = take_line(&html);
        put(out, strstr(line, "/* STYLE */")    ? page_file("page.css")
                 : strstr(line, "/* SCRIPT */") ? output_text(&script)
                                                : line);
    }
    return true;
}
