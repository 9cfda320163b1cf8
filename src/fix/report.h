/* What `settle fix` does, from the words of its command line to its report. */
#pragma once

#include "base/output.h"
#include "fix/fix.h"

/* `options.language` may be null. */
bool write_fix(const char *text, Words words, FixOptions options, bool as_json, Output *out,
               Error *error);

/* By the name that --language takes. */
bool find_fix_language(const char *name, const SourceLanguage **language, Error *error);
