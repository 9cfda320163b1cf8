#include "base/text.h"

#include "base/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_QUOTE = 60, LONGEST_LIST = 20 };

char *format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    size_t size = (size_t)vsnprintf(NULL, 0, pattern, arguments) + 1;
    va_end(arguments);
    char *text = allocate(size, 1);
    va_start(arguments, pattern);
    vsnprintf(text, size, pattern, arguments);
    va_end(arguments);
    return text;
}

char *copy_text(const char *text, size_t length) {
    return memcpy(allocate(length + 1, 1), text, length);
}

char *trimmed(const char *text, size_t length) {
    while (length > 0 && is_blank(*text)) {
        text++;
        length--;
    }
    while (length > 0 && is_blank(text[length - 1])) {
        length--;
    }
    return copy_text(text, length);
}

const char *quoted(const char *text) {
    char *shown = copy_text(text, strnlen(text, LONGEST_QUOTE));
    for (char *c = shown; *c; c += utf8_length(c)) {
        if (iscntrl((unsigned char)*c) || utf8_length(c) == 0) {
            *c = '?';
        }
    }
    return format("'%s%s'", shown, text[strlen(shown)] ? "..." : "");
}

static const char *in_case(const char *text, int (*change)(int)) {
    char *copy = copy_text(text, strlen(text));
    for (char *c = copy; *c; c++) {
        *c = (char)change((unsigned char)*c);
    }
    return copy;
}

const char *upper_case(const char *text) {
    return in_case(text, toupper);
}

const char *lower_case(const char *text) {
    return in_case(text, tolower);
}

bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end) {
    size_t length = strlen(text);
    return length >= strlen(end) && strcasecmp(text + length - strlen(end), end) == 0;
}

size_t utf8_length(const char *text) {
    static const unsigned long least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text[0];
    if (lead < 0xc0 || lead > 0xf4) {
        return lead < 0x80 ? 1 : 0;
    }
    size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    unsigned long code = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((unsigned char)text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | ((unsigned char)text[i] & 0x3fU);
    }
    bool reserved = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff;
    return code >= least[length] && code <= 0x10ffff && !reserved ? length : 0;
}

size_t utf8_write(char *text, unsigned code) {
    static const unsigned leads[] = {0, 0, 0xc0, 0xe0};
    code = code >= 0xd800 && code <= 0xdfff ? '?' : code;
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : 3;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        text[i] = (char)(0x80 | (code & 0x3f));
    }
    text[0] = (char)(leads[length] | code);
    return length;
}

WordList word_list(void) {
    return (WordList){.items = NEW_ARRAY()};
}

WordList copy_words(Words words) {
    WordList list = word_list();
    for (size_t i = 0; i < words.count; i++) {
        list_add(&list, words.items[i]);
    }
    return list;
}

void list_add(WordList *list, const char *word) {
    APPEND(list->items, list->count) = word;
}

Words split(const char *text, char separator) {
    WordList parts = word_list();
    for (const char *end = strchr(text, separator); end; end = strchr(text, separator)) {
        list_add(&parts, trimmed(text, (size_t)(end - text)));
        text = end + 1;
    }
    list_add(&parts, trimmed(text, strlen(text)));
    return parts.words;
}

const char *join(Words words, const char *separator) {
    size_t size = 1;
    for (size_t i = 0; i < words.count; i++) {
        size += strlen(words.items[i]) + strlen(separator);
    }
    char *text = allocate(size, 1);
    char *end = text;
    for (size_t i = 0; i < words.count; i++) {
        end = stpcpy(stpcpy(end, i ? separator : ""), words.items[i]);
    }
    return text;
}

const char *listed(Words words, const char *last_separator) {
    if (words.count < 2) {
        return words.count ? words.items[0] : "none";
    }
    size_t shown = words.count > LONGEST_LIST ? LONGEST_LIST : words.count - 1;
    const char *last =
        words.count > LONGEST_LIST ? format("%zu more", words.count - shown) : words.items[shown];
    return format("%s %s %s", join((Words){words.items, shown}, ", "), last_separator, last);
}
