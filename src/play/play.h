/* The engine of `play`: the files of page/, the recipes' data and their code become one page. */
#pragma once

#include "base/output.h"
#include "code/parse/lexer.h"
#include "sim/scenario.h"

/* The text of page/, in order of name. The build embeds it. */
extern const SourceFile page_files[];
extern const size_t page_file_count;

/* Each spec is of another recipe. Nothing is written unless the page can play them all. */
bool write_page(Output *out, const Spec *specs, size_t count, Error *error);
