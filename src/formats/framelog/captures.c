#include "formats/framelog/captures.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/output.h"
#include "base/quantity.h"
#include "formats/table/cells.h"

#include <string.h>

#define AFTERBURNER_TITLE "Hardware monitoring log"
#define UNREAL_HEADER "EVENTS"
#define UNREAL_METADATA "\n[HasHeaderRowAtEnd]"

/* Each line of Afterburner's starts with a number for its kind, and then the date and time. */
enum { AFTERBURNER_NAMES = 2, AFTERBURNER_SAMPLE = 80 };

static const char *cell_at(Words cells, int column) {
    return column >= 0 && (size_t)column < cells.count ? cells.items[column] : "";
}

/* A log has a header for each session, whose columns may differ. A later header becomes a row with
 * no values, which marks a gap. A spreadsheet may have saved the log, so the kinds are read as
 * numbers, and the delimiter is whatever follows the first one. */
static char *afterburner_table(const char *text, char delimiter) {
    Output table = output_to_memory();
    bool has_header = false;
    int rate = -1;
    int length = -1;
    for (TextPlace place = {text, 1}; *place.at; next_line(&place)) {
        MemoryMark mark = memory_mark();
        Words cells = cells_of(place.at, delimiter);
        double kind = 0;
        parse_number(cell_at(cells, 0), &kind);
        if (kind == AFTERBURNER_NAMES) {
            rate = find_name(cells, "framerate");
            length = find_name(cells, "frametime");
            put(&table, has_header ? "NA;NA;NA" : "Timestamp;Framerate;Frametime (ms)");
            has_header = true;
        } else if (kind == AFTERBURNER_SAMPLE) {
            put_format(&table, "%s;%s;%s", cell_at(cells, 1), cell_at(cells, rate),
                       cell_at(cells, length));
        }
        put(&table, "\n");
        memory_release(mark);
    }
    return format("%s", output_text(&table));
}

/* Unreal's profiler adds cells to its rows as it meets new statistics, and ends with a second
 * header that names them all. The frame time is among the first, so the rest are cut off. */
static char *unreal_table(const char *text) {
    char delimiter = text[strcspn(text, ",;\t\n")];
    size_t width = filled_width(cells_of(text, delimiter));
    char *table = allocate(strlen(text) + 1, 1);
    char *end = table;
    size_t column = 0;
    for (const char *at = text; *at && !starts_with(at, "\n" UNREAL_HEADER); at++) {
        column = *at == '\n' ? 0 : column + (*at == delimiter);
        if (column < width) {
            *end++ = *at;
        }
    }
    return table;
}

char *capture_as_table(char *text) {
    const char *title = strstr(text, AFTERBURNER_TITLE);
    while (title && title > text && title[-1] != '\n') {
        title--;
    }
    if (title && is_digit(title[*title == '"'])) {
        return afterburner_table(text, title[strcspn(title, ",;\t")]);
    }
    const char *metadata = strstr(text, UNREAL_METADATA);
    text = metadata ? copy_text(text, (size_t)(metadata - text) + 1) : text;
    return starts_with(text, UNREAL_HEADER) ? unreal_table(text) : text;
}
