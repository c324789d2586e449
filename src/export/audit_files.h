/* An audit for people to look at: its map, and the page that links all that it wrote. `game` is the
 * state that the audit began from. */
#ifndef EXPORT_AUDIT_FILES_H
#define EXPORT_AUDIT_FILES_H

#include <stdio.h>

#include "analysis/audit.h"

#define AUDIT_MAP_FILE "map.png"
#define AUDIT_PAGE_FILE "index.html"
#define AUDIT_REACH_FILE "reach.csv"

/* `warning` gets what the fonts lack, or NULL. */
sc_result audit_map_write(FILE *out, const level_t *level, const sc_game_state *game,
                          const audit_report_t *report, const char **warning, sc_error *error);

/* `folder` is where the recordings are, as it would be typed. */
sc_result audit_page_write(FILE *out, const level_t *level, const sc_game_state *game,
                           const audit_report_t *report, const char *folder, sc_error *error);

#endif
