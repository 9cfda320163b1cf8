#include "formats/json.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/quantity.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name, *at;
    uint32_t line;
    char *strings; /* the next free byte */
    JsonNode *nodes;
    size_t count;
    Error *error;
    bool is_json5; /* off among a program's other lines, where it would take prose for values */
} Parser;

static void skip_space(Parser *parser) {
    for (bool in_comment = false; *parser->at; parser->at++) {
        const char *at = parser->at;
        parser->line += *at == '\n';
        if (at[0] == (in_comment ? '*' : '/') && at[1] == (in_comment ? '/' : '*')) {
            in_comment = !in_comment;
            parser->at++;
        } else if (!in_comment && at[0] == '/' && at[1] == '/') {
            parser->at += strcspn(at, "\n") - 1;
        } else if (!in_comment && !is_blank(*at) && *at != '\n') {
            return;
        }
    }
}

static bool expected(const Parser *parser, const char *what) {
    return FAIL(parser->error, "%s: expected %s in this JSON, found %s",
                file_place(parser->name, parser->line), what,
                *parser->at ? quoted(copy_text(parser->at, strcspn(parser->at, "\n")))
                            : "its end; a quote or a bracket is never closed");
}

static bool accept(Parser *parser, char mark) {
    skip_space(parser);
    bool found = *parser->at == mark;
    parser->at += found;
    return found;
}

static bool parse_escape(Parser *parser) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *at = parser->at;
    const char *letter = at[1] ? strchr(letters, at[1]) : NULL;
    if (letter) {
        *parser->strings++ = meanings[letter - letters];
        parser->at += 2;
        return true;
    }
    char hex[5] = "";
    strncat(hex, at[1] == 'u' ? at + 2 : "", 4);
    if (strspn(hex, "0123456789abcdefABCDEF") < 4 && parser->is_json5 && at[1]) {
        *parser->strings++ = at[1];
        parser->line += at[1] == '\n';
        parser->at += 2;
        return true;
    }
    if (strspn(hex, "0123456789abcdefABCDEF") < 4) {
        return expected(parser, "an escape such as \\\\ or \\u00e9");
    }
    unsigned code = (unsigned)strtoul(hex, NULL, 16);
    parser->strings += utf8_write(parser->strings, code ? code : '?');
    parser->at += 6;
    return true;
}

static bool accept_quote(Parser *parser) {
    return accept(parser, '"') || (parser->is_json5 && accept(parser, '\''));
}

/* Starts just after the opening quote. */
static bool parse_string(Parser *parser) {
    for (char quote = parser->at[-1]; *parser->at != quote;) {
        if (!*parser->at || (*parser->at == '\n' && !parser->is_json5)) {
            return expected(parser, "a closing quote");
        }
        parser->line += *parser->at == '\n';
        if (*parser->at != '\\') {
            *parser->strings++ = *parser->at++;
        } else if (!parse_escape(parser)) {
            return false;
        }
    }
    parser->at++;
    *parser->strings++ = '\0';
    return true;
}

/* A key or a value of JSON5's with no quotes. Any word will do, such as 0.3f or 250ms. */
static bool parse_word(Parser *parser, const char *what) {
    size_t length = 0;
    for (const char *at = parser->at;
         !strchr(" \t\n,:{}[]\"", *at) && !starts_with(at, "//") && !starts_with(at, "/*"); at++) {
        parser->strings[length++] = *at;
    }
    parser->strings += length + 1;
    parser->at += length;
    return length > 0 || expected(parser, what);
}

static bool parse_key(Parser *parser) {
    bool is_read = accept_quote(parser) ? parse_string(parser)
                   : parser->is_json5   ? parse_word(parser, "a key")
                                        : expected(parser, "a key in double quotes");
    return is_read && (accept(parser, ':') || expected(parser, "':'"));
}

/* Reads null, true, false or a number. A number is only checked in full when it is used. */
static bool parse_literal(Parser *parser) {
    const char *end = parser->at;
    while (is_digit(*end) || (*end >= 'a' && *end <= 'z') || (*end && strchr(".-+E", *end))) {
        end++;
    }
    size_t length = (size_t)(end - parser->at);
    char *text = memcpy(parser->strings, parser->at, length);
    text[length] = '\0';
    if (strcmp(text, "null") == 0) {
        *text = '\0';
    } else if (!is_digit(text[*text == '-' || *text == '.']) && strcmp(text, "true") != 0 &&
               strcmp(text, "false") != 0) {
        return expected(parser, "a value");
    }
    parser->strings += length + 1;
    parser->at = end;
    return true;
}

static bool parse_value(Parser *parser, const char *key, int depth);

static bool parse_members(Parser *parser, bool keyed, int depth) {
    char close = keyed ? '}' : ']';
    if (depth > MAX_JSON_DEPTH) {
        return FAIL(parser->error, "%s: JSON is nested past the limit of %d levels",
                    file_place(parser->name, parser->line), MAX_JSON_DEPTH);
    }
    for (bool more = true; !accept(parser, close); more = accept(parser, ',')) {
        const char *key = keyed ? parser->strings : NULL;
        if (!more) {
            return expected(parser, format("',' or '%c'", close));
        }
        if ((keyed && !parse_key(parser)) || !parse_value(parser, key, depth)) {
            return false;
        }
    }
    return true;
}

static bool parse_value(Parser *parser, const char *key, int depth) {
    JsonKind kind = accept(parser, '{')   ? JSON_OBJECT
                    : accept(parser, '[') ? JSON_ARRAY
                                          : JSON_SCALAR;
    size_t index = parser->count;
    APPEND(parser->nodes, parser->count) =
        (JsonNode){key, kind == JSON_SCALAR ? parser->strings : NULL, kind, parser->line, 1};
    if (kind == JSON_SCALAR) {
        return accept_quote(parser) ? parse_string(parser)
               : parser->is_json5   ? parse_word(parser, "a value")
                                    : parse_literal(parser);
    }
    bool parsed = parse_members(parser, kind == JSON_OBJECT, depth + 1);
    parser->nodes[index].size = (uint32_t)(parser->count - index);
    return parsed;
}

bool json5_parse(const File *file, Json *json, Error *error) {
    char *strings = allocate(strlen(file->text) + 2, 1);
    Parser parser = {file->name,     file->text,      1, strings, NEW_ARRAY(),
                     .error = error, .is_json5 = true};
    if (!parse_value(&parser, NULL, 0)) {
        return false;
    }
    *json = (Json){parser.nodes, strings};
    skip_space(&parser);
    return !*parser.at || FAIL(error, "%s: there is more after the end of the JSON; keep one value",
                               file_place(file->name, parser.line));
}

bool looks_like_json(const char *text) {
    Parser parser = {.at = text};
    return accept(&parser, '{') ||
           (accept(&parser, '[') && (accept(&parser, '{') || accept(&parser, '[')));
}

bool starts_with_number_cell(const char *line) {
    double number = 0;
    const char *end = scan_number(line + strspn(line, " \t"), &number);
    const char *next = end ? end + strspn(end, " ") : NULL;
    return end && (strchr(",;|\t\n", *next) || (next > end && scan_number(next, &number)));
}

/* Where a value starts on this line, or null. A logger may put a label before an object, and
 * brackets around its own words, as in "[INFO]" or "[0.25]". */
static const char *find_value(const char *line) {
    const char *at = line + strspn(line, " \t,");
    if (*at == '[') {
        const char *first = at + 1 + strspn(at + 1, " \t\n");
        if (*first == '{' || *first == '"' ||
            (*first == '[' && strchr("\"-0123456789 \n", first[1])) ||
            starts_with_number_cell(at + 1)) {
            return at;
        }
    }
    at += strcspn(at, "{,;\t\n");
    return *at == '{' && at[1 + strspn(at + 1, " \t\n")] == '"' ? at - (at > line && at[-1] == '[')
                                                                : NULL;
}

bool json_parse_lines(const File *file, Json *json, size_t *loose_rows, Error *error) {
    char *strings = allocate(strlen(file->text) + 3, 1);
    Parser parser = {file->name, file->text, 1, strings + 1, .nodes = NEW_ARRAY(), .error = error};
    APPEND(parser.nodes, parser.count) = (JsonNode){.kind = JSON_ARRAY, .line = 1};
    bool valid = !looks_like_json(file->text) || parse_value(&parser, NULL, 0);
    *loose_rows = 0;
    while (*parser.at) {
        const char *start = parser.at + strspn(parser.at, " \t");
        const char *value = valid && !starts_with(start, "//") ? find_value(start) : NULL;
        if (value) {
            parser.at = value;
            valid = parse_value(&parser, NULL, 0);
        } else if (valid && parser.count > 1 && starts_with(start, "/*")) {
            skip_space(&parser);
        } else {
            const char *end = start + strcspn(start, "\n");
            if (valid && parser.count > 1 && end > start && end[-1] == '}' &&
                !memchr(start, '{', (size_t)(end - start)) && !starts_with(start, "//")) {
                valid = expected(&parser, "a whole row");
            }
            *loose_rows += starts_with_number_cell(start);
            parser.at = end + (*end == '\n');
            parser.line++;
        }
    }
    parser.nodes->size = (uint32_t)parser.count;
    *json = (Json){parser.nodes, strings};
    return valid;
}

const JsonNode *json_member(const JsonNode *object, const char *key) {
    EACH_CHILD(child, object) {
        if (child->key && same_name(child->key, key)) {
            return child;
        }
    }
    return NULL;
}
