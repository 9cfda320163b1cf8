#include "compare/precision.h"

#include "base/rounding.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

/* A column is printed with so many decimals, or so many significant digits. Zeros at the end may be
 * left off, so its longest cells tell. */
typedef struct {
    const double *numbers; /* as they were printed */
    int last_place;        /* the finest, as a power of ten */
    int digits;            /* the most that are significant */
    bool is_padded;        /* to a fixed number of decimals, as 0.50 shows */
} Printing;

static int leading_place(double number) {
    return (int)floor(log10(fabs(number)) + 1e-13);
}

/* A recording that was never text has no numbers. */
static Printing printing_of(const Recording *recording, size_t source) {
    Printing printing = {.last_place = INT_MAX};
    int coarsest = INT_MIN;
    double *numbers = NULL;
    Error unused; /* the column has been read before */
    if (recording->table.rows == 0 ||
        !table_numbers(&recording->table, source, &numbers, &unused)) {
        return printing;
    }
    printing.numbers = numbers + recording->skipped;
    for (size_t row = 0; row < recording->table.rows; row++) {
        int digits = 0;
        int zeros = 0; /* before those */
        char last = '\0';
        for (const char *at = table_cell(&recording->table, row, source);
             *at && *at != 'e' && *at != 'E'; at++) {
            if (is_digit(*at) && (digits > 0 || *at != '0')) {
                digits++;
                last = *at;
            }
            zeros += digits == 0 && *at == '0';
        }
        printing.is_padded = printing.is_padded || (digits == 0 && zeros > 2);
        if (digits > 0 && numbers[row] != 0) {
            int place = leading_place(numbers[row]) + 1 - digits;
            printing.last_place = place < printing.last_place ? place : printing.last_place;
            coarsest = place > coarsest ? place : coarsest;
            printing.digits = digits > printing.digits ? digits : printing.digits;
            printing.is_padded = printing.is_padded || (last == '0' && place < -1);
        }
    }
    printing.is_padded = printing.is_padded || (coarsest == printing.last_place && coarsest < -1);
    printing.numbers = printing.digits > 0 ? printing.numbers : NULL;
    return printing;
}

/* What the last digit of one cell stands for. */
static double last_digit(const Printing *printing, size_t row) {
    double number = printing->numbers[row];
    int place = number == 0 ? INT_MIN : leading_place(number) + 1 - printing->digits;
    place = place > printing->last_place ? place : printing->last_place;
    return place < -300 ? 0 : power_of_ten(place);
}

/* A column of short numbers may well be exact: a count, a target that jumps to 2.5, or a ramp or a
 * parabola with round values. One that was rounded has an uneven third difference. Whole numbers
 * are a count if they move by ones, and otherwise may be rounded too, as pixels are. */
static bool was_rounded(const Printing *printing, size_t count) {
    enum { SHORT_DIGITS = 5 };
    const double *numbers = printing->numbers;
    bool is_whole = printing->last_place >= 0;
    size_t moves = 0;
    size_t uneven = 0;
    for (size_t row = 1; numbers && row < count; row++) {
        double step = fabs(numbers[row] - numbers[row - 1]);
        double digit = last_digit(printing, row);
        bool is_least = step < 1.5 * digit;
        bool moves_on = row > 1 && numbers[row - 1] != numbers[row - 2];
        if (step > 0 && (is_whole ? moves_on && !is_least : moves_on || is_least)) {
            moves++;
            uneven += row > 2 && fabs(numbers[row] - 3 * (numbers[row - 1] - numbers[row - 2]) -
                                      numbers[row - 3]) > digit / 2;
        }
    }
    bool is_long = printing->is_padded || (!is_whole && printing->digits > SHORT_DIGITS);
    return is_long ? moves > 0 : uneven >= 4 && 4 * uneven >= moves;
}

static double slope_before(const Recording *recording, const double *values, size_t row) {
    if (row == 0 || row == recording->count) {
        return 0;
    }
    /* A coarse clock repeats its times, so look back to another one. */
    size_t earlier = recording_row_at(recording, recording->times[row] - SETTLE_INSTANT / 2);
    double time = recording->times[row] - recording->times[earlier];
    return time > 0 ? fabs(values[row] - values[earlier]) / time : 0;
}

double slope_near(const Recording *recording, size_t column, size_t row) {
    const double *values = recording->values[column];
    return fmax(slope_before(recording, values, row), slope_before(recording, values, row + 1));
}

const double *value_rounding(const Recording *recording, size_t column, const double *clock) {
    double *rounding = allocate(recording->count, sizeof *rounding);
    MemoryMark mark = memory_mark();
    Printing printing =
        printing_of(recording, recording->table.rows ? recording->sources[column] : 0);
    bool is_rounded = was_rounded(&printing, recording->count);
    for (size_t row = 0; is_rounded && row < recording->count; row++) {
        rounding[row] = last_digit(&printing, row) / 2;
        if (clock[row] > 0) {
            rounding[row] += clock[row] * slope_near(recording, column, row);
        }
    }
    memory_release(mark);
    return rounding;
}

/* Fills `even` with the times of a steady rate, if all of them would be printed as they were.
 * Returns how far those may be from the true ones, or NaN if they do not fit. A rate that was asked
 * for or is whole, from a start at 0, is taken to be the true one. */
static double fit_rate(const Run *run, const double *rounding, double fps, double *even) {
    const Recording *recording = run->recording;
    Extent start = {-INFINITY, INFINITY};
    for (size_t row = 0; fps > 0 && row < recording->count && start.low <= start.high; row++) {
        double own = recording->times[row] - (double)row / fps;
        double slack = rounding[row] + 1e-14 * (1 + fabs(recording->times[row]));
        start = (Extent){fmax(start.low, own - slack), fmin(start.high, own + slack)};
    }
    if (!(fps > 0) || start.low > start.high) {
        return NAN;
    }
    double middle = (start.low + start.high) / 2;
    double frames = round(middle * fps);
    double early = frames / fps - *rounding; /* where it seems to start if digits are cut off */
    bool from_zero = (frames / fps >= start.low && frames / fps <= start.high) ||
                     (early >= start.low && early <= start.high);
    bool is_as_printed = true;
    for (size_t row = 0; row < recording->count; row++) {
        even[row] = from_zero ? (frames + (double)row) / fps : middle + (double)row / fps;
        is_as_printed = is_as_printed && fabs(even[row] - recording->times[row]) < 1e-12;
    }
    if (from_zero && (is_as_printed || fps == run->asked_fps || fps == round(fps))) {
        return 0;
    }
    if (is_as_printed) { /* as at 50 fps, where every row has lost the same digits of its start */
        return rounding[recording->count - 1];
    }
    /* Each row that fits narrows the choice of rates. */
    return start.high - start.low + 20 * rounding[recording->count - 1] / (double)recording->count;
}

enum { ROUGH_ORDER = 10, ROUGH_SHIFTS = 3, ROUGH_ROWS = ROUGH_ORDER + ROUGH_SHIFTS };

/* The size of a few high divided differences, in which noise stands out from a smooth curve. */
static double roughness(const double *times, const double *values) {
    double differences[ROUGH_ROWS];
    memcpy(differences, values, sizeof differences);
    for (int order = 1; order <= ROUGH_ORDER; order++) {
        for (int i = 0; i + order < ROUGH_ROWS; i++) {
            differences[i] = (differences[i + 1] - differences[i]) / (times[i + order] - times[i]);
        }
    }
    double sum = 0;
    for (int i = 0; i < ROUGH_SHIFTS; i++) {
        sum += fabs(differences[i]);
    }
    return isnan(sum) ? INFINITY : sum; /* a coarse clock repeats its times */
}

/* A game may itself run on a clock of whole milliseconds. Then the printed times are the true ones,
 * and its curves are smoother by them than by even ones. */
static bool ran_on_printed_clock(const Comparison *comparison, const Run *run, const double *even) {
    const Recording *recording = run->recording;
    size_t for_printed = 0;
    size_t for_even = 0;
    for (size_t i = 0; i < comparison->names.count; i++) {
        const double *values = recording->values[run->columns[i]];
        for (size_t row = 0; row + ROUGH_ROWS <= recording->count; row += ROUGH_SHIFTS) {
            double by_printed = roughness(recording->times + row, values + row);
            double by_even = roughness(even + row, values + row);
            for_printed += 4 * by_printed < by_even;
            for_even += 4 * by_even < by_printed;
        }
    }
    return for_printed > 4 * for_even + 1;
}

/* A game's `float t; t += dt` rounds at every frame, and mostly the same way. If such a clock at
 * this rate prints as the log's does, the motion may have followed either it or the frames. This
 * then fills `offsets` with how far each of those two is from the printed time. */
static bool fit_single_precision(const Recording *recording, const Printing *printing, double fps,
                                 Extent *offsets) {
    enum { MOST_EARLIER_FRAMES = 1 << 24 }; /* by when such a clock has stopped */
    double units = recording->clock_units;
    double earlier = round(*printing->numbers / units * fps);
    if (!(fps > 0 && earlier >= 0 && earlier < MOST_EARLIER_FRAMES)) {
        return false;
    }
    float step = (float)(units / fps);
    float sum = 0;
    double frames = 0;
    while (frames < earlier + 1 && sum < *printing->numbers - step / 2) {
        sum += step;
        frames++;
    }
    for (size_t row = 0; row < recording->count; row++) {
        double printed = printing->numbers[row];
        double by_sum = sum - printed;
        double by_frames = (frames + (double)row) * units / fps - printed;
        if (!(fabs(by_sum) <= last_digit(printing, row) / 2 + 1e-14 * printed)) {
            return false;
        }
        offsets[row] = (Extent){fmin(by_sum, by_frames) / units, fmax(by_sum, by_frames) / units};
        sum += step;
    }
    return true;
}

ClockDoubt restore_clock(const Comparison *comparison, const Run *run) {
    Recording *recording = run->recording;
    double *rounding = allocate(recording->count, sizeof *rounding);
    double *drift = allocate(recording->count, sizeof *drift);
    MemoryMark mark = memory_mark();
    Printing printing = printing_of(recording, recording->clock);
    bool counts_frames = printing.last_place >= 0 && recording->clock_units < 1000;
    for (size_t row = 0; printing.numbers && !counts_frames && row < recording->count; row++) {
        rounding[row] = last_digit(&printing, row) / 2 / recording->clock_units;
    }
    double mean = recording_fps(recording);
    double rates[] = {run->asked_fps, round(mean), round(mean * 1.001) / 1.001,
                      round(mean * 100) / 100, mean};
    double *even = allocate(recording->count, sizeof *even);
    double doubt = NAN;
    for (size_t i = 0; i < COUNT(rates) && isnan(doubt) && printing.digits <= 15; i++) {
        doubt = fit_rate(run, rounding, rates[i], even);
    }
    bool is_printed_true = !isnan(doubt) && ran_on_printed_clock(comparison, run, even);
    bool is_even = !isnan(doubt) && !is_printed_true;
    Extent *offsets = allocate(recording->count, sizeof *offsets);
    bool is_single = false;
    for (size_t i = 0; i < COUNT(rates) && !is_single && printing.numbers && !counts_frames; i++) {
        is_single = fit_single_precision(recording, &printing, rates[i], offsets);
    }
    for (size_t row = 0; row < recording->count; row++) {
        double moved = is_even ? even[row] - recording->times[row] : 0;
        recording->times[row] = is_even ? even[row] : recording->times[row];
        rounding[row] = is_printed_true ? 0
                        : is_even       ? fmin(doubt, 2 * rounding[row])
                                        : rounding[row];
        if (is_single && !is_printed_true) {
            double farthest = fmax(offsets[row].high - moved, moved - offsets[row].low);
            double step_error = FLT_EPSILON / 2 * printing.numbers[row] / recording->clock_units;
            drift[row] = fmax(0, farthest + step_error - rounding[row]);
        }
    }
    memory_release(mark);
    return (ClockDoubt){rounding, drift};
}
