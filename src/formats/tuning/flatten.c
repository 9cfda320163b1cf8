#include "formats/tuning/flatten.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/quantity.h"
#include "formats/name_map.h"
#include "formats/tuning/units.h"

#include <string.h>

static bool add_key(Keys *keys, Key key, Error *error) {
    size_t length = key.value ? strlen(key.value) : 0;
    if (length > keys->room) {
        return FAIL(error,
                    "%s: its aliases repeat values past the limit of 16 MiB and 8 times its size",
                    keys->name);
    }
    keys->room -= length;
    if (keys->count == MAX_KEYS || strlen(key.section) > LONGEST_SECTION) {
        return FAIL(error, "%s: over the limit of a million keys, or of %d letters for a section",
                    file_place(keys->name, key.line), LONGEST_SECTION);
    }
    APPEND(keys->items, keys->count) = key;
    return true;
}

/* TOML, YAML and RON group digits, as in 1_000. */
static const char *ungrouped(const char *text) {
    bool is_number =
        text && is_digit(text[strspn(text, "+-")]) && !text[strspn(text, "0123456789_.eE+-")];
    return is_number && strchr(text, '_') ? join(split(text, '_'), "") : text;
}

static bool is_item(const Node *node) {
    return !node->key || node->is_item;
}

/* The first of a table's values that spells a unit, or null. */
static const Node *unit_among(const Node *table) {
    const Node *child = table->first;
    while (child && !(child->text && !is_digit(*child->text) && known_unit(child->text))) {
        child = child->next;
    }
    return child;
}

/* In [250, 400, ms] the last item is the unit of the rest. Anywhere else it may be a mere word. */
static void take_list_unit(const Node *list, WordList *parts, Key *key) {
    const Node *unit = unit_among(list);
    bool is_stated = unit && unit == list->last && parts->count > 1;
    for (size_t i = 0; is_stated && i + 1 < parts->count; i++) {
        double number = 0;
        is_stated = parse_number(parts->items[i], &number);
    }
    if (is_stated) {
        key->unit = unit->text;
        parts->count--;
    } else if (unit) {
        key->nearby_unit = unit->text;
    }
}

/* Makes the key a vector, if the node is a plain list or a table such as {x: 1, y: 2}. */
static bool join_parts(const Node *node, Key *key) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    const char *by_axis[COUNT(axes)] = {0};
    const char *problem = key->problem;
    size_t count = 0;
    for (const Node *part = node->first; part; part = part->next, count++) {
        int axis = is_item(part) ? 0 : find_name(WORDS_OF(axes), part->key);
        if (!part->text || part->unit || strchr(part->text, ',') ||
            is_item(part) != is_item(node->first) || axis < 0 ||
            (!is_item(part) && by_axis[axis])) {
            return false;
        }
        by_axis[axis] = part->text;
        problem = problem ? problem : part->problem;
    }
    size_t fewest = node->kind == NODE_PARTIAL ? 3 : count > 0 && is_item(node->first) ? 1 : 2;
    if (count < fewest || (node->kind != NODE_DATA && node->kind != NODE_PARTIAL)) {
        return false;
    }
    WordList parts = word_list();
    for (const Node *part = node->first; part; part = part->next) {
        const char *text = is_item(part) ? part->text : by_axis[parts.count];
        if (!text) {
            return false;
        }
        list_add(&parts, ungrouped(text));
    }
    if (is_item(node->first)) {
        take_list_unit(node, &parts, key);
    }
    key->value = join(parts.words, ",");
    key->problem = problem;
    key->first_item = node->first->is_item && *node->first->key == '1';
    return true;
}

static bool is_amount(const char *key) {
    static const char *const names[] = {"value", "$value", "val", "amount"};
    return key && find_name(WORDS_OF(names), key) >= 0;
}

/* The keys of a table that name a unit, by what comes before that word: "lag_" for lag_unit, "time"
 * for timeUnits and for units: {time: ms}, and "" for unit. */
typedef struct {
    WordList units;
    NameMap places; /* in `units`, from 1 */
} UnitKeys;

static void add_unit(UnitKeys *found, const char *owner, const char *unit) {
    if (found->units.count == 0) {
        *found = (UnitKeys){word_list(), name_map_new()};
    }
    if (name_map_add(&found->places, owner, found->units.count + 1)) {
        list_add(&found->units, unit);
    }
}

static UnitKeys find_unit_keys(const Node *table) {
    UnitKeys found = {0};
    for (const Node *child = table->first; child; child = child->next) {
        const char *key = child->key ? child->key + (*child->key == '$') : "";
        size_t ending = ends_with(key, "unit")    ? strlen("unit")
                        : ends_with(key, "units") ? strlen("units")
                                                  : 0;
        if (ending > 0 && child->text) {
            add_unit(&found, copy_text(key, strlen(key) - ending), child->text);
        }
        for (const Node *inner = same_name(key, "units") ? child->first : NULL; inner;
             inner = inner->next) {
            if (inner->key && inner->text && known_unit(inner->text)) {
                add_unit(&found, inner->key, inner->text);
            }
        }
    }
    return found;
}

/* The place of the unit that is this key's alone, or 0. */
static size_t place_of_unit(const UnitKeys *units, const char *key) {
    size_t place = units->units.count > 0 && key ? name_map_get(&units->places, key) : 0;
    return place == 0 && units->units.count > 0 && is_amount(key) ? name_map_get(&units->places, "")
                                                                  : place;
}

static const char *unit_of(const UnitKeys *units, const Node *node) {
    size_t place = place_of_unit(units, node->key);
    return place > 0 ? units->units.items[place - 1] : node->unit;
}

/* The units that belong to no one key, as in {unit: ms, fast: 100, slow: 400}, nearest first. */
static const char *shared_units(const UnitKeys *units, const Node *table, const char *outer) {
    if (units->units.count == 0) {
        return outer;
    }
    bool *is_taken = allocate(units->units.count + 1, sizeof *is_taken);
    for (const Node *child = table->first; child; child = child->next) {
        is_taken[place_of_unit(units, child->key)] = true;
    }
    for (size_t i = 0; i < units->units.count; i++) {
        const char *unit = is_taken[i + 1] ? NULL : known_unit(units->units.items[i]);
        outer = unit ? format("%s,%.100s", unit, outer) : outer;
    }
    return outer;
}

/* A table may be one value: a design token, a number with its unit, or a Duration of Rust's. */
static void take_single_value(const Node *table, Key *key, int depth) {
    UnitKeys units = find_unit_keys(table);
    double seconds = 0;
    double nanoseconds = 0;
    if (parse_number(node_text(table, "secs"), &seconds) &&
        parse_number(node_text(table, "nanos"), &nanoseconds)) {
        key->value = exact_text(seconds + nanoseconds / 1e9);
        key->unit = "s";
    }
    for (const Node *child = table->first; child && !key->value; child = child->next) {
        if (!child->key || !((is_amount(child->key) && unit_of(&units, child)) ||
                             strcmp(child->key, "$value") == 0)) {
            continue;
        }
        key->unit = unit_of(&units, child);
        key->problem = key->problem ? key->problem : child->problem;
        key->value = ungrouped(child->text);
        if (!child->text && !join_parts(child, key) && depth < 2) {
            take_single_value(child, key, depth + 1);
        }
        return;
    }
}

static bool add_node(Keys *keys, Key key, Node *node, Error *error);

/* Each list within a list repeats the key, as a parameter that is given several times does. The
 * tables within a list are numbered. */
static bool add_children(Keys *keys, Key table, Node *node, Error *error) {
    UnitKeys units = find_unit_keys(node);
    Key inner = {.section = *table.key ? dotted(table.section, table.key) : table.section,
                 .problem = table.problem,
                 .shared_units = shared_units(&units, node, table.shared_units),
                 .first_item = -1,
                 .labels = table.labels,
                 .is_override = table.is_override};
    const Node *nearby = unit_among(node);
    size_t position = 0;
    for (Node *child = node->first; child; child = child->next) {
        Key key = inner;
        bool repeats = is_item(child) && child->first && is_item(child->first) && *table.key &&
                       join_parts(child, &key);
        const char *name = child->key ? child->key : format("%zu", position++);
        key = inner;
        key.section = repeats ? table.section : inner.section;
        key.key = repeats ? table.key : name;
        key.unit = unit_of(&units, child);
        key.unit = !key.unit && is_item(child) ? table.unit : key.unit;
        key.nearby_unit = nearby && (is_item(child) || is_amount(child->key)) ? nearby->text : NULL;
        if (!add_node(keys, key, child, error)) {
            return false;
        }
    }
    return true;
}

static bool add_node(Keys *keys, Key key, Node *node, Error *error) {
    key.line = node->line;
    key.value = ungrouped(node->text);
    key.problem = node->problem ? node->problem : key.problem;
    key.origin = node->text ? (const void *)node->text : node->first;
    key.is_incidental = node->is_incidental;
    key.kind = node->kind == NODE_STRAY ? KEY_STRAY : KEY_OF_VALUE;
    if (node->first && node->first->is_open) {
        key.value = "";
        key.problem = "is an alias of a table that holds it";
    }
    if (key.value || key.kind == KEY_STRAY || (*key.key && join_parts(node, &key))) {
        return add_key(keys, key, error);
    }
    if (node->kind == NODE_LABEL || node->kind == NODE_OVERRIDES) {
        key.is_override = node->kind == NODE_OVERRIDES;
        key.labels = (unsigned)split(dotted(key.section, key.key), '.').count;
    }
    Key own = key;
    own.kind =
        node->kind == NODE_DATA || node->kind == NODE_PARTIAL ? KEY_OF_TABLE : KEY_OF_SECTION;
    take_single_value(node, &own, 0);
    if (*key.key && !add_key(keys, own, error)) {
        return false;
    }
    if (!node->first) {
        return true;
    }
    node->first->is_open = true;
    bool is_added = add_children(keys, key, node, error);
    node->first->is_open = false;
    return is_added;
}

bool flatten(Node *root, Keys *keys, Error *error) {
    keys->room = (16 << 20) + 8 * strlen(keys->text);
    return add_node(keys, (Key){"", "", .shared_units = "", .first_item = -1}, root, error);
}
