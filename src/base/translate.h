/* Text that people read. A message's English is its id in the catalogues in po/.
 *
 * Translate whole sentences, not pieces, since a translation may reorder a format's arguments.
 * SC_FAIL and the other functions that po/extract names translate their own text. */
#ifndef SC_BASE_TRANSLATE_H
#define SC_BASE_TRANSLATE_H

#include "base/compiler.h"

/* The library's own gives the English back. The workbench's archive comes first in the link, so
 * view/language.c's takes its place. */
const char *sc_translate(const char *english) SC_FORMAT_ARGUMENT(1);

#define tr(english) sc_translate(english)

/* Marks a text in a table, which is given to tr() when it is shown. */
#define TR_LATER(english) english

#endif
