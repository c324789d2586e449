/* A tree's reports, as sentences. */
#ifndef WORDS_BRANCHES_H
#define WORDS_BRANCHES_H

#include "words/explain.h"

/* Why each branch that was tried failed, then what ran. */
void explain_branches(const moment *now, uint32_t guard, listener *say, void *context);

#endif
