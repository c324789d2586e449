/* The files of levels/, compiled into the program. */
#ifndef LEVEL_BUILT_IN_H
#define LEVEL_BUILT_IN_H

/* NULL if there is none of that name. */
const char *built_in_text(const char *name);

#endif
