#include "formats/framelog/presents.h"

#include "base/names.h"
#include "base/quantity.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_CHAINS = 256 };

static int by_time(const void *a, const void *b) {
    const LoggedFrame *first = a;
    const LoggedFrame *second = b;
    int order = (first->time > second->time) - (first->time < second->time);
    return order ? order : (first->row > second->row) - (first->row < second->row);
}

/* Counts a chain's frames that fall inside a frame of the chains taken so far. With no clock, that
 * is any between two of theirs. */
static size_t count_overlaps(const FrameLog *log, const bool *taken, size_t chain, bool has_clock) {
    const LoggedFrame *before = NULL;
    size_t between = 0;
    size_t overlaps = 0;
    for (const LoggedFrame *frame = log->frames; frame < log->frames + log->count; frame++) {
        between += frame->chain == chain;
        if (taken[frame->chain]) {
            if (before && (!has_clock || frame->time - before->time <=
                                             AGREEMENT * fmax(frame->length, before->length))) {
                overlaps += between;
            }
            before = frame;
            between = 0;
        }
    }
    return overlaps;
}

/* Takes the chain with the most frames, and then each that runs before or after those taken, as
 * when a game makes a new one for a change of resolution. */
static void take_chains(FrameLog *log, Words chains, size_t *sizes, bool has_clock) {
    bool taken[MOST_CHAINS] = {false};
    WordList left_out = word_list();
    if (has_clock) {
        qsort(log->frames, log->count, sizeof *log->frames, by_time);
    }
    for (size_t round = 0; round < chains.count; round++) {
        size_t largest = 0;
        for (size_t i = 0; i < chains.count; i++) {
            largest = sizes[i] > sizes[largest] ? i : largest;
        }
        taken[largest] = count_overlaps(log, taken, largest, has_clock) == 0;
        sizes[largest] = 0;
        if (!taken[largest]) {
            list_add(&left_out, quoted(chains.items[largest]));
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < log->count; i++) {
        if (taken[log->frames[i].chain]) {
            log->frames[kept++] = log->frames[i];
        }
    }
    log->count = kept;
    if (left_out.count > 0) {
        list_add(log->notes, format("its swap chains overlap in time; took the one with the most "
                                    "frames, and left out %s",
                                    listed(left_out.words, "and")));
    }
}

bool separate_chains(FrameLog *log, Error *error) {
    int column = find_name(log->table->columns, "swapchainaddress");
    WordList chains = word_list();
    size_t sizes[MOST_CHAINS] = {0};
    for (size_t i = 0; column >= 0 && i < log->count; i++) {
        const char *address = table_cell(log->table, log->frames[i].row, (size_t)column);
        int known = find_name(chains.words, address);
        if (known < 0 && chains.count == MOST_CHAINS) {
            return FAIL(error, "%s: over the limit of %d swap chains", log->table->name,
                        MOST_CHAINS);
        }
        log->frames[i].chain = known < 0 ? chains.count : (size_t)known;
        sizes[log->frames[i].chain]++;
        if (known < 0) {
            list_add(&chains, address);
        }
    }
    if (chains.count > 1) {
        take_chains(log, chains.words, sizes, log->clock.index >= 0 && log->lengths.index >= 0);
    }
    return true;
}

static const char *cell_of(const FrameLog *log, size_t i, int column) {
    return column < 0 ? "" : table_cell(log->table, log->frames[i].row, (size_t)column);
}

/* PresentMon's FrameType names who made the picture: the application, or a driver or an SDK. */
static bool is_generated(const char *type) {
    static const char *const own[] = {"", "Application", "NA", "NotSet", "Unspecified", "Unknown"};
    return find_name(WORDS_OF(own), type) < 0 && !is_digit(*type);
}

/* PresentMon may give a generated picture a row with the same time as the present that carried it.
 */
static bool repeats_a_present(const FrameLog *log, size_t i) {
    return log->clock.index >= 0 &&
           ((i > 0 && step_to(log, i) == 0) || (i + 1 < log->count && step_to(log, i + 1) == 0));
}

/* A log that marks no generated picture may still show that the game stepped less often. */
static bool check_simulation(const FrameLog *log, Error *error) {
    int column = find_name(log->table->columns, "msbetweensimulationstart");
    double simulated = 0;
    double steps = 0;
    double presented = 0;
    for (size_t i = 0; column >= 0 && i < log->count; i++) {
        double length = 0;
        if (table_number(log->table, log->frames[i].row, (size_t)column, &length, error) &&
            length > 0) {
            simulated += length / 1e3;
            steps++;
        }
        presented += length_of(log, i) / (double)log->count;
    }
    return steps < 2 || presented == 0 || simulated / steps < 1.5 * presented ||
           FAIL(error,
                "%s: the game steps every %.4g ms but a picture is presented every %.4g ms, as "
                "with frame generation; turn that off, or use %s",
                log->table->name, 1e3 * simulated / steps, 1e3 * presented,
                map_option(log, column, "dt_ms"));
}

/* FrameView marks no picture, but gives each row the number of presents to a frame of the game. Any
 * so many in a row span one such frame, so it does not matter which of them is the game's own. */
bool merge_generated(FrameLog *log, Error *error) {
    int types = find_name(log->table->columns, "frametype");
    int multipliers = find_name(log->table->columns, "framegenmultiplier");
    size_t kept = 0;
    double length = 0;
    double presents = 0;
    for (size_t i = 0; i < log->count; i++) {
        double multiplier = 1;
        scan_number(cell_of(log, i, multipliers), &multiplier);
        bool generated = is_generated(cell_of(log, i, types));
        length += generated && repeats_a_present(log, i) ? 0 : length_of(log, i);
        if (++presents >= multiplier && !generated) {
            log->frames[kept] = log->frames[i];
            log->frames[kept++].length = length;
            length = presents = 0;
        }
    }
    if (kept == log->count) {
        return check_simulation(log, error);
    }
    list_add(log->notes,
             format("frame generation was on: its %zu presents are %zu frames of the game",
                    log->count, kept));
    log->count = kept;
    return true;
}
