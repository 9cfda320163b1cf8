#include "formats/tuning/families.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/tuning/flatten.h"
#include "formats/tuning/pieces.h"

#include <string.h>

typedef bool Family(Reader *reader, Node *root);

/* Whether a line is a key with nothing after its colon, above one that is indented. */
static bool has_nested_key(const char *text) {
    const char *colon = strstr(text, ":\n ");
    const char *line = colon;
    while (line && line > text && line[-1] != '\n') {
        line--;
    }
    return colon && strcspn(line, "=#;") > (size_t)(colon - line) && !strstr(text, "\n[") &&
           *text != '[';
}

/* By the file's ending, or failing that by how it starts. */
static Family *family_of(const File *file) {
    static const Dialect any = {"//", ":", .c_comments = true};
    static const struct {
        const char *ending;
        Family *family;
    } endings[] = {{".yaml", read_yaml}, {".yml", read_yaml}, {".ron", read_ron},
                   {".css", read_css},   {".scss", read_css}, {".toml", read_ini}};
    for (size_t i = 0; i < COUNT(endings); i++) {
        if (ends_with(file->name, endings[i].ending)) {
            return endings[i].family;
        }
    }
    if (source_language_of(file->name)) {
        return read_source;
    }
    const char *start = skip_space(&any, file->text);
    const char *second = *start ? skip_space(&any, start + 1) : start;
    if (*start == '{' ||
        (*start == '[' &&
         (*second == '{' || (*second == '[' && strchr("0123456789-.[{ \n\"", second[1]))))) {
        return read_json;
    }
    if (starts_with(start, "%YAML") || starts_with(start, "---") || has_nested_key(start)) {
        return read_yaml;
    }
    if (starts_with(start, "local ") || starts_with(start, "return ") ||
        starts_with(start, "return{") || starts_with(start, "-- ") || starts_with(start, "--[")) {
        return read_source;
    }
    return starts_with(start, ":root") ? read_css : read_ini;
}

bool keys_parse(const File *file, Keys *keys, Error *error) {
    Reader reader = {file, .error = error, .counted = file->text, .line = 1};
    Node root = {.line = 1};
    const char *start = file->text + strspn(file->text, " \t\n");
    *keys = (Keys){.name = file->name, .text = file->text, .items = NEW_ARRAY()};
    Family *family = family_of(file);
    if (*start == '<' && (ends_with(file->name, ".xml") || start[1] == '?' || strstr(start, "</") ||
                          strstr(start, "/>"))) {
        return FAIL(
            error,
            "%s: it is XML, which settle does not read; save the numbers as INI, JSON or YAML",
            file->name);
    }
    bool is_null = starts_with(start, "null") && !start[4 + strspn(start + 4, " \t\n")];
    if (!*start || is_null) {
        return FAIL(error, "%s: it %s, so it has no keys; check what wrote it", file->name,
                    is_null ? "holds only a JSON null" : "is empty");
    }
    keys->minds_case = family != read_ini;
    return family(&reader, &root) && flatten(&root, keys, error);
}
