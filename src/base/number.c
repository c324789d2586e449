#include "base/number.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/name_lookup.h"
#include "base/scalar.h"

sc_result sc_parse_number(const char *text, double *value, sc_error *error) {
    char local[128];
    const size_t length = strlen(text);
    if (length > 0 && length < sizeof local / 2 && strspn(text, "0123456789+-.eE") == length) {
        const size_t whole = strcspn(text, ".");
        const bool has_point = whole < length;
        snprintf(local, sizeof local, "%.*s%s%s", (int)whole, text,
                 has_point ? localeconv()->decimal_point : "", has_point ? text + whole + 1 : "");
        char *end = NULL;
        *value = strtod(local, &end);
        if (!*end && isfinite(*value)) {
            return SC_OK;
        }
    }
    return SC_FAIL(error, SC_BAD_ARGUMENT, "\"%.80s\" is not a finite number; %s", text,
                   strchr(text, ',') ? tr("use a decimal point, not a comma")
                                     : tr("write one like 0.25"));
}

sc_result sc_parse_switch(const char *text, bool *value, sc_error *error) {
    static const char *const OFF_THEN_ON[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    const int32_t index = sc_find_name(text, OFF_THEN_ON, COUNT_OF(OFF_THEN_ON));
    if (index < 0) {
        return SC_FAIL(error, SC_BAD_ARGUMENT, "\"%.80s\" is not a switch; write on or off", text);
    }
    *value = index % 2 == 1;
    return SC_OK;
}

static sc_number_text shortest(double value, bool single) {
    sc_number_text number = {{0}};
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        const double read = strtod(number.text, NULL);
        if (single ? (float)read == (float)value : read == value) {
            break;
        }
    }
    const char *local_point = localeconv()->decimal_point;
    char *point = strstr(number.text, local_point);
    if (point) {
        const char *decimals = point + strlen(local_point);
        memmove(point + 1, decimals, strlen(decimals) + 1);
        *point = '.';
    }
    return number;
}

sc_number_text sc_format_double(double value) {
    return shortest(value, false);
}

sc_number_text sc_format_float(float value) {
    return shortest((double)value, true);
}
