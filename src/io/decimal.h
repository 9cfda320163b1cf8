/* Doubles to text. */
#ifndef SETTLE_IO_DECIMAL_H
#define SETTLE_IO_DECIMAL_H

enum { DECIMAL_ROOM = 48 };

/* Writes a finite value as "%.*g" would, for 1 to 17 digits, except that -0 is 0. Needs
 * DECIMAL_ROOM bytes at `text`. Returns the end, which is not terminated. */
char *write_decimal(char *text, double value, int digits);

#endif
