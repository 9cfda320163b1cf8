#include "check/paths.h"

#include "formats/ini.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *identity, *path, *place;
    bool is_written;
} Use;

/* One name for a file, however it is reached, and whether or not it exists yet. */
static Use use_of(const char *path, const char *place, bool is_written) {
    struct stat status;
    const char *folder = folder_of(path);
    bool exists = stat(path, &status) == 0;
    if (!exists && stat(format("%s.", folder), &status) != 0) {
        return (Use){path, path, place, is_written};
    }
    return (Use){format("%ju:%ju/%s", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino,
                        exists ? "" : path + strlen(folder)),
                 path, place, is_written};
}

static int by_identity(const void *a, const void *b) {
    return strcmp(((const Use *)a)->identity, ((const Use *)b)->identity);
}

/* Any word of a run or a command, from `first` on, may name a file. */
static void add_named_files(const Section *section, Words words, size_t first, size_t line,
                            Use **uses, size_t *count) {
    for (size_t i = first; i < words.count; i++) {
        const char *word = unquoted(words.items[i]);
        word = starts_with(word, "--") && strchr(word, '=') ? strchr(word, '=') + 1 : word;
        const char *path = path_in(folder_of(section->file), word);
        if (access(path, F_OK) == 0) {
            APPEND(*uses, *count) = use_of(path, file_place(section->file, line), false);
        }
    }
}

bool check_written_paths(const Checks *checks, Refresh refresh, const char *report, Error *error) {
    Use *uses = NEW_ARRAY();
    size_t count = 0;
    if (report && strcmp(report, "-") != 0 && !starts_with(report, "/dev/")) {
        APPEND(uses, count) = use_of(report, "-o", true);
    }
    for (const Section *section = checks->sections; section < checks->sections + checks->count;
         section++) {
        if (section == checks->sections || section->file_text != section[-1].file_text) {
            APPEND(uses, count) = use_of(section->file, section->file, refresh == REFRESH_ALL);
        }
        for (const Claim *claim = section->claims; claim < section->claims + section->claim_count;
             claim++) {
            if (claim->path) {
                APPEND(uses, count) =
                    use_of(claim->path, file_place(section->file, claim->line),
                           refresh != REFRESH_NOTHING && claim->kind == CLAIM_BASELINE);
            }
        }
        add_named_files(section, section->run, 1, section->run_line, &uses, &count);
        add_named_files(section, split(section->exec ? section->exec : "", ' '), 0,
                        section->exec_line, &uses, &count);
    }
    qsort(uses, count, sizeof *uses, by_identity);
    for (size_t i = 1; i < count; i++) {
        if ((uses[i - 1].is_written || uses[i].is_written) &&
            by_identity(&uses[i - 1], &uses[i]) == 0) {
            return FAIL(error,
                        "%s: %s is used at %s too, and writing would overwrite it; give each a "
                        "file of its own",
                        uses[i].place, uses[i].path, uses[i - 1].place);
        }
    }
    return true;
}
