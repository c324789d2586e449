/* Everything that a vertical line passes through. Maps and sections of any mesh are made of these.
 */
#ifndef TUI_VIEWS_VERTICAL_PROBE_H
#define TUI_VIEWS_VERTICAL_PROBE_H

#include "collision/world.h"

enum {
    MOST_CROSSINGS = 48
};

typedef struct crossing {
    float y;
    uint32_t triangle;
    int32_t solid;
    bool faces_up;
} crossing;

/* Lowest first. A full one keeps those nearest the height at which it was taken. */
typedef struct column {
    crossing crossings[MOST_CROSSINGS];
    int32_t count;
} column;

void column_take(column *line, const sc_space *space, sc_vec3 at);

/* The top of the solid that this height is inside, or NULL if it is in the open. */
const crossing *column_lid(const column *line, float y);

/* The first surface under this height, or NULL. */
const crossing *column_floor(const column *line, float y);

#endif
