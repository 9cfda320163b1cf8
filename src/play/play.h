/* The engine of `play`: the files of page/, the recipes' data and their code become one page. */
#pragma once

#include "base/output.h"
#include "code/parse/lexer.h"
#include "play/game.h"
#include "sim/scenario.h"

/* The text of page/, in order of name. The build embeds it. */
extern const SourceFile page_files[];
extern const size_t page_file_count;

typedef struct {
    const Spec *specs; /* each of a different recipe */
    size_t count;
    bool plays_demos; /* no inputs were given */
    Game game;        /* only beside a single recipe */
} Page;

/* Nothing is written unless the page can play every recipe. */
bool write_page(Output *out, const Page *page, Error *error);
