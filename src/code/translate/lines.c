/* Lays out lines of code and comments within the width of a page. */
#include "base/memory.h"
#include "code/translate/printer.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { SHORTEST_PIECE = 24 };

const char *unindented(const char *line) {
    return line + strspn(line, " ");
}

const char *syntax(const Printer *printer, Syntax which) {
    const char *own = printer->language->syntax[which];
    return own ? own : javascript_language.syntax[which];
}

const char *fill(const char *pattern, const char *const *arguments) {
    const char *text = "";
    for (const char *mark = strchr(pattern, '$'); mark; mark = strchr(pattern, '$')) {
        text = format("%s%.*s%s", text, (int)(mark - pattern), pattern, arguments[mark[1] - '1']);
        pattern = mark + 2;
    }
    return format("%s%s", text, pattern);
}

static void add_line(Printer *printer, int depth, const char *text) {
    for (int i = 0; i < depth; i++) {
        text = format("%s%s", syntax(printer, SYNTAX_INDENT), text);
    }
    size_t length = strlen(text);
    while (length > 0 && is_blank(text[length - 1])) {
        length--;
    }
    list_add(&printer->lines, copy_text(text, length));
}

/* A tab counts as four columns. */
static size_t room_at(const Printer *printer, int depth) {
    const char *indent = syntax(printer, SYNTAX_INDENT);
    return PAGE_WIDTH - (size_t)depth * (*indent == '\t' ? 4 : strlen(indent));
}

/* Says how bad it is to break at this blank: the tighter the operator before it, the worse. */
static int cost_of_break(const char *text, size_t at) {
    static const char *const endings[] = {" =>", ",",    " :", " else", " ?", " if", " ||", " or",
                                          " &&", " and", " +", " -",    " =", " *",  " /"};
    for (size_t i = 0; i < COUNT(endings); i++) {
        size_t length = strlen(endings[i]);
        if (at >= length && strncmp(text + at - length, endings[i], length) == 0) {
            return (int)i - (strcmp(endings[i], " -") == 0);
        }
    }
    return -1;
}

/* Finds the best blank to break at, or 0. `brackets` counts those that are open, up to there. */
static size_t best_break(const char *text, size_t room, int *brackets) {
    size_t best = 0;
    int least = INT_MAX;
    int open = *brackets;
    for (size_t at = 0; at < room - 2 && text[at] != '"'; at++) {
        open += (strchr("([{", text[at]) != NULL) - (strchr(")]}", text[at]) != NULL);
        int cost = text[at] == ' ' && at >= SHORTEST_PIECE ? cost_of_break(text, at) : -1;
        if (cost >= 0 && cost + 20 * open <= least) {
            least = cost + 20 * open;
            best = at;
            *brackets = open;
        }
    }
    return best;
}

void print_code(Printer *printer, const char *text) {
    int depth = printer->depth;
    int brackets = 0;
    while (strlen(text) > room_at(printer, depth)) {
        size_t at = best_break(text, room_at(printer, depth), &brackets);
        if (at == 0) {
            break;
        }
        const char *ending = brackets > 0 ? "" : syntax(printer, SYNTAX_CONTINUE);
        add_line(printer, depth, format("%.*s%s", (int)at, text, ending));
        text += at + 1;
        depth = printer->depth + 2;
    }
    add_line(printer, depth, text);
}

void print_lines(Printer *printer, Words lines) {
    for (size_t i = 0; i < lines.count; i++) {
        print_code(printer, lines.items[i]);
    }
}

void print_as_is(Printer *printer, const char *line) {
    add_line(printer, printer->depth, line);
}

void print_text(Printer *printer, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        print_as_is(printer, copy_text(text, length));
        text += length + (text[length] == '\n');
    }
}

void print_gap(Printer *printer) {
    const char *last =
        printer->lines.count > 0 ? printer->lines.items[printer->lines.count - 1] : "";
    if (*last && !ends_with(last, "{") && !ends_with(last, ":")) {
        list_add(&printer->lines, "");
    }
}

const char *respelt(const Printer *printer, const char *text) {
    const char *result = "";
    while (*text) {
        size_t length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_') {
            length++;
        }
        const char *word = copy_text(text, length > 0 ? length : 1);
        text += strlen(word);
        if (strchr(word, '_') && islower((unsigned char)*word)) {
            word = in_case(without_prefix(word, ""), printer->language->cases[ROLE_PUBLIC_FIELD]);
        } else if (strcmp(word, "INFINITY") == 0) {
            word = "infinity";
        } else if (starts_with(word, "SETTLE_")) {
            word += strlen("SETTLE_");
        }
        result = format("%s%s", result, word);
    }
    return result;
}

/* Refills the paragraphs. An indented line is an equation, and stays as it is. */
static WordList comment_lines(const Printer *printer, const char *text, Syntax style) {
    size_t room = room_at(printer, printer->depth) - strlen(FILL(printer, style, ""));
    WordList lines = word_list();
    bool filling = false;
    for (text = respelt(printer, text); *text; text += *text == '\n') {
        const char *line = copy_text(text, strcspn(text, "\n"));
        text += strlen(line);
        if (!*line || *line == ' ') {
            list_add(&lines, line);
            filling = false;
            continue;
        }
        Words words = split(line, ' ');
        for (size_t i = 0; i < words.count; i++) {
            const char *longer =
                filling ? format("%s %s", lines.items[lines.count - 1], words.items[i]) : "";
            if (filling && strlen(longer) <= room) {
                lines.items[lines.count - 1] = longer;
            } else {
                list_add(&lines, words.items[i]);
            }
            filling = true;
        }
    }
    while (lines.count > 0 && !*lines.items[lines.count - 1]) {
        lines.count--;
    }
    return lines;
}

static void add_comment_lines(Printer *printer, WordList lines, Syntax style) {
    for (size_t i = 0; i < lines.count; i++) {
        add_line(printer, printer->depth, FILL(printer, style, lines.items[i]));
    }
}

void print_comment(Printer *printer, const char *text) {
    if (text) {
        add_comment_lines(printer, comment_lines(printer, text, SYNTAX_COMMENT), SYNTAX_COMMENT);
    }
}

void print_doc(Printer *printer, const char *text) {
    WordList lines = comment_lines(printer, text ? text : "", SYNTAX_DOC);
    if (lines.count <= 1) {
        add_comment_lines(printer, lines, SYNTAX_DOC);
        return;
    }
    if (*syntax(printer, SYNTAX_DOC_START)) {
        add_line(printer, printer->depth, syntax(printer, SYNTAX_DOC_START));
    }
    add_comment_lines(printer, comment_lines(printer, text, SYNTAX_DOC_LINE), SYNTAX_DOC_LINE);
    if (*syntax(printer, SYNTAX_DOC_END)) {
        add_line(printer, printer->depth, syntax(printer, SYNTAX_DOC_END));
    }
}

void print_commented(Printer *printer, const char *code, const char *comment) {
    const char *both =
        comment ? format("%s %s", code, FILL(printer, SYNTAX_COMMENT, respelt(printer, comment)))
                : NULL;
    if (both && !strchr(both, '\n') && strlen(both) <= room_at(printer, printer->depth)) {
        add_line(printer, printer->depth, both);
        return;
    }
    print_comment(printer, comment);
    print_line(printer, "%s", code);
}
