/* Sentences with blanks: "{who} sees {value m} off; the range is {limit m}."
 *
 * A blank is {who}, {solid}, {hero} (that a guard is after), {refusal} (of a trigger), or a number
 * and how to word it. The numbers are those of a reason: value, limit, and 0, 1 and 2 for `more`; a
 * minus negates one. A translation may reorder them. */
#ifndef VIEW_TEMPLATE_H
#define VIEW_TEMPLATE_H

#include "replay/tick_view.h"
#include "view/text.h"

/* Translates the sentence and fills it in. `tick_view` may be NULL if it names nobody and
 * nothing. */
short_string_t template_fill(const char *english, const tick_view_t *tick_view,
                             const sc_reason *numbers);

const char *actor_name(const tick_view_t *tick_view, int32_t actor);

/* The same, for a sentence that takes its hero for granted. Where there are several, it says which.
 */
short_string_t template_fill_about(const char *english, const tick_view_t *tick_view,
                                   const sc_reason *numbers);

#endif
