/* Reads a rule: the few statements that a game runs once a frame, as its programmer typed them. */
#pragma once

#include "base/quantity.h"
#include "rule/steps.h"

enum { LONGEST_RULE = 16384, MAX_RULE_STATES = 32 };

#define DEFAULT_REF_FPS 60

/* `words` are NAME=VALUE, dt=NAME[:UNIT] and ref-fps=N. Only the last two take effect; of the
 * others it notes which names are given. `language` may be SOURCE_UNKNOWN's. */
bool rule_read(const char *text, const SourceLanguage *language, Words words, Rule *rule,
               Error *error);

/* The word that names dt so. */
const char *rule_dt_word(const char *name, DtUnit unit);

/* Takes the values of those other words. */
bool rule_take_values(Rule *rule, Words words, Error *error);

extern const Quantity quantity_rule_value;

/* A NAME=VALUE word whose value may have been pasted from source, as 5f or true, with a plain one.
 */
const char *rule_plain_word(const char *word);

/* Refuses a constant that has no value. The second sets that error, and returns false. */
bool rule_check_values(const Rule *rule, Error *error);
bool rule_lacks_value(const Rule *rule, size_t variable, Error *error);

/* The index of a name, or -1. Where none is spelled just so, any case style matches. */
int rule_find(const Rule *rule, const char *name);
