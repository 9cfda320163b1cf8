#include "check/draft.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define BOM "\xef\xbb\xbf"
#define MINUS "\xe2\x88\x92"

/* Lines end where file_normalize() ends them, so that their numbers agree. */
static void split_lines(Draft *draft) {
    const char *text = draft->saved.text;
    for (text += starts_with(text, BOM) ? strlen(BOM) : 0; *text || draft->count == 0;) {
        size_t length = strcspn(text, "\r\n");
        const char *rest = text + length;
        size_t end = starts_with(rest, "\r\r\n") ? 3
                     : starts_with(rest, "\r\n") ? 2
                                                 : *rest != '\0';
        size_t start = (size_t)(text - draft->saved.text);
        APPEND(draft->lines, draft->count) = (DraftLine){
            copy_text(text, length), copy_text(rest, end), start, {start, start, ""}, ""};
        text = rest + end;
    }
    draft->line_end = *draft->lines[0].end ? draft->lines[0].end : "\n";
}

bool draft_read(const char *path, Draft *draft, Error *error) {
    *draft = (Draft){.saved = {.bytes = "", .text = ""}, .lines = NEW_ARRAY()};
    file_will_replace(NULL); /* it is read in order to be written back */
    bool is_new = access(path, F_OK) != 0 && errno == ENOENT;
    if (!is_new && !file_read_verbatim(path, &draft->saved, error)) {
        return false;
    }
    draft->file = file_normalize(path, draft->saved.text);
    split_lines(draft);
    return true;
}

static size_t end_of(const DraftLine *line) {
    return line->start + strlen(line->text) + strlen(line->end);
}

void draft_write(const Draft *draft, Output *out) {
    TextEdit *edits = NEW_ARRAY();
    size_t count = 0;
    for (const DraftLine *line = draft->lines; line < draft->lines + draft->count; line++) {
        if (line->edit.end > line->edit.start || *line->edit.replacement) {
            APPEND(edits, count) = line->edit;
        }
        if (*line->added) {
            APPEND(edits, count) = (TextEdit){end_of(line), end_of(line), line->added};
        }
    }
    verbatim_write(&draft->saved, edits, count, out);
}

void draft_replace(Draft *draft, size_t line, const char *text) {
    DraftLine *own = &draft->lines[line - 1];
    own->edit = (TextEdit){own->start, end_of(own), join(split(text, '\n'), draft->line_end)};
}

void draft_add_after(Draft *draft, size_t line, const char *text) {
    DraftLine *own = &draft->lines[line - 1];
    bool lacks_end = *own->text && !*own->end && !*own->added;
    own->added = format("%s%s", lacks_end ? draft->line_end : own->added,
                        join(split(text, '\n'), draft->line_end));
}

void draft_repin(Draft *draft, const Claim *claim, const char *number) {
    const Expectation *pin = &claim->expectation;
    DraftLine *own = &draft->lines[claim->line - 1];
    const char *line = own->text;
    const char *start = line;
    for (const char *at = claim->text; at < pin->number; at++) {
        start = *at == '=' ? strchr(start, '=') + 1 : start;
    }
    while (*start && *start != *pin->number && !starts_with(start, MINUS)) {
        start++;
    }
    /* The bytes that are not the number's own are a typeset minus, or characters with no width. */
    const char *end = start;
    for (size_t i = 0; i < pin->number_length && *end;) {
        bool is_minus = starts_with(end, MINUS);
        i += is_minus || *end == pin->number[i];
        end += is_minus ? strlen(MINUS) : 1;
    }
    own->edit = (TextEdit){own->start + (size_t)(start - line), own->start + (size_t)(end - line),
                           format("%s", number)};
}
