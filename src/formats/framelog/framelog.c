#include "formats/framelog/framelog.h"

#include "formats/framelog/captures.h"
#include "formats/framelog/clock_only.h"
#include "formats/framelog/columns.h"
#include "formats/framelog/logclock.h"
#include "formats/framelog/presents.h"
#include "formats/framelog/units.h"

const TableHints frame_log_hints = {is_log_column, true, capture_as_table};

/* Leaves one row for each step of the game, or for each sample, with its length in seconds. */
static bool find_frames(FrameLog *log, Error *error) {
    recognize_running_clock(log);
    bool has_lengths = log->lengths.index >= 0;
    return (!has_lengths || convert_to_seconds(log, error)) && separate_chains(log, error) &&
           merge_generated(log, error) &&
           (has_lengths || log->count == 0 || lengths_from_clock(log, error));
}

bool replay_from_log(const Table *table, const char *process, Replay *replay, WordList *notes,
                     Error *error) {
    FrameLog log = {.table = table, .notes = notes};
    *replay = (Replay){0};
    if (!read_log_columns(&log, process, error) || !find_frames(&log, error) ||
        !frames_by_clock(&log, replay, error)) {
        return false;
    }
    double total = 0;
    for (size_t i = 0; i < replay->count; i++) {
        total += replay->lengths[i];
    }
    if (total < 1e-9) {
        return FAIL(error, "%s: found no frames%s", table->name,
                    process ? format(" of %s; check --process", quoted(process)) : "");
    }
    replay->fps = (double)replay->count / total;
    return true;
}
