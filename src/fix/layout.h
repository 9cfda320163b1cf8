/* Lays out a pasted rule as a language has it, so that the replacement can be pasted back. */
#pragma once

#include "rule/rule.h"

/* One statement a line, with no common indentation, and with the semicolons that the language
 * needs. What the language lacks, such as += in Lua or 5f in JavaScript, is written its way. */
const char *laid_out(const Rule *rule, const SourceLanguage *language);
