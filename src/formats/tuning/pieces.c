#include "formats/tuning/pieces.h"

#include "base/quantity.h"
#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_word_letter(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* `at` itself if no comment starts there. */
static const char *after_comment(const Dialect *dialect, const char *at) {
    const char *end = at;
    if (dialect->c_comments && at[0] == '/' && at[1] == '*') {
        end = strstr(at + 2, "*/");
        end = end ? end + 2 : NULL;
    } else if (dialect->comment && *at == *dialect->comment && starts_with(at, dialect->comment)) {
        end = at + strcspn(at, "\n");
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
    size_t count = dialect->triple_quotes && starts_with(at, quotes) ? 3 : 1;
    bool is_raw = *at == '\'' && dialect->raw_quotes;
    for (at += count; *at; at++) {
        if (is_raw ? count == 1 && starts_with(at, "''") : *at == '\\' && at[1]) {
            at++;
        } else if (strncmp(at, quotes, count) == 0) {
            return at + count;
        }
    }
    return NULL;
}

/* Past one word, quoted text or sign; null if it never ends. An apostrophe in a word is a letter,
 * and the slashes of a URL start no comment. */
static const char *after_token(const Dialect *dialect, const char *at, int *depth) {
    const char *end = at;
    if (*at == '"' || *at == '\'') {
        return after_quotes(dialect, at);
    }
    while (is_word_letter(*end) || (end > at && *end == '\'')) {
        end++;
    }
    *depth += (strchr("{[(", *at) != NULL) - (strchr("}])", *at) != NULL);
    return end == at ? at + 1 : starts_with(end, "://") ? end + 3 : end;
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

const char *piece_text(const Dialect *dialect, Piece piece) {
    size_t length = (size_t)(piece.end - piece.start);
    if (length < 2 || !strchr("\"'", *piece.start) ||
        scan_group(dialect, piece.start).end != piece.end) {
        return copy_text(piece.start, length);
    }
    bool is_raw = *piece.start == '\'' && dialect->raw_quotes;
    char *text = trimmed(piece.start + 1, length - 2);
    char *end = text;
    for (const char *at = text; *at; at++) {
        if (!is_raw && starts_with(at, "\\u") && strspn(at + 2, "0123456789abcdefABCDEF") >= 4) {
            unsigned code = (unsigned)strtoul(format("%.4s", at + 2), NULL, 16);
            end += utf8_write(end, code ? code : '?');
            at += 5;
        } else {
            at += is_raw ? starts_with(at, "''") : *at == '\\' && at[1] && strchr("\\\"'/", at[1]);
            *end++ = *at;
        }
    }
    *end = '\0';
    return text;
}

/* The items between two brackets, each perhaps with a key. */
static bool read_items(Reader *reader, const Dialect *dialect, Node *node, Piece inside,
                       int depth) {
    const char *stops = format(",%s", dialect->assigns);
    for (const char *at = inside.start; at < inside.end;) {
        Piece item = scan_piece(dialect, at, stops);
        const char *key = NULL;
        if (*item.stop && strchr(dialect->assigns, *item.stop)) {
            key = piece_text(dialect, item);
            item = scan_piece(dialect, item.stop + 1, ",");
        }
        if ((key || item.end > item.start) &&
            !read_value(reader, dialect, node_add(node, key, line_of(reader, item.start)), item,
                        depth + 1)) {
            return false;
        }
        at = item.stop + (*item.stop != '\0');
    }
    return true;
}

bool read_value(Reader *reader, const Dialect *dialect, Node *node, Piece piece, int depth) {
    Piece group = scan_group(dialect, piece.start);
    bool is_group = group.is_closed && group.end == piece.end;
    const char *opener = is_group ? piece.start + strcspn(piece.start, "{[(\"'") : "\"";
    if (!strchr("\"'", *opener) &&
        (opener == piece.start || names_a_vector(piece.start, opener, piece.end))) {
        return check_depth(reader, node->line, depth) &&
               read_items(reader, dialect, node, (Piece){.start = opener + 1, piece.end - 1},
                          depth);
    }
    node->text = piece_text(dialect, piece);
    return true;
}
