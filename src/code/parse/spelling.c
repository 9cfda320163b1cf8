#include "code/parse/spelling.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

const char *in_case(const char *name, LetterCase letter_case) {
    if (letter_case == CASE_SNAKE || letter_case == CASE_UPPER) {
        return letter_case == CASE_UPPER ? upper_case(name) : name;
    }
    char *joined = copy_text(name, strlen(name));
    size_t length = 0;
    bool starts_word = letter_case == CASE_PASCAL;
    for (; *name; name++) {
        bool is_gap = *name == '_' || *name == '-';
        if (!is_gap) {
            joined[length++] = starts_word ? (char)toupper((unsigned char)*name) : *name;
        }
        starts_word = is_gap;
    }
    joined[length] = '\0';
    return joined;
}

const char *capitalised(const char *text) {
    return *text ? format("%c%s", toupper((unsigned char)*text), text + 1) : text;
}

bool is_among(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at, word)); at++) {
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length])) {
            return true;
        }
    }
    return false;
}
