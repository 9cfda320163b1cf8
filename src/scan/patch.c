#include "scan/patch.h"

#include "base/memory.h"
#include "scan/edits.h"

#include <stdlib.h>

enum { CONTEXT_LINES = 3 };

typedef struct {
    const Script *script;
    TextEdit edit;
} Placed;

/* A diff's lines end at a line feed, whatever the file's encoding. */
typedef struct {
    const char *start, *end;
} Bytes;

/* Whole lines of the file, and what takes their place. */
typedef struct {
    Bytes old, new;
} LineChange;

static int by_place(const void *left, const void *right) {
    const Placed *a = left;
    const Placed *b = right;
    if (a->script != b->script) {
        return strcmp(a->script->path, b->script->path);
    }
    if (a->edit.start != b->edit.start) {
        return a->edit.start < b->edit.start ? -1 : 1;
    }
    /* An #include sorts before a helper, which starts with a line end. */
    return a->edit.end != b->edit.end ? (a->edit.end < b->edit.end ? -1 : 1)
                                      : strcmp(b->edit.replacement, a->edit.replacement);
}

static const char *next_line(const char *at, const char *end) {
    const char *feed = memchr(at, '\n', (size_t)(end - at));
    return feed ? feed + 1 : end;
}

static const char *line_start(const char *at, const char *start) {
    while (at > start && at[-1] != '\n') {
        at--;
    }
    return at;
}

static size_t count_lines(Bytes bytes) {
    size_t count = 0;
    for (const char *at = bytes.start; at < bytes.end; at = next_line(at, bytes.end)) {
        count++;
    }
    return count;
}

static void put_lines(Output *out, const char *mark, Bytes bytes) {
    for (const char *at = bytes.start, *next = NULL; at < bytes.end; at = next) {
        next = next_line(at, bytes.end);
        put(out, mark);
        put_bytes(out, at, (size_t)(next - at));
        put(out, next[-1] == '\n' ? "" : "\n\\ No newline at end of file\n");
    }
}

static LineChange without_same_lines(LineChange change) {
    for (Bytes *old = &change.old, *new = &change.new;
         old->start < old->end &&new->start < new->end;) {
        size_t first = (size_t)(next_line(old->start, old->end) - old->start);
        size_t last = (size_t)(old->end - line_start(old->end - 1, old->start));
        if (next_line(new->start, new->end) == new->start + first &&
            memcmp(old->start, new->start, first) == 0) {
            old->start += first;
            new->start += first;
        } else if (line_start(new->end - 1, new->start) + last == new->end &&
                   memcmp(old->end - last, new->end - last, last) == 0) {
            old->end -= last;
            new->end -= last;
        } else {
            break;
        }
    }
    return change;
}

/* Edits on the same or neighbouring lines make one change. In UTF-16, all of them do. */
static size_t changes_by(const Script *script, const TextEdit *edits, size_t count,
                         LineChange *changes) {
    const Verbatim *saved = &script->saved;
    const char *bytes = saved->bytes;
    const char *end = bytes + saved->size;
    if (saved->encoding) {
        Output edited = output_to_memory();
        verbatim_write(saved, edits, count, &edited);
        changes[0] = without_same_lines(
            (LineChange){{bytes, end}, {edited.buffer, edited.buffer + edited.used}});
        return 1;
    }
    size_t made = 0;
    for (size_t first = 0, next = 0; first < count; first = next) {
        size_t start = edits[first].start;
        Bytes old = {line_start(bytes + start - (start == saved->size), bytes), NULL};
        do {
            old.end = next_line(bytes + edits[next++].end, end);
        } while (next < count && bytes + edits[next].start <= old.end);
        const char *text = with_edits(script, (size_t)(old.start - bytes),
                                      (size_t)(old.end - bytes), edits + first, next - first);
        changes[made++] = without_same_lines((LineChange){old, {text, text + strlen(text)}});
    }
    return made;
}

/* Quoted as git does, where it must be. */
static const char *diff_name(const char *prefix, const char *path) {
    Output name = output_to_memory();
    bool is_plain = true;
    for (const unsigned char *c = (const unsigned char *)path; *c; c++) {
        bool is_special = *c < ' ' || *c == '"' || *c == '\\' || *c == 0x7f;
        put_format(&name, is_special ? "\\%03o" : "%c", *c);
        is_plain = is_plain && !is_special;
    }
    return format(!is_plain           ? "\"%s%s\""
                  : strchr(path, ' ') ? "%s%s\t"
                                      : "%s%s",
                  prefix, output_text(&name));
}

static void put_hunks(Output *out, Bytes file, const LineChange *changes, size_t count) {
    const char *counted_to = file.start;
    size_t line = 1;
    ptrdiff_t growth = 0;
    for (size_t first = 0, next = 0; first < count; first = next) {
        ptrdiff_t added = 0;
        do {
            added += (ptrdiff_t)count_lines(changes[next].new) -
                     (ptrdiff_t)count_lines(changes[next].old);
            next++;
        } while (next < count &&
                 count_lines((Bytes){changes[next - 1].old.end, changes[next].old.start}) <=
                     2 * CONTEXT_LINES);
        Bytes hunk = {changes[first].old.start, changes[next - 1].old.end};
        for (int i = 0; i < CONTEXT_LINES; i++) {
            hunk.start = line_start(hunk.start - (hunk.start > file.start), file.start);
            hunk.end = next_line(hunk.end, file.end);
        }
        line += count_lines((Bytes){counted_to, hunk.start});
        counted_to = hunk.start;
        ptrdiff_t length = (ptrdiff_t)count_lines(hunk);
        put_format(out, "@@ -%zu,%td +%td,%td @@\n", line, length, (ptrdiff_t)line + growth,
                   length + added);
        growth += added;
        for (const LineChange *change = changes + first; change < changes + next; change++) {
            put_lines(out, " ", (Bytes){hunk.start, change->old.start});
            put_lines(out, "-", change->old);
            put_lines(out, "+", change->new);
            hunk.start = change->old.end;
        }
        put_lines(out, " ", hunk);
    }
}

/* Findings that share a helper or a weight ask for the same edit. */
static void put_script(Output *out, const Placed *placed, size_t count) {
    const Script *script = placed->script;
    TextEdit *edits = allocate(count, sizeof *edits);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || (by_place(&placed[i - 1], &placed[i]) != 0 &&
                       placed[i].edit.start >= edits[kept - 1].end)) {
            edits[kept++] = placed[i].edit;
        }
    }
    LineChange *changes = allocate(kept, sizeof *changes);
    put_format(out, "--- %s\n+++ %s\n", diff_name("a/", script->path),
               diff_name("b/", script->path));
    put_hunks(out, (Bytes){script->saved.bytes, script->saved.bytes + script->saved.size}, changes,
              changes_by(script, edits, kept, changes));
}

void write_patch(Output *out, const Scan *scan) {
    Placed *placed = NEW_ARRAY();
    size_t count = 0;
    for (const Finding *finding = scan->findings; finding < scan->findings + scan->count;
         finding++) {
        TextEdit support[2];
        size_t support_count = finding->obstacle ? 0 : support_edits(finding, support);
        for (size_t i = 0; !finding->obstacle && i < support_count + finding->edit_count; i++) {
            APPEND(placed, count) =
                (Placed){finding->script,
                         i < support_count ? support[i] : finding->edits[i - support_count]};
        }
    }
    qsort(placed, count, sizeof *placed, by_place);
    for (size_t first = 0, next = 0; first < count; first = next) {
        while (next < count && placed[next].script == placed[first].script) {
            next++;
        }
        put_script(out, placed + first, next - first);
    }
}
