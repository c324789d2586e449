/* State is plain old data: it is copied to rewind and hashed to compare. Padding would be neither
 * copied reliably nor worth hashing, so between these marks it is a compile error. */
#ifndef SC_BASE_POD_H
#define SC_BASE_POD_H

#include "base/compiler.h"

#define SC_POD_BEGIN                                                                               \
    SC_GCC_PRAGMA(GCC diagnostic push) SC_GCC_PRAGMA(GCC diagnostic error "-Wpadded")
#define SC_POD_END SC_GCC_PRAGMA(GCC diagnostic pop)

#endif
