#include "formats/tuning/keys.h"

#include "base/text.h"

#include <string.h>

const char *dotted(const char *section, const char *key) {
    return *section ? format("%s.%s", section, key) : key;
}

bool check_settled(const Keys *keys, const Key *key, Error *error) {
    return !key->problem ||
           FAIL(error, "%s: %s %s; pick a key that is set once to a plain value, or type the value",
                file_place(keys->name, key->line), dotted(key->section, key->key), key->problem);
}

/* The value of name="value" or name=value in a header of Godot's, or null. */
static const char *attribute(const char *header, const char *name) {
    const char *at = strstr(header, format(" %s=", name));
    const char *value = at ? at + strlen(name) + 2 : NULL;
    return !value          ? NULL
           : *value == '"' ? copy_text(value + 1, strcspn(value + 1, "\""))
                           : copy_text(value, strcspn(value, " "));
}

const char *section_name(const char *header) {
    if (!strchr(header, '=')) {
        return strchr(header, '"') ? join(split(header, '"'), "") : header;
    }
    const char *name =
        attribute(header, "name") ? attribute(header, "name") : attribute(header, "id");
    const char *parent = attribute(header, "parent");
    return !name ? header
                 : dotted(parent && strcmp(parent, ".") != 0 ? join(split(parent, '/'), ".") : "",
                          name);
}
