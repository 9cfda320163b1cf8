/* A table, as a frame log and as a recording. */
#include "fuzz.h"

#include "formats/framelog/framelog.h"
#include "formats/table/recording.h"
#include "formats/table/table_file.h"

#include <math.h>

bool fuzz(const File *file, Error *error) {
    Table table;
    Replay replay = {0};
    WordList notes = word_list();
    Recording recording;
    if (table_parse(file, frame_log_hints, &table, error) &&
        replay_from_log(&table, NULL, &replay, &notes, error)) {
        REQUIRE(replay.count > 0 && isfinite(replay.fps) && replay.fps > 0);
    }
    if (!table_parse(file, recording_hints, &table, error) ||
        !recording_from_table(&table, 60, 0, &recording, error)) {
        return false;
    }
    for (size_t column = 0; column < recording.columns.count; column++) {
        bool loaded =
            recording_has_numbers(&recording, column) && recording_load(&recording, column, error);
        for (size_t row = 0; loaded && row < recording.count; row++) {
            REQUIRE(isfinite(recording.values[column][row]));
            REQUIRE(row == 0 || recording.times[row] >= recording.times[row - 1]);
        }
    }
    return true;
}
