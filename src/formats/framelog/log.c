#include "formats/framelog/log.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "formats/write/escape.h"

double log_median(const FrameLog *log, double (*value)(const FrameLog *, size_t)) {
    MemoryMark mark = memory_mark();
    double *values = allocate(log->count + 1, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < log->count; i++) {
        if (value(log, i) > 0) {
            values[count++] = value(log, i);
        }
    }
    sort_numbers(values, count);
    double middle = values[count ? (count - 1) / 2 : 0];
    memory_release(mark);
    return middle;
}

bool within_factor(double a, double b, double factor) {
    return a > 0 && a < b * factor && b < a * factor;
}

const char *log_column_name(const FrameLog *log, int column) {
    return quoted(log->table->columns.items[column]);
}

const char *map_option(const FrameLog *log, int column, const char *name) {
    return format("--map %s", shell_word(format("%s=%s", log->table->columns.items[column], name)));
}
