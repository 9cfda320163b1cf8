/* A section with its run opened. */
#pragma once

#include "check/file.h"
#include "compare/comparison.h"
#include "measure/source.h"

#include <string.h>

typedef struct {
    const Section *section;
    Request request;
    Source source;
} SectionRun;

/* The section's request, with the section's rates in place of its own. */
bool request_at_rates(const SectionRun *run, Request *request, Error *error);

/* An error that starts with an option is about the key that stands for it here. Returns false. */
static inline bool blame_key(const char *option, const char *key, Error *error) {
    const char *rest = starts_with(error->text, option) ? error->text + strlen(option) : NULL;
    return rest ? FAIL(error, "%s%s", key, rest) : false;
}

Limit section_tolerance(const Section *section);
bool has_key(const Section *section, SectionKey key);
bool has_metric(const Section *section);
