/* Finds where values end. */
#include "base/text.h"
#include "formats/tuning/tree.h"

#include <ctype.h>
#include <string.h>

static bool is_word_letter(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Past Lua's [[...]] or [==[...]==]; `at` itself if none starts there, and null if it never ends.
 */
static const char *after_long_bracket(const char *at) {
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') {
        return at;
    }
    for (const char *end = strchr(at, ']'); end; end = strchr(end + 1, ']')) {
        if (strspn(end + 1, "=") == level && end[level + 1] == ']') {
            return end + level + 2;
        }
    }
    return NULL;
}

/* `at` itself if no comment starts there. */
static const char *after_comment(const Dialect *dialect, const char *at) {
    const char *end = at;
    if (dialect->c_comments && at[0] == '/' && at[1] == '*') {
        end = strstr(at + 2, "*/");
        end = end ? end + 2 : NULL;
    } else if (dialect->comment && *at == *dialect->comment && starts_with(at, dialect->comment)) {
        end = dialect->is_lua ? after_long_bracket(at + 2) : at + 2;
        end = end == at + 2 ? at + strcspn(at, "\n") : end;
    }
    return end ? end : at + strlen(at);
}

const char *skip_space(const Dialect *dialect, const char *at) {
    for (const char *before = NULL; at != before;) {
        before = at;
        at = after_comment(dialect, at + strspn(at, " \t\n"));
    }
    return at;
}

/* Past the quoted text at `at`, which may be in TOML's triple quotes; null if it never ends. */
static const char *after_quotes(const Dialect *dialect, const char *at) {
    const char quotes[] = {*at, *at, *at, '\0'};
    size_t count =
        strncmp(at, quotes, 3) == 0 && *dialect->assigns == '=' && !dialect->is_lua ? 3 : 1;
    bool escapes = *at == '"' || !dialect->raw_quotes;
    for (at += count; *at; at += escapes && *at == '\\' && at[1] ? 2 : 1) {
        if (strncmp(at, quotes, count) == 0) {
            return at + count;
        }
    }
    return NULL;
}

/* How a word of Lua changes the depth: its blocks nest as brackets do. */
static int block_change(const char *word, size_t length) {
    static const char *const words[] = {"function", "if", "do", "repeat", "end", "until"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strlen(words[i]) == length && strncmp(word, words[i], length) == 0) {
            return i < 4 ? 1 : -1;
        }
    }
    return 0;
}

/* Past one word, quoted text or sign; null if it never ends. An apostrophe in a word is a letter.
 */
static const char *after_token(const Dialect *dialect, const char *at, int *depth) {
    const char *end = dialect->is_lua ? after_long_bracket(at) : at;
    if (end != at) {
        return end;
    }
    if (*at == '"' || *at == '\'') {
        return after_quotes(dialect, at);
    }
    while (is_word_letter(*end) || (end > at && *end == '\'' && !dialect->is_lua)) {
        end++;
    }
    *depth += end > at ? (dialect->is_lua ? block_change(at, (size_t)(end - at)) : 0)
                       : (strchr("{[(", *at) != NULL) - (strchr("}])", *at) != NULL);
    return end > at ? end : at + 1;
}

/* With null `stops`, it ends as soon as a quote or a bracket closes. */
Piece scan_piece(const Dialect *dialect, const char *at, const char *stops) {
    Piece piece = {at, at, at, true};
    for (int depth = 0; *at && (depth > 0 || !stops || !strchr(stops, *at)); piece.stop = at) {
        const char *next = strchr(" \t\n", *at) ? at + 1 : after_comment(dialect, at);
        if (next == at) {
            next = after_token(dialect, at, &depth);
            if (depth < 0) {
                break;
            }
            piece.start = piece.start == piece.end ? at : piece.start;
            piece.is_closed = next && depth == 0;
            piece.end = next ? next : at;
            if (!next || depth > MAX_DEPTH || (!stops && depth == 0 && strchr("}])\"'", *at))) {
                piece.stop = piece.end;
                break;
            }
        }
        at = next;
    }
    return piece;
}

Piece scan_group(const Dialect *dialect, const char *at) {
    const char *opener = at;
    while (is_word_letter(*opener) || (*opener && strchr(".-&^", *opener))) {
        opener++;
    }
    return *opener && strchr("{[(\"'", *opener) ? scan_piece(dialect, at, NULL)
                                                : (Piece){at, at, at, false};
}
