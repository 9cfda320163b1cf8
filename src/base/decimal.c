/* Digits are handled eight to a word, one to a byte with the first in the lowest. Stores are whole
 * words and overlap; what they leave past the end is not part of the text. */
#include "base/decimal.h"

#include "base/rounding.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#ifdef __GNUC__
#define INLINED static inline __attribute__((always_inline))
#else
#define INLINED static inline
#endif

#define ASCII_ZEROS UINT64_C(0x3030303030303030)

enum { QUICK_DIGITS = 9, LONGEST_RUN = 128 };

/* Up to 17 digits: the first, the next eight, and eight more. */
typedef struct {
    uint32_t first;
    uint64_t middle, last;
} Digits;

typedef enum { PLAIN, SMALL, SCIENTIFIC } Layout;

static uint32_t four_digits[10000];

static void make_four_digits(void) {
    uint32_t pairs[100];
    for (uint32_t i = 0; i < 100; i++) {
        pairs[i] = i / 10 | i % 10 << 8;
    }
    for (size_t high = 0; high < 100; high++) {
        for (size_t low = 0; low < 100; low++) {
            four_digits[100 * high + low] = pairs[high] | pairs[low] << 16;
        }
    }
}

INLINED uint64_t join_fours(uint32_t high, uint32_t low) {
    return four_digits[high] | (uint64_t)four_digits[low] << 32;
}

INLINED Digits unpack_digits(uint32_t nine, uint32_t eight_more) {
    uint32_t first = nine / 100000000;
    uint32_t five = nine / 10000;
    return (Digits){first, join_fours(five - 10000 * first, nine - 10000 * five),
                    eight_more ? join_fours(eight_more / 10000, eight_more % 10000) : 0};
}

/* How many digits there are up to the last that is not 0. */
INLINED size_t digits_in(uint64_t word) {
#ifdef __GNUC__
    return word ? 8 - (size_t)(unsigned)__builtin_ctzll(__builtin_bswap64(word)) / 8 : 0;
#else
    return word ? 1 + digits_in(word >> 8) : 0;
#endif
}

INLINED void store_digits(char *text, uint64_t word) {
    word += ASCII_ZEROS;
#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(text, &word, sizeof word);
#else
    for (int i = 0; i < 8; i++) {
        text[i] = (char)(word >> 8 * i);
    }
#endif
}

/* Each of the three layouts returns its length. This one is ddd.ddd: it stores all the digits, and
 * then stores those after the point again, one byte further on, to make room for it. */
INLINED size_t lay_out_plain(char *text, Digits digits, size_t count, size_t exponent) {
    text[0] = (char)('0' + digits.first);
    store_digits(text + 1, digits.middle);
    if (exponent < 8) {
        store_digits(text + exponent + 2, digits.middle >> 8 * exponent);
        store_digits(text + 10, digits.last);
    } else {
        store_digits(text + 9, digits.last);
        store_digits(text + exponent + 2, digits.last >> 8 * (exponent % 8));
    }
    text[exponent + 1] = '.';
    return count > exponent + 1 ? count + 1 : exponent + 1;
}

/* This layout is 0.00ddd. */
INLINED size_t lay_out_small(char *text, Digits digits, size_t count, size_t zeros) {
    store_digits(text, 0);
    text[1] = '.';
    text[zeros + 1] = (char)('0' + digits.first);
    store_digits(text + zeros + 2, digits.middle);
    store_digits(text + zeros + 10, digits.last);
    return zeros + 1 + count;
}

/* This layout is d.ddde+xx. */
INLINED size_t lay_out_scientific(char *text, Digits digits, size_t count, int exponent) {
    lay_out_plain(text, digits, count, 0);
    size_t length = count + (count > 1);
    int size = exponent < 0 ? -exponent : exponent;
    size_t places = size < 100 ? 2 : 3;
    text[length] = 'e';
    text[length + 1] = exponent < 0 ? '-' : '+';
    store_digits(text + length + 2, four_digits[size] >> 8 * (4 - places));
    return length + 2 + places;
}

static Layout choose_layout(int exponent, int precision) {
    return exponent < -4 || exponent >= precision ? SCIENTIFIC : exponent < 0 ? SMALL : PLAIN;
}

INLINED void lay_out(Decimal *result, Layout layout, bool negative, Digits digits, int exponent) {
    size_t count = digits.last ? 9 + digits_in(digits.last) : 1 + digits_in(digits.middle);
    char *text = result->text + negative;
    result->text[0] = '-';
    size_t length = layout == SCIENTIFIC ? lay_out_scientific(text, digits, count, exponent)
                    : layout == SMALL    ? lay_out_small(text, digits, count, (size_t)-exponent)
                                         : lay_out_plain(text, digits, count, (size_t)exponent);
    result->length = (unsigned char)(negative + length);
}

INLINED void lay_out_each(Decimal *results, const uint32_t *numbers, size_t count, Layout layout,
                          bool negative, int exponent) {
    for (size_t i = 0; i < count; i++) {
        lay_out(&results[i], layout, negative, unpack_digits(numbers[i], 0), exponent);
    }
}

/* Lays out numbers of nine digits that share a sign and an exponent. Each call below compiles to a
 * loop of its own, with no choice left inside it. */
static void lay_out_run(Decimal *results, const uint32_t *numbers, size_t count, Layout layout,
                        bool negative, int exponent) {
    if (layout == SCIENTIFIC) {
        lay_out_each(results, numbers, count, SCIENTIFIC, negative, exponent);
    } else if (layout == SMALL) {
        lay_out_each(results, numbers, count, SMALL, negative, exponent);
    } else if (exponent == 0) {
        lay_out_each(results, numbers, count, PLAIN, negative, 0);
    } else if (exponent > 0 && exponent < 8) {
        lay_out_each(results, numbers, count, PLAIN, negative, exponent);
    } else {
        lay_out_each(results, numbers, count, PLAIN, negative, QUICK_DIGITS - 1);
    }
}

/* A curve's next value nearly always has the same sign and exponent as the previous one, so one
 * multiplication scales it for rounding. Nine digits and 16 bits of fraction leave 7 bits of a
 * double to absorb that multiplication's error. Returns how many values it wrote: it stops at one
 * with another sign or exponent, or one too near a rounding tie to decide. */
static size_t write_similar_run(Decimal *results, const double *values, size_t count, size_t stride,
                                int digits, bool negative, int exponent) {
    double scale = power_of_ten(digits - 1 - exponent) * (negative ? -0x10000 : 0x10000);
    /* 99.96 rounds to 100 at either scale, and 999.4 is still short of 1000. */
    double least = ((double)whole_tens[digits - 1] - 0.04) * 0x10000;
    double most = ((double)whole_tens[digits] - 0.6) * 0x10000;
    uint32_t padding = (uint32_t)whole_tens[QUICK_DIGITS - digits];
    uint32_t numbers[LONGEST_RUN];
    size_t done = 0;
    for (size_t limit = count < LONGEST_RUN ? count : LONGEST_RUN; done < limit; done++) {
        double scaled = values[done * stride] * scale;
        if (!(scaled >= least && scaled < most)) {
            break;
        }
        uint64_t raised = (uint64_t)(int64_t)scaled + 0x8001;
        if ((raised & 0xfffe) == 0) { /* the fraction was 0x7fff or 0x8000 */
            break;
        }
        numbers[done] = (uint32_t)(raised >> 16) * padding;
    }
    /* Two short loops let a processor overlap more numbers than one long loop does. */
    lay_out_run(results, numbers, done, choose_layout(exponent, digits), negative, exponent);
    return done;
}

void decimal_column(Decimal *results, const double *values, size_t count, size_t stride,
                    int digits) {
    if (four_digits[1] == 0) {
        make_four_digits();
    }
    for (size_t i = 0; i < count;) {
        double value = values[i * stride];
        Rounded rounded = round_exactly(fabs(value), digits);
        uint64_t all = rounded.number * whole_tens[17 - digits];
        lay_out(&results[i], choose_layout(rounded.exponent, digits), value < 0,
                unpack_digits((uint32_t)(all / 100000000), (uint32_t)(all % 100000000)),
                rounded.exponent);
        for (const Decimal *same = &results[i++]; i < count && values[i * stride] == value; i++) {
            results[i] = *same;
        }
        if (i < count && digits <= QUICK_DIGITS) {
            i += write_similar_run(results + i, values + i * stride, count - i, stride, digits,
                                   value < 0, rounded.exponent);
        }
    }
}
