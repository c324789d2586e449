/* Numbers to and from text, with a decimal point whatever locale the host program has set. */
#ifndef SC_BASE_NUMBER_H
#define SC_BASE_NUMBER_H

#include "sconce.h"

typedef struct sc_number_text {
    char text[40];
} sc_number_text;

/* The whole text must be one finite number. */
sc_result sc_parse_number(const char *text, double *value, sc_error *error);

/* on/off, true/false, yes/no or 1/0. */
sc_result sc_parse_switch(const char *text, bool *value, sc_error *error);

/* The shortest text that reads back as exactly this value. */
sc_number_text sc_format_double(double value);
sc_number_text sc_format_float(float value);

#endif
