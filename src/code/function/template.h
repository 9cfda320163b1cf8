/* Fills in a template. @name@ is replaced by a value. [[flag:text]] keeps the text only if the flag
 * is set, and [[!flag:text]] only if it is not; these may nest. Values are never read as templates.
 */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name, *text;
} TemplateValue;

/* `values` ends with an empty row. */
const char *fill_template(const char *template, const TemplateValue *values, Words flags);
