#include "scan/files.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/progress.h"
#include "scan/caps.h"
#include "scan/foreign.h"
#include "scan/outline/outline.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_SCRIPT = 64 << 20, MAX_STATEMENTS_IN_LINE = 200 };

typedef struct {
    const char *path;
    const Project *project;
    bool is_named; /* on the command line */
    off_t size;
} Found;

typedef struct {
    Tree *tree;
    Omissions *omissions;
    Found *files;
    size_t count;
} Walk;

static void leave_out(LeftOutList *list, const char *path, const char *reason) {
    APPEND(list->items, list->count) = (LeftOut){path, reason};
}

static void add_found(Walk *walk, const char *path, const Project *project, bool is_named,
                      const struct stat *status) {
    APPEND(walk->files, walk->count) = (Found){path, project, is_named, status->st_size};
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, and without hidden ones. */
static WordList names_in(Walk *walk, const char *folder) {
    WordList names = word_list();
    DIR *stream = opendir(*folder ? folder : ".");
    if (!stream) {
        leave_out(&walk->omissions->skipped, folder, format("%s", strerror(errno)));
        return names;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(stream));) {
        if (entry->d_name[0] != '.') {
            list_add(&names, format("%s", entry->d_name));
        }
    }
    closedir(stream);
    qsort(names.items, names.count, sizeof *names.items, by_text);
    return names;
}

static const Project *new_project(const char *folder) {
    Project *project = allocate(1, sizeof *project);
    project->folder = folder;
    return project;
}

static bool marks_project(const char *name) {
    return strcmp(name, "project.godot") == 0 || strcmp(name, "game.project") == 0 ||
           strcmp(name, "Assets") == 0 || strcmp(name, "main.lua") == 0 ||
           ends_with(name, ".uproject");
}

/* No link is followed: what one leads to is either found by its own name, or outside the tree. */
static void walk_folder(Walk *walk, const char *folder, const Project *project) {
    WordList names = names_in(walk, folder);
    for (size_t i = 0; i < names.count; i++) {
        project = marks_project(names.items[i]) ? new_project(folder) : project;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        const char *path = format("%s%s", folder, name);
        const char *reason = NULL;
        struct stat status;
        if (lstat(path, &status) != 0) {
            leave_out(&walk->omissions->skipped, path, format("%s", strerror(errno)));
        } else if (S_ISLNK(status.st_mode)) {
            reason = "a link";
        } else if (S_ISDIR(status.st_mode)) {
            path = format("%s/", path);
            if (!(reason = foreign_folder(folder, name))) {
                walk_folder(walk, path, project);
            }
        } else if (S_ISREG(status.st_mode) && !source_language_of(name)) {
            read_cap_setting(walk->tree, folder, name);
        } else if (S_ISREG(status.st_mode) && !(reason = foreign_file_name(name))) {
            add_found(walk, path, project, false, &status);
        }
        if (reason) {
            leave_out(&walk->omissions->ignored, path, reason);
        }
    }
}

/* From the current folder, where it is under that, since a patch can name no other path. */
static const char *plain_path(const char *path) {
    char *here = realpath(".", NULL);
    char *there = realpath(path, NULL);
    if (here && there && starts_with(format("%s/", there), format("%s/", here))) {
        path = format("%s", there + strlen(here) + (there[strlen(here)] == '/'));
    }
    free(here);
    free(there);
    return path;
}

static bool walk_path(Walk *walk, const char *typed, const Project *project, Error *error) {
    struct stat status;
    if (stat(typed, &status) != 0) {
        return FAIL(error, "cannot read %s: %s", quoted(typed), strerror(errno));
    }
    const char *path = plain_path(typed);
    if (S_ISDIR(status.st_mode)) {
        walk_folder(walk, !*path || ends_with(path, "/") ? path : format("%s/", path), project);
    } else if (S_ISREG(status.st_mode) && source_language_of(path)) {
        add_found(walk, path, project, true, &status);
    } else {
        return FAIL(error, "%s is not a folder, or a file of " SCANNED_LANGUAGES, quoted(typed));
    }
    return true;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const Found *)a)->path, ((const Found *)b)->path);
}

/* Branches of an #if may leave a brace without a partner in a sound file. */
static const char *damage_in(const SourceTokens *tokens) {
    const SourceToken *last = &tokens->items[tokens->count];
    for (size_t i = 0; i < tokens->aside_count; i++) {
        if (tokens->asides[i].start == tokens->unclosed) {
            return format("the comment on line %u has no end", tokens->asides[i].line);
        }
    }
    bool has_branches = tokens->language->features & LEX_DIRECTIVES && strstr(tokens->text, "#el");
    for (const SourceToken *token = tokens->items; token < last; token++) {
        if (token->kind == SOURCE_SIGN && !token->partner && !has_branches &&
            strchr("{}()[]", *token->start)) {
            return format("the %c on line %u has no partner", *token->start, token->line);
        }
        if (token + 1 == last && tokens->unclosed && tokens->unclosed >= token->start &&
            token->line < last->line) {
            return format("the string on line %u has no end", token->line);
        }
    }
    return NULL;
}

const char *add_script(Tree *tree, const Project *project, const char *path, Verbatim saved) {
    const char *name = path + strlen(folder_of(path));
    Script *script = allocate(1, sizeof *script);
    *script = (Script){.path = path,
                       .tree = tree,
                       .project = project,
                       .saved = saved,
                       .tokens = source_tokens(saved.text, source_language_of(path)),
                       .stem = {.start = name, .length = (uint32_t)strcspn(name, ".")}};
    const char *damage = damage_in(&script->tokens);
    if (damage || !outline_script(script)) {
        return damage ? damage : "it is nested too deeply";
    }
    for (size_t i = MAX_STATEMENTS_IN_LINE; i < script->statement_count; i++) {
        uint32_t line = script->statements[i].span.end[-1].line;
        if (line == script->statements[i - MAX_STATEMENTS_IN_LINE].span.end[-1].line) {
            return format("line %u has over %d statements", line, MAX_STATEMENTS_IN_LINE);
        }
    }
    APPEND(tree->scripts, tree->script_count) = script;
    return NULL;
}

static void read_found(Walk *walk, const Found *file) {
    Verbatim saved;
    Error error;
    const char *problem = NULL;
    if (file->size > LARGEST_SCRIPT) {
        problem = format("it is over %d MiB", LARGEST_SCRIPT >> 20);
    } else if (!file_read_verbatim(file->path, &saved, &error)) {
        problem = access(file->path, R_OK) ? format("%s", strerror(errno)) : "it is not text";
    } else if (!file->is_named && (problem = foreign_text(file->path, saved.text))) {
        leave_out(&walk->omissions->ignored, file->path, problem);
        return;
    } else {
        problem = add_script(walk->tree, file->project, file->path, saved);
    }
    if (problem) {
        leave_out(&walk->omissions->skipped, file->path, problem);
    }
}

bool read_tree(Words paths, Tree *tree, Omissions *omissions, Error *error) {
    *tree = (Tree){.scripts = NEW_ARRAY(), .caps = NEW_ARRAY()};
    *omissions = (Omissions){{NEW_ARRAY(), 0}, {NEW_ARRAY(), 0}};
    Walk walk = {tree, omissions, NEW_ARRAY(), 0};
    const Project *outermost = new_project("");
    for (size_t i = 0; i < paths.count; i++) {
        if (!walk_path(&walk, paths.items[i], outermost, error)) {
            return false;
        }
    }
    qsort(walk.files, walk.count, sizeof *walk.files, by_path);
    for (size_t i = 0; i < walk.count; i++) {
        if (i == 0 || by_path(&walk.files[i - 1], &walk.files[i]) != 0) {
            read_found(&walk, &walk.files[i]);
        }
        progress_report(READING_SHARE * (double)i / (double)walk.count);
    }
    return true;
}
