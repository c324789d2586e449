/* An error's message in the language in use. The library knows no languages, so a message is
 * recognised once it has been made. One that is not, such as a mistake in a level, stays as it is.
 */
#ifndef VIEW_ERRORS_H
#define VIEW_ERRORS_H

#include "view/text.h"

short_string_t tr_error(const char *message);

#endif
