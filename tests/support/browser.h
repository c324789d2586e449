/* Headless Chromium, driven by its DevTools protocol over a pair of pipes. */
#ifndef TESTS_SUPPORT_BROWSER_H
#define TESTS_SUPPORT_BROWSER_H

#include "view/text.h"

/* Returns false if there is no `chromium` on the PATH. It keeps its profile in `folder`. */
bool browser_start(const char *folder);
void browser_stop(void);

/* Each fails the test if the browser refuses, or if a script on the page has thrown. */
void browser_open(const char *path);
void browser_press(const char *key);
void browser_click(const char *selector);
void browser_download(const char *selector, const char *folder); /* only starts it */

/* The value of a JavaScript expression, as a string with JSON's escapes still in it. */
short_string_t browser_ask(const char *expression);

/* Returns once the expression is true. */
void browser_await(const char *expression);

#endif
