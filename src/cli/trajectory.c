#include "cli/trajectory.h"

#include "io/progress.h"
#include "sim/runner.h"

Selection with_time(Selection columns) {
    Selection slots = {0};
    selection_add(&slots, "t", TIME_SLOT);
    for (size_t i = 0; i < columns.names.count; i++) {
        selection_add(&slots, columns.names.items[i], columns.indexes[i]);
    }
    return slots;
}

Trajectory trajectory_start(Output *out, RowFormat format, int digits, const Recipe *recipe,
                            Selection slots) {
    int *each = allocate(slots.names.count, sizeof *each);
    for (size_t i = 0; i < slots.names.count; i++) {
        size_t slot = slots.indexes[i];
        each[i] =
            slot < TIME_SLOT && recipe->columns[slot].flags & COLUMN_WHOLE ? ALL_DIGITS : digits;
    }
    return (Trajectory){{out, format, slots.names, each, false}, slots.indexes};
}

bool trajectory_write(Trajectory *trajectory, const Scenario *scenario, const Stepping *stepping,
                      double swept, Error *error) {
    Runner runner = runner_start(scenario, stepping->methods[0], stepping->polls);
    Frames frames = frames_start(stepping->paces, scenario->duration);
    RowWriter *writer = &trajectory->writer;
    double slots[SLOT_COUNT] = {[SWEEP_SLOT] = swept};
    double row[SLOT_COUNT];
    while (!writer->out->failure && frames_next(&frames, &slots[TIME_SLOT])) {
        if (!runner_advance(&runner, slots[TIME_SLOT])) {
            report_blow_up(runner.method, frames.pace, slots[TIME_SLOT], error);
            return false;
        }
        scenario->recipe->read(&runner.state, slots);
        for (size_t i = 0; i < writer->names.count; i++) {
            row[i] = slots[trajectory->slots[i]];
        }
        rows_write(writer, row);
        if (frames.index % PROGRESS_INTERVAL == 0) {
            progress_report(slots[TIME_SLOT] / scenario->duration);
        }
    }
    return true;
}
