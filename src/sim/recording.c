#include "sim/recording.h"

size_t recording_row_at(const Recording *recording, double time) {
    size_t low = 0;
    size_t high = recording->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(recording->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}
