/* A source file, whose first byte chooses the language. It is scanned, and every report written. */
#include "fuzz.h"

#include "scan/patch.h"
#include "scan/report.h"

#include <math.h>

enum { LONGEST_JUDGED = 1000 }; /* in bytes */

static void check_tokens(const SourceTokens *tokens) {
    for (const SourceToken *token = tokens->items; token->kind != SOURCE_END; token++) {
        REQUIRE(token->length > 0 && token->offset + token->length <= token[1].offset);
        REQUIRE(token[token->partner].partner == -token->partner);
    }
}

bool fuzz(const File *file, Error *error) {
    static const char *const paths[] = {"a.cs",  "a.gd", "a.js",  "a.ts",
                                        "a.lua", "a.c",  "a.cpp", "a.rs"};
    static const Project project = {.folder = ""};
    if (!*file->text) {
        return FAIL(error, "no language");
    }
    const char *text = file->text + 1;
    Tree tree = {.scripts = NEW_ARRAY(), .caps = NEW_ARRAY()};
    const char *problem =
        add_script(&tree, &project, paths[(unsigned char)*file->text % COUNT(paths)],
                   (Verbatim){text, strlen(text), NULL, text});
    if (problem) {
        return FAIL(error, "%s", problem);
    }
    check_tokens(&tree.scripts[0]->tokens);
    /* Running the findings takes far longer than finding them, and rules have their own fuzzer. */
    if (strlen(text) % 16 != 0 || strlen(text) > LONGEST_JUDGED) {
        Motions motions = {NEW_ARRAY(), 0};
        survey_tree(&tree);
        find_motions(tree.scripts[0], true, &motions);
        return true;
    }
    Scan scan = scan_tree(&tree, (Omissions){0}, (ScanOptions){DEFAULT_REF_FPS, *file->text & 8});
    Output out = output_to_memory();
    for (size_t format = 0; format < scan_formats().count; format++) {
        write_scan(&out, &scan, NAN, format);
    }
    write_patch(&out, &scan);
    return true;
}
