/* The terminal's own colours, each one of xterm's 256. Those with a meaning are view/palette.h's.
 */
#ifndef TUI_THEME_H
#define TUI_THEME_H

#include "tui/term/pane.h"
#include "view/palette.h"

#define THEME_BACK rgb(0x121212)
#define THEME_BAR rgb(0x262626)
#define THEME_RULE rgb(0x4e4e4e)
#define THEME_FAINT rgb(0x767676)
#define THEME_QUIET rgb(0x9e9e9e)
#define THEME_TEXT rgb(0xd0d0d0)
#define THEME_BRIGHT rgb(0xffffff)
#define THEME_ACCENT rgb(0xffaf5f)
#define THEME_GOOD rgb(PALETTE_GREEN)
#define THEME_BAD rgb(0xff5f5f)
#define THEME_A rgb(PALETTE_SKY)   /* the first run, beside a second */
#define THEME_B rgb(PALETTE_GHOST) /* the second run */
#define THEME_NOTE rgb(0x005f87)   /* behind a message */
#define THEME_ALARM rgb(0x870000)  /* and behind an error */
#define THEME_RANGE rgb(0x005f5f)  /* behind marked ticks */
#define THEME_VOID rgb(0x080808)
#define THEME_DROP rgb(0x005faf) /* a floor far below */
#define THEME_WALL rgb(0x8787af)
#define THEME_DECK rgb(0x875f00) /* a floor that moves */

static inline style_t style_on(rgba_t fore, rgba_t back) {
    return (style_t){.fore = fore, .back = back};
}

#endif
