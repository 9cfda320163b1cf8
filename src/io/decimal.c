#include "io/decimal.h"

#include <stdio.h>

char *write_decimal(char *text, double value, int digits) {
    return text + snprintf(text, DECIMAL_ROOM, "%.*g", digits, value + 0.0);
}
