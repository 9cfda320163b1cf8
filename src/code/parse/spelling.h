/* Names in the cases that languages write them in. */
#pragma once

#include <stdbool.h>

typedef enum { CASE_SNAKE, CASE_CAMEL, CASE_PASCAL, CASE_UPPER } LetterCase;

/* The words of `name` are separated by underscores or dashes. */
const char *in_case(const char *name, LetterCase letter_case);

const char *capitalised(const char *text);

/* `words` has one blank between each two. */
bool is_among(const char *words, const char *word);
