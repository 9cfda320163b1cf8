#include "formats/name_map.h"

#include "base/memory.h"

NameMap name_map_new(void) {
    return (NameMap){word_list(), name_index_new(), NEW_ARRAY()};
}

size_t name_map_get(const NameMap *map, const char *name) {
    int found = name_index_find(map->index, map->names.words, name);
    return found < 0 ? 0 : map->numbers[found];
}

void name_map_set(NameMap *map, const char *name, size_t number) {
    int found = name_index_find(map->index, map->names.words, name);
    size_t count = map->names.count;
    if (found >= 0) {
        map->numbers[found] = number;
        return;
    }
    APPEND(map->numbers, count) = number;
    list_add(&map->names, name);
    name_index_add(&map->index, map->names.words);
}

bool name_map_add(NameMap *map, const char *name, size_t number) {
    bool is_new = name_map_get(map, name) == 0;
    if (is_new) {
        name_map_set(map, name, number);
    }
    return is_new;
}
