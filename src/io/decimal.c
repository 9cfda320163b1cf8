/* A double is m 2^e. Multiplying m by a 128-bit power of ten brings the wanted digits in front of
 * the point, with 64 good bits behind it. Those decide the rounding, unless they are within their
 * own error of a half; only then, and only if the power was inexact, is libc asked. */
#include "io/decimal.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { LEAST_POWER = -324, MOST_POWER = 340, LIMBS = 6 };

#define TOP_BIT (UINT64_C(1) << 63)
#define ASCII_ZEROS UINT64_C(0x3030303030303030)

typedef struct {
    uint64_t high, low;
} Wide;

/* 10^n, rounded down, as bits / 2^127 * 2^exponent with the top bit set. */
typedef struct {
    Wide bits;
    int exponent;
} Power;

static Power powers[MOST_POWER - LEAST_POWER + 1];
static uint64_t tens[18];

static Wide multiply(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 product = (unsigned __int128)a * b;
    return (Wide){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t first = (a >> 32) * (uint32_t)b + ((uint64_t)(uint32_t)a * (uint32_t)b >> 32);
    uint64_t second = (b >> 32) * (uint32_t)a + (uint32_t)first;
    return (Wide){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
#endif
}

/* Of a word that is not 0. */
static int leading_zeros(uint64_t word) {
#ifdef __GNUC__
    return __builtin_clzll(word);
#else
    int count = 0;
    while (!(word << count & TOP_BIT)) {
        count++;
    }
    return count;
#endif
}

/* Multiplies 192 bits, the most significant first, by a fraction of small numbers. */
static void scale_limbs(uint64_t *limbs, uint64_t numerator, uint64_t denominator) {
    uint64_t carry = 0;
    for (int i = LIMBS - 1; i >= 0; i--) {
        carry += limbs[i] * numerator;
        limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
    for (int i = 0; i < LIMBS; i++) {
        carry = carry << 32 | limbs[i];
        limbs[i] = carry / denominator;
        carry %= denominator;
    }
}

/* Each power is the last times 5/8 * 2^4 or 4/5 * 2^-3, doubled where that keeps the top bit set.
 * The 64 spare bits soak up what 340 truncations lose. */
static void make_powers(void) {
    for (int step = -1; step <= 1; step += 2) {
        uint64_t limbs[LIMBS] = {TOP_BIT >> 32};
        for (int n = 0, exponent = 0; n >= LEAST_POWER && n <= MOST_POWER; n += step) {
            powers[n - LEAST_POWER] =
                (Power){{limbs[0] << 32 | limbs[1], limbs[2] << 32 | limbs[3]}, exponent};
            bool doubles = limbs[0] < (step > 0 ? 0xcccccccdU : 0xa0000000U);
            scale_limbs(limbs, (uint64_t)(step > 0 ? 5 : 4) << doubles, step > 0 ? 8 : 5);
            exponent += (step > 0 ? 4 : -3) - doubles;
        }
    }
    for (size_t i = 0; i < sizeof tens / sizeof *tens; i++) {
        tens[i] = i ? 10 * tens[i - 1] : 1;
    }
}

/* Eight digits, one to a byte and the first in the lowest, by halving all lanes at once. */
static uint64_t spread_digits(uint64_t number) {
    uint64_t fours = number / 10000 | number % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x0000007f0000007f);
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t decades = twos * 103 >> 10 & UINT64_C(0x000f000f000f000f);
    return decades | (twos - 10 * decades) << 8;
}

static void store_digits(char *text, uint64_t digits) {
    digits += ASCII_ZEROS;
#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(text, &digits, sizeof digits);
#else
    for (int i = 0; i < 8; i++) {
        text[i] = (char)(digits >> 8 * i);
    }
#endif
}

static char *write_exponent(char *text, int exponent) {
    int size = exponent < 0 ? -exponent : exponent;
    *text++ = 'e';
    *text++ = exponent < 0 ? '-' : '+';
    *text = (char)('0' + size / 100);
    text += size >= 100;
    *text++ = (char)('0' + size / 10 % 10);
    *text++ = (char)('0' + size % 10);
    return text;
}

/* `number` has exactly `digits` digits, and the first stands for 10^exponent. Stores are whole
 * words and overlap; what they leave past the end is not part of the text. */
static char *lay_out(char *text, uint64_t number, int digits, int exponent) {
    uint64_t late = 0;
    if (digits > 9) {
        number *= tens[17 - digits];
        late = spread_digits(number % 100000000);
        number /= 100000000;
    } else {
        number *= tens[9 - digits];
    }
    uint64_t early = spread_digits(number % 100000000);
    int length = late ? 17 - leading_zeros(late) / 8 : early ? 9 - leading_zeros(early) / 8 : 1;
    bool scientific = exponent < -4 || exponent >= digits;
    int before_point = scientific ? 1 : exponent + 1;
    if (before_point <= 0) {
        store_digits(text, 0);
        text[1] = '.';
        text += 2 - before_point;
    }
    *text = (char)('0' + number / 100000000);
    store_digits(text + 1, early);
    store_digits(text + 9, late);
    if (before_point <= 0 || length <= before_point) {
        text += before_point <= 0 ? length : before_point;
    } else {
        store_digits(text + before_point + 1,
                     (before_point > 8 ? late : early) >> 8 * ((before_point - 1) % 8));
        store_digits(text + (before_point > 8 ? 18 : 10), late);
        text[before_point] = '.';
        text += length + 1;
    }
    return scientific ? write_exponent(text, exponent) : text;
}

char *write_decimal(char *text, double value, int digits) {
    if (value == 0) {
        *text = '0';
        return text + 1;
    }
    if (tens[0] == 0) {
        make_powers();
    }
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    int binary = (int)(bits >> 52 & 0x7ff) - 1023;
    uint64_t mantissa = bits << 11 | TOP_BIT;
    if (binary == -1023) { /* subnormal */
        binary -= leading_zeros(bits << 12);
        mantissa = bits << 12 << leading_zeros(bits << 12);
    }

    /* log10(2) is close to 78913 / 2^18. That gives the decimal exponent, or one less. */
    int exponent = ((binary * 78913 + (400 << 18)) >> 18) - 400;
    const Power *next = &powers[exponent + 1 - LEAST_POWER];
    exponent += (next->exponent == binary) & (mantissa - (next->bits.low != 0) >= next->bits.high);

    const Power *power = &powers[digits - 1 - exponent - LEAST_POWER];
    Wide product = multiply(mantissa, power->bits.high);
    uint64_t tail = multiply(mantissa, power->bits.low).high;
    product.low += tail;
    product.high += product.low < tail;
    int shift = 62 - binary - power->exponent;
    uint64_t number = product.high >> shift;
    uint64_t fraction = product.high << (64 - shift) | product.low >> shift;
    bool rounds_up = fraction >= TOP_BIT;
    if (fraction - (TOP_BIT - 2) <= 2) {
        if (power->bits.low != 0) {
            return text + snprintf(text, DECIMAL_ROOM, "%.*g", digits, value);
        }
        rounds_up = rounds_up &&
                    (number % 2 == 1 || product.low << (64 - shift) != 0); /* ties go to even */
    }
    number += rounds_up;
    if (number == tens[digits]) {
        number = tens[digits - 1];
        exponent++;
    }
    *text = '-';
    return lay_out(text + (bits >> 63), number, digits, exponent);
}
