#include "formats/table/layout.h"

#include "base/memory.h"
#include "base/names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { SAMPLE_LINES = 32, LONGEST_PREAMBLE = 200 };

/* A file's last lines, other than prose, are rows whatever its preamble is, so the delimiter and
 * the width are taken from them. */
typedef struct {
    const char *lines[SAMPLE_LINES];
    size_t count;
} Sample;

static bool has_form_of_row(const Layout *layout, const char *line) {
    MemoryMark mark = memory_mark();
    Words cells = cells_of(line, layout->delimiter);
    bool alike = cells.count == layout->width && count_numeric(cells) >= layout->numbers;
    memory_release(mark);
    return alike;
}

/* A line that starts with a colour such as #ff0000 is no comment, if the other rows start with text
 * too and it has their form. */
static bool is_row_with_hash(const Layout *layout, const char *line) {
    return layout->starts_with_text && line[0] == '#' && !is_blank(line[1]) &&
           has_form_of_row(layout, line);
}

bool skip_to_record(const Layout *layout, TextPlace *place) {
    while (*place->at && holds_no_data(place->at) && !is_row_with_hash(layout, place->at)) {
        next_line(place);
    }
    return *place->at != '\0';
}

bool has_swallowed_row(const Layout *layout, TextPlace from, TextPlace to) {
    if (to.line - from.line < 2) {
        return false;
    }
    for (next_line(&from); from.line < to.line; next_line(&from)) {
        if (layout->numbers > 0 && has_form_of_row(layout, from.at)) {
            return true;
        }
    }
    return false;
}

static const char *line_before(const char *at, const char *text) {
    for (at--; at > text && at[-1] != '\n'; at--) {
    }
    return at;
}

/* Whether the text starts a word of three letters before its line ends. */
static bool has_word(const char *text) {
    size_t letters = 0;
    for (; *text && *text != '\n' && letters < 3; text++) {
        letters = isalpha((unsigned char)*text) ? letters + 1 : 0;
    }
    return letters == 3;
}

/* Prose has no cell that is a number, except for a few numbers among its words. */
static bool is_prose(const char *line) {
    MemoryMark mark = memory_mark();
    bool prose = has_word(line);
    for (const char *delimiter = ",;\t| "; prose && *delimiter; delimiter++) {
        Words cells = cells_of(line, *delimiter);
        size_t numbers = count_numeric(cells);
        prose = *delimiter == ' ' ? numbers < 2 && !(cells.count && looks_numeric(cells.items[0]))
                                  : numbers == 0;
    }
    memory_release(mark);
    return prose;
}

static Sample take_sample(const char *text) {
    Sample sample = {0};
    for (const char *at = text + strlen(text); at > text && sample.count < SAMPLE_LINES;) {
        at = line_before(at, text);
        if (!holds_no_data(at) && !is_prose(at)) {
            sample.lines[sample.count++] = at;
        }
    }
    return sample;
}

/* Counts the sample lines that the delimiter splits into cells, with a number among them. */
static size_t votes_for(const Sample *sample, char delimiter) {
    size_t votes = 0;
    for (size_t i = 0; i < sample->count; i++) {
        Words cells = cells_of(sample->lines[i], delimiter);
        votes += cells.count > 1 && count_numeric(cells) > 0;
    }
    return votes;
}

/* "0,5 1,25" is two numbers with a blank between; "0, 5, 1" is three with commas. */
static bool has_blanks_and_decimal_commas(const char *line) {
    Words cells = cells_of(line, ' ');
    bool plausible = cells.count > 1 && count_numeric(cells) == cells.count;
    for (size_t i = 0; plausible && i < cells.count; i++) {
        plausible = *cells.items[i] != ',' && !ends_with(cells.items[i], ",");
    }
    return plausible;
}

/* Commas may be decimal marks, so every other delimiter except blanks is tried before them. */
static char find_delimiter(const Sample *sample) {
    static const char candidates[] = ";\t|, ";
    size_t votes[sizeof candidates] = {0};
    size_t most = 0;
    for (size_t i = 0; candidates[i]; i++) {
        votes[i] = votes_for(sample, candidates[i]);
        most = candidates[i] != ' ' && votes[i] > most ? votes[i] : most;
    }
    for (size_t i = 0; candidates[i]; i++) {
        if (2 * votes[i] > most && 3 * votes[i] >= sample->count) {
            bool by_blanks =
                candidates[i] == ',' && has_blanks_and_decimal_commas(sample->lines[0]);
            return by_blanks ? ' ' : candidates[i];
        }
    }
    return most ? ',' : '\n';
}

/* A row has numbers in most of the places where the sample has them. */
static bool is_row(Words cells, Words typical_row) {
    size_t same = 0;
    size_t other = 0;
    for (size_t i = 0; i < typical_row.count; i++) {
        const char *cell = i < cells.count ? cells.items[i] : "text";
        if (looks_numeric(typical_row.items[i]) && *cell && strcasecmp(cell, "NA") != 0) {
            *(looks_numeric(cell) ? &same : &other) += 1;
        }
    }
    return same > other;
}

static bool has_known_column(Words cells, TableHints hints) {
    for (size_t i = 0; i < cells.count; i++) {
        if (hints.is_known_column(cells.items[i])) {
            return true;
        }
    }
    return false;
}

/* A line with no number just under the header gives its units: "t" over "ms" is "t (ms)". */
static void take_units(Layout *layout) {
    TextPlace place = layout->rows;
    Words units =
        skip_to_record(layout, &place) ? cells_of(place.at, layout->delimiter) : (Words){0};
    if (units.count == 0 || count_numeric(units) > 0 || strpbrk(units.items[0], "0123456789")) {
        return;
    }
    WordList names = copy_words(layout->names);
    for (size_t i = 0; i < units.count && i < names.count; i++) {
        const char *unit = units.items[i];
        if (unit[strspn(unit, "-:= ")]) {
            names.items[i] =
                format(strchr("([", *unit) ? "%s %s" : "%s (%s)", names.items[i], unit);
        }
    }
    next_line(&place);
    layout->names = names.words;
    layout->rows = place;
}

/* The header is the last line above the rows that names a known column, even in a comment if it is
 * as wide as they are. Failing that, it is the last line there, unless that has a number: then it
 * may be a row with a typo in it, which must be reported, not skipped. */
static void find_header(Layout *layout, const char *text, Words typical_row, TableHints hints) {
    bool recognized = false;
    bool commented = false;
    layout->rows = (TextPlace){text, 1};
    for (TextPlace place = layout->rows;
         *place.at && place.line < LONGEST_PREAMBLE + layout->rows.line;) {
        const char *line = place.at;
        bool comment = is_comment(line);
        Words cells = cells_of(comment ? line + strspn(line, " \t#/") : line, layout->delimiter);
        next_line(&place);
        if (is_row_with_hash(layout, line) ||
            (!comment && !holds_no_data(line) && is_row(cells, typical_row))) {
            break;
        }
        if (has_known_column(cells, hints) &&
            (!comment || ((!recognized || commented) && cells.count == typical_row.count))) {
            layout->names = cells;
            layout->rows = place;
            recognized = true;
            commented = comment;
        } else if (!recognized && !holds_no_data(line) && count_numeric(cells) == 0) {
            bool fits = filled_width(cells) >= filled_width(typical_row);
            layout->names = fits ? cells : (Words){0};
            layout->rows = place;
        }
    }
}

/* Whether a line after the rows is something else than a damaged row, which must be reported. */
static bool is_trailer(const Layout *layout, const char *line, Words typical_row) {
    static const char *summaries[] = {"total", "sum", "average", "avg", "mean", "min", "max"};
    static const char *blown_up[] = {"nan", "inf", "infinity"};
    Words cells = cells_of(line, layout->delimiter);
    if (cells.count == 0 || !has_word(line) || *line == '#' ||
        find_name(WORDS_OF(blown_up), cells.items[0]) >= 0) {
        return false;
    }
    if (!layout->starts_with_text && has_word(cells.items[0]) &&
        (cells.count != layout->width || find_name(WORDS_OF(summaries), cells.items[0]) >= 0)) {
        return true;
    }
    for (size_t i = 0; i < cells.count && i < typical_row.count; i++) {
        if (looks_numeric(cells.items[i]) && looks_numeric(typical_row.items[i])) {
            return false;
        }
    }
    return true;
}

/* Only lines after the last row are a trailer, so no row is ever lost behind one. */
static void find_end(Layout *layout, Words typical_row) {
    layout->end = layout->rows.at + strlen(layout->rows.at);
    for (bool more = true; more && layout->end > layout->rows.at;) {
        MemoryMark mark = memory_mark();
        const char *line = line_before(layout->end, layout->rows.at);
        more = holds_no_data(line) ? !is_row_with_hash(layout, line)
                                   : is_trailer(layout, line, typical_row);
        layout->end = more ? line : layout->end;
        memory_release(mark);
    }
}

static Layout layout_with(char delimiter, const char *text, const Sample *sample,
                          TableHints hints) {
    Layout layout = {.delimiter = delimiter};
    Words typical_row = {0};
    for (size_t i = 0; i < sample->count; i++) {
        Words cells = cells_of(sample->lines[i], delimiter);
        typical_row = count_numeric(cells) > count_numeric(typical_row) ? cells : typical_row;
    }
    layout.width = typical_row.count;
    layout.numbers = count_numeric(typical_row);
    layout.starts_with_text = typical_row.count > 1 && !looks_numeric(typical_row.items[0]);
    find_header(&layout, text, typical_row, hints);
    if (layout.names.count > 0) {
        take_units(&layout);
    }
    find_end(&layout, typical_row);
    return layout;
}

Layout layout_find(const char *text, TableHints hints) {
    Sample sample = take_sample(text);
    Layout layout = layout_with(find_delimiter(&sample), text, &sample, hints);
    if (layout.delimiter == ',' && hints.one_column && layout.names.count <= 1) {
        return layout_with('\n', text, &sample, hints);
    }
    if (has_known_column(layout.names, hints)) {
        return layout;
    }
    /* No known column was found, so try the header with the other delimiters. It may hold the unit
     * of time, so it is kept even if the rows do not fit it; they are then reported as ragged. */
    for (const char *other = ",;\t| "; *other; other++) {
        Layout rival = layout_with(*other, text, &sample, hints);
        size_t width = filled_width(rival.names);
        if (width > 1 && has_known_column(rival.names, hints) &&
            (width == rival.width || (*other != ' ' && layout.names.count == 0))) {
            return rival;
        }
    }
    return layout;
}
